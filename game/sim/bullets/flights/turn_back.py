"""Turn back: at a set age, forget every hit, fly to the caster, and end on touching them."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.flights.caster import body_of, change_mode
from game.sim.bullets.flights.steering import on_course, turn_along, turn_toward
from game.sim.bullets.hits.bullet import Bullet, mode_of
from game.sim.bullets.hits.collision import Path, contact
from game.sim.bullets.hits.hit_lists import EMPTY, forget
from game.sim.bullets.hits.targets import Targets
from game.sim.core.columns import HOMEWARD
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.space.terrain import CLEAR
from game.spells.shot import Shot

# The turn is wide enough to see, and tight enough that the way back crosses the enemies of the way out.
_TURN_RADIUS = 10.0  # px.
_SHARE_OF_DISTANCE = 0.25  # Close to the caster it turns tighter, so they are never in its blind circle.


def per_tick(shot: Shot) -> dict[str, float]:
    return {"outward_steps": ticks(shot.turn_back)}


@inlined
def _is_homeward(bullet: Bullet) -> bool:
    return mode_of(bullet) == HOMEWARD


@inlined
def prepare(bullet: Bullet) -> None:
    bullets, i = bullet.pool, bullet.slot
    if 0 < bullet.shot["outward_steps"] < bullet.age and bullets.mode[i] < HOMEWARD:
        change_mode(bullet, HOMEWARD)
        forget(bullet.crowd.hit_lists, bullets.hit_list[i])
        bullets.hit_list[i] = EMPTY


@inlined
def steer(bullet: Bullet, targets: Targets) -> bool:
    if not _is_homeward(bullet):
        return False
    bullets, i, (x, y) = bullet.pool, bullet.slot, on_course(bullet)
    to_x, to_y = bullets.caster_x[i] - x, bullets.caster_y[i] - y
    radius = min(_TURN_RADIUS, _SHARE_OF_DISTANCE * sqrt(to_x * to_x + to_y * to_y))
    cos, sin = turn_along(max(bullets.speed[i] / TICK_RATE, 1.0), max(radius, 1e-9))
    turn_toward(bullets, i, to_x, to_y, cos, sin)
    return True


@inlined
def caught_at(bullet: Bullet, path: Path) -> float:
    """The share of the path at which a bullet on its way back touches its caster, or CLEAR."""
    if not _is_homeward(bullet):
        return CLEAR
    x, y, radius = body_of(bullet)
    return contact(path, x, y, radius + bullet.shot["radius"]) if radius > 0 else CLEAR
