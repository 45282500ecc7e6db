"""Homing: lock the nearest foe in sight, keep the lock, and turn toward it no faster than the cap.

A player's bullet locks an enemy, and an enemy's bullet locks a player.
"""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.flights.homing_delay import may_lock
from game.sim.bullets.flights.steering import on_course, turn_toward
from game.sim.bullets.hits.bullet import Bullet, Vector, weaves
from game.sim.bullets.hits.players import nearest_player
from game.sim.bullets.hits.targets import ANY_DIRECTION, Targets, nearest
from game.sim.core.columns import NEVER_LOCKED, NOBODY
from game.sim.core.maths import cos_sin_degrees, turn_of
from game.sim.core.pool import slot_with
from game.sim.space.terrain import CLEAR, first_obstacle
from game.spells.shot import Shot

_LONGEST_LEAD = 2.0  # Seconds.


def per_tick(shot: Shot) -> dict[str, float]:
    cos, sin = turn_of(shot.homing)
    cone_cos = cos_sin_degrees(shot.cone / 2)[0] if shot.cone > 0 else -1.0
    return {"turn_cos": cos, "turn_sin": sin, "cone_cos": cone_cos}


@inlined
def steer(bullet: Bullet, targets: Targets) -> bool:
    """A bounce also gives a lock. With no homing, such a bullet flies straight and does not curve."""
    bullets, i, shot = bullet.pool, bullet.slot, bullet.shot
    slot = _held_lock(bullet)
    if slot == NOBODY and shot["homing"] > 0 and may_lock(bullet):
        slot = _search(bullet, targets)
    if slot > NOBODY and shot["homing"] > 0:
        (x, y), (at_x, at_y) = on_course(bullet), _place_of(bullet, slot)
        to_x, to_y = at_x - x, at_y - y
        if shot["lead"] > 0:
            vx, vy = _velocity_of(bullet, slot)
            ahead = shot["lead"] * _time_to_meet(to_x, to_y, vx, vy, bullets.speed[i])
            to_x, to_y = to_x + vx * ahead, to_y + vy * ahead
        turn_toward(bullets, i, to_x, to_y, shot["turn_cos"], shot["turn_sin"])
    return slot != NOBODY


@inlined
def _place_of(bullet: Bullet, slot: int) -> Vector:
    players, enemies = bullet.crowd.players, bullet.crowd.enemies
    return (players.x[slot], players.y[slot]) if bullet.is_hostile else (enemies.x[slot], enemies.y[slot])


@inlined
def _velocity_of(bullet: Bullet, slot: int) -> Vector:
    players, enemies = bullet.crowd.players, bullet.crowd.enemies
    if bullet.is_hostile:
        return players.move_x[slot] * players.speed[slot], players.move_y[slot] * players.speed[slot]
    return enemies.vx[slot], enemies.vy[slot]


@inlined
def _time_to_meet(to_x: float, to_y: float, vx: float, vy: float, speed: float) -> float:
    """Seconds until a straight flight meets a target that holds its course; 0 if it never could."""
    closing, squared = to_x * vx + to_y * vy, to_x * to_x + to_y * to_y
    root = closing * closing + (speed * speed - vx * vx - vy * vy) * squared
    if root < 0 or sqrt(root) - closing < 1e-9:
        return 0.0
    return min(squared / (sqrt(root) - closing), _LONGEST_LEAD)


@inlined
def _search(bullet: Bullet, targets: Targets) -> int:
    """Locks the nearest foe and returns its slot, or returns NOBODY."""
    bullets, i, shot, tally = bullet.pool, bullet.slot, bullet.shot, bullet.crowd.log.tally[0]
    if tally["alive"] == 0 and not bullet.is_hostile:
        return NOBODY
    cone, (x, y) = ANY_DIRECTION, _searching_place(bullet)
    if bullets.target[i] == NEVER_LOCKED:
        cone = (bullets.dx[i], bullets.dy[i], shot["cone_cos"])
    while True:
        tally["searches"] += 1
        if bullet.is_hostile:
            slot = nearest_player(bullet, x, y, shot["homing_range"], cone)
        else:
            slot = nearest(bullet.crowd.grid, targets, x, y, shot["homing_range"], cone)
        if slot != NOBODY:
            bullets.target[i] = slot if bullet.is_hostile else bullet.crowd.enemies.id[slot]
            bullets.target_slot[i] = slot
        if slot != NOBODY or cone[2] <= -1:
            return slot
        cone = ANY_DIRECTION  # The cone is only a preference.


@inlined
def _searching_place(bullet: Bullet) -> Vector:
    """A weave does not change which foe is nearest, unless a wall lies between the bullet and its course.

    The arena's edge counts as a wall, because from outside it the course could see round the end of one.
    """
    x, y = bullet.pool.x[bullet.slot], bullet.pool.y[bullet.slot]
    if weaves(bullet):
        course_x, course_y = on_course(bullet)
        if first_obstacle(bullet.crowd.terrain, x, y, course_x - x, course_y - y) == CLEAR:
            return course_x, course_y
    return x, y


@inlined
def _held_lock(bullet: Bullet) -> int:
    """Returns the locked foe's slot. If that foe has fallen, drops the lock and returns NOBODY."""
    bullets, i, enemies, players = bullet.pool, bullet.slot, bullet.crowd.enemies, bullet.crowd.players
    target: int = bullets.target[i]
    if target < 0:
        return NOBODY
    if bullet.is_hostile:
        if target < players.number and players.hp[target] > 0:
            return target
    else:
        slot: int = bullets.target_slot[i]
        count = bullet.crowd.log.tally[0]["enemies"]
        if not 0 <= slot < count or enemies.id[slot] != target:  # Others died, so its slot has changed.
            bullets.target_slot[i] = slot = slot_with(enemies.id, count, target)
            if slot == count or enemies.id[slot] != target:
                slot = NOBODY
        if slot > NOBODY and enemies.hp[slot] > 0:
            return slot
    bullets.target[i] = NOBODY
    return NOBODY
