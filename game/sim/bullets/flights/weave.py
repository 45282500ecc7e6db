"""Weave: swing from side to side of the course. The course itself is steered as if there were no weave."""

from math import pi

from game.content.schema.spell import WEAVE_PERIOD
from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import Bullet, Vector, weaves
from game.sim.core.maths import TICK_RATE, cos_sin
from game.spells.shot import Shot

_SHORTEST_PERIOD = 4.0  # Steps. With fewer, the bullet would not reach both sides.


def per_tick(shot: Shot) -> dict[str, float]:
    steps = max((shot.weave_period or WEAVE_PERIOD) * TICK_RATE, _SHORTEST_PERIOD)
    return {"weave_angle": 2 * pi / steps}


@inlined
def bend(bullet: Bullet, move: Vector) -> Vector:
    bullets, i, shot = bullet.pool, bullet.slot, bullet.shot
    if not weaves(bullet):
        return move
    to_the_right = shot["weave"] * cos_sin(shot["weave_angle"] * bullet.age)[1]
    if bullets.is_mirrored[i]:
        to_the_right = -to_the_right
    old_x, old_y = bullets.swing_x[i], bullets.swing_y[i]
    bullets.swing_x[i], bullets.swing_y[i] = -bullets.dy[i] * to_the_right, bullets.dx[i] * to_the_right
    return move[0] + bullets.swing_x[i] - old_x, move[1] + bullets.swing_y[i] - old_y
