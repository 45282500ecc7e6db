"""Loads into the processor's cache what the next few bullets will read.

Bullets fly in order of id, so each reads enemies and cells far from the last one's. In a great crowd those
do not fit the cache, and waiting for them would take most of a tick. Nothing here changes a result.
"""

import numpy as np

from game.jit.decorators import inlined
from game.jit.prefetch import prefetch
from game.sim.bullets.hits.bullet import Crowd
from game.sim.bullets.hits.hit_lists import FREE
from game.sim.core.columns import Bullets
from game.sim.core.pool import Ints
from game.sim.space.spatial_grid import column_of, row_of

GREAT_CROWD = 4000  # Enemies. Fewer fit the cache, and then looking ahead only costs time.
_NEAR, FAR = 4, 8  # How many bullets ahead. What a bullet reads first says what else it will read.
_ROWS_AHEAD = 40
_ABOUT_TO_HIT = 30.0  # px from the target's centre.


@inlined
def look_ahead(bullets: Bullets, block: Ints, i: int, crowd: Crowd, stamps: Ints) -> None:
    """There must be more than `FAR` bullets from slot `i` on. `block` holds their columns."""
    column = 2 * (i & 7)  # The 16 columns of a plain bullet take turns, since each load brings eight rows.
    prefetch(block[column], i + _ROWS_AHEAD)
    prefetch(block[column + 1], i + _ROWS_AHEAD)
    prefetch(crowd.log.events, crowd.log.tally[0]["events"] + FAR)
    prefetch(crowd.hit_lists.enemy, crowd.hit_lists.marks[FREE])
    prefetch(crowd.hit_lists.next, crowd.hit_lists.marks[FREE])
    _load_for_steering(bullets, np.uint64(i + FAR), crowd)
    _load_for_hitting(bullets, np.uint64(i + _NEAR), crowd, stamps)


@inlined
def _cell_above(bullets: Bullets, i: np.uint64, crowd: Crowd) -> int:
    """The upper left of the four cells that a small bullet's step most likely touches."""
    grid = crowd.grid
    x, y = bullets.x[i] - _ABOUT_TO_HIT, bullets.y[i] - _ABOUT_TO_HIT
    return row_of(grid, y) * grid.columns + column_of(grid, x)


@inlined
def _load_for_steering(bullets: Bullets, i: np.uint64, crowd: Crowd) -> None:
    grid, enemies = crowd.grid, crowd.enemies
    cell, locked = _cell_above(bullets, i, crowd), bullets.target_slot[i]
    prefetch(grid.start, cell)
    prefetch(grid.start, cell + grid.columns)
    prefetch(enemies.id, locked)
    prefetch(enemies.hp, locked)
    prefetch(enemies.x, locked)
    prefetch(enemies.y, locked)
    prefetch(crowd.hit_lists.enemy, bullets.hit_list[i])
    prefetch(crowd.hit_lists.next, bullets.hit_list[i])


@inlined
def _load_for_hitting(bullets: Bullets, i: np.uint64, crowd: Crowd, stamps: Ints) -> None:
    grid, enemies = crowd.grid, crowd.enemies
    cell = _cell_above(bullets, i, crowd)
    for each in (cell, min(cell + grid.columns, len(grid.start) - 1)):
        entry = grid.start[np.uint64(each)]
        prefetch(grid.bodies, entry)
        prefetch(grid.bodies, entry + 2)
        prefetch(grid.slot, entry)
    locked = min(bullets.target_slot[i], len(enemies.x) - 1)
    dx, dy = enemies.x[locked] - bullets.x[i], enemies.y[locked] - bullets.y[i]
    victim = locked * (dx * dx + dy * dy < _ABOUT_TO_HIT**2)  # Loading slot 0 costs less than a branch.
    prefetch(stamps, victim)
    prefetch(enemies.kind, victim)
    prefetch(enemies.tags, victim)
    prefetch(enemies.leash, victim)
    prefetch(enemies.damage_taken, victim)
