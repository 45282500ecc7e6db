"""What a watcher is sent: the part of a snapshot round its camera, as differences from the one before.

Values are rounded, folded and split into planes of bytes as in a recording's track, and checked as it is.
"""

import struct
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from pydantic import TypeAdapter

from game.net.protocol.link import BadMessageError, framed
from game.net.protocol.messages import Scene
from game.recording import tables
from game.recording.facts import TableName, first_fault
from game.recording.tables import TABLES
from game.sim.core import events
from game.sim.core.pool import Ints, Records
from game.sim.io.snapshot import BattleStatus, Scenery, Snapshot
from game.sim.space.spatial_grid import CELL
from game.view import ASPECT, Camera

MARK = b"\0"  # A glimpse's first byte, which no JSON has.
TICKS_APART = 3
_HEAD, _TABLE_HEAD = struct.Struct("<cIH"), struct.Struct("<IB")
_MOST_ROWS = 4096  # Of one table. A watcher sees no more of a greater crowd.
_MARGIN = 2  # Cells beyond the picture, for large bodies and a moving camera.
_CELLS_SEEN = tuple(int(Camera(0, 0).span / side / 2 / CELL) + _MARGIN for side in (1, ASPECT))
_COLUMNS = {
    name: [(c, tables.steps_of(name, c)) for c in dtype.names or ()] for name, dtype in TABLES.items()
}
_LARGEST = 2.0**52


@cache
def _status_adapter() -> TypeAdapter[BattleStatus | None]:
    return TypeAdapter(BattleStatus | None)


def scene_of(turn: int, scenery: Scenery) -> Scene:
    return Scene.model_validate({"turn": turn, "stage": scenery, "columns": _COLUMNS})


def around(snapshot: Snapshot, x: float, y: float) -> Snapshot:
    """Players, flags and camps are always in it: their rings and markers show from afar."""

    def in_view(rows: Records) -> Any:
        across, down = abs(rows["x"] // CELL - x // CELL), abs(rows["y"] // CELL - y // CELL)
        return (across <= _CELLS_SEEN[0]) & (down <= _CELLS_SEEN[1])

    enemies = snapshot.enemies
    return replace(
        snapshot,
        enemies=enemies[in_view(enemies) | (enemies["leash"] > 0)][:_MOST_ROWS],
        **{
            name: (rows := getattr(snapshot, name))[in_view(rows)][:_MOST_ROWS]
            for name in ("bullets", "telegraphs", "events")
        },
    )


def _base(ids: Ints, before: Ints, width: int) -> Ints:
    """Each row as it was, but for its id. A row that is new starts from nothing."""
    base = np.zeros((len(ids), width), np.int64)
    if len(before):
        places = np.searchsorted(before[:, 0], ids).clip(max=len(before) - 1)
        known = before[places, 0] == ids
        base[known, 1:] = before[places[known], 1:]
    return base


class GlimpseWriter:
    """Begin another with each `Scene`."""

    def __init__(self) -> None:
        self._before: dict[TableName, Ints] = {}

    def write(self, snapshot: Snapshot) -> bytes:
        status = _status_adapter().dump_json(snapshot.battle)
        parts = [_HEAD.pack(MARK, snapshot.tick, len(status)), status]
        for name, columns in _COLUMNS.items():
            values = structured_to_unstructured(getattr(snapshot, name), np.float64)
            whole = np.rint((values * [steps for _, steps in columns]).clip(-_LARGEST, _LARGEST))
            now = differences = whole.astype(np.int64)
            if columns[0][0] == "id":
                differences = now - _base(now[:, 0], self._before.get(name, now[:0]), len(columns))
                differences[1:, 0] -= now[:-1, 0]
                self._before[name] = now
            small = tables.folded(np.ascontiguousarray(differences.T))
            width = (int(small.max(initial=0)).bit_length() + 7) // 8
            parts += (
                _TABLE_HEAD.pack(len(now), width),
                small.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes(),
            )
        return framed(b"".join(parts))


class GlimpseReader:
    """A column or an event that this version does not know is passed over."""

    def __init__(self, scene: Scene) -> None:
        if set(scene.columns) != set(TABLES):
            raise BadMessageError("a table is missing")
        self._columns, self._scenery = scene.columns, scene.stage.to_scenery()
        self._before: dict[TableName, Ints] = {}

    def read(self, body: bytes) -> Snapshot:
        try:
            _mark, tick, length = _HEAD.unpack_from(body)
            at, rows = _HEAD.size + length, dict[str, Any]()
            battle = _status_adapter().validate_json(body[_HEAD.size : at])
            for name in self._columns:
                rows[name], at = self._table(name, body, at)
        except (ValueError, struct.error) as error:
            raise BadMessageError(f"a snapshot is unsound: {first_fault(ValueError(error))}") from None
        return Snapshot(tick, self._scenery, **rows, battle=battle)

    def _table(self, name: TableName, body: bytes, at: int) -> tuple[Records, int]:
        columns, (count, width) = self._columns[name], _TABLE_HEAD.unpack_from(body, at)
        if count > _MOST_ROWS or width > 8:
            raise ValueError(f"there are too many {name}")
        cells, at = count * len(columns), at + _TABLE_HEAD.size
        planes = np.zeros((cells, 8), np.uint8)
        planes[:, :width] = np.frombuffer(body, np.uint8, cells * width, at).reshape(width, cells).T
        now = tables.unfolded(planes.view("<u8").reshape(len(columns), count)).T
        if columns[0][0] == "id":
            now[:, 0] = now[:, 0].cumsum()
            now += _base(now[:, 0], self._before.get(name, now[:0]), len(columns))
            self._before[name] = now
        elif columns[0][0] == "type":
            now = now[now[:, 0] < len(events.TYPES)]
        named = [(column, steps, values) for (column, steps), values in zip(columns, now.T, strict=True)]
        return tables.from_steps(name, named, len(now), self._scenery)[0], at + cells * width
