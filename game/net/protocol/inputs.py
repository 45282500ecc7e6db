"""A seat's input as it crosses the network, and the commands that one tick's inputs become."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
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
_ONE_BYTE = [bytes([value]) for value in range(256)]
_SIZES = [  # The length of one seat's input, for each value of its first byte.
    1 + 2 * bool(first & _NEW_MOVE) + (4 if first & _NEW_AIM else 2 * bool(first & _AIM_DELTA))
    for first in range(256)
]
MOST_INPUT_BYTES = max(_SIZES)  # The most bytes that one seat's input takes.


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
# The fields of `Controls` in an ordinary tuple. It is several times as quick to make.
PlainControls = tuple[int, int, int, int, int]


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
        is_away = tags[seat] & ABSENT
        if controls.flags & _PRESENT:
            if is_away:
                commands.append(c.Rejoin(seat))
            commands.append(_play_command(seat, controls))
        elif controls == GONE:
            commands.append(c.Leave(seat, for_good=True))
        elif not is_away:
            commands.append(c.Leave(seat))
    return commands


def write_row(row: Sequence[PlainControls], before: Sequence[PlainControls] | None) -> bytes:
    """Encodes what differs from the row before. `before` is None for the first row of a datagram."""
    return b"".join(map(_write_controls, row, before or repeat(AWAY)))


def write_column(controls: Sequence[Controls]) -> bytes:
    """Encodes one seat's inputs on consecutive ticks, each as a row of its own."""
    return b"".join(map(_write_controls, controls, (AWAY, *controls)))


def _write_controls(controls: PlainControls, before: PlainControls) -> bytes:
    first, move_x, move_y, x, y = controls
    _flags, old_move_x, old_move_y, old_x, old_y = before
    rest, dx, dy = b"", x - old_x, y - old_y
    if move_x != old_move_x or move_y != old_move_y:
        first, rest = first | _NEW_MOVE, _BYTES.pack(move_x, move_y)
    if abs(dx) > _BYTE_MAX or abs(dy) > _BYTE_MAX:
        first, rest = first | _NEW_AIM, rest + _SHORTS.pack(x, y)
    elif dx or dy:
        first, rest = first | _AIM_DELTA, rest + _BYTES.pack(dx, dy)
    return _ONE_BYTE[first] + rest


def read_controls(data: bytes, at: int, seats: int) -> list[PlainControls]:
    """Decodes and checks the rows from offset `at` to the end of `data`, and returns them end to end."""
    found: list[PlainControls] = [AWAY] * seats  # This row stands before the first one.
    end = len(data)
    try:
        while at < end:
            _flags, move_x, move_y, x, y = found[-seats]
            first = data[at]
            at += 1
            if first & _NEW_MOVE:
                move_x, move_y = _BYTES.unpack_from(data, at)
                at += 2
            if first & _NEW_AIM:
                x, y = _SHORTS.unpack_from(data, at)
                at += 4
            elif first & _AIM_DELTA:
                dx, dy = _BYTES.unpack_from(data, at)
                x, y, at = x + dx, y + dy, at + 2
            if abs(x) > _SHORT_MAX or abs(y) > _SHORT_MAX:
                raise BadMessageError("an aim is out of range")
            found.append((first & _FLAGS, move_x, move_y, x, y))
    except struct.error:
        raise BadMessageError("an input is cut short") from None
    if len(found) % seats:
        raise BadMessageError("an input is cut short")
    return found[seats:]


def count_controls(data: bytes, at: int) -> int:
    """Returns how many inputs `read_controls` would find, without decoding or checking them."""
    count, end = 0, len(data)
    while at < end:
        count, at = count + 1, at + _SIZES[data[at]]
    return count


def read_rows(data: bytes, at: int, seats: int) -> list[Row]:
    controls = map(Controls._make, read_controls(data, at, seats))
    return list(zip(*[controls] * seats, strict=True))
