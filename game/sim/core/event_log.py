"""A kernel's two outputs: events, to be seen and heard, and requests for rare work that Python does."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from game import limits
from game.jit.decorators import inlined
from game.sim.core.arguments import KeptArguments
from game.sim.core.events import EVENT
from game.sim.core.maths import TICK_RATE
from game.sim.core.packing import packer_of
from game.sim.core.pool import Ints, Record, Records

AFFLICT, TRIGGER, SHOT_PLAYER, TOUCH, ATTACK, DODGE, TURN_HOME, BURY, RALLY, INVASION = range(10)

# `slot` is an enemy's slot, and `player` is a player's id. What `value` holds depends on the type.
# In a TRIGGER request, `slot` holds the id of the enemy that the payload is cast on.
REQUEST = np.dtype(
    [
        *((name, "i8") for name in ("type", "slot", "player", "value")),
        *((n, "f8") for n in ("x", "y", "dx", "dy")),
    ]
)

# Counters that kernels and Python share. `enemies` counts rows, and `alive` leaves out this tick's dead.
# `types` has a bit for each type of event on this tick. The log may also hold some ticks before it, and the
# `earlier` counters are the number of their events, the types of those, and the number of those ticks.
_EARLIER_COUNTERS = ("earlier", "earlier_types", "earlier_ticks")
_PER_TICK = ("requests", "searches", "ended", "beam_steps", "types", "events", *_EARLIER_COUNTERS)
TALLY = np.dtype([(name, "i8") for name in (*_PER_TICK, "enemies", "alive", "stamp")])

_EVENTS, _REQUESTS, _SEARCHES, _TYPES = map(_PER_TICK.index, ("events", "requests", "searches", "types"))
_EARLIER, _EARLIER_TYPES, _EARLIER_TICKS = map(_PER_TICK.index, _EARLIER_COUNTERS)
_EVENT_ROW, _REQUEST_ROW = packer_of(EVENT), packer_of(REQUEST)
_EVENT_BYTES, _REQUEST_BYTES = EVENT.itemsize, REQUEST.itemsize
_ENEMIES, _ALIVE = len(_PER_TICK), len(_PER_TICK) + 1
_ZEROS = np.zeros(len(_PER_TICK), np.int64).data


class Log(NamedTuple):
    events: Records
    requests: Records
    tally: Records  # One row.
    ends: Ints  # For each earlier tick, how many events the log held at its end.


@inlined
def emit(log: Log, type_: int, x: float, y: float) -> Record:
    """Appends an event and returns it, for the caller to fill in."""
    tally = log.tally[0]
    event = log.events[tally["events"]]
    tally["events"] += 1
    tally["types"] |= 1 << type_
    event["type"], event["x"], event["y"] = type_, x, y
    event["bullet"] = event["enemy"] = event["player"] = -1
    event["detail"], event["amount"], event["flag"] = 0, 0.0, False
    return event


@inlined
def request(log: Log, type_: int, slot: int, player: int, value: int) -> Record:
    tally = log.tally[0]
    row = log.requests[tally["requests"]]
    tally["requests"] += 1
    row["type"], row["slot"], row["player"], row["value"] = type_, slot, player, value
    return row


@inlined
def is_overloaded(log: Log) -> bool:
    """Whether the tick's bullets have done all the work that they may."""
    tally = log.tally[0]
    events = tally["events"] - tally["earlier"]
    return bool((events >= limits.TICK_EVENTS) | (tally["beam_steps"] >= limits.BEAM_STEPS))


@inlined
def continue_in_next_tick(log: Log) -> None:
    """Begins a tick, but keeps the events of the last. The log can hold at most a second's ticks."""
    tally = log.tally[0]
    log.ends[tally["earlier_ticks"]] = tally["earlier"] = tally["events"]
    tally["earlier_ticks"] += 1
    tally["earlier_types"] |= tally["types"]
    tally["requests"] = tally["searches"] = tally["ended"] = tally["beam_steps"] = tally["types"] = 0


class EventLog:
    """Owns a `Log`. Kernels cannot grow it, so whoever calls one reserves room first."""

    def __init__(self) -> None:
        counts = np.zeros(len(TALLY.names or ()), np.int64)
        ends = np.zeros(TICK_RATE, np.int64)
        self.arguments = KeptArguments()  # It is here because all that owns a kernel's array has the log.
        self._use(Log(np.zeros(640, EVENT), np.zeros(640, REQUEST), counts.view(TALLY), ends))
        self.tally: Record = self.log.tally[0]
        self._counts = counts.data  # The tally again, several times quicker to reach from Python.
        self._per_tick = self._counts[: len(_PER_TICK)]

    def _use(self, log: Log) -> None:
        self.arguments.drop()
        self.log, self._size = log, len(log.events)
        self._event_bytes, self._request_bytes = (
            log.events.view(np.uint8).data,
            log.requests.view(np.uint8).data,
        )

    def begin_tick(self) -> None:
        self._per_tick[:] = _ZEROS

    def has_any(self, types: int) -> bool:
        """Whether the log has an event of these types, which are given as by `events.bits_of`."""
        return (self._counts[_TYPES] | self._counts[_EARLIER_TYPES]) & types != 0

    def has_on_this_tick(self, types: int) -> bool:
        return self._counts[_TYPES] & types != 0

    def counts_by_tick(self) -> list[int]:
        """For each tick in the log, how many events there had been by its end."""
        return [*self.log.ends[: self._counts[_EARLIER_TICKS]].tolist(), self._counts[_EVENTS]]

    def count_enemies(self, rows: int, more_alive: int = 0) -> None:
        self._counts[_ENEMIES] = rows
        self._counts[_ALIVE] += more_alive

    @property
    def event_count(self) -> int:
        return self._counts[_EVENTS]

    @property
    def earlier_count(self) -> int:
        """How many of the events are from the ticks before this one."""
        return self._counts[_EARLIER]

    @property
    def searches(self) -> int:
        return self._counts[_SEARCHES]

    def reserve(self, room: int) -> Log:
        needed = self._counts[_EVENTS] + self._counts[_REQUESTS] + room
        if needed > self._size:
            old = self.log
            self._use(Log(np.zeros(2 * needed, EVENT), np.zeros(2 * needed, REQUEST), old.tally, old.ends))
            for name in ("events", "requests"):
                getattr(self.log, name)[: self.tally[name]] = getattr(old, name)[: self.tally[name]]
        return self.log

    def emit(
        self,
        type_: int,
        x: float,
        y: float,
        *,
        enemy: int = -1,
        player: int = -1,
        amount: float = 0,
        detail: int = 0,
    ) -> None:
        counts = self._counts
        if (count := counts[_EVENTS]) + counts[_REQUESTS] >= self._size:
            self.reserve(1)
        _EVENT_ROW.pack_into(
            self._event_bytes, count * _EVENT_BYTES, type_, detail, -1, enemy, player, False, x, y, amount
        )
        counts[_EVENTS] = count + 1
        counts[_TYPES] |= 1 << type_

    def take_requests(self) -> Iterator[Any] | None:
        """Returns the requests as tuples and empties them, or None if there are none."""
        if not (count := self._counts[_REQUESTS]):
            return None
        self._counts[_REQUESTS] = 0
        return _REQUEST_ROW.iter_unpack(self._request_bytes[: count * _REQUEST_BYTES].tobytes())

    def rows_of_this_tick(self) -> list[Any]:
        """Returns the tick's events as tuples, in the order of the fields of `EVENT`."""
        first, end = self._counts[_EARLIER] * _EVENT_BYTES, self._counts[_EVENTS] * _EVENT_BYTES
        return list(_EVENT_ROW.iter_unpack(self._event_bytes[first:end]))

    def as_bytes(self) -> bytearray:
        """Returns a copy of `events`."""
        return bytearray(self._event_bytes[: self._counts[_EVENTS] * _EVENT_BYTES])

    @property
    def events(self) -> Records:
        """The events of all the ticks in the log. `begin_tick` lets later ones overwrite them."""
        return self.log.events[: self._counts[_EVENTS]]
