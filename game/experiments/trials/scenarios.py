"""A scenario as an experiment: each trial plays it under another seed."""

import json
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.experiments.trials.base import Experiment, Values
from game.experiments.trials.measures import SCENARIO_MEASURES
from game.scenario.checks import check_scenario
from game.scenario.runner import ScenarioRunner
from game.sim.world import World


@dataclass(frozen=True, kw_only=True)
class Scenarios(Experiment):
    kind: ClassVar = "scenario"
    measures: ClassVar = tuple(SCENARIO_MEASURES)
    trials_per_task: ClassVar = 2

    name: str
    data: str  # The scenario as JSON, because a worker on another machine does not have the file.

    @property
    def arguments(self) -> list[str]:
        return [self.name]

    def title(self, varied: Container[str]) -> str:
        return Path(self.name).name

    def cards(self, content: Content) -> frozenset[str]:
        scenario, starting = Scenario.model_validate_json(self.data), content.rules.wand.cards
        wands = [starting if player.wand is None else player.wand for player in scenario.players]
        return frozenset().union(*wands, *(step.wand or () for step in scenario.script))

    def check(self, content: Content) -> None:
        check_scenario(json.loads(self.data), content, self.name)

    def play(self, content: Content, seed: int) -> Iterator[World]:
        runner = ScenarioRunner(Scenario.model_validate_json(self.data), content, seed)
        return (runner.world for _ in runner.play())

    def hurry(self, content: Content, seed: int) -> Iterator[World]:
        return ScenarioRunner(Scenario.model_validate_json(self.data), content, seed).hurry()

    def values(self, content: Content, seed: int) -> Values:
        snapshots = self.snapshots(content, seed)
        return [function(snapshots) for function in SCENARIO_MEASURES.values()]
