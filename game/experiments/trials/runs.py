"""The experiment `run`: bots play a whole run."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import ClassVar

from game.bots.names import DEFAULT_TACTIC, POLICY_NAMES, TACTIC_NAMES
from game.bots.policies import POLICIES, Playthrough, play_run
from game.campaign.run import Run
from game.campaign.setup import check_setup
from game.campaign.state import MOST_SEATS, NORMAL
from game.content.catalog import Content
from game.errors import BadInputError
from game.experiments.trials.base import Experiment, Values, require_one_of
from game.experiments.trials.measures import Measure, share
from game.sim.world import World

DAMAGE_TAKEN = Measure("damage_taken", "damage taken (hp)", low=0)


@dataclass(frozen=True, kw_only=True)
class BotExperiment(Experiment):
    """The flags of every experiment that bots play."""

    bot: str = "skilled"
    tactic: str = DEFAULT_TACTIC
    players: int = 1
    start: str | None = None
    difficulty: str = NORMAL

    @property
    def has_shopping(self) -> bool:
        return POLICIES[self.bot].preference is not None

    def check(self, content: Content) -> None:
        require_one_of("bot", self.bot, POLICY_NAMES)
        require_one_of("tactic", self.tactic, TACTIC_NAMES)
        if self.players not in range(1, MOST_SEATS + 1):
            raise BadInputError(f"a run has 1 to {MOST_SEATS} players, not {self.players}")
        check_setup(content, self.start, self.difficulty)
        if not content.waves:
            raise BadInputError("waves.json has no waves")


@dataclass(frozen=True, kw_only=True)
class Runs(BotExperiment):
    kind: ClassVar = "run"
    measures: ClassVar = (share("won", "runs won"), Measure("wave", "wave reached", low=1), DAMAGE_TAKEN)

    def title(self, varied: Container[str]) -> str:
        return "Runs by each bot" if "bot" in varied else f"Runs by the {self.bot} bot"

    def measures_for(self, content: Content) -> tuple[Measure, ...]:
        won, wave, damage_taken = self.measures
        return won, wave._replace(high=len(content.waves)), damage_taken

    def play(self, content: Content, seed: int) -> Iterator[World]:
        run = Run.begin(content, seed, self.players, self.start, self.difficulty)
        return Playthrough(run).play(self.bot, self.tactic)

    def values(self, content: Content, seed: int) -> Values:
        settings = (self.tactic, self.players, self.start, self.difficulty)
        played = play_run(content, self.bot, seed, *settings).to_data()
        return [int(played["won"]), played["wave"], played["damage_taken"]]
