"""One queue of timers, bucketed by tick. A timer holds plain data, so that a world can be saved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.ranges import Aim, Count, Name, Tick
from game.sim.core.maths import NEVER

Handle = tuple[Tick, Count]
NO_TIMER = (0, 0)
Side = Literal[0, 1]  # The players, or the enemies.


@dataclass(slots=True)
class EffectDue:
    """An effect's next pulse, or its end."""

    side: Side
    actor: Count
    effect: Name
    kind: Literal["effect"] = "effect"


@dataclass(slots=True)
class WindupDue:
    side: Side
    actor: Count
    kind: Literal["resolve"] = "resolve"


@dataclass(slots=True)
class BurstDue:
    """The next burst of a volley. Each is aimed as the first was, and then spun."""

    side: Side
    actor: Count
    ability: Name
    number: Count
    aim: tuple[Aim, Aim]
    kind: Literal["burst"] = "burst"


@dataclass(slots=True)
class BattleDue:
    step: Literal["start", "group", "arrive", "late", "finish", "enter"]
    kind: Literal["battle"] = "battle"


Timer = EffectDue | WindupDue | BurstDue | BattleDue


@dataclass
class SavedTimers:
    serial: Count
    pending: list[tuple[Tick, Count, Annotated[Timer, Field(discriminator="kind")]]]
    late_since: Tick = 0


class Timers:
    def __init__(self) -> None:
        self._buckets: dict[int, dict[int, Timer]] = {}
        self._serial = 0
        self._late_since = 0  # The earliest tick that has timers left over, or 0.
        self.soonest = NEVER  # No timer is due before this tick.

    def add(self, tick: int, timer: Timer) -> Handle:
        self._serial += 1
        self._buckets.setdefault(tick, {})[self._serial] = timer
        if tick < self.soonest:
            self.soonest = tick
        return (tick, self._serial)

    def cancel(self, handle: Handle) -> None:
        """Does nothing to a timer that has fired."""
        self._buckets.get(handle[0], {}).pop(handle[1], None)

    def due(self, tick: int, must_stop: Callable[[], bool] = lambda: False) -> Iterator[Timer]:
        """Yields the timers that are due, oldest first. One may cancel another, or add one for the same tick.

        Once `must_stop` is true, the rest stay where they are, and come first on the next tick.
        """
        for when in (*self._late_ticks(tick), tick) if self._late_since else (tick,):
            while bucket := self._buckets.get(when):
                for serial in list(bucket):
                    if serial in bucket:
                        if must_stop():
                            self._late_since = when
                            return
                        yield bucket.pop(serial)
            self._buckets.pop(when, None)
        self._late_since = 0
        self.soonest = min(self._buckets) if self._buckets else NEVER

    def left_over(self, tick: int) -> int:
        """Counts the timers that `due` left for a later tick."""
        return sum(len(self._buckets[t]) for t in self._late_ticks(tick + 1)) if self._late_since else 0

    def _late_ticks(self, before: int) -> list[int]:
        return sorted(tick for tick in self._buckets if self._late_since <= tick < before)

    @property
    def ever_added(self) -> int:
        return self._serial

    def become(self, other: "Timers") -> None:
        """No timer changes once it is made, so the two can share them."""
        self._serial, self._late_since, self.soonest = other._serial, other._late_since, other.soonest
        self._buckets = {tick: bucket.copy() for tick, bucket in other._buckets.items() if bucket}

    def save(self) -> SavedTimers:
        pending = [(tick, *timer) for tick in sorted(self._buckets) for timer in self._buckets[tick].items()]
        return SavedTimers(self._serial, pending, self._late_since)

    def restore(self, saved: SavedTimers) -> None:
        self._serial, self._late_since = saved.serial, saved.late_since
        for tick, serial, timer in saved.pending:
            self._buckets.setdefault(tick, {})[serial] = timer
        self.soonest = self._late_since or min(self._buckets, default=NEVER)
