"""Where things were a tick ago, so that a frame can be drawn between two snapshots."""

from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined, kernel
from game.render.raster.pixels import CROWD, Canvas
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Ints, Record, Records
from game.view import Lens

MOVE = [(name, "f4") for name in ("x0", "y0", "x1", "y1")]  # Where a thing was a tick ago, and where it is.
# A crowd is sorted into horizontal strips. These are their height in world pixels, and their number.
_STRIP, _STRIPS = 32, 2**11


class Moves(NamedTuple):
    """One tick of a snapshot's table, in its order. The next tick reads this, and not that large table."""

    ids: Ints
    rows: Records  # They have at least the fields of `MOVE`.

    @staticmethod
    def empty(count: int, row: np.dtype[np.void]) -> "Moves":
        return Moves(np.empty(count, np.int64), np.empty(count, row))


@inlined
def seek(ids: Ints, start: int, id_: int) -> tuple[int, int]:
    """Returns the row of this id or -1, and the `start` for a search for a higher id."""
    while start < len(ids) and ids[np.uint64(start)] < id_:
        start += 1
    return (start, start + 1) if start < len(ids) and ids[np.uint64(start)] == id_ else (-1, start)


@inlined
def _strip_of(y: float) -> int:
    return int(min(y * (1 / _STRIP), _STRIPS - 1.0)) if y > 0 else 0


@inlined
def note_move(before: Moves, start: int, body: Record, row: Record, counters: Ints) -> int:
    """Fills the row's move, which for a new body follows from its velocity. Returns the next `start`.

    It also counts the row in its strip, for `sort_for_drawing`.
    """
    old, start = seek(before.ids, start, body["id"])
    row["x1"], row["y1"] = body["x"], body["y"]
    counters[np.uint64(_strip_of(row["y1"]) + 1)] += 1
    if old >= 0:
        row["x0"], row["y0"] = before.rows[old]["x1"], before.rows[old]["y1"]
    else:
        row["x0"], row["y0"] = body["x"] - body["vx"] / TICK_RATE, body["y"] - body["vy"] / TICK_RATE
    return start


def strip_counters() -> Ints:
    return np.zeros(_STRIPS + 1, np.int64)


@inlined
def sort_for_drawing(rows: Records, starts: Ints, order: Ints) -> None:
    """Fills `order`. Only a crowd is sorted, from the top down. `starts` has the strips' counts."""
    if len(rows) < CROWD:
        for i in range(len(rows)):
            order[i] = i
        return
    for strip in range(_STRIPS):
        starts[strip + 1] += starts[strip]
    for i, row in enumerate(rows):
        start = np.uint64(_strip_of(row["y1"]))
        order[np.uint64(starts[start])] = i
        starts[start] += 1


@inlined
def _first_from_strip(rows: Records, first: int, stop: int, strip: int) -> int:
    while first < stop:
        middle = (first + stop) // 2
        first, stop = (middle + 1, stop) if _strip_of(rows[middle]["y1"]) < strip else (first, middle)
    return first


@inlined
def rows_near_band(canvas: Canvas, rows: Records, lens: Lens, reach: float) -> tuple[int, int]:
    """Returns a range of a crowd's sorted rows, with all that end within `reach` pixels of the band."""
    top, bottom = (
        (canvas.top - reach - lens.shift_y) / lens.zoom,
        (canvas.bottom + reach - lens.shift_y) / lens.zoom,
    )
    first = _first_from_strip(rows, 0, len(rows), _strip_of(top))
    return first, _first_from_strip(rows, first, len(rows), _strip_of(bottom) + 1)


@inlined
def place_of(row: Record, share: float, lens: Lens) -> tuple[float, float]:
    """Returns the pixel where a thing is at this share of its move."""
    x, y = row["x0"] + (row["x1"] - row["x0"]) * share, row["y0"] + (row["y1"] - row["y0"]) * share
    return x * lens.zoom + lens.shift_x, y * lens.zoom + lens.shift_y


@kernel
def _place(rows: Records, share: float, lens: Lens, at: Floats) -> None:
    for i in range(np.uint64(len(rows))):
        at[0, i], at[1, i] = place_of(rows[i], share, lens)


def on_screen(rows: Records, share: float, lens: Lens) -> Floats:
    """Returns `place_of` for every row, as [x or y, row]."""
    at = np.empty((2, len(rows)))
    _place(rows, float(share), lens, at)
    return at
