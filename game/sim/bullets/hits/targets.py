"""Which enemy a bullet may take as its target."""

from math import sqrt
from typing import NamedTuple

from game.jit.decorators import inlined
from game.sim.bullets.hits.hit_lists import EMPTY, HitLists, has_hit, is_long
from game.sim.core.columns import NOBODY, Enemies
from game.sim.core.pool import Floats, Ints, Record, slot_with
from game.sim.space.spatial_grid import Grid, column_of, row_of, run_of, slot_of
from game.sim.space.terrain import Terrain, reaches

ANY_DIRECTION = (0.0, 0.0, -1.0)


class Quarry(NamedTuple):
    """What decides whether one bullet may still hit or lock an enemy, during one tick.

    Those that it has hit are on the list at `head`, or have its `stamp`: a long list is stamped on its
    enemies first, so that no check walks it, and so is each hit of this tick.
    """

    hp: Floats
    id: Ints
    radius: Floats
    terrain: Terrain
    hit_lists: HitLists
    head: int
    stamps: Ints  # [slot]
    stamp: int


@inlined
def quarry_of(
    enemies: Enemies, terrain: Terrain, hit_lists: HitLists, head: int, stamps: Ints, tally: Record
) -> Quarry:
    tally["stamp"] += 1
    if is_long(hit_lists, head):
        while head != EMPTY:
            slot = slot_with(enemies.id, tally["enemies"], hit_lists.enemy[head])
            if slot < tally["enemies"] and enemies.id[slot] == hit_lists.enemy[head]:
                stamps[slot] = tally["stamp"]
            head = hit_lists.next[head]
    return Quarry(enemies.hp, enemies.id, enemies.radius, terrain, hit_lists, head, stamps, tally["stamp"])


@inlined
def is_fair_game(quarry: Quarry, slot: int) -> bool:
    if quarry.hp[slot] <= 0 or quarry.stamps[slot] == quarry.stamp:
        return False
    return not has_hit(quarry.hit_lists, quarry.head, quarry.id[slot])


@inlined
def nearest(
    grid: Grid, quarry: Quarry, x: float, y: float, limit: float, cone: tuple[float, float, float]
) -> int:
    """The slot of the nearest fair game in sight within `limit`; ties go to the lower id.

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
                if is_fair_game(quarry, slot) and reaches(
                    quarry.terrain, x, y, grid.x[entry], grid.y[entry], quarry.radius[slot]
                ):
                    best, best_squared = slot, squared
        if reach >= limit or best_squared <= reach * reach:
            return best
        reach = min(limit, 2.5 * reach if best == NOBODY else sqrt(best_squared) + 1e-6)
