"""Homing: lock the nearest enemy in sight, keep the lock, and turn toward it no faster than the cap."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.hits.targets import ANY_DIRECTION, Quarry, nearest
from game.sim.core.columns import NEVER_LOCKED, NOBODY, Bullets, Enemies
from game.sim.core.pool import Floats, Ints, Record, slot_with
from game.sim.space.spatial_grid import Grid

_LONGEST_LEAD = 2.0  # Seconds.


@inlined
def steer(
    bullets: Bullets, i: int, shot: Record, enemies: Enemies, grid: Grid, quarry: Quarry, tally: Record
) -> None:
    slot = _held_lock(bullets, i, enemies.id, enemies.hp, tally["enemies"])
    if slot == NOBODY and shot["homing"] > 0 and tally["alive"] > 0:
        slot = _search(bullets, i, shot, grid, quarry, tally)
    dx, dy = bullets.dx[i], bullets.dy[i]
    if slot != NOBODY:
        to_x, to_y = enemies.x[slot] - bullets.x[i], enemies.y[slot] - bullets.y[i]
        if shot["lead"] > 0:
            ahead = shot["lead"] * _time_to_meet(
                to_x, to_y, enemies.vx[slot], enemies.vy[slot], bullets.speed[i]
            )
            to_x, to_y = to_x + enemies.vx[slot] * ahead, to_y + enemies.vy[slot] * ahead
        _turn_toward(bullets, i, shot, to_x, to_y)
    elif shot["curve_sin"] != 0 or shot["curve_cos"] != 1:
        _rotate(bullets, i, shot["curve_cos"], shot["curve_sin"])
    if shot["arc_bonus"] > 0:  # By the chord, which is all but the arc for one tick's turn.
        dx, dy = bullets.dx[i] - dx, bullets.dy[i] - dy
        bullets.turned[i] += sqrt(dx * dx + dy * dy)


@inlined
def _time_to_meet(to_x: float, to_y: float, vx: float, vy: float, speed: float) -> float:
    """Seconds until a straight flight meets a target that holds its course; 0 if it never could."""
    closing, squared = to_x * vx + to_y * vy, to_x * to_x + to_y * to_y
    root = closing * closing + (speed * speed - vx * vx - vy * vy) * squared
    if root < 0 or sqrt(root) - closing < 1e-9:
        return 0.0
    return min(squared / (sqrt(root) - closing), _LONGEST_LEAD)


@inlined
def _turn_toward(bullets: Bullets, i: int, shot: Record, to_x: float, to_y: float) -> None:
    distance = sqrt(to_x * to_x + to_y * to_y)
    if shot["homing"] <= 0 or distance < 1e-9:
        return
    if bullets.dx[i] * to_x + bullets.dy[i] * to_y >= shot["turn_cos"] * distance:
        bullets.dx[i], bullets.dy[i] = to_x / distance, to_y / distance  # Within this tick's turn.
    else:
        clockwise = bullets.dx[i] * to_y - bullets.dy[i] * to_x >= 0  # The shorter way.
        _rotate(bullets, i, shot["turn_cos"], shot["turn_sin"] if clockwise else -shot["turn_sin"])


@inlined
def _rotate(bullets: Bullets, i: int, cos: float, sin: float) -> None:
    dx, dy = bullets.dx[i], bullets.dy[i]
    bullets.dx[i], bullets.dy[i] = dx * cos - dy * sin, dx * sin + dy * cos


@inlined
def _search(bullets: Bullets, i: int, shot: Record, grid: Grid, quarry: Quarry, tally: Record) -> int:
    cone = ANY_DIRECTION
    if bullets.target[i] == NEVER_LOCKED:
        cone = (bullets.dx[i], bullets.dy[i], shot["cone_cos"])
    while True:
        tally["searches"] += 1
        slot = nearest(grid, quarry, bullets.x[i], bullets.y[i], shot["homing_range"], cone)
        if slot != NOBODY:
            bullets.target[i], bullets.target_slot[i] = quarry.id[slot], slot
        if slot != NOBODY or cone[2] <= -1:
            return slot
        cone = ANY_DIRECTION  # The cone is only a preference.


@inlined
def _held_lock(bullets: Bullets, i: int, ids: Ints, hp: Floats, count: int) -> int:
    """The locked enemy's slot. A lock on one that has died is dropped."""
    target = bullets.target[i]
    if target < 0:
        return NOBODY
    slot: int = bullets.target_slot[i]
    if slot >= count or ids[slot] != target:  # Others died, and it slid down the pool. Ids are sorted.
        bullets.target_slot[i] = slot = slot_with(ids, count, target)
    if slot < count and ids[slot] == target and hp[slot] > 0:
        return slot
    bullets.target[i] = NOBODY
    return NOBODY
