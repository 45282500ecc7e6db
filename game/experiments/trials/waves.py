"""The experiments `wave` and `camp`: bots fight one wave, or only its camps."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import ClassVar

from game.bots.policies import fight_wave
from game.bots.wave_build import equipped_run
from game.campaign.run import Run
from game.campaign.state import MOST_RELICS
from game.content.catalog import Content
from game.errors import BadInputError, printable
from game.experiments.trials.base import Values, require_a_cast, require_one_of
from game.experiments.trials.measures import Measure, Snapshots, share, total_amount
from game.experiments.trials.runs import DAMAGE_TAKEN, BotExperiment
from game.match.wave import WaveMatch
from game.sim.core.events import BATTLE, DAMAGE, HEAL, HIT, HURT, LOOT, bits_of
from game.sim.core.maths import TICK_RATE, Generator, ticks
from game.sim.io.input import Input
from game.sim.world import World

_ONLY_CAMPS = {"hunters": (), "budget": 0.0, "elites": 0, "flags": (), "objectives": ()}
_LAST_EVENTS = bits_of(LOOT)  # A trial may end with one, so a hurried fight stops for it.


@dataclass(frozen=True, kw_only=True)
class Waves(BotExperiment):
    """The bots get the build that `play --wave` deals. With a `wand`, nothing is dealt.

    `relics` replaces all of their relics. With a `wand`, they have a start's relics only if it is named.
    """

    kind: ClassVar = "wave"
    measures: ClassVar = (
        share("won", "fights won"),
        Measure("seconds", "length of the fight (s)", low=0),
        DAMAGE_TAKEN,
        Measure("interceptions", "interceptions", low=0),
        Measure("healed", "enemies healed (hp)", low=0),
    )

    wave: str = ""
    wand: tuple[str, ...] = ()
    relics: tuple[str, ...] | None = None

    def title(self, varied: Container[str]) -> str:
        who = " + ".join(self.wand) or ("Each bot" if "bot" in varied else f"The {self.bot} bot")
        camps = "the camps of " if self.kind == "camp" else ""
        return f"{who} against {camps}{'each wave' if 'wave' in varied else self.wave}"

    @property
    def has_shopping(self) -> bool:
        return super().has_shopping and not self.wand

    def cards(self, content: Content) -> frozenset[str] | None:
        return frozenset(self.wand) or None

    def check(self, content: Content) -> None:
        super().check(content)
        if not self.wave:
            raise BadInputError(printable(f"{self.kind} needs a wave, such as {next(iter(content.waves))}"))
        require_one_of("wave", self.wave, content.waves)
        relics = self.relics or ()
        for relic in relics:
            require_one_of("relic", relic, content.relics)
        if len(set(relics)) < len(relics) or len(relics) > MOST_RELICS:
            raise BadInputError(f"relics should name each relic once, and at most {MOST_RELICS} of them")
        if self.wand:
            require_a_cast(self.wand, content, relics)

    def play(self, content: Content, seed: int) -> Iterator[World]:
        return self._fight(WaveMatch(self._run(content, seed), 0))

    def hurry(self, content: Content, seed: int) -> Iterator[World]:
        return self._fight(WaveMatch(self._run(content, seed), 0), _LAST_EVENTS)

    def values(self, content: Content, seed: int) -> Values:
        match = WaveMatch(self._run(content, seed), 0)
        snapshots = Snapshots(lambda: self._fight(match, _LAST_EVENTS))  # Only its events are read, once.
        taken, healed = (total_amount(snapshots.events(type_)) for type_ in (HURT, HEAL))
        won, seconds = self._outcome(match.world, snapshots)
        return [int(won), seconds, taken, match.world.battle.score.interceptions, healed]

    def _outcome(self, world: World, snapshots: Snapshots) -> tuple[bool, float]:
        """Returns whether the bots won, and the seconds from the countdown's end to their win or fall."""
        return world.battle.score.won, _seconds_since(snapshots, BATTLE)

    def _fight(self, match: WaveMatch, hurry: int | None = None) -> Iterator[World]:
        return fight_wave(match, self.bot, self.tactic, hurry)

    def _run(self, content: Content, seed: int) -> Run:
        if self.wand:
            run = Run.begin(content, seed, self.players, self.start, self.difficulty)
            run.state.waves_cleared = run.wave_ids.index(self.wave)
        else:
            run = equipped_run(content, self.wave, seed, self.players, self.start, self.difficulty, self.bot)
        for seat in run.state.seats:
            seat.wand = list(self.wand) or seat.wand
            if self.relics is not None or (self.wand and self.start is None):
                seat.start, seat.relics = "", list(self.relics or ())
        return run


@dataclass(frozen=True, kw_only=True)
class Camps(Waves):
    """The wave without its hunters and flags. The fight ends at the time limit, and has no overtime."""

    kind: ClassVar = "camp"
    trials_per_task: ClassVar = 4

    def measures_for(self, content: Content) -> tuple[Measure, ...]:
        won, seconds, *others = self.measures
        limit = content.waves[self.wave].time_limit
        return won, seconds._replace(label="time to clear (s)", high=limit, cut_at=limit), *others

    def check(self, content: Content) -> None:
        super().check(content)
        if not content.waves[self.wave].camps:
            raise BadInputError(printable(f'the wave "{self.wave}" has no camps'))

    def _outcome(self, world: World, snapshots: Snapshots) -> tuple[bool, float]:
        wave = world.content.waves[self.wave]
        if world.battle.score.camps_looted < len(wave.camps) or not world.players.alive():
            return False, wave.time_limit
        return True, min(_seconds_since(snapshots, HIT, DAMAGE), wave.time_limit)

    def _fight(self, match: WaveMatch, hurry: int | None = None) -> Iterator[World]:
        camps = len(match.content.waves[self.wave].camps)
        for world in chain(_scatter(match), super()._fight(match, hurry)):
            yield world
            battle = world.battle
            if battle.score.camps_looted == camps or (battle.plan and world.tick >= battle.plan.deadline):
                return

    def _run(self, content: Content, seed: int) -> Run:
        alone = content.waves[self.wave].model_copy(update=_ONLY_CAMPS)
        # With a reward at stake, a bot would hold its fire to earn it, and that wait would count as fighting.
        shop = content.rules.shop.model_copy(update={"relic_choices": 0})
        battle = content.rules.battle.model_copy(update={"interception_bonus": 0})
        rules = content.rules.model_copy(update={"shop": shop, "battle": battle})
        waves = {**content.waves, self.wave: alone}
        return Run(replace(content, rules=rules, waves=waves), super()._run(content, seed).state)


def _scatter(match: WaveMatch) -> Iterator[World]:
    """Walks each bot in a random direction for a part of the countdown.

    With a given wand, little else in a camp's fight is random, so most seeds would repeat the same fight.
    """
    random, countdown = Generator(match.run.state.seed), ticks(match.content.rules.battle.prepare)
    for seat in range(len(match.run.state.seats)):
        match.send_for(seat, Input(move=random.direction()))
    for _ in range(random.below(min(countdown, TICK_RATE) + 1)):
        match.step()
        yield match.world


def _seconds_since(snapshots: Snapshots, *types: int) -> float:
    """Returns the seconds from the first event of those types to the end."""
    return round(len(snapshots) / TICK_RATE - (snapshots.time_of_first(*types) or 0.0), 6)
