"""A grid of the enemies' positions, so that a search only has to look at nearby cells."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit.decorators import inlined
from game.sim.core.columns import Enemies
from game.sim.core.pool import Records

CELL = 64.0
_MOST_CELLS_A_SIDE = 256  # Only an arena wider than any data file allows gets larger cells.
_FEW = 64  # Up to this many enemies, moving one entry is quicker than sorting all again.
_USUAL_RUN = 3  # A search seldom finds more entries in one row of cells.

# What a search reads of each enemy. Kept together, it reaches the processor in one load.
BODY = np.dtype([("x", "f8"), ("y", "f8"), ("radius", "f8"), ("id", "i8")])


class Grid(NamedTuple):
    """Cell c has the entries from start[c] up to start[c + 1]. The cells of a row are stored in order."""

    start: NDArray[np.uint32]
    slot: NDArray[np.uint32]
    bodies: Records  # Of `BODY`.
    cell_of: NDArray[np.uint32]  # [slot]
    near: NDArray[np.uint32]  # Working space, for the entries that a search has found.
    columns: int
    rows: int
    cell: float
    cells_per_px: float
    widest: float  # No enemy has a larger radius.


def _grown(array: NDArray[Any], size: int) -> NDArray[Any]:
    grown = np.zeros(size, array.dtype)
    grown[: len(array)] = array
    return grown


class SpatialGrid:
    def __init__(self, width: float, height: float) -> None:
        cell = max(CELL, max(width, height) / _MOST_CELLS_A_SIDE)
        columns, rows = ceil(width / cell), ceil(height / cell)
        start, none = np.zeros(columns * rows + 2, np.uint32), np.zeros(0, BODY)
        self.grid = Grid(start, start[:0], none, start[:0], start[:0], columns, rows, cell, 1 / cell, 0.0)
        self.fit(0, 0.0)

    def fit(self, count: int, widest: float) -> None:
        """Makes room, and keeps the entries: an enemy may be summoned just before the bullets fly."""
        if count + _USUAL_RUN > len(self.grid.slot):
            old, size = self.grid, 2 * count + _USUAL_RUN
            slot, bodies, cell_of, near = (
                _grown(each, size) for each in (old.slot, old.bodies, old.cell_of, old.near)
            )
            self.grid = old._replace(slot=slot, bodies=bodies, cell_of=cell_of, near=near)
        if widest != self.grid.widest:
            self.grid = self.grid._replace(widest=widest)


@inlined
def column_of(grid: Grid, x: float) -> int:
    return int(min(max(x * grid.cells_per_px, 0.0), grid.columns - 1.0))


@inlined
def row_of(grid: Grid, y: float) -> int:
    return int(min(max(y * grid.cells_per_px, 0.0), grid.rows - 1.0))


@inlined
def run_of(grid: Grid, row: int, first_column: int, last_column: int) -> tuple[int, int]:
    """Returns the range of entries (first, and one past the last) in those cells of a row."""
    base = row * grid.columns
    return grid.start[np.uint64(base + first_column)], grid.start[np.uint64(base + last_column + 1)]


@inlined
def list_near(grid: Grid, x: float, y: float, wide: float, high: float, radius: float) -> int:
    """Lists the entries within `radius` of a point, from a box with these half sizes. Returns their number.

    The processor is slow after each branch that it guesses wrongly. So nearly every row tests the same number
    of entries, even past its end, and no branch depends on a test.
    """
    first, last, count = column_of(grid, x - wide), column_of(grid, x + wide), 0
    top, bottom = row_of(grid, y - high), row_of(grid, y + high)
    if grid.start[np.uint64(top * grid.columns)] == grid.start[np.uint64((bottom + 1) * grid.columns)]:
        return 0  # These whole rows are empty. That is easy to guess, since it seldom happens in a crowd.
    for row in range(top, bottom + 1):
        begin, end = run_of(grid, row, first, last)
        while True:
            for step in range(_USUAL_RUN):
                entry = np.uint64(begin + step)
                dx, dy = grid.bodies[entry]["x"] - x, grid.bodies[entry]["y"] - y
                grid.near[np.uint64(count)] = entry
                count += (entry < end) & (dx * dx + dy * dy <= radius * radius)
            begin += _USUAL_RUN
            if begin >= end:
                break
    return count


@inlined
def slot_of(grid: Grid, entry: int) -> int:
    return np.int64(grid.slot[entry])  # type: ignore[return-value]


@inlined
def rebuild(grid: Grid, enemies: Enemies, count: int) -> None:
    """Updates the grid. Sorting visits every cell, so it is done only if it must be."""
    must_sort = grid.start[len(grid.start) - 1] != count
    for slot in range(count):
        cell = row_of(grid, enemies.y[slot]) * grid.columns + column_of(grid, enemies.x[slot])
        if count > _FEW:
            must_sort |= cell != grid.cell_of[slot]
        elif cell != grid.cell_of[slot] and not must_sort:
            _move_entry(grid, slot, cell)
        grid.cell_of[slot] = cell
    if must_sort:
        _sort(grid, count)
    for entry in range(count):
        body, slot = grid.bodies[entry], slot_of(grid, entry)
        body["x"], body["y"] = enemies.x[slot], enemies.y[slot]
        body["radius"], body["id"] = enemies.radius[slot], enemies.id[slot]


@inlined
def _move_entry(grid: Grid, slot: int, cell: int) -> None:
    """Moves an enemy to another cell. Like `_sort`, it keeps each cell's entries in order of slot."""
    old = np.int64(grid.cell_of[slot])
    step = 1 if cell > old else -1
    entry, count = np.int64(grid.start[old]), grid.start[len(grid.start) - 1]
    while grid.slot[entry] != slot:
        entry += 1
    while 0 <= entry + step < count:
        other = slot_of(grid, int(entry + step))
        comes_first = grid.cell_of[other] < cell or (grid.cell_of[other] == cell and other < slot)
        if comes_first != (step > 0):
            break
        grid.slot[entry], entry = other, entry + step
    grid.slot[entry] = slot
    for between in range(min(old, cell) + 1, max(old, cell) + 1):  # type: ignore[operator]
        grid.start[between] = np.int64(grid.start[between]) - step


@inlined
def _sort(grid: Grid, count: int) -> None:
    """A counting sort. Counts are stored two places later, so `start` is correct once entries are placed."""
    start, counts, ends = grid.start, grid.start[2:], grid.start[1:]
    for cell in range(len(start)):
        start[cell] = 0
    for slot in range(count):
        counts[grid.cell_of[slot]] += 1
    total = 0
    for cell in range(len(start)):
        total += start[cell]
        start[cell] = total
    for slot in range(count):
        grid.slot[ends[grid.cell_of[slot]]] = slot
        ends[grid.cell_of[slot]] += 1
