"""A grid of the enemies' positions, so that a search only has to look at nearby cells."""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit.decorators import inlined
from game.sim.core.pool import Floats

CELL = 64.0
_MOST_CELLS_A_SIDE = 256  # Only an arena wider than any data file allows gets larger cells.


class Grid(NamedTuple):
    """Cell c has the entries from start[c] up to start[c + 1]. The cells of a row are stored in order."""

    start: NDArray[np.uint32]
    slot: NDArray[np.uint32]
    x: Floats
    y: Floats
    cell_of: NDArray[np.uint32]  # [slot]
    columns: int
    rows: int
    cell: float
    cells_per_px: float
    widest: float  # No enemy has a larger radius.


class SpatialGrid:
    def __init__(self, width: float, height: float) -> None:
        cell = max(CELL, max(width, height) / _MOST_CELLS_A_SIDE)
        columns, rows = ceil(width / cell), ceil(height / cell)
        start, none = np.zeros(columns * rows + 2, np.uint32), np.zeros(0)
        self.grid = Grid(start, start[:0], none, none, start[:0], columns, rows, cell, 1 / cell, 0.0)

    def fit(self, count: int, widest: float) -> None:
        """Makes room, and keeps the entries: an enemy may be summoned just before the bullets fly."""
        if count > len(self.grid.slot):
            old, more = self.grid, (0, 2 * count - len(self.grid.slot))
            slot, cell_of = np.pad(old.slot, more), np.pad(old.cell_of, more)
            self.grid = old._replace(slot=slot, cell_of=cell_of, x=np.pad(old.x, more), y=np.pad(old.y, more))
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
def slot_of(grid: Grid, entry: int) -> int:
    return np.int64(grid.slot[entry])  # type: ignore[return-value]


@inlined
def rebuild(grid: Grid, x: Floats, y: Floats, count: int) -> None:
    """Updates the grid. Sorting visits every cell, so it is done only if an enemy has changed cell."""
    changed = grid.start[len(grid.start) - 1] != count
    for slot in range(count):
        cell = row_of(grid, y[slot]) * grid.columns + column_of(grid, x[slot])
        changed |= cell != grid.cell_of[slot]
        grid.cell_of[slot] = cell
    if changed:
        _sort(grid, count)
    for entry in range(count):
        grid.x[entry], grid.y[entry] = x[grid.slot[entry]], y[grid.slot[entry]]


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
