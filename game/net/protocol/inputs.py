"""A seat's input as it crosses the network, and the commands that a tick's inputs become."""

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.net.protocol.link import BadMessageError
from game.sim.core.columns import ABSENT
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World

_HERE, _CAST, _DASH, _MOVE_ON, _AIMS = 1, 2, 4, 8, 16
_FLAGS = 31
_NEW_MOVE, _NUDGED_AIM, _NEW_AIM = 32, 64, 128  # What follows a row's first byte.
_TILT, _FARTHEST = 127, 2**15 - 1
_BYTES, _SHORTS = struct.Struct("<bb"), struct.Struct("<hh")
LONGEST = 1 + _BYTES.size + _SHORTS.size  # Of one seat's, written.


class Keys(NamedTuple):
    """Whole numbers, so that every machine steps with the very same input. No value of it is unfair."""

    flags: int = 0
    move_x: int = 0
    move_y: int = 0
    aim_x: int = 0
    aim_y: int = 0

    @staticmethod
    def of(input_: Input) -> "Keys":
        flags = _HERE | _CAST * input_.cast | _DASH * input_.dash | _MOVE_ON * input_.move_on
        x, y = (round(min(max(value, -_FARTHEST), _FARTHEST)) for value in input_.aim or (0, 0))
        move_x, move_y = (round(value * _TILT) for value in input_.move)
        return Keys(flags | _AIMS * (input_.aim is not None), move_x, move_y, x, y)

    def held(self) -> "Keys":
        """As it stands in for one that is late. A dash is a single press."""
        return self._replace(flags=self.flags & ~_DASH) if self.flags & _DASH else self

    def present(self) -> "Keys":
        return self if self.flags & _HERE else self._replace(flags=self.flags | _HERE)


AWAY, IDLE = Keys(), Keys(_HERE)
Row = tuple[Keys, ...]  # One tick's, by seat.


@lru_cache(maxsize=4096)
def _play(seat: int, keys: Keys) -> c.Play:
    move = (max(keys.move_x, -_TILT) / _TILT, max(keys.move_y, -_TILT) / _TILT)
    aim = (keys.aim_x, keys.aim_y) if keys.flags & _AIMS else None
    cast, dash, move_on = (bool(keys.flags & flag) for flag in (_CAST, _DASH, _MOVE_ON))
    return c.Play(seat, Input(move=move, aim=aim, cast=cast, dash=dash, move_on=move_on))


def commands_of(row: Row, world: World) -> list[c.Command]:
    commands: list[c.Command] = []
    tags = world.players.bodies.tags
    for seat, keys in enumerate(row):
        is_away = tags.item(seat) & ABSENT
        if keys.flags & _HERE:
            if is_away:
                commands.append(c.Rejoin(seat))
            commands.append(_play(seat, keys))
        elif not is_away:
            commands.append(c.Leave(seat))
    return commands


def write_row(row: Row, before: Row | None) -> bytes:
    """Only what differs from the row before. The first of a datagram has none."""
    written = bytearray()
    for keys, last in zip(row, before or (AWAY,) * len(row), strict=True):
        first, rest = keys.flags, b""
        if keys.move_x != last.move_x or keys.move_y != last.move_y:
            first, rest = first | _NEW_MOVE, _BYTES.pack(keys.move_x, keys.move_y)
        dx, dy = keys.aim_x - last.aim_x, keys.aim_y - last.aim_y
        if abs(dx) > _TILT or abs(dy) > _TILT:
            first, rest = first | _NEW_AIM, rest + _SHORTS.pack(keys.aim_x, keys.aim_y)
        elif dx or dy:
            first, rest = first | _NUDGED_AIM, rest + _BYTES.pack(dx, dy)
        written.append(first)
        written += rest
    return bytes(written)


def write_rows(rows: Sequence[Row]) -> bytes:
    return b"".join(map(write_row, rows, (None, *rows)))


def read_rows(data: bytes, at: int, seats: int) -> list[Row]:
    """From `at` to the end."""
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
                elif first & _NUDGED_AIM:
                    (dx, dy), at = _BYTES.unpack_from(data, at), at + _BYTES.size
                    x, y = x + dx, y + dy
                if abs(x) > _FARTHEST or abs(y) > _FARTHEST:
                    raise BadMessageError("an aim is out of range")
                row[seat] = Keys(first & _FLAGS, move_x, move_y, x, y)
            rows.append(tuple(row))
    except (IndexError, struct.error):
        raise BadMessageError("an input is cut short") from None
    return rows
