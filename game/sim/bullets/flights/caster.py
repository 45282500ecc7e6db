"""Keeps track of the caster, for `orbit` and `turn_back`. A bullet whose caster is gone flies on straight."""

from game.jit.decorators import inlined
from game.sim.bullets.flights.steering import drop_lock
from game.sim.bullets.hits.bullet import Bullet, is_orbiting, mode_of, place_in_view
from game.sim.bullets.hits.targets import Targets
from game.sim.core.columns import NOBODY, STRAY
from game.sim.core.pool import slot_with
from game.spells.shot import Shot


def per_tick(shot: Shot) -> dict[str, float]:
    return {"needs_caster": shot.needs_caster}


@inlined
def body_of(bullet: Bullet) -> tuple[float, float, float]:
    """The caster's x, y and radius. The radius is 0 if the caster has fallen or left."""
    id_, players, enemies = bullet.pool.caster[bullet.slot], bullet.crowd.players, bullet.crowd.enemies
    if bullet.is_hostile:
        count = bullet.crowd.log.tally[0]["enemies"]
        slot = slot_with(enemies.id, count, id_)
        if slot < count and enemies.id[slot] == id_ and enemies.hp[slot] > 0:
            return enemies.x[slot], enemies.y[slot], enemies.radius[slot]
    elif 0 <= id_ < players.number and players.hp[id_] > 0:
        return players.x[id_], players.y[id_], players.radius[id_]
    return 0.0, 0.0, 0.0


@inlined
def change_mode(bullet: Bullet, mode: int) -> None:
    """A bullet that leaves its orbit behind a wall comes to its caster's side, to harm nobody beyond."""
    bullets, i = bullet.pool, bullet.slot
    if is_orbiting(mode_of(bullet)):
        bullets.x[i], bullets.y[i] = place_in_view(bullet)
    bullets.mode[i] = mode
    drop_lock(bullets, i)


@inlined
def prepare(bullet: Bullet) -> None:
    bullets, i = bullet.pool, bullet.slot
    if bullet.shot["needs_caster"]:
        x, y, radius = body_of(bullet)
        if radius > 0:
            bullets.caster_x[i], bullets.caster_y[i] = x, y
        else:
            change_mode(bullet, STRAY)
            bullets.caster[i] = NOBODY  # It stays stray, even if its caster is revived.


@inlined
def steer(bullet: Bullet, targets: Targets) -> bool:
    return mode_of(bullet) == STRAY
