"""Orbit: move straight out to a set distance from the caster, and then circle them clockwise.

The heading holds the bullet's place on the ring. While the ring opens, the heading points away from the
caster, and afterwards it runs along the ring. So the blades of one cast keep their angles to each other,
however the caster moves.
"""

from math import ceil, sqrt

from game.jit.decorators import inlined
from game.sim.bullets.flights.steering import on_course, rotate, turn_along
from game.sim.bullets.hits.bullet import Bullet, Vector, is_orbiting, mode_of
from game.sim.bullets.hits.targets import Targets
from game.sim.core.columns import CIRCLING, FREE_FLIGHT, OPENING
from game.sim.core.maths import TICK_RATE
from game.spells.shot import Shot

_LONGEST_OPENING = TICK_RATE // 2  # Steps.
_LONGEST_CHORD = 1.0  # In radii. This is a sixth of the ring: a longer step would cut across it.


def per_tick(shot: Shot) -> dict[str, float]:
    at_own_speed = ceil(shot.orbit * TICK_RATE / max(shot.speed, 1.0))
    return {"opening_steps": min(max(at_own_speed, 1), _LONGEST_OPENING)}


@inlined
def prepare(bullet: Bullet) -> None:
    bullets, i = bullet.pool, bullet.slot
    if bullet.shot["orbit"] > 0 and bullets.mode[i] == FREE_FLIGHT:
        bullets.mode[i] = OPENING
    if bullets.mode[i] == OPENING and bullet.age > bullet.shot["opening_steps"]:
        bullets.mode[i] = CIRCLING
        rotate(bullets, i, 0.0, 1.0)


@inlined
def steer(bullet: Bullet, targets: Targets) -> bool:
    """Nothing else may steer it. It turns in `bend`, where the length of its step is known."""
    return is_orbiting(mode_of(bullet))


@inlined
def bend(bullet: Bullet, move: Vector) -> Vector:
    bullets, i, radius = bullet.pool, bullet.slot, bullet.shot["orbit"]
    if radius == 0 or not is_orbiting(mode_of(bullet)):
        return move
    if bullets.mode[i] == OPENING:
        out_x, out_y, steps_left = bullets.dx[i], bullets.dy[i], bullet.shot["opening_steps"] - bullet.age + 1
    else:
        chord = min(sqrt(move[0] * move[0] + move[1] * move[1]), _LONGEST_CHORD * radius)
        cos, sin = turn_along(chord, radius)
        rotate(bullets, i, cos, sin)
        out_x, out_y, steps_left = bullets.dy[i], -bullets.dx[i], 1.0
    x, y = on_course(bullet)
    to_x, to_y = bullets.caster_x[i] + out_x * radius - x, bullets.caster_y[i] + out_y * radius - y
    return to_x / steps_left, to_y / steps_left
