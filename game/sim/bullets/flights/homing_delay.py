"""Homing delay: take no lock until a set age, so that a fan opens before it closes in."""

from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import Bullet
from game.sim.core.maths import ticks
from game.spells.shot import Shot


def per_tick(shot: Shot) -> dict[str, float]:
    return {"delay_steps": ticks(shot.homing_delay)}


@inlined
def may_lock(bullet: Bullet) -> bool:
    """Before then, a bounce still points the bullet at a foe, but gives no lock (see `passing.bounce_to`)."""
    return bool(bullet.age > bullet.shot["delay_steps"])
