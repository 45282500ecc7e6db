"""A seat's input as it crosses the network, and the commands that one tick's inputs become."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.net.protocol.link import BadMessageError
from game.sim.core.columns import ABSENT
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World

_PRESENT, _CAST, _DASH, _MOVE_ON, _AIMS = 1, 2, 4, 8, 16
_FLAGS = 31
_NEW_MOVE, _AIM_DELTA, _NEW_AIM = 32, 64, 128  # Bits of a seat's first byte: which fields follow it.
_BYTE_MAX, _SHORT_MAX = 127, 2**15 - 1
_BYTES, _SHORTS = struct.Struct("<bb"), struct.Struct("<hh")
MOST_INPUT_BYTES = 1 + _BYTES.size + _SHORTS.size  # The most bytes that one seat's input takes.


class Controls(NamedTuple):
    """An `Input` in whole numbers, so that all machines step alike. No value lets a player cheat."""

    flags: int = 0
    move_x: int = 0
    move_y: int = 0
    aim_x: int = 0
    aim_y: int = 0

    @staticmethod
    def of(input_: Input) -> "Controls":
        flags = _PRESENT | _CAST * input_.cast | _DASH * input_.dash | _MOVE_ON * input_.move_on
        x, y = (round(min(max(value, -_SHORT_MAX), _SHORT_MAX)) for value in input_.aim or (0, 0))
        move_x, move_y = (round(value * _BYTE_MAX) for value in input_.move)
        return Controls(flags | _AIMS * (input_.aim is not None), move_x, move_y, x, y)

    def held(self) -> "Controls":
        """Returns the input to repeat when the next one is late. A dash is one press, so it is dropped."""
        return self._replace(flags=self.flags & ~_DASH) if self.flags & _DASH else self

    def present(self) -> "Controls":
        return self if self.flags & _PRESENT else self._replace(flags=self.flags | _PRESENT)


AWAY, IDLE = Controls(), Controls(_PRESENT)
GONE = Controls(_MOVE_ON)  # Away, and no longer waited for. Only the server gives a seat this input.
Row = tuple[Controls, ...]  # The inputs of one tick, indexed by seat.


@lru_cache(maxsize=4096)
def _play_command(seat: int, controls: Controls) -> c.Play:
    move = (max(controls.move_x, -_BYTE_MAX) / _BYTE_MAX, max(controls.move_y, -_BYTE_MAX) / _BYTE_MAX)
    aim = (controls.aim_x, controls.aim_y) if controls.flags & _AIMS else None
    cast, dash, move_on = (bool(controls.flags & flag) for flag in (_CAST, _DASH, _MOVE_ON))
    return c.Play(seat, Input(move=move, aim=aim, cast=cast, dash=dash, move_on=move_on))


def commands_of(row: Row, world: World) -> list[c.Command]:
    commands: list[c.Command] = []
    tags = world.players.bodies.tags
    for seat, controls in enumerate(row):
        is_away = tags.item(seat) & ABSENT
        if controls.flags & _PRESENT:
            if is_away:
                commands.append(c.Rejoin(seat))
            commands.append(_play_command(seat, controls))
        elif controls == GONE:
            commands.append(c.Leave(seat, for_good=True))
        elif not is_away:
            commands.append(c.Leave(seat))
    return commands


def write_row(row: Row, before: Row | None) -> bytes:
    """Encodes what differs from the row before. `before` is None for the first row of a datagram."""
    written = bytearray()
    for controls, last in zip(row, before or (AWAY,) * len(row), strict=True):
        first, rest = controls.flags, b""
        if controls.move_x != last.move_x or controls.move_y != last.move_y:
            first, rest = first | _NEW_MOVE, _BYTES.pack(controls.move_x, controls.move_y)
        dx, dy = controls.aim_x - last.aim_x, controls.aim_y - last.aim_y
        if abs(dx) > _BYTE_MAX or abs(dy) > _BYTE_MAX:
            first, rest = first | _NEW_AIM, rest + _SHORTS.pack(controls.aim_x, controls.aim_y)
        elif dx or dy:
            first, rest = first | _AIM_DELTA, rest + _BYTES.pack(dx, dy)
        written.append(first)
        written += rest
    return bytes(written)


def write_rows(rows: Sequence[Row]) -> bytes:
    return b"".join(map(write_row, rows, (None, *rows)))


def read_rows(data: bytes, at: int, seats: int) -> list[Row]:
    """Decodes the rows from offset `at` to the end of `data`."""
    rows: list[Row] = []
    row = [AWAY] * seats
    try:
        while at < len(data):
            for seat in range(seats):
                first, at = data[at], at + 1
                if first == row[seat].flags:
                    continue
                _flags, move_x, move_y, x, y = row[seat]
                if first & _NEW_MOVE:
                    (move_x, move_y), at = _BYTES.unpack_from(data, at), at + _BYTES.size
                if first & _NEW_AIM:
                    (x, y), at = _SHORTS.unpack_from(data, at), at + _SHORTS.size
                elif first & _AIM_DELTA:
                    (dx, dy), at = _BYTES.unpack_from(data, at), at + _BYTES.size
                    x, y = x + dx, y + dy
                if abs(x) > _SHORT_MAX or abs(y) > _SHORT_MAX:
                    raise BadMessageError("an aim is out of range")
                row[seat] = Controls(first & _FLAGS, move_x, move_y, x, y)
            rows.append(tuple(row))
    except (IndexError, struct.error):
        raise BadMessageError("an input is cut short") from None
    return rows
