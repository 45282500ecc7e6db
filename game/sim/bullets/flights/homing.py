"""Homing: lock the nearest enemy in sight, keep the lock, and turn toward it no faster than the cap."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.flights.steering import Bullet, turn_toward
from game.sim.bullets.hits.targets import ANY_DIRECTION, Targets, nearest
from game.sim.core.columns import NEVER_LOCKED, NOBODY, Bullets
from game.sim.core.maths import cos_sin_degrees, turn_of
from game.sim.core.pool import Floats, Ints, Record, slot_with
from game.sim.space.spatial_grid import Grid
from game.spells.shot import Shot

_LONGEST_LEAD = 2.0  # Seconds.


def per_tick(shot: Shot) -> dict[str, float]:
    cos, sin = turn_of(shot.homing)
    cone_cos = cos_sin_degrees(shot.cone / 2)[0] if shot.cone > 0 else -1.0
    return {"turn_cos": cos, "turn_sin": sin, "cone_cos": cone_cos}


@inlined
def steer(bullet: Bullet) -> bool:
    """A bounce also gives a lock. With no homing, such a bullet flies straight and does not curve."""
    bullets, i, shot = bullet.pool, bullet.slot, bullet.shot
    enemies, tally = bullet.crowd.enemies, bullet.crowd.log.tally[0]
    slot = _held_lock(bullets, i, enemies.id, enemies.hp, tally["enemies"])
    if slot == NOBODY and shot["homing"] > 0 and tally["alive"] > 0:
        slot = _search(bullets, i, shot, bullet.crowd.grid, bullet.targets, tally)
    if slot != NOBODY and shot["homing"] > 0:
        to_x, to_y = enemies.x[slot] - bullets.x[i], enemies.y[slot] - bullets.y[i]
        if shot["lead"] > 0:
            vx, vy = enemies.vx[slot], enemies.vy[slot]
            ahead = shot["lead"] * _time_to_meet(to_x, to_y, vx, vy, bullets.speed[i])
            to_x, to_y = to_x + vx * ahead, to_y + vy * ahead
        turn_toward(bullets, i, to_x, to_y, shot["turn_cos"], shot["turn_sin"])
    return slot != NOBODY


@inlined
def _time_to_meet(to_x: float, to_y: float, vx: float, vy: float, speed: float) -> float:
    """Seconds until a straight flight meets a target that holds its course; 0 if it never could."""
    closing, squared = to_x * vx + to_y * vy, to_x * to_x + to_y * to_y
    root = closing * closing + (speed * speed - vx * vx - vy * vy) * squared
    if root < 0 or sqrt(root) - closing < 1e-9:
        return 0.0
    return min(squared / (sqrt(root) - closing), _LONGEST_LEAD)


@inlined
def _search(bullets: Bullets, i: int, shot: Record, grid: Grid, targets: Targets, tally: Record) -> int:
    cone = ANY_DIRECTION
    if bullets.target[i] == NEVER_LOCKED:
        cone = (bullets.dx[i], bullets.dy[i], shot["cone_cos"])
    while True:
        tally["searches"] += 1
        slot = nearest(grid, targets, bullets.x[i], bullets.y[i], shot["homing_range"], cone)
        if slot != NOBODY:
            bullets.target[i], bullets.target_slot[i] = targets.id[slot], slot
        if slot != NOBODY or cone[2] <= -1:
            return slot
        cone = ANY_DIRECTION  # The cone is only a preference.


@inlined
def _held_lock(bullets: Bullets, i: int, ids: Ints, hp: Floats, count: int) -> int:
    """Returns the locked enemy's slot. If that enemy has died, drops the lock and returns NOBODY."""
    target = bullets.target[i]
    if target < 0:
        return NOBODY
    slot: int = bullets.target_slot[i]
    if slot >= count or ids[slot] != target:  # Others died, so it has moved to a lower slot.
        bullets.target_slot[i] = slot = slot_with(ids, count, target)
    if slot < count and ids[slot] == target and hp[slot] > 0:
        return slot
    bullets.target[i] = NOBODY
    return NOBODY
