"""The experiments that a sweep can run. Each has `measures`, a `check` of its settings, and a `trial`."""

import json
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from game.bots.names import POLICY_NAMES, TACTIC_NAMES
from game.bots.policies import play_run
from game.campaign.setup import check_setup
from game.campaign.state import MOST_SEATS, NORMAL
from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.dps.dummies import MOTIONS
from game.errors import BadInputError, printable, suggestion
from game.experiments.trials.duel import Duel
from game.experiments.trials.measures import SCENARIO_MEASURES, Measure, Snapshots
from game.scenario.checks import check_scenario, read_scenario
from game.spells.evaluator import evaluate

Values = list[float | None]  # The result of one trial, in the order of the experiment's measures.
_FARTHEST = 2000


def _require_one_of(what: str, name: str, known: list[str]) -> None:
    if name not in known:
        hint = suggestion(name, known) or f"; try {', '.join(known[:16])}"
        raise BadInputError(printable(f'there is no {what} "{name[:80]}"{hint}'))


@dataclass(frozen=True, kw_only=True)
class Duels(Duel):
    """An empty `wand` stands for the starting wand."""

    measures: ClassVar = (
        Measure("hit_rate", "casts that hit", True),
        Measure("time_to_hit", "time to hit (s)"),
    )
    default_trials: ClassVar = 200
    trials_per_task: ClassVar = 50

    wand: tuple[str, ...] = ()

    def title(self, varied: Container[str]) -> str:
        against = "each target" if "target" in varied else self.target
        return f"{' + '.join(self.wand) or 'The starting wand'} against {against}"

    @property
    def arguments(self) -> list[str]:
        wand = ["--wand", *self.wand] if self.wand else []
        distance = ["--distance", *map(str, self.distance)]
        return ["duel", *wand, "--target", self.target, *distance, "--aim", str(self.aim)]

    def check(self, content: Content) -> None:
        _require_one_of("target", self.target, [*MOTIONS, *content.enemies])
        if not evaluate(self.wand or content.rules.wand.cards, content).volley:
            raise BadInputError("that wand casts nothing: it needs an action card")
        if not 0 <= self.distance[0] <= self.distance[1] <= _FARTHEST:
            raise BadInputError(
                f"the distance should run from a least to a most, within 0 to {_FARTHEST:,} px"
            )
        if not 0 <= self.aim <= 180:
            raise BadInputError(f"the aim should be 0 to 180 degrees off, but is {self.aim:g}")

    def trial(self, content: Content, seed: int) -> Values:
        seconds = self.time_to_hit(content, self.wand or content.rules.wand.cards, seed)
        return [int(seconds is not None), seconds]


@dataclass(frozen=True, kw_only=True)
class Runs:
    measures: ClassVar = (
        Measure("won", "runs won", True),
        Measure("wave", "wave reached"),
        Measure("damage_taken", "damage taken (hp)"),
    )
    default_trials: ClassVar = 20
    trials_per_task: ClassVar = 1

    bot: str = "skilled"
    tactic: str = "head-off"
    players: int = 1
    start: str | None = None
    difficulty: str = NORMAL

    def title(self, varied: Container[str]) -> str:
        return "Runs by each bot" if "bot" in varied else f"Runs by the {self.bot} bot"

    @property
    def arguments(self) -> list[str]:
        given = {name: value for name, value in vars(self).items() if value is not None}
        return ["run", *(word for name, value in given.items() for word in (f"--{name}", str(value)))]

    def check(self, content: Content) -> None:
        _require_one_of("bot", self.bot, list(POLICY_NAMES))
        _require_one_of("tactic", self.tactic, list(TACTIC_NAMES))
        if self.players not in range(1, MOST_SEATS + 1):
            raise BadInputError(f"a run has 1 to {MOST_SEATS} players, not {self.players}")
        check_setup(content, self.start, self.difficulty)
        if not content.waves:
            raise BadInputError("waves.json has no waves")

    def trial(self, content: Content, seed: int) -> Values:
        settings = (self.tactic, self.players, self.start, self.difficulty)
        played = play_run(content, self.bot, seed, *settings).to_data()
        return [int(played["won"]), played["wave"], played["damage_taken"]]


@dataclass(frozen=True, kw_only=True)
class Scenarios:
    measures: ClassVar = tuple(SCENARIO_MEASURES)
    default_trials: ClassVar = 20
    trials_per_task: ClassVar = 2

    name: str
    data: str  # The scenario as JSON, because a worker on another machine does not have the file.

    def title(self, varied: Container[str]) -> str:
        return Path(self.name).name

    @property
    def arguments(self) -> list[str]:
        return [self.name]

    def check(self, content: Content) -> None:
        check_scenario(json.loads(self.data), content, self.name)

    def trial(self, content: Content, seed: int) -> Values:
        snapshots = Snapshots(Scenario.model_validate_json(self.data), content, seed)
        return [function(snapshots) for function in SCENARIO_MEASURES.values()]


Experiment = Duels | Runs | Scenarios


def experiment_for(
    name: str | Path | dict[str, Any], content: Content, settings: dict[str, Any]
) -> Experiment:
    """`name` is "duel", "run", or a scenario's path or data. A setting of None counts as not given."""
    given: dict[str, Any] = {
        key: tuple(v) if isinstance(v, list) else v for key, v in settings.items() if v is not None
    }
    kind = Duels if name == "duel" else Runs if name == "run" else None
    if stray := next((key for key in given if kind is None or key not in kind.__dataclass_fields__), None):
        owner = "duel" if stray in Duels.__dataclass_fields__ else "run"
        raise BadInputError(f"{stray} belongs to `sweep {owner}`")
    if kind:
        return kind(**given)
    if isinstance(name, dict):
        label, scenario = "the scenario", check_scenario(name, content)[0]
    elif Path(name).exists():
        label, scenario = str(name), read_scenario(Path(name), content)[0]
    else:
        hint = suggestion(str(name), ("duel", "run"))
        raise BadInputError(printable(f"{name}: an experiment is duel, run or a scenario file{hint}"))
    return Scenarios(name=label, data=scenario.model_dump_json(exclude_unset=True))
