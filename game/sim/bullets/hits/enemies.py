"""How a player's bullet hits enemies: along its step, and with its blast."""

from math import inf, pi

from game.jit.decorators import inlined
from game.sim.actors.health import damage_taken, ignore_hit, wound
from game.sim.actors.leash import is_head_on, is_out_of_reach
from game.sim.actors.shields import meets_shield, past_armour
from game.sim.bullets.hits.bullet import FLYING, SPENT, WALLED, Bullet, can_harm, fire_trigger
from game.sim.bullets.hits.collision import (
    Contacts,
    Path,
    advance,
    closest_approach,
    find_contacts,
    pop,
    push,
)
from game.sim.bullets.hits.hit_lists import is_full
from game.sim.bullets.hits.passing import bounce_to, can_bounce, note_hit, pierce
from game.sim.bullets.hits.targets import ANY_DIRECTION, Targets, can_be_hit, nearest
from game.sim.core.columns import NOBODY, ON_HIT, Bullets, PlayerBodies
from game.sim.core.event_log import AFFLICT, emit, request
from game.sim.core.events import BLOCK, HIT
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record
from game.sim.space.spatial_grid import column_of, row_of, run_of, slot_of
from game.sim.space.terrain import CLEAR, reaches


@inlined
def sweep(bullet: Bullet, targets: Targets, contacts: Contacts, path: Path, stop: float) -> tuple[int, float]:
    """Moves the bullet along a path, and hits what is in its way. Returns its fate and the share flown.

    `stop` is the share of the path at which it meets a wall, or CLEAR.
    """
    bullets, i, crowd = bullet.pool, bullet.slot, bullet.crowd
    enemies, searched_at = crowd.enemies, -1.0
    longest = bullets.speed[i] / TICK_RATE if bullet.is_plain else inf
    count = find_contacts(contacts, crowd.grid, targets, path, bullet.shot["radius"], longest)
    while count > 0:
        share, slot = pop(contacts, count)
        if share > stop:
            break
        count -= 1
        advance(bullets, i, path, share)
        x, y = enemies.x[slot], enemies.y[slot]
        if not can_harm(bullet, x, y, enemies.radius[slot]):
            # A wall is between them. Try again where the step comes closest, which may be past the wall.
            closest = closest_approach(path, x, y)
            if closest > share:
                push(contacts, count, closest, slot)
                count += 1
            continue
        _hit(bullet, targets, slot, True)
        if bullets.trigger[i] == ON_HIT:
            fire_trigger(bullet, 1.0, enemies.id[slot])
        if is_full(crowd.hit_lists):
            return SPENT, share
        # A search that failed would fail again from the same place.
        if share != searched_at and _bounce(bullet, targets):
            return FLYING, share  # It sets off from the point of contact on its next step.
        if not pierce(bullet):
            return SPENT, share
        searched_at = share
    advance(bullets, i, path, min(stop, 1.0))
    return (FLYING, 1.0) if stop == CLEAR else (WALLED, stop)


@inlined
def _damage_of(bullets: Bullets, i: int, shot: Record, players: PlayerBodies) -> float:
    damage: float = shot["damage"]
    if shot["arc_bonus"] > 0:
        damage *= 1 + shot["arc_bonus"] * min(bullets.turned[i] / pi, 2.0)
    return damage * players.power[bullets.owner[i]] if bullets.owner[i] != NOBODY else damage


@inlined
def _hit(bullet: Bullet, targets: Targets, slot: int, direct: bool) -> None:
    """Deals one hit. `direct` is False for a blast, which a shield does not stop."""
    bullets, i, shot, crowd = bullet.pool, bullet.slot, bullet.shot, bullet.crowd
    enemies, log, kind = crowd.enemies, crowd.log, crowd.kinds[crowd.enemies.kind[slot]]
    targets.stamps[slot] = targets.stamp
    note_hit(bullet, enemies.id[slot])
    head_on = is_head_on(enemies, slot, bullets.dx[i], bullets.dy[i])
    blocked = direct and meets_shield(enemies, slot, kind, bullets.dx[i], bullets.dy[i])
    damage = past_armour(kind, _damage_of(bullets, i, shot, crowd.players))
    damage = damage_taken(enemies, slot, kind, damage * kind["shielded"] if blocked else damage, head_on)
    if is_out_of_reach(enemies, slot, kind["reach"], crowd.players, bullets.owner[i]):
        ignore_hit(enemies, slot, damage, bullets.owner[i], log)
        return
    if blocked:
        bullets.bounces[i] = bullets.pierces[i] = 0
        event = emit(log, BLOCK, bullets.x[i], bullets.y[i])
        event["bullet"], event["enemy"] = bullets.id[i], enemies.id[slot]
    event = emit(log, HIT, enemies.x[slot], enemies.y[slot])
    event["bullet"], event["enemy"], event["player"] = bullets.id[i], enemies.id[slot], bullets.owner[i]
    event["amount"], event["flag"], event["detail"] = damage, head_on, shot["element"]
    wound(enemies, slot, damage, bullets.owner[i], head_on, log)
    if shot["afflicts"] and enemies.hp[slot] > 0 and not blocked:
        row = request(log, AFFLICT, slot, bullets.owner[i], bullets.shot[i])
        row["dx"], row["dy"] = bullets.dx[i], bullets.dy[i]


@inlined
def _bounce(bullet: Bullet, targets: Targets) -> bool:
    """Sends the bullet to the nearest enemy in sight that it has not hit. Returns whether it bounced."""
    crowd, tally = bullet.crowd, bullet.crowd.log.tally[0]
    if not can_bounce(bullet) or tally["alive"] == 0:
        return False
    tally["searches"] += 1
    x, y = bullet.pool.x[bullet.slot], bullet.pool.y[bullet.slot]
    slot = nearest(crowd.grid, targets, x, y, bullet.shot["bounce_range"], ANY_DIRECTION)
    if slot == NOBODY:
        return False
    enemies = crowd.enemies
    event = bounce_to(bullet, enemies.id[slot], slot, enemies.x[slot], enemies.y[slot])
    event["enemy"] = enemies.id[slot]
    return True


@inlined
def explode(bullet: Bullet, targets: Targets) -> None:
    """A blast hits every enemy in sight within its radius that the bullet has not hit already."""
    shot, grid = bullet.shot, bullet.crowd.grid
    x, y, margin = bullet.pool.x[bullet.slot], bullet.pool.y[bullet.slot], shot["blast"] + grid.widest
    for row in range(row_of(grid, y - margin), row_of(grid, y + margin) + 1):
        begin, end = run_of(grid, row, column_of(grid, x - margin), column_of(grid, x + margin))
        for entry in range(begin, end):
            slot, body = slot_of(grid, entry), grid.bodies[entry]
            at_x, at_y, radius = body["x"], body["y"], body["radius"]
            dx, dy, reach = at_x - x, at_y - y, shot["blast"] + radius
            if dx * dx + dy * dy > reach * reach or not can_be_hit(targets, slot, body["id"]):
                continue
            is_seen = shot["orbit"] == 0 or can_harm(bullet, at_x, at_y, radius)
            if is_seen and reaches(targets.terrain, x, y, at_x, at_y, radius):
                _hit(bullet, targets, slot, False)
