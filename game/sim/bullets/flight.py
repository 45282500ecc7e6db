"""One tick of every bullet: steer, move, hit."""

from typing import NamedTuple

import numpy as np

from game.kernel import inlined, tick_kernel
from game.sim.bullets.hit_lists import EMPTY, USED, forget
from game.sim.bullets.hits import Crowd, Path, bounce, burst, contact, first_enemy, strike
from game.sim.bullets.homing import steer
from game.sim.bullets.targets import Quarry
from game.sim.core.columns import (
    INVULNERABLE,
    NEVER_LOCKED,
    NOBODY,
    ON_HIT,
    ON_TIMER,
    RETURNING,
    STUNNED,
    Bullets,
    Enemies,
    PlayerBodies,
)
from game.sim.core.event_log import DODGE, SHOT_PLAYER, TRIGGER, Log, emit, request
from game.sim.core.events import END
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.space.spatial_grid import Grid, column_of, row_of, run_of, slot_of
from game.sim.space.terrain import CLEAR, Terrain, first_obstacle

FLYING, SPENT, WALLED = range(3)
_DODGE_MARGIN = 12.0  # A bullet that would pass this close is dodged too.


class Flight(NamedTuple):
    """All that a tick of bullets reads and writes."""

    bullets: Bullets
    shots: Records
    ended: Ints  # Filled with the slots of the bullets that end.
    crowd: Crowd
    players: PlayerBodies
    terrain: Terrain
    dodge_range: float  # The longest of any enemy.


@inlined
def room_for_one(enemies: int) -> int:
    """The most events or requests that one bullet can cause in a tick."""
    return 3 * enemies + 8


@tick_kernel
def launch(
    bullets: Bullets,
    first: int,
    first_id: int,
    shots: Records,
    rows: Ints,
    rays: Floats,
    owner: int,
    born: int,
) -> None:
    """Fills new slots: one bullet of shot `rows[n]` along each ray (x, y, dx, dy)."""
    for n in range(len(rays)):
        i, shot = first + n, shots[rows[n]]
        bullets.id[i], bullets.shot[i], bullets.owner[i], bullets.born[i] = first_id + n, rows[n], owner, born
        bullets.x[i], bullets.y[i], bullets.dx[i], bullets.dy[i] = (
            rays[n, 0],
            rays[n, 1],
            rays[n, 2],
            rays[n, 3],
        )
        bullets.speed[i], bullets.trigger[i] = shot["speed"], shot["trigger"]
        bullets.bounces[i], bullets.pierces[i] = shot["bounce"], shot["pierce"]
        bullets.target[i], bullets.target_slot[i], bullets.hit_list[i] = NEVER_LOCKED, 0, EMPTY


@tick_kernel
def fly(flight: Flight, first: int, count: int, tick: int) -> int:
    """Advances bullets from slot `first`. Returns where it stopped: short of `count` if it needs room."""
    bullets, crowd = flight.bullets, flight.crowd
    enemies, log, tally = crowd.enemies, crowd.log, crowd.log.tally[0]
    room = room_for_one(tally["enemies"])
    for i in range(np.uint64(first), np.uint64(count)):  # Unsigned: no check for a negative index.
        used = max(tally["events"], tally["requests"])
        if used + room > len(log.events) or crowd.hit_lists.marks[USED] + room > len(crowd.hit_lists.next):
            return np.int64(i)  # type: ignore[return-value]
        shot = flight.shots[bullets.shot[i]]
        if not shot["hostile"]:
            quarry = Quarry(enemies.hp, enemies.id, crowd.hit_lists, bullets.hit_list[i])
            steer(bullets, i, shot, enemies, crowd.grid, quarry, tally)
        bullets.speed[i] = max(bullets.speed[i] + shot["acceleration"], 0.0)
        step = bullets.speed[i] / TICK_RATE
        path = Path(bullets.x[i], bullets.y[i], bullets.dx[i] * step, bullets.dy[i] * step)
        obstacle = first_obstacle(flight.terrain, path.x, path.y, path.dx, path.dy)
        if shot["hostile"]:
            fate = _sweep_players(bullets, i, shot, path, obstacle, flight.players, log)
        else:
            fate = _sweep_enemies(bullets, i, shot, path, obstacle, crowd)
        age = tick - bullets.born[i] + 1
        if fate != FLYING or age >= shot["lifetime"]:
            _end(bullets, i, shot, fate, crowd)
            flight.ended[tally["ended"]] = i
            tally["ended"] += 1
            continue
        if bullets.trigger[i] == ON_TIMER and age >= shot["trigger_time"]:
            _fire_trigger(bullets, i, 1.0, log)
        if flight.dodge_range > 0 and not shot["hostile"]:
            ahead = Path(bullets.x[i], bullets.y[i], bullets.dx[i], bullets.dy[i])
            _alarm(ahead, shot["radius"], flight.dodge_range, enemies, crowd.kinds, crowd.grid, tick, log)
    return count


@inlined
def _advance(bullets: Bullets, i: int, path: Path, share: float) -> None:
    bullets.x[i], bullets.y[i] = path.x + path.dx * share, path.y + path.dy * share


@inlined
def _sweep_enemies(bullets: Bullets, i: int, shot: Record, path: Path, obstacle: float, crowd: Crowd) -> int:
    enemies = crowd.enemies
    share, slot = -1.0, NOBODY
    while True:
        quarry = Quarry(enemies.hp, enemies.id, crowd.hit_lists, bullets.hit_list[i])
        slot, share = first_enemy(crowd.grid, quarry, enemies.radius, path, shot["radius"], (share, slot))
        if slot == NOBODY or share > obstacle:
            _advance(bullets, i, path, min(obstacle, 1.0))
            return FLYING if obstacle == CLEAR else WALLED
        _advance(bullets, i, path, share)
        strike(bullets, i, shot, crowd, slot)
        if bullets.trigger[i] == ON_HIT:
            _fire_trigger(bullets, i, 1.0, crowd.log)
        quarry = Quarry(enemies.hp, enemies.id, crowd.hit_lists, bullets.hit_list[i])
        if bounce(bullets, i, shot, crowd.grid, quarry, (enemies.x, enemies.y), crowd.log):
            return FLYING  # It sets off from the point of contact on the next tick.
        if bullets.pierces[i] <= 0:
            return SPENT
        bullets.pierces[i] -= 1


@inlined
def _sweep_players(
    bullets: Bullets, i: int, shot: Record, path: Path, obstacle: float, players: PlayerBodies, log: Log
) -> int:
    victim, earliest = NOBODY, obstacle
    for player in range(players.number):
        if players.hp[player] > 0 and not players.tags[player] & INVULNERABLE:
            share = contact(
                path, players.x[player], players.y[player], shot["radius"] + players.radius[player]
            )
            if share < earliest:
                victim, earliest = player, share
    _advance(bullets, i, path, min(earliest, 1.0))
    if victim != NOBODY:
        request(log, SHOT_PLAYER, NOBODY, victim, bullets.shot[i])
    return FLYING if earliest == CLEAR else SPENT


@inlined
def _fire_trigger(bullets: Bullets, i: int, sense: float, log: Log) -> None:
    """`sense` is -1 at a wall, where the payload leaves the way the carrier came, from just clear of it."""
    bullets.trigger[i] = 0
    row = request(log, TRIGGER, NOBODY, bullets.owner[i], bullets.shot[i])
    row["dx"], row["dy"] = sense * bullets.dx[i], sense * bullets.dy[i]
    back = 0.01 if sense < 0 else 0.0
    row["x"], row["y"] = bullets.x[i] + back * row["dx"], bullets.y[i] + back * row["dy"]


@inlined
def _end(bullets: Bullets, i: int, shot: Record, fate: int, crowd: Crowd) -> None:
    if shot["blast"] > 0:
        burst(bullets, i, shot, crowd)
    if bullets.trigger[i] > ON_HIT:  # A timer that has not run out fires now, so no payload is lost.
        _fire_trigger(bullets, i, -1.0 if fate == WALLED else 1.0, crowd.log)
    forget(crowd.hit_lists, bullets.hit_list[i])
    event = emit(crowd.log, END, bullets.x[i], bullets.y[i])
    event["bullet"], event["detail"] = bullets.id[i], shot["element"]


@inlined
def _alarm(
    ahead: Path,
    radius: float,
    reach: float,
    enemies: Enemies,
    kinds: Records,
    grid: Grid,
    tick: int,
    log: Log,
) -> None:
    """Tells each enemy that is ready to dodge, and lies in this bullet's way, which side to leap to."""
    x, y = ahead.x + ahead.dx * reach, ahead.y + ahead.dy * reach
    margin = radius + grid.widest + _DODGE_MARGIN
    first, last = column_of(grid, min(x, ahead.x) - margin), column_of(grid, max(x, ahead.x) + margin)
    for row in range(row_of(grid, min(y, ahead.y) - margin), row_of(grid, max(y, ahead.y) + margin) + 1):
        begin, end = run_of(grid, row, first, last)
        for entry in range(begin, end):
            slot = slot_of(grid, entry)
            if enemies.dodge_at[slot] > tick or enemies.tags[slot] & (RETURNING | STUNNED):
                continue
            to_x, to_y = grid.x[entry] - ahead.x, grid.y[entry] - ahead.y
            along, across = to_x * ahead.dx + to_y * ahead.dy, ahead.dx * to_y - ahead.dy * to_x
            in_the_way = abs(across) <= radius + enemies.radius[slot] + _DODGE_MARGIN
            if in_the_way and 0 < along <= kinds[enemies.kind[slot]]["dodge_range"]:
                enemies.dodge_at[slot] = tick + 1
                side = 1.0 if across >= 0 else -1.0
                leap = request(log, DODGE, slot, NOBODY, 0)
                leap["dx"], leap["dy"] = -ahead.dy * side, ahead.dx * side
