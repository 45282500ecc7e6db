"""Curve: turn at a constant rate."""

from game.jit.decorators import inlined
from game.sim.bullets.flights.steering import rotate
from game.sim.bullets.hits.bullet import Bullet
from game.sim.bullets.hits.targets import Targets
from game.sim.core.maths import TICK_RATE, cos_sin
from game.spells.shot import Shot


def per_tick(shot: Shot) -> dict[str, float]:
    cos, sin = cos_sin(shot.curve / TICK_RATE)
    return {"curve_cos": cos, "curve_sin": sin}


@inlined
def steer(bullet: Bullet, targets: Targets) -> bool:
    cos, sin = bullet.shot["curve_cos"], bullet.shot["curve_sin"]
    if sin == 0 and cos == 1:
        return False
    rotate(bullet.pool, bullet.slot, cos, sin)
    return True
