"""A kernel's two outputs: events, to be seen and heard, and requests for rare work that Python does."""

from typing import Any, NamedTuple

import numpy as np

from game.jit.decorators import inlined
from game.sim.core.events import EVENT
from game.sim.core.pool import Record, Records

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
TALLY = np.dtype(
    [(name, "i8") for name in ("events", "requests", "searches", "ended", "enemies", "alive", "stamp")]
)

_EVENTS, _REQUESTS, _SEARCHES, _ENDED = range(4)


class Log(NamedTuple):
    events: Records
    requests: Records
    tally: Records  # One row.


@inlined
def emit(log: Log, type_: int, x: float, y: float) -> Record:
    """Appends an event and returns it, for the caller to fill in."""
    tally = log.tally[0]
    event = log.events[tally["events"]]
    tally["events"] += 1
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


class EventLog:
    """Owns a `Log`. Kernels cannot grow it, so whoever calls one reserves room first."""

    def __init__(self) -> None:
        counts = np.zeros(len(TALLY.names or ()), np.int64)
        self.log = Log(np.zeros(256, EVENT), np.zeros(256, REQUEST), counts.view(TALLY))
        self.tally: Record = self.log.tally[0]
        self._counts = counts.data  # The tally again, several times quicker to reach from Python.

    def begin_tick(self) -> None:
        counts = self._counts
        counts[_EVENTS] = counts[_REQUESTS] = counts[_SEARCHES] = counts[_ENDED] = 0

    @property
    def event_count(self) -> int:
        return self._counts[_EVENTS]

    @property
    def bullets_ended(self) -> int:
        return self._counts[_ENDED]

    def reserve(self, room: int) -> Log:
        needed = self._counts[_EVENTS] + self._counts[_REQUESTS] + room
        if needed > len(self.log.events):
            old = self.log
            self.log = Log(np.zeros(2 * needed, EVENT), np.zeros(2 * needed, REQUEST), old.tally)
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
        row = (type_, detail, -1, enemy, player, False, x, y, amount)
        self.reserve(1).events[self._counts[_EVENTS]] = row
        self._counts[_EVENTS] += 1

    def take_requests(self) -> list[Any]:
        if not (count := self._counts[_REQUESTS]):
            return []
        self._counts[_REQUESTS] = 0
        requests: list[Any] = self.log.requests[:count].tolist()
        return requests

    @property
    def events(self) -> Records:
        """This tick's events; the next tick overwrites them."""
        return self.log.events[: self._counts[_EVENTS]]
