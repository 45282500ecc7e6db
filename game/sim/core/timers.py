"""One queue of timers, bucketed by tick. A timer holds plain data, so that a world can be saved."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from game.content.schema.ranges import Aim, Count, Name, Tick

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
    step: Literal["start", "group", "arrive", "late", "finish"]
    kind: Literal["battle"] = "battle"


Timer = EffectDue | WindupDue | BurstDue | BattleDue


@dataclass
class SavedTimers:
    serial: Count
    pending: list[tuple[Tick, Count, Annotated[Timer, Field(discriminator="kind")]]]


class Timers:
    def __init__(self) -> None:
        self._buckets: dict[int, dict[int, Timer]] = {}
        self._serial = 0

    def add(self, tick: int, timer: Timer) -> Handle:
        self._serial += 1
        self._buckets.setdefault(tick, {})[self._serial] = timer
        return (tick, self._serial)

    def cancel(self, handle: Handle) -> None:
        """Does nothing to a timer that has fired."""
        self._buckets.get(handle[0], {}).pop(handle[1], None)

    def due(self, tick: int) -> Iterator[Timer]:
        """This tick's timers, oldest first. One may cancel another, or add one for the same tick."""
        while bucket := self._buckets.get(tick):
            for serial in list(bucket):
                if (timer := bucket.pop(serial, None)) is not None:
                    yield timer
        self._buckets.pop(tick, None)

    @property
    def ever_added(self) -> int:
        return self._serial

    def become(self, other: "Timers") -> None:
        """No timer changes once it is made, so the two can share them."""
        self._serial = other._serial
        self._buckets = {tick: bucket.copy() for tick, bucket in other._buckets.items() if bucket}

    def save(self) -> SavedTimers:
        pending = [(tick, *timer) for tick in sorted(self._buckets) for timer in self._buckets[tick].items()]
        return SavedTimers(self._serial, pending)

    def restore(self, saved: SavedTimers) -> None:
        self._serial = saved.serial
        for tick, serial, timer in saved.pending:
            self._buckets.setdefault(tick, {})[serial] = timer
