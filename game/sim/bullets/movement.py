"""One tick of every bullet: steer, move, hit."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined, tick_kernel
from game.limits import TICK_EVENTS
from game.sim.bullets.dodge_warning import warn_dodgers
from game.sim.bullets.flights import steer
from game.sim.bullets.flights.steering import Bullet
from game.sim.bullets.hits.collision import (
    Contacts,
    Path,
    closest_approach,
    contact,
    find_contacts,
    pop,
    push,
)
from game.sim.bullets.hits.damage import Crowd, bounce, explode, hit_enemy
from game.sim.bullets.hits.hit_lists import EMPTY, USED, forget, is_full
from game.sim.bullets.hits.targets import Targets, targets_for
from game.sim.core.columns import (
    INVULNERABLE,
    NOBODY,
    ON_HIT,
    ON_TIMER,
    Bullets,
    PlayerBodies,
)
from game.sim.core.event_log import SHOT_PLAYER, TRIGGER, Log, emit, request
from game.sim.core.events import END
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.space.terrain import CLEAR, Terrain, first_obstacle, first_wall, reaches

FLYING, SPENT, WALLED = range(3)  # After a step, it flies on, has made its last hit, or has met a wall.
_OFF_THE_WALL = 0.01  # px.


class Arrays(NamedTuple):
    """All that a tick of bullets reads and writes."""

    bullets: Bullets
    shots: Records
    ended: Ints  # Filled with the slots of the bullets that end.
    crowd: Crowd
    contacts: Contacts
    stamps: Ints
    terrain: Terrain
    dodge_range: float  # The longest of any enemy.


@inlined
def room_for_one(enemies: int) -> int:
    """The most events or requests that one bullet can cause in a tick."""
    return 4 * enemies + 8


@tick_kernel
def launch(
    bullets: Bullets,
    first: int,
    first_id: int,
    shots: Records,
    rows: Ints,
    rays: Floats,
    terrain: Terrain,
    owner: int,
    born: int,
) -> None:
    """Fills new slots: one bullet of shot `rows[n]` along each ray (x, y, dx, dy).

    A ray may have a fifth number: how far along it the bullet starts, unless a wall is in the way.
    """
    for n in range(len(rays)):
        i, shot = first + n, shots[rows[n]]
        bullets.id[i], bullets.shot[i], bullets.owner[i], bullets.born[i] = first_id + n, rows[n], owner, born
        bullets.x[i], bullets.y[i] = rays[n, 0], rays[n, 1]
        bullets.dx[i], bullets.dy[i] = rays[n, 2], rays[n, 3]
        if rays.shape[1] > 4:
            dx, dy = rays[n, 2] * rays[n, 4], rays[n, 3] * rays[n, 4]
            if first_wall(terrain, rays[n, 0], rays[n, 1], dx, dy, 0.0) == CLEAR:
                bullets.x[i], bullets.y[i] = rays[n, 0] + dx, rays[n, 1] + dy
        bullets.speed[i], bullets.trigger[i] = shot["speed"], shot["trigger"]
        bullets.bounces[i], bullets.pierces[i] = shot["bounce"], shot["pierce"]


@tick_kernel
def fly(arrays: Arrays, first: int, count: int, tick: int) -> int:
    """Moves the bullets from slot `first` on. Returns `count`, or an earlier slot if it runs out of room."""
    bullets, crowd = arrays.bullets, arrays.crowd
    enemies, log, tally = crowd.enemies, crowd.log, crowd.log.tally[0]
    room = room_for_one(tally["enemies"])
    for i in range(np.uint64(first), np.uint64(count)):  # Unsigned: no check for a negative index.
        log_is_short = max(tally["events"], tally["requests"]) + room > len(log.events)
        lists_are_short = crowd.hit_lists.marks[USED] + room > len(crowd.hit_lists.next)
        if log_is_short or lists_are_short or tally["events"] >= TICK_EVENTS:
            return np.int64(i)  # type: ignore[return-value]
        shot = arrays.shots[bullets.shot[i]]
        targets = targets_for(
            enemies, arrays.terrain, crowd.hit_lists, bullets.hit_list[i], arrays.stamps, tally
        )
        age = tick - bullets.born[i] + 1
        if not shot["hostile"]:
            _steer(Bullet(bullets, i, shot, age, crowd, targets))
        bullets.speed[i] = max(bullets.speed[i] + shot["acceleration"], 0.0)
        step = bullets.speed[i] / TICK_RATE
        path = Path(bullets.x[i], bullets.y[i], bullets.dx[i] * step, bullets.dy[i] * step)
        obstacle = first_obstacle(arrays.terrain, path.x, path.y, path.dx, path.dy)
        if shot["hostile"]:
            fate = _sweep_players(bullets, i, shot, path, obstacle, crowd.players, arrays.terrain, log)
        else:
            fate = _sweep_enemies(bullets, i, shot, path, obstacle, arrays, targets)
        if fate != FLYING or age >= shot["lifetime"]:
            _end(bullets, i, shot, fate, crowd, targets)
            arrays.ended[tally["ended"]] = i
            tally["ended"] += 1
            continue
        if bullets.trigger[i] == ON_TIMER and age >= shot["trigger_time"]:
            _fire_trigger(bullets, i, 1.0, NOBODY, log)
        if arrays.dodge_range > 0 and not shot["hostile"]:
            ahead = Path(bullets.x[i], bullets.y[i], bullets.dx[i], bullets.dy[i])
            warn_dodgers(
                ahead, shot["radius"], arrays.dodge_range, enemies, crowd.kinds, crowd.grid, tick, log
            )
    return count


@inlined
def _steer(bullet: Bullet) -> None:
    bullets, i = bullet.pool, bullet.slot
    dx, dy = bullets.dx[i], bullets.dy[i]
    steer(bullet)
    if bullet.shot["arc_bonus"] > 0:  # For one tick's small turn, the chord is nearly the angle.
        dx, dy = bullets.dx[i] - dx, bullets.dy[i] - dy
        bullets.turned[i] += sqrt(dx * dx + dy * dy)


@inlined
def _advance(bullets: Bullets, i: int, path: Path, share: float) -> None:
    bullets.x[i], bullets.y[i] = path.x + path.dx * share, path.y + path.dy * share


@inlined
def _sweep_enemies(
    bullets: Bullets, i: int, shot: Record, path: Path, obstacle: float, arrays: Arrays, targets: Targets
) -> int:
    """Moves a player's bullet along its step, and hits the enemies in its way. Returns its fate.

    `obstacle` is the share of the step at which it meets a wall, or CLEAR.
    """
    crowd, contacts = arrays.crowd, arrays.contacts
    enemies, searched_at = crowd.enemies, -1.0
    count = find_contacts(contacts, crowd.grid, targets, path, shot["radius"])
    while count > 0:
        share, slot = pop(contacts, count)
        if share > obstacle:
            break
        count -= 1
        _advance(bullets, i, path, share)
        x, y = enemies.x[slot], enemies.y[slot]
        if not reaches(arrays.terrain, bullets.x[i], bullets.y[i], x, y, enemies.radius[slot]):
            # A wall is between them. Try again where the step comes closest, which may be past the wall.
            closest = closest_approach(path, x, y)
            if closest > share:
                push(contacts, count, closest, slot)
                count += 1
            continue
        hit_enemy(bullets, i, shot, crowd, targets, slot, True)
        if bullets.trigger[i] == ON_HIT:
            _fire_trigger(bullets, i, 1.0, enemies.id[slot], crowd.log)
        if is_full(crowd.hit_lists):
            return SPENT
        # A search that failed would fail again from the same place.
        if share != searched_at and bounce(
            bullets, i, shot, crowd.grid, targets, (enemies.x, enemies.y), crowd.log
        ):
            return FLYING  # It sets off from the point of contact on the next tick.
        if bullets.pierces[i] <= 0:
            return SPENT
        bullets.pierces[i] -= 1
        searched_at = share
    _advance(bullets, i, path, min(obstacle, 1.0))
    return FLYING if obstacle == CLEAR else WALLED


@inlined
def _sweep_players(
    bullets: Bullets,
    i: int,
    shot: Record,
    path: Path,
    obstacle: float,
    players: PlayerBodies,
    terrain: Terrain,
    log: Log,
) -> int:
    """Moves an enemy's bullet along its step, up to the first player or wall. Returns its fate."""
    victim, earliest = NOBODY, obstacle
    for player in range(players.number):
        if players.hp[player] > 0 and not players.tags[player] & INVULNERABLE:
            x, y, radius = players.x[player], players.y[player], players.radius[player]
            touch = contact(path, x, y, shot["radius"] + radius)
            for share in (touch, max(touch, closest_approach(path, x, y))):
                from_x, from_y = path.x + path.dx * share, path.y + path.dy * share
                if share < earliest and reaches(terrain, from_x, from_y, x, y, radius):
                    victim, earliest = player, share
    _advance(bullets, i, path, min(earliest, 1.0))
    if victim != NOBODY:
        request(log, SHOT_PLAYER, NOBODY, victim, bullets.shot[i])
    return FLYING if earliest == CLEAR else SPENT


@inlined
def _fire_trigger(bullets: Bullets, i: int, sense: float, victim: int, log: Log) -> None:
    """Asks Python to cast the bullet's payload, on the enemy with the id `victim` if there is one.

    `sense` is 1, or -1 at a wall, where the payload flies back the way that its carrier came.
    """
    bullets.trigger[i] = 0
    row = request(log, TRIGGER, victim, bullets.owner[i], bullets.shot[i])
    row["x"], row["y"] = bullets.x[i], bullets.y[i]
    row["dx"], row["dy"] = sense * bullets.dx[i], sense * bullets.dy[i]


@inlined
def _end(bullets: Bullets, i: int, shot: Record, fate: int, crowd: Crowd, targets: Targets) -> None:
    x, y = bullets.x[i], bullets.y[i]
    victim = NOBODY
    if fate == SPENT and bullets.hit_list[i] != EMPTY:
        victim = crowd.hit_lists.enemy[bullets.hit_list[i]]
    if fate == WALLED:  # Its blast and its payload start from this side of the wall.
        bullets.x[i], bullets.y[i] = x - _OFF_THE_WALL * bullets.dx[i], y - _OFF_THE_WALL * bullets.dy[i]
    if shot["blast"] > 0:
        explode(bullets, i, shot, crowd, targets)
    if bullets.trigger[i] > ON_HIT:  # A timer that has not run out fires now, so no payload is lost.
        _fire_trigger(bullets, i, -1.0 if fate == WALLED else 1.0, victim, crowd.log)
    forget(crowd.hit_lists, bullets.hit_list[i])
    event = emit(crowd.log, END, x, y)
    event["bullet"], event["detail"] = bullets.id[i], shot["element"]
