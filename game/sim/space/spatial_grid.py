"""Enemies sorted by cell, so that a search looks only at its neighbourhood."""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernel import inlined
from game.sim.bullets.hit_lists import HitLists, has_hit
from game.sim.core.columns import NOBODY
from game.sim.core.pool import Floats, Ints

CELL = 64.0
_MOST_CELLS_A_SIDE = 256  # Only an arena wider than any data file allows gets larger cells.
ANY_DIRECTION = (0.0, 0.0, -1.0)


class Grid(NamedTuple):
    """Cell c holds entries start[c] to start[c + 1]. Cells go row by row, so part of a row is one run."""

    start: NDArray[np.uint32]
    slot: NDArray[np.uint32]
    x: Floats
    y: Floats
    columns: int
    rows: int
    cell: float
    cells_per_px: float
    widest: float  # No enemy has a larger radius.


class Quarry(NamedTuple):
    """What decides whether a bullet may still hit or lock an enemy."""

    hp: Floats
    id: Ints
    hit_lists: HitLists
    head: int


class SpatialGrid:
    def __init__(self, width: float, height: float) -> None:
        cell = max(CELL, max(width, height) / _MOST_CELLS_A_SIDE)
        columns, rows = ceil(width / cell), ceil(height / cell)
        start, none = np.zeros(columns * rows + 2, np.uint32), np.zeros(0)
        self.grid = Grid(start, np.zeros(0, np.uint32), none, none, columns, rows, cell, 1 / cell, 0.0)

    def fit(self, count: int, widest: float) -> None:
        if count > len(self.grid.slot):
            size = 2 * count
            self.grid = self.grid._replace(slot=np.zeros(size, np.uint32), x=np.zeros(size), y=np.zeros(size))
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
    """The first entry, and one past the last, of those cells of a row."""
    base = row * grid.columns
    return grid.start[np.uint64(base + first_column)], grid.start[np.uint64(base + last_column + 1)]


@inlined
def slot_of(grid: Grid, entry: int) -> int:
    return np.int64(grid.slot[entry])  # type: ignore[return-value]


@inlined
def rebuild(grid: Grid, x: Floats, y: Floats, count: int) -> None:
    """A counting sort. Counts go two places up, so that placing the entries leaves `start` right."""
    start = grid.start
    for cell in range(len(start)):
        start[cell] = 0
    for slot in range(count):
        start[row_of(grid, y[slot]) * grid.columns + column_of(grid, x[slot]) + 2] += 1
    total = 0
    for cell in range(len(start)):
        total += start[cell]
        start[cell] = total
    for slot in range(count):
        cell = row_of(grid, y[slot]) * grid.columns + column_of(grid, x[slot]) + 1
        entry = start[cell]
        start[cell] += 1
        grid.slot[entry], grid.x[entry], grid.y[entry] = slot, x[slot], y[slot]


@inlined
def is_fair_game(quarry: Quarry, slot: int) -> bool:
    return bool(quarry.hp[slot] > 0 and not has_hit(quarry.hit_lists, quarry.head, quarry.id[slot]))


@inlined
def nearest(
    grid: Grid, quarry: Quarry, x: float, y: float, limit: float, cone: tuple[float, float, float]
) -> int:
    """The slot of the nearest fair game within `limit`; ties go to the lower id.

    `cone` is a direction and the cosine of the most that an enemy may lie off it.
    The search widens until what it has found lies inside what it has covered.
    """
    best, best_squared = NOBODY, limit * limit
    reach = min(grid.cell, limit)
    while True:
        first, last = column_of(grid, x - reach), column_of(grid, x + reach)
        for row in range(row_of(grid, y - reach), row_of(grid, y + reach) + 1):
            begin, end = run_of(grid, row, first, last)
            for entry in range(begin, end):
                dx, dy = grid.x[entry] - x, grid.y[entry] - y
                squared = dx * dx + dy * dy
                if squared > best_squared:
                    continue
                slot = slot_of(grid, entry)
                if squared == best_squared and best != NOBODY and slot >= best:
                    continue
                if cone[2] > -1 and dx * cone[0] + dy * cone[1] < cone[2] * sqrt(squared):
                    continue
                if is_fair_game(quarry, slot):
                    best, best_squared = slot, squared
        if reach >= limit or best_squared <= reach * reach:
            return best
        reach = min(limit, 2.5 * reach if best == NOBODY else sqrt(best_squared) + 1e-6)
