"""Packs the tables of about a second of snapshots into bytes, and unpacks them.

Each table's rows are regrouped by entity, so that a column is one smooth series after another. Its values are
rounded to a step, stored as differences, and split into planes of bytes, which are then mostly zeros.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game import limits
from game.recording.schema import MOST_ROWS, Layout, TableName
from game.sim.core import events
from game.sim.core.columns import FLAG_STATES, NOBODY, TAG_BITS
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io import snapshot
from game.sim.io.looks import ICON_BY_TAG
from game.sim.io.snapshot import Scenery

TABLES: dict[TableName, np.dtype[Any]] = {
    "players": snapshot.PLAYER,
    "enemies": snapshot.ENEMY,
    "bullets": snapshot.BULLET,
    "telegraphs": snapshot.TELEGRAPH,
    "events": events.EVENT,
    "flags": snapshot.FLAG,
}
_STEPS_PER_UNIT = {
    "vx": 1,
    "vy": 1,
    **dict.fromkeys(("dx", "dy", "aim_x", "aim_y", "face_x", "face_y", "progress", "homing"), 256),
    "revival": 256,
    "entrance": 256,
}
_DEFAULT_STEPS = 8
_MOST_STEPS = 2.0**61
_FARTHEST = 1e10

# The renderer's kernels have no bounds checks, and rely on these ranges. The writer clamps a float to its
# range. A column that is not listed may hold any value that can be stored.
_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("x", "y", "home_x", "home_y"), (-_FARTHEST, _FARTHEST)),
    **dict.fromkeys(("radius", "leash", "orbit", "weave"), (0, _FARTHEST)),
    **dict.fromkeys(("dx", "dy", "aim_x", "aim_y", "face_x", "face_y"), (-2, 2)),
    **dict.fromkeys(("hp", "max_hp", "max_mana", "homing"), (0, _MOST_STEPS)),
    **dict.fromkeys(("id", "kind", "element", "tags", "dash_wait", "shape", "marks"), (0, _MOST_STEPS)),
    **dict.fromkeys(("target", "camp", "bullet", "enemy", "carrier", "caster"), (-2, _MOST_STEPS)),
    **dict.fromkeys(("flag", "hostile"), (0, 1)),
    "state": (0, len(FLAG_STATES) - 1),
    "spread": (0, 360),
    "revival": (0, 1),
    "entrance": (0, 1),
    "phase": (0, _MOST_STEPS),
    "type": (0, len(events.TYPES) - 1),
    "detail": (-1, 2**31 - 1),
    "player": (-1, 2**31 - 1),
}


def _range_of(column: str, steps: int) -> tuple[float, float]:
    low, high = _RANGES.get(column, (-_MOST_STEPS, _MOST_STEPS))
    return max(low, -_MOST_STEPS / steps), min(high, _MOST_STEPS / steps)


def steps_of(name: TableName, column: str) -> int:
    """Returns how many stored steps make one unit of this column."""
    return _STEPS_PER_UNIT.get(column, _DEFAULT_STEPS) if TABLES[name][column].kind == "f" else 1


def storable(values: Floats, column: str, steps: int) -> Floats:
    """The nearest values that the column can hold."""
    return np.nan_to_num(values).clip(*_range_of(column, steps))


def zigzag_encode(differences: Ints) -> NDArray[np.uint64]:
    """Zigzag encoding: maps 0, -1, 1, -2 to 0, 1, 2, 3, so that small negative numbers need few bytes."""
    return ((differences << 1) ^ (differences >> 63)).astype("<u8")


def zigzag_decode(values: NDArray[np.uint64]) -> Ints:
    return (values >> 1).astype(np.int64) ^ -(values & 1).astype(np.int64)


def encode(name: TableName, frames: Sequence[Records]) -> tuple[dict[str, Any], bytes]:
    """Returns the table's layout and its bytes."""
    if (count := sum(map(len, frames))) > MOST_ROWS:
        raise ValueError(f"{count:,} {name} are over the limit of {MOST_ROWS:,}")
    rows = np.concatenate(frames)
    names = rows.dtype.names or ()
    order = np.argsort(rows["id"], kind="stable") if "id" in names else np.arange(len(rows))
    columns = {"frame": np.repeat(np.arange(len(frames)), [len(frame) for frame in frames])}
    layout, planes = [], []
    for column, values in (columns | {column: rows[column] for column in names}).items():
        is_real = values.dtype.kind == "f"
        steps = steps_of(name, column) if is_real else 1
        whole = np.rint(storable(values.astype(float), column, steps) * steps) if is_real else values
        deltas = whole[order].astype(np.int64)
        deltas[1:] -= deltas[:-1].copy()
        small = zigzag_encode(deltas)
        width = (int(small.max(initial=0)).bit_length() + 7) // 8
        layout.append((column, steps, width))
        planes.append(small.view(np.uint8).reshape(-1, 8)[:, :width].T.tobytes())
    return {"rows": len(rows), "columns": layout}, b"".join(planes)


def size_of(layout: Layout) -> int:
    return layout.rows * sum(width for _, _, width in layout.columns)


def decode(name: TableName, body: memoryview, layout: Layout, scenery: Scenery, frames: int) -> list[Records]:
    """Returns the rows of each frame. Raises `ValueError` unless they are safe to draw.

    A column that this version does not know is skipped, and one that the file lacks stays zero.
    """
    count, offset, columns = layout.rows, 0, []
    for column, steps, width in layout.columns:
        planes = np.zeros((count, 8), np.uint8)
        planes[:, :width] = np.frombuffer(body, np.uint8, count * width, offset).reshape(width, count).T
        offset += count * width
        columns.append((column, steps, np.cumsum(zigzag_decode(planes.view("<u8").ravel()))))
    return from_steps(name, columns, count, scenery, frames)


def from_steps(
    name: TableName, columns: Sequence[tuple[str, int, Ints]], count: int, scenery: Scenery, frames: int = 1
) -> list[Records]:
    """Like `decode`, but from unpacked columns: each is a name, the steps per unit, and values in steps."""
    dtype = TABLES[name]
    rows, frame_of = np.zeros(count, dtype), np.zeros(count, np.int64)
    for column, steps, whole in columns:
        if column == "frame":
            frame_of = _within(whole, 0, frames - 1, f"{name}.frame")
        elif column in (dtype.names or ()):
            values = whole / steps if dtype[column].kind == "f" else whole
            rows[column] = _within(values, *_range_of(column, steps), f"{name}.{column}")
    order = np.argsort(frame_of, kind="stable")
    rows, frame_of = rows[order], frame_of[order]
    starts = np.searchsorted(frame_of, np.arange(frames + 1))
    _check_ids(name, rows, frame_of, starts)
    _check_indexes(name, rows, scenery)
    stored = {column for column, _, _ in columns}
    if name == "enemies":
        _fill_format_1(rows, stored, scenery)
    elif name == "bullets" and "caster" not in stored:
        rows["caster"] = NOBODY
    return [rows[first:end] for first, end in pairwise(starts)]


def _fill_format_1(enemies: Records, stored: set[str], scenery: Scenery) -> None:
    """Fills in what format 1 lacks. It stored one leash per kind of enemy, and showed effects by tags."""
    if "leash" not in stored:
        enemies["leash"] = np.array([look.leash for look in scenery.looks])[enemies["kind"]]
    if "marks" not in stored:
        for place, tag in enumerate(ICON_BY_TAG):
            enemies["marks"] |= (enemies["tags"] & TAG_BITS[tag] != 0) << place


def _within(values: Any, low: float, high: float, place: str) -> Any:
    if len(values) and not (low <= values.min() and values.max() <= high):
        raise ValueError(f"{place}: should be from {low:g} to {high:g}")
    return values


def _check_ids(name: TableName, rows: Records, frame_of: Ints, starts: Ints) -> None:
    """Ids must increase within a frame, and a player's id must be the number of its row."""
    if name == "players":
        _within(rows["id"], 0, limits.PLAYERS - 1, "players.id")
        if (rows["id"] != np.arange(len(rows)) - starts[frame_of]).any():
            raise ValueError("players.id: a seat is missing or out of order")
    elif name in ("enemies", "bullets") and ((np.diff(rows["id"]) <= 0) & (np.diff(frame_of) == 0)).any():
        raise ValueError(f"{name}.id: out of order")


def _check_indexes(name: TableName, rows: Records, scenery: Scenery) -> None:
    if name == "enemies":
        _within(rows["kind"], 0, len(scenery.looks) - 1, "enemies.kind")
    elif name == "bullets":
        _within(rows["element"], 0, len(scenery.elements) - 1, "bullets.element")
    elif name == "events":
        for number, declared in enumerate(events.TYPES):
            if declared.detail_indexes:
                indexed = getattr(scenery, declared.detail_indexes)
                _within(rows["detail"][rows["type"] == number], 0, len(indexed) - 1, "events.detail")
