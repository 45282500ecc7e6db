"""What a hit leaves of a bullet, on either side: its memory of the hit, and its bounce or its pierce."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import Bullet, is_tied, mode_of, weaves
from game.sim.bullets.hits.hit_lists import remember
from game.sim.core.columns import NOBODY
from game.sim.core.event_log import emit
from game.sim.core.events import BOUNCE
from game.sim.core.pool import Record


@inlined
def note_hit(bullet: Bullet, foe: int) -> None:
    """Remembers the foe with this id, and drops a lock on it."""
    bullets, i, hit_lists = bullet.pool, bullet.slot, bullet.crowd.hit_lists
    if not bullet.is_plain and bullet.shot["rehit_steps"] > 0:
        bullets.hit_list[i] = remember(hit_lists, bullets.hit_list[i], -bullet.age)
    bullets.hit_list[i] = remember(hit_lists, bullets.hit_list[i], foe)
    if bullets.target[i] == foe:
        bullets.target[i] = NOBODY


@inlined
def can_bounce(bullet: Bullet) -> bool:
    return bullet.pool.bounces[bullet.slot] > 0 and not is_tied(mode_of(bullet))


@inlined
def bounce_to(bullet: Bullet, foe: int, slot: int, x: float, y: float) -> Record:
    """Points the bullet at a foe that is at (x, y), and locks it. Returns the event, to be given the foe."""
    bullets, i = bullet.pool, bullet.slot
    bullets.bounces[i] -= 1
    if bullet.age > bullet.shot["delay_steps"]:
        bullets.target[i], bullets.target_slot[i] = foe, slot
    if weaves(bullet):  # Its new course begins here.
        bullets.swing_x[i] = bullets.swing_y[i] = 0.0
    to_x, to_y = x - bullets.x[i], y - bullets.y[i]
    distance = sqrt(to_x * to_x + to_y * to_y)
    if distance > 1e-9:
        bullets.dx[i], bullets.dy[i] = to_x / distance, to_y / distance
    event = emit(bullet.crowd.log, BOUNCE, bullets.x[i], bullets.y[i])
    event["bullet"], event["detail"] = bullets.id[i], bullet.shot["element"]
    return event


@inlined
def pierce(bullet: Bullet) -> bool:
    """Uses up a pierce, and returns whether there was one.

    A bullet that is tied to its caster cannot leave its path, so it uses its bounces as pierces.
    """
    bullets, i = bullet.pool, bullet.slot
    if bullets.bounces[i] > 0 and is_tied(mode_of(bullet)):
        bullets.bounces[i] -= 1
    elif bullets.pierces[i] > 0:
        bullets.pierces[i] -= 1
    else:
        return False
    return True
