"""Which enemy a bullet may take as its target."""

from math import sqrt
from typing import NamedTuple

from game.kernel import inlined
from game.sim.bullets.hit_lists import HitLists, has_hit
from game.sim.core.columns import NOBODY
from game.sim.core.pool import Floats, Ints
from game.sim.space.spatial_grid import Grid, column_of, row_of, run_of, slot_of

ANY_DIRECTION = (0.0, 0.0, -1.0)


class Quarry(NamedTuple):
    """What decides whether a bullet may still hit or lock an enemy."""

    hp: Floats
    id: Ints
    hit_lists: HitLists
    head: int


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
