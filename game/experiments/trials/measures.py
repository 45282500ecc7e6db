"""What a sweep measures in a scenario. To add a measure, add a function with `@_measure` to this file."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.scenario.runner import ScenarioRunner
from game.sim.core.events import DAMAGE, EVENT, HEAL, HIT, KILL
from game.sim.core.pool import Records
from game.sim.io.snapshot import Snapshot


class Measure(NamedTuple):
    name: str
    label: str  # The title of its panel in a plot.
    is_share: bool = False  # Each trial gives 0 or 1, and the mean is value_label as a percentage.


class Snapshots:
    """The snapshot after each tick of one trial.

    A long trial's snapshots would not fit in memory, so each loop over them plays the trial again, with the
    same result. A measure that needs only the events should read `events`, which takes no snapshots.
    """

    def __init__(self, scenario: Scenario, content: Content, seed: int) -> None:
        self._start = partial(ScenarioRunner, scenario, content, seed)

    def __iter__(self) -> Iterator[Snapshot]:
        runner = self._start()
        return (runner.world.snapshot() for _ in runner.play())

    def events(self, *types: int) -> Records:
        """Returns the events of those types from all the snapshots, in order."""
        return self._events[np.isin(self._events["type"], types)]

    @cached_property
    def _events(self) -> Records:
        runner, rows = self._start(), bytearray()
        for _ in runner.play():
            rows += runner.world.events.tobytes()
        return np.frombuffer(rows, EVENT)


MeasureFunction = Callable[[Snapshots], float | None]  # None means that this trial has no value.
SCENARIO_MEASURES: dict[Measure, MeasureFunction] = {}


def _measure(name: str, label: str, is_share: bool = False) -> Callable[[MeasureFunction], MeasureFunction]:
    return partial(SCENARIO_MEASURES.setdefault, Measure(name, label, is_share))


def _total_amount(events: Records) -> float:
    """Adds the amounts one by one and rounds the sum, which gives the same figure as `simulate` prints."""
    return round(float(np.cumsum(events["amount"])[-1]), 6) if len(events) else 0.0


@_measure("hits", "hits")
def _hits(snapshots: Snapshots) -> int:
    return len(snapshots.events(HIT))


@_measure("damage", "damage (hp)")
def _damage(snapshots: Snapshots) -> float:
    return _total_amount(snapshots.events(HIT, DAMAGE))


@_measure("kills", "kills")
def _kills(snapshots: Snapshots) -> int:
    return len(snapshots.events(KILL))


@_measure("healed", "healed (hp)")
def _healed(snapshots: Snapshots) -> float:
    return _total_amount(snapshots.events(HEAL))
