"""What a bullet meets along this tick's path, and what it does then: bounce, pierce or end."""

from math import sqrt
from typing import NamedTuple

from game.kernel import inlined
from game.sim.actors.health import damage_taken, wound
from game.sim.actors.leash import is_head_on
from game.sim.bullets.hit_lists import HitLists, remember
from game.sim.bullets.targets import ANY_DIRECTION, Quarry, is_fair_game, nearest
from game.sim.core.columns import NOBODY, Bullets, Enemies
from game.sim.core.event_log import AFFLICT, Log, emit, request
from game.sim.core.events import BLAST, BOUNCE, HIT
from game.sim.core.pool import Floats, Record, Records
from game.sim.space.spatial_grid import Grid, column_of, row_of, run_of, slot_of
from game.sim.space.terrain import CLEAR


class Path(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float


class Crowd(NamedTuple):
    """The enemies, as bullets see them."""

    enemies: Enemies
    kinds: Records
    grid: Grid
    hit_lists: HitLists
    log: Log


@inlined
def contact(path: Path, x: float, y: float, reach: float) -> float:
    """The share of the path at which it first comes within `reach` of a point, or CLEAR."""
    to_x, to_y = x - path.x, y - path.y
    outside = to_x * to_x + to_y * to_y - reach * reach
    if outside <= 0:
        return 0.0
    along, length_squared = to_x * path.dx + to_y * path.dy, path.dx * path.dx + path.dy * path.dy
    across = to_x * path.dy - to_y * path.dx
    slack = reach * reach * length_squared - across * across
    if along <= 0 or slack < 0:
        return CLEAR
    share = outside / (along + sqrt(slack))  # The nearer root, in the form that loses no digits.
    return share if share <= 1 else CLEAR


@inlined
def first_enemy(
    grid: Grid, quarry: Quarry, radii: Floats, path: Path, radius: float, after: tuple[float, int]
) -> tuple[int, float]:
    """The first fair game along the path, and the share of the path at which it is met.

    `after` is the share and slot of the last hit on this path. Nothing up to there needs a second look.
    """
    best, earliest = NOBODY, CLEAR
    margin = radius + grid.widest
    left, right = path.x + min(path.dx, 0.0) - margin, path.x + max(path.dx, 0.0) + margin
    first, last = column_of(grid, left), column_of(grid, right)
    top, bottom = path.y + min(path.dy, 0.0) - margin, path.y + max(path.dy, 0.0) + margin
    for row in range(row_of(grid, top), row_of(grid, bottom) + 1):
        begin, end = run_of(grid, row, first, last)
        for entry in range(begin, end):
            x, y = grid.x[entry], grid.y[entry]
            if (x < left) | (x > right) | (y < top) | (y > bottom):
                continue
            slot = slot_of(grid, entry)
            share = contact(path, x, y, radius + radii[slot])
            if after < (share, slot) < (earliest, best) and is_fair_game(quarry, slot):
                best, earliest = slot, share
    return best, earliest


@inlined
def strike(bullets: Bullets, i: int, shot: Record, crowd: Crowd, slot: int) -> None:
    enemies, log = crowd.enemies, crowd.log
    bullets.hit_list[i] = remember(crowd.hit_lists, bullets.hit_list[i], enemies.id[slot])
    if bullets.target[i] == enemies.id[slot]:
        bullets.target[i] = NOBODY
    head_on = is_head_on(enemies, slot, bullets.dx[i], bullets.dy[i])
    factor = crowd.kinds[enemies.kind[slot]]["head_on"] if head_on else 1.0
    damage = damage_taken(enemies, slot, shot["damage"] * factor)
    event = emit(log, HIT, enemies.x[slot], enemies.y[slot])
    event["bullet"], event["enemy"], event["player"] = bullets.id[i], enemies.id[slot], bullets.owner[i]
    event["amount"], event["flag"], event["detail"] = damage, head_on, shot["element"]
    wound(enemies, slot, damage, bullets.owner[i], head_on, log)
    if shot["afflicts"] and enemies.hp[slot] > 0:
        row = request(log, AFFLICT, slot, bullets.owner[i], bullets.shot[i])
        row["dx"], row["dy"] = bullets.dx[i], bullets.dy[i]


@inlined
def bounce(
    bullets: Bullets, i: int, shot: Record, grid: Grid, quarry: Quarry, xy: tuple[Floats, Floats], log: Log
) -> bool:
    """Points the bullet at the nearest unhit enemy and locks it: bounce picks, homing chases."""
    if bullets.bounces[i] <= 0 or log.tally[0]["alive"] == 0:
        return False
    log.tally[0]["searches"] += 1
    slot = nearest(grid, quarry, bullets.x[i], bullets.y[i], shot["bounce_range"], ANY_DIRECTION)
    if slot == NOBODY:
        return False
    bullets.bounces[i] -= 1
    bullets.target[i], bullets.target_slot[i] = quarry.id[slot], slot
    to_x, to_y = xy[0][slot] - bullets.x[i], xy[1][slot] - bullets.y[i]
    distance = sqrt(to_x * to_x + to_y * to_y)
    if distance > 1e-9:
        bullets.dx[i], bullets.dy[i] = to_x / distance, to_y / distance
    event = emit(log, BOUNCE, bullets.x[i], bullets.y[i])
    event["bullet"], event["enemy"], event["detail"] = bullets.id[i], quarry.id[slot], shot["element"]
    return True


@inlined
def burst(bullets: Bullets, i: int, shot: Record, crowd: Crowd) -> None:
    """A blast hits everything within its radius that the bullet has not hit already."""
    grid, enemies = crowd.grid, crowd.enemies
    x, y, margin = bullets.x[i], bullets.y[i], shot["blast"] + grid.widest
    event = emit(crowd.log, BLAST, x, y)
    event["bullet"], event["amount"], event["detail"] = bullets.id[i], shot["blast"], shot["element"]
    quarry = Quarry(enemies.hp, enemies.id, crowd.hit_lists, bullets.hit_list[i])
    for row in range(row_of(grid, y - margin), row_of(grid, y + margin) + 1):
        begin, end = run_of(grid, row, column_of(grid, x - margin), column_of(grid, x + margin))
        for entry in range(begin, end):
            slot = slot_of(grid, entry)
            dx, dy, reach = grid.x[entry] - x, grid.y[entry] - y, shot["blast"] + enemies.radius[slot]
            if dx * dx + dy * dy <= reach * reach and is_fair_game(quarry, slot):
                strike(bullets, i, shot, crowd, slot)
