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


class Targets(NamedTuple):
    """Tells which enemies one bullet may still hit or lock, during one step.

    An enemy that it remembers hitting is on its hit list, which begins at `head`. A long list would be slow
    to search, so its enemies are marked instead: their entry in `stamps` is set to `stamp`, a number that is
    new for each bullet and step. Enemies that it hits on this step are marked too.
    """

    hp: Floats
    terrain: Terrain
    hit_lists: HitLists
    head: int
    stamps: Ints  # [slot]
    stamp: int


@inlined
def targets_for(
    enemies: Enemies, terrain: Terrain, hit_lists: HitLists, head: int, stamps: Ints, tally: Record
) -> Targets:
    tally["stamp"] += 1
    if is_long(hit_lists, head):
        while head != EMPTY:
            slot = slot_with(enemies.id, tally["enemies"], hit_lists.enemy[head])
            if slot < tally["enemies"] and enemies.id[slot] == hit_lists.enemy[head]:
                stamps[slot] = tally["stamp"]
            head = hit_lists.next[head]
    return Targets(enemies.hp, terrain, hit_lists, head, stamps, tally["stamp"])


@inlined
def can_be_hit(targets: Targets, slot: int, id_: int) -> bool:
    if has_hit(targets.hit_lists, targets.head, id_):
        return False
    return bool(targets.hp[slot] > 0 and targets.stamps[slot] != targets.stamp)


@inlined
def nearest(
    grid: Grid, targets: Targets, x: float, y: float, limit: float, cone: tuple[float, float, float]
) -> int:
    """The slot of the nearest enemy that can be hit, in sight and within `limit`. Ties go to the lower id.

    `cone` is a direction, and the cosine of the widest angle from it at which an enemy counts.
    The search covers a growing square of cells, until no enemy outside the square could be nearer.
    """
    best, best_squared = NOBODY, limit * limit
    reach = min(grid.cell, limit)
    while True:
        first, last = column_of(grid, x - reach), column_of(grid, x + reach)
        for row in range(row_of(grid, y - reach), row_of(grid, y + reach) + 1):
            begin, end = run_of(grid, row, first, last)
            for entry in range(begin, end):
                body = grid.bodies[entry]
                dx, dy = body["x"] - x, body["y"] - y
                squared = dx * dx + dy * dy
                if squared > best_squared:
                    continue
                slot = slot_of(grid, entry)
                if squared == best_squared and best != NOBODY and slot >= best:
                    continue
                if cone[2] > -1 and dx * cone[0] + dy * cone[1] < cone[2] * sqrt(squared):
                    continue
                if can_be_hit(targets, slot, body["id"]) and reaches(
                    targets.terrain, x, y, body["x"], body["y"], body["radius"]
                ):
                    best, best_squared = slot, squared
        if reach >= limit or best_squared <= reach * reach:
            return best
        reach = min(limit, 2.5 * reach if best == NOBODY else sqrt(best_squared) + 1e-6)
