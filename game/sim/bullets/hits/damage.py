"""What a bullet does when it meets an enemy: its damage, its bounce and its blast."""

from math import pi, sqrt
from typing import NamedTuple

from game.jit.decorators import inlined
from game.sim.actors.health import damage_taken, ignore_hit, wound
from game.sim.actors.leash import is_head_on, is_out_of_reach
from game.sim.actors.shields import meets_shield, past_armour
from game.sim.bullets.hits.hit_lists import HitLists, remember
from game.sim.bullets.hits.targets import ANY_DIRECTION, Targets, can_be_hit, nearest
from game.sim.core.columns import NOBODY, Bullets, Enemies, PlayerBodies
from game.sim.core.event_log import AFFLICT, Log, emit, request
from game.sim.core.events import BLAST, BLOCK, BOUNCE, HIT
from game.sim.core.pool import Floats, Record, Records
from game.sim.space.spatial_grid import Grid, column_of, row_of, run_of, slot_of
from game.sim.space.terrain import reaches


class Crowd(NamedTuple):
    """The enemies and the players as bullets see them, and the log in which hits are written."""

    enemies: Enemies
    kinds: Records
    grid: Grid
    hit_lists: HitLists
    players: PlayerBodies
    log: Log


@inlined
def _damage_of(bullets: Bullets, i: int, shot: Record, players: PlayerBodies) -> float:
    damage: float = shot["damage"]
    if shot["arc_bonus"] > 0:
        damage *= 1 + shot["arc_bonus"] * min(bullets.turned[i] / pi, 2.0)
    return damage * players.power[bullets.owner[i]] if bullets.owner[i] != NOBODY else damage


@inlined
def hit_enemy(
    bullets: Bullets, i: int, shot: Record, crowd: Crowd, targets: Targets, slot: int, direct: bool
) -> None:
    """Deals one hit. `direct` is False for a blast, which a shield does not stop."""
    enemies, log, kind = crowd.enemies, crowd.log, crowd.kinds[crowd.enemies.kind[slot]]
    targets.stamps[slot] = targets.stamp
    bullets.hit_list[i] = remember(crowd.hit_lists, bullets.hit_list[i], enemies.id[slot])
    if bullets.target[i] == enemies.id[slot]:
        bullets.target[i] = NOBODY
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
def bounce(
    bullets: Bullets, i: int, shot: Record, grid: Grid, targets: Targets, xy: tuple[Floats, Floats], log: Log
) -> bool:
    """Points the bullet at the nearest unhit enemy in sight and locks it. Returns whether it bounced."""
    if bullets.bounces[i] <= 0 or log.tally[0]["alive"] == 0:
        return False
    log.tally[0]["searches"] += 1
    slot = nearest(grid, targets, bullets.x[i], bullets.y[i], shot["bounce_range"], ANY_DIRECTION)
    if slot == NOBODY:
        return False
    bullets.bounces[i] -= 1
    bullets.target[i], bullets.target_slot[i] = targets.id[slot], slot
    to_x, to_y = xy[0][slot] - bullets.x[i], xy[1][slot] - bullets.y[i]
    distance = sqrt(to_x * to_x + to_y * to_y)
    if distance > 1e-9:
        bullets.dx[i], bullets.dy[i] = to_x / distance, to_y / distance
    event = emit(log, BOUNCE, bullets.x[i], bullets.y[i])
    event["bullet"], event["enemy"], event["detail"] = bullets.id[i], targets.id[slot], shot["element"]
    return True


@inlined
def explode(bullets: Bullets, i: int, shot: Record, crowd: Crowd, targets: Targets) -> None:
    """A blast hits everything in sight within its radius that the bullet has not hit already."""
    grid, enemies = crowd.grid, crowd.enemies
    x, y, margin = bullets.x[i], bullets.y[i], shot["blast"] + grid.widest
    event = emit(crowd.log, BLAST, x, y)
    event["bullet"], event["amount"], event["detail"] = bullets.id[i], shot["blast"], shot["element"]
    for row in range(row_of(grid, y - margin), row_of(grid, y + margin) + 1):
        begin, end = run_of(grid, row, column_of(grid, x - margin), column_of(grid, x + margin))
        for entry in range(begin, end):
            slot = slot_of(grid, entry)
            dx, dy, reach = grid.x[entry] - x, grid.y[entry] - y, shot["blast"] + enemies.radius[slot]
            exposed = dx * dx + dy * dy <= reach * reach and can_be_hit(targets, slot)
            if exposed and reaches(targets.terrain, x, y, grid.x[entry], grid.y[entry], enemies.radius[slot]):
                hit_enemy(bullets, i, shot, crowd, targets, slot, False)
