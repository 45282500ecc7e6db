"""The datagrams of a fight. Any may be lost, so each one repeats what its receiver may still lack."""

import struct
from typing import Any, NamedTuple

from game.campaign.state import MOST_SEATS
from game.net.protocol import limits
from game.net.protocol.inputs import (
    MOST_INPUT_BYTES,
    Controls,
    Row,
    count_controls,
    read_controls,
    read_rows,
    write_column,
)
from game.net.protocol.link import BadMessageError

_INPUTS, _TICKS, _CAMERA = 2, 3, 4  # A datagram's first byte. The heartbeat in `link` uses 0 and 1.
_INPUTS_HEAD = struct.Struct("<BIIId")
_TICKS_HEAD = struct.Struct("<BIBIQdI")
_CAMERA_BODY = struct.Struct("<BIhh")
MOST_ROW_BYTES = limits.DATAGRAM_BYTES - _TICKS_HEAD.size
MOST_INPUTS = 60
MOST_STAMP = 1e15  # Far above any real clock. Checking against it also rejects infinity and NaN.
assert _INPUTS_HEAD.size + MOST_INPUTS * MOST_INPUT_BYTES <= limits.DATAGRAM_BYTES


def _read_head(layout: struct.Struct, kind: int, data: bytes) -> tuple[Any, ...]:
    if not layout.size <= len(data) <= limits.DATAGRAM_BYTES or data[0] != kind:
        raise BadMessageError("a datagram is of the wrong kind or size")
    return layout.unpack_from(data)[1:]


class Inputs(NamedTuple):
    """From a player: its inputs for the ticks that the server has not confirmed yet."""

    turn: int
    confirmed: int  # The last tick that the player has received from the server.
    first: int  # The tick that `controls[0]` is for.
    stamp: float  # The player's clock. The server sends it back, for `Pace`.
    controls: list[Controls]

    def head(self) -> bytes:
        return _INPUTS_HEAD.pack(_INPUTS, *self[:-1])

    def packed(self) -> bytes:
        return self.head() + write_column(self.controls)

    @staticmethod
    def read(data: bytes, known: int = -1) -> "Inputs":
        """Checks all of the inputs, but leaves out those up to the tick `known`. Most inputs are repeats."""
        turn, confirmed, first, stamp = _read_head(_INPUTS_HEAD, _INPUTS, data)
        found = read_controls(data, _INPUTS_HEAD.size, 1)
        if len(found) > MOST_INPUTS:
            raise BadMessageError("it holds too many inputs")
        repeats = max(known + 1 - first, 0)
        return Inputs(turn, confirmed, first + repeats, stamp, list(map(Controls._make, found[repeats:])))


class Ticks(NamedTuple):
    """To a player: every seat's input for some ticks, as the server has decided them."""

    turn: int
    seats: int
    first: int
    checksum: int  # Of the world after the last row, or 0 if that row is not the server's latest tick.
    stamp: float  # The latest `Inputs.stamp` from this player, or 0 while the fight is paused.
    stamp_tick: int  # The server's tick when that stamp arrived.
    rows: list[Row]

    def head(self) -> bytes:
        """Packs everything but the rows. The server keeps those already packed, and appends them."""
        return _TICKS_HEAD.pack(_TICKS, *self[:-1])

    @staticmethod
    def read(data: bytes) -> "Ticks":
        turn, seats, first, checksum, stamp, stamp_tick = _read_head(_TICKS_HEAD, _TICKS, data)
        if not (1 <= seats <= MOST_SEATS and 0 <= stamp < MOST_STAMP):
            raise BadMessageError("a datagram is out of range")
        rows = read_rows(data, _TICKS_HEAD.size, seats)
        return Ticks(turn, seats, first, checksum, stamp, stamp_tick, rows)

    @staticmethod
    def last_tick(data: bytes) -> int:
        """Returns the tick of the last row. It does not check the rows, so only a benchmark may use it."""
        _turn, seats, first, *_rest = _read_head(_TICKS_HEAD, _TICKS, data)
        return int(first + count_controls(data, _TICKS_HEAD.size) // seats - 1)


class WatcherCamera(NamedTuple):
    """From a watcher: where its camera is, and how many frames it has received."""

    frames_received: int
    x: int
    y: int

    def packed(self) -> bytes:
        return _CAMERA_BODY.pack(_CAMERA, *self)

    @staticmethod
    def read(data: bytes) -> "WatcherCamera":
        return WatcherCamera(*_read_head(_CAMERA_BODY, _CAMERA, data))
