"""The frames that a watcher is sent: the part of a snapshot near its camera, as changes since the last frame.

Values are rounded, zigzag-encoded, split into byte planes and checked in the same way as a recording's track.
"""

import struct
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray
from pydantic import TypeAdapter

from game.match.camera import SPANS
from game.net.protocol.link import BadMessageError, encode_for_stream
from game.net.protocol.messages import Scene
from game.recording import tables
from game.recording.schema import TableName, describe_first_error
from game.recording.tables import TABLES
from game.sim.core import events
from game.sim.core.pool import Ints, Records
from game.sim.io.beam_paths import beam_paths
from game.sim.io.commands import Point
from game.sim.io.snapshot import BattleStatus, Scenery, Snapshot
from game.sim.space.spatial_grid import CELL
from game.view import ASPECT

FRAME_TAG = b"\0"  # A frame's first byte. No JSON message starts with it.
TICKS_PER_FRAME = 3
_HEAD, _TABLE_HEAD = struct.Struct("<cIH"), struct.Struct("<IB")
_MOST_ROWS = 4096  # In one table. A watcher sees only this many of a larger crowd.
_MARGIN = 2  # Cells beyond the picture, for large bodies and a moving camera.
_COLUMNS = {
    name: [(c, tables.steps_of(name, c)) for c in dtype.names or ()] for name, dtype in TABLES.items()
}
_LARGEST = 2.0**52  # Up to here, a float holds whole numbers and their differences exactly.


@cache
def _status_adapter() -> TypeAdapter[BattleStatus | None]:
    return TypeAdapter(BattleStatus | None)


def scene_message(turn: int, scenery: Scenery) -> Scene:
    return Scene.model_validate({"turn": turn, "stage": scenery, "columns": _COLUMNS})


def crop_to_view(snapshot: Snapshot, x: float, y: float) -> Snapshot:
    """Drops what is far from (x, y). Players, flags and camps stay, since their markers show from afar.

    In a wave with a boss the camera may zoom out, so more is kept, and a boss and its death always are.
    """
    is_boss = np.array([look.boss for look in snapshot.scenery.looks], bool)
    span = SPANS[-1] if is_boss.any() else SPANS[0]
    seen = [int(span / side / 2 / CELL) + _MARGIN for side in (1, ASPECT)]

    def in_view(rows: Records) -> Any:
        across, down = abs(rows["x"] // CELL - x // CELL), abs(rows["y"] // CELL - y // CELL)
        return (across <= seen[0]) & (down <= seen[1])

    enemies = snapshot.enemies
    stays = (enemies["leash"] > 0) | is_boss[enemies["kind"]]
    kept: dict[str, Any] = {"enemies": enemies[in_view(enemies) | stays][:_MOST_ROWS]}
    for name in ("bullets", "telegraphs"):
        kept[name] = (rows := getattr(snapshot, name))[in_view(rows)][:_MOST_ROWS]
    rows, is_near = snapshot.events, in_view(snapshot.events)
    if is_boss.any():
        names_a_kind = np.isin(rows["type"], (events.KILL, events.ENTRANCE, events.SPAWN))
        is_near[names_a_kind] |= is_boss[rows["detail"][names_a_kind]]
    return replace(snapshot, **kept, events=_crop_events(rows, is_near, (x, y), seen))


def _crop_events(rows: Records, is_near: NDArray[np.bool_], centre: Point, cells_seen: list[int]) -> Records:
    """Keeps the events that are near, and then every corner of each beam that may cross the view.

    Beams come last, so that when there are too many rows, only they are left out.
    """
    beams = beam_paths(rows)
    if not len(beams.rows):
        return rows[is_near][:_MOST_ROWS]
    is_first = beams.rows == beams.starts
    firsts, may_cross = np.flatnonzero(is_first), np.ones(is_first.sum(), np.bool_)
    for axis, middle, seen in zip("xy", centre, cells_seen, strict=True):
        cells = rows[axis][beams.rows] // CELL - middle // CELL
        may_cross &= (np.minimum.reduceat(cells, firsts) <= seen) & (
            np.maximum.reduceat(cells, firsts) >= -seen
        )
    others = np.setdiff1d(np.flatnonzero(is_near), beams.rows, assume_unique=True)
    return rows[np.append(others, beams.rows[may_cross[np.cumsum(is_first) - 1]])[:_MOST_ROWS]]


def _previous_rows(ids: Ints, before: Ints, width: int) -> Ints:
    """Returns each id's row in the previous frame, with the id column zeroed. A new id gets all zeros."""
    base = np.zeros((len(ids), width), np.int64)
    if len(before):
        places = np.searchsorted(before[:, 0], ids).clip(max=len(before) - 1)
        known = before[places, 0] == ids
        base[known, 1:] = before[places[known], 1:]
    return base


class FrameWriter:
    """Encodes one watcher's frames. Each `Scene` message needs a new writer."""

    def __init__(self) -> None:
        self._before: dict[TableName, Ints] = {}

    def write(self, snapshot: Snapshot) -> bytes:
        status = _status_adapter().dump_json(snapshot.battle)
        parts = [_HEAD.pack(FRAME_TAG, snapshot.tick, len(status)), status]
        for name, columns in _COLUMNS.items():
            values = structured_to_unstructured(getattr(snapshot, name), np.float64)
            whole = np.rint((values * [steps for _, steps in columns]).clip(-_LARGEST, _LARGEST))
            current = differences = whole.astype(np.int64)
            if columns[0][0] == "id":
                previous = self._before.get(name, current[:0])
                differences = current - _previous_rows(current[:, 0], previous, len(columns))
                differences[1:, 0] -= current[:-1, 0]
                self._before[name] = current
            small = tables.zigzag_encode(np.ascontiguousarray(differences.T))
            width = (int(small.max(initial=0)).bit_length() + 7) // 8
            planes = small.view(np.uint8).reshape(-1, 8)[:, :width].T
            parts += (_TABLE_HEAD.pack(len(current), width), planes.tobytes())
        return encode_for_stream(b"".join(parts))


class FrameReader:
    """Decodes frames. It ignores columns and events that this version does not know."""

    def __init__(self, scene: Scene) -> None:
        if set(scene.columns) != set(TABLES):
            raise BadMessageError("a table is missing")
        self._columns, self._scenery = scene.columns, scene.stage.to_scenery()
        self._before: dict[TableName, Ints] = {}

    def read(self, body: bytes) -> Snapshot:
        try:
            _tag, tick, length = _HEAD.unpack_from(body)
            at, rows = _HEAD.size + length, dict[str, Any]()
            battle = _status_adapter().validate_json(body[_HEAD.size : at])
            for name in self._columns:
                rows[name], at = self._table(name, body, at)
        except (ValueError, struct.error) as error:
            raise BadMessageError(
                f"a snapshot is unsound: {describe_first_error(ValueError(error))}"
            ) from None
        return Snapshot(tick, self._scenery, **rows, battle=battle)

    def _table(self, name: TableName, body: bytes, at: int) -> tuple[Records, int]:
        columns, (count, width) = self._columns[name], _TABLE_HEAD.unpack_from(body, at)
        if count > _MOST_ROWS or width > 8:
            raise ValueError(f"there are too many {name}")
        cells, at = count * len(columns), at + _TABLE_HEAD.size
        planes = np.zeros((cells, 8), np.uint8)
        planes[:, :width] = np.frombuffer(body, np.uint8, cells * width, at).reshape(width, cells).T
        current = tables.zigzag_decode(planes.view("<u8").reshape(len(columns), count)).T
        if columns[0][0] == "id":
            current[:, 0] = current[:, 0].cumsum()
            current += _previous_rows(current[:, 0], self._before.get(name, current[:0]), len(columns))
            self._before[name] = current
        elif columns[0][0] == "type":
            current = current[current[:, 0] < len(events.TYPES)]
        named = [(column, steps, values) for (column, steps), values in zip(columns, current.T, strict=True)]
        return tables.from_steps(name, named, len(current), self._scenery)[0], at + cells * width
