"""What the gateway and a worker say to each other, over a pipe between two of this machine's processes."""

from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple


class Kind(IntEnum):
    # To a worker.
    JOINED = 0  # The body is the `Hello`.
    WATCHES = 1
    SAID = 2
    POSTED = 3
    PING = 4
    LEFT = 5
    # From one.
    SEND = 6
    POST = 7
    DROP = 8  # The body is the `Reason`.
    SAVE = 9


# A kind, a room's number, a connection's number, and a body. Plain, since thousands cross each second.
Letter = tuple[int, int, int, Any]


class RoomSettings(NamedTuple):
    """The same for all of a server's rooms."""

    players: int | None = None  # None: up to four, and a run starts once all who are there are ready.
    seed: int | None = None
    record: Path | None = None


class Outbox:
    """One room's way out."""

    def __init__(self, room: int, letters: list[Letter]) -> None:
        self.room, self._letters = room, letters

    def put(self, kind: Kind, link: int, body: Any) -> None:
        self._letters.append((kind.value, self.room, link, body))
