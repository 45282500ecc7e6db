"""What a measure is, and those of a scenario. To add one, add a function with `@_measure` to this file."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from math import inf
from typing import NamedTuple, overload

import numpy as np

from game.sim.core.events import DAMAGE, EVENT, HEAL, HIT, HOME, HURT, KILL, LEASH_BREAK
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.io.snapshot import Snapshot
from game.sim.world import World

_Play = Callable[[], Iterator[World]]


class Measure(NamedTuple):
    name: str
    label: str  # The title of its panel in a plot.
    is_share: bool = False  # Each trial gives 0 or 1, and the mean is shown as a percentage.
    low: float = -inf  # No trial gives less than `low`, or more than `high`.
    high: float = inf
    cut_at: float | None = None  # The value that a trial reports if it was cut short.


def share(name: str, label: str) -> Measure:
    return Measure(name, label, is_share=True, low=0, high=1)


class Snapshots:
    """The snapshot after each tick of one trial. It can be read like a list.

    A long trial's snapshots would not fit in memory, so each loop over them plays the trial again, with the
    same result. A measure that needs only the events should read `events`, which takes no snapshots.
    """

    def __init__(self, play: _Play, hurry: _Play | None = None) -> None:
        """`play` starts the trial, and yields its world after each tick.

        `hurry` does the same for reading the events, but may yield only after each `World.step_until`.
        """
        self._play, self._hurry = play, hurry or play

    def __iter__(self) -> Iterator[Snapshot]:
        return (world.snapshot() for world in self._play())

    def __len__(self) -> int:
        return len(self._log[1])

    @overload
    def __getitem__(self, index: int) -> Snapshot: ...
    @overload
    def __getitem__(self, index: slice) -> list[Snapshot]: ...
    def __getitem__(self, index: int | slice) -> Snapshot | list[Snapshot]:
        """Any index but -1 keeps all the snapshots in memory."""
        return self._last if index == -1 else self._all[index]

    def events(self, *types: int) -> Records:
        """Returns the events of those types from all the snapshots, in order."""
        events = self._log[0]
        return events[np.isin(events["type"], types)]

    def time_of_first(self, *types: int) -> float | None:
        """Returns the seconds from the start to the first event of those types, or None if there is none."""
        events, totals = self._log
        if not len(found := np.isin(events["type"], types).nonzero()[0]):
            return None
        return (int(np.searchsorted(totals, found[0], side="right")) + 1) / TICK_RATE

    @cached_property
    def _last(self) -> Snapshot:
        return deque(self._play(), maxlen=1)[0].snapshot()

    @cached_property
    def _all(self) -> list[Snapshot]:
        return list(iter(self))

    @cached_property
    def _log(self) -> tuple[Records, list[int]]:
        """All the events, and for each tick how many there have been by its end."""
        rows, total, totals = bytearray(), 0, list[int]()
        for world in self._hurry():
            totals += [total + count for count in world.log.counts_by_tick()]
            if totals[-1] > total:
                rows += world.events.tobytes()
                total = totals[-1]
        return np.frombuffer(rows, EVENT), totals


MeasureFunction = Callable[[Snapshots], float | None]  # None means that this trial has no value.
SCENARIO_MEASURES: dict[Measure, MeasureFunction] = {}


def _measure(
    name: str, label: str, is_share: bool = False, low: float = -inf
) -> Callable[[MeasureFunction], MeasureFunction]:
    measure = share(name, label) if is_share else Measure(name, label, low=low)
    return partial(SCENARIO_MEASURES.setdefault, measure)


def total_amount(events: Records) -> float:
    """Adds the amounts one by one and rounds the sum, which gives the same figure as `simulate` prints."""
    return round(float(np.cumsum(events["amount"])[-1]), 6) if len(events) else 0.0


@_measure("hits", "hits", low=0)
def _hits(snapshots: Snapshots) -> int:
    return len(snapshots.events(HIT))


@_measure("damage", "damage (hp)", low=0)
def _damage(snapshots: Snapshots) -> float:
    return total_amount(snapshots.events(HIT, DAMAGE))


@_measure("kills", "kills", low=0)
def _kills(snapshots: Snapshots) -> int:
    return len(snapshots.events(KILL))


@_measure("healed", "healed (hp)", low=0)
def _healed(snapshots: Snapshots) -> float:
    return total_amount(snapshots.events(HEAL))


@_measure("leash_break_time", "first leash break (s)", low=0)
def _leash_break_time(snapshots: Snapshots) -> float | None:
    return snapshots.time_of_first(LEASH_BREAK)


@_measure("home_time", "first arrival home (s)", low=0)
def _home_time(snapshots: Snapshots) -> float | None:
    return snapshots.time_of_first(HOME)


@_measure("damage_to_players", "damage to players (hp)", low=0)
def _damage_to_players(snapshots: Snapshots) -> float:
    return total_amount(snapshots.events(HURT))
