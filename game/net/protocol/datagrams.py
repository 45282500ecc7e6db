"""What is said many times a second. Datagrams repeat what their receiver may still lack."""

import struct
from typing import Any, NamedTuple

from game.campaign.state import MOST_SEATS
from game.net.protocol import limits
from game.net.protocol.inputs import LONGEST, Keys, Row, read_rows, write_rows
from game.net.protocol.link import BadMessageError

_INPUTS, _TICKS, _LOOK = 2, 3, 4  # The first byte. `game.net.link` has 0 and 1.
_INPUTS_HEAD = struct.Struct("<BIIId")
_TICKS_HEAD = struct.Struct("<BIBIQdI")
_LOOK_WHOLE = struct.Struct("<BIhh")
ROOM_FOR_ROWS = limits.DATAGRAM_BYTES - _TICKS_HEAD.size
MOST_INPUTS = 60
assert _INPUTS_HEAD.size + MOST_INPUTS * LONGEST <= limits.DATAGRAM_BYTES


def _head(layout: struct.Struct, kind: int, data: bytes) -> tuple[Any, ...]:
    if not layout.size <= len(data) <= limits.DATAGRAM_BYTES or data[0] != kind:
        raise BadMessageError("a datagram is of the wrong kind or size")
    return layout.unpack_from(data)[1:]


class Inputs(NamedTuple):
    """From a player."""

    turn: int
    confirmed: int  # The last tick that it has had from the server.
    first: int  # The tick of the first of `keys`.
    stamp: float  # Its own clock, to be sent back.
    keys: list[Keys]

    def packed(self) -> bytes:
        return _INPUTS_HEAD.pack(_INPUTS, *self[:-1]) + write_rows([(keys,) for keys in self.keys])

    @staticmethod
    def read(data: bytes) -> "Inputs":
        turn, confirmed, first, stamp = _head(_INPUTS_HEAD, _INPUTS, data)
        rows = read_rows(data, _INPUTS_HEAD.size, 1)
        if len(rows) > MOST_INPUTS:
            raise BadMessageError("it holds too many inputs")
        return Inputs(turn, confirmed, first, stamp, [keys for (keys,) in rows])


class Ticks(NamedTuple):
    """To a player: every seat's input for some ticks, as the server has fixed them."""

    turn: int
    seats: int
    first: int
    checksum: int  # Of the world after the last of `rows`, or 0 if that is not the latest.
    stamp: float  # The player's last, or 0 while the fight stands still,
    stamp_tick: int  # and the server's tick when that arrived.
    rows: list[Row]

    def head(self) -> bytes:
        """The server has each row written already, and adds them."""
        return _TICKS_HEAD.pack(_TICKS, *self[:-1])

    @staticmethod
    def read(data: bytes) -> "Ticks":
        turn, seats, first, checksum, stamp, stamp_tick = _head(_TICKS_HEAD, _TICKS, data)
        if not (1 <= seats <= MOST_SEATS and 0 <= stamp < 1e15):
            raise BadMessageError("a datagram is out of range")
        return Ticks(
            turn, seats, first, checksum, stamp, stamp_tick, read_rows(data, _TICKS_HEAD.size, seats)
        )


class Look(NamedTuple):
    """From a watcher."""

    seen: int  # How many glimpses it has had.
    x: int  # Its camera.
    y: int

    def packed(self) -> bytes:
        return _LOOK_WHOLE.pack(_LOOK, *self)

    @staticmethod
    def read(data: bytes) -> "Look":
        return Look(*_head(_LOOK_WHOLE, _LOOK, data))
