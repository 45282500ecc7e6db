"""What the server's main process and a worker process send each other over their pipe."""

from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple


class Kind(IntEnum):
    # To a worker.
    PLAYER_JOINED = 0  # The body is the player's `Hello`.
    WATCHER_JOINED = 1
    MESSAGE = 2  # This and the next hold a client's bytes, not yet checked.
    DATAGRAM = 3
    PING = 4  # The body is the client's round trip in milliseconds.
    LEFT = 5
    # From a worker.
    SEND_MESSAGE = 6
    SEND_DATAGRAM = 7
    DROP = 8  # Disconnect the client. The body is the `Reason`.
    SAVE = 9  # The body is a `SavedRoom` as JSON.


# (kind, room number, link id, body). It is a plain tuple because thousands are pickled each second.
Envelope = tuple[int, int, int, Any]


class RoomSettings(NamedTuple):
    """The settings that all of a server's rooms share."""

    players: int | None = None  # With None, up to four may join, and a run starts when all are ready.
    seed: int | None = None
    record: Path | None = None


class Punctuality(NamedTuple):
    """Counts the ticks of all fights. A tick is on time if it ends before the next one is due."""

    ticks: int = 0
    on_time: int = 0


class Outbox:
    """Collects the envelopes that one room sends."""

    def __init__(self, room: int, envelopes: list[Envelope]) -> None:
        self.room, self._envelopes = room, envelopes

    def put(self, kind: Kind, link: int, body: Any) -> None:
        self._envelopes.append((kind.value, self.room, link, body))
