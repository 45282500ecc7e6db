"""One tick of every bullet: steer, move, hit."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from game import limits
from game.jit.decorators import inlined, outlined, tick_kernel
from game.sim.bullets.dodge_warning import warn_dodgers
from game.sim.bullets.flights import beam, bend, prepare, ricochet, steer, turn_back
from game.sim.bullets.hits import enemies, players
from game.sim.bullets.hits.bullet import (
    CAUGHT,
    FLYING,
    OFF_THE_WALL,
    SPENT,
    WALLED,
    Bullet,
    Crowd,
    Vector,
    fire_trigger,
    is_orbiting,
    mode_of,
    place_in_view,
    weaves,
)
from game.sim.bullets.hits.collision import Contacts, Path
from game.sim.bullets.hits.hit_lists import EMPTY, USED, forget
from game.sim.bullets.hits.targets import Targets, targets_for
from game.sim.bullets.look_ahead import FAR, GREAT_CROWD, look_ahead
from game.sim.core.columns import NOBODY, ON_HIT, ON_TIMER, Bullets
from game.sim.core.event_log import emit, is_overloaded
from game.sim.core.events import BLAST, END
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Ints, Records, Storage, close_gaps, fill_with_defaults
from game.sim.space.terrain import CLEAR, Terrain, first_obstacle, first_wall


class Scratch(NamedTuple):
    """Working space for a tick of bullets."""

    ended: Ints  # Filled with the slots of the bullets that end.
    contacts: Contacts
    stamps: Ints


class Flight(NamedTuple):
    """All that a tick of bullets reads and writes."""

    bullets: Bullets
    storage: Storage
    used_columns: int  # The later ones hold only their defaults.
    shots: Records
    crowd: Crowd
    scratch: Scratch


@inlined
def room_for_one(enemy_count: int) -> int:
    """The most events, requests or nodes of hit lists that one step of one bullet can need."""
    return 4 * (enemy_count + limits.PLAYERS) + limits.STEP_RICOCHETS + 8


@tick_kernel
def launch(
    bullets: Bullets,
    storage: Storage,
    shots: Records,
    terrain: Terrain,
    rows: Ints,
    rays: Floats,
    x: float,
    y: float,
    dx: float,
    dy: float,
    ahead: float,
    first: int,
    first_id: int,
    owner: int,
    caster: int,
    born: int,
) -> None:
    """Fills new slots: one bullet of shot `rows[n]` along each ray (x, y, dx, dy).

    In a volley, a ray is only the cosine and the sine of a turn from (dx, dy). The bullet starts `ahead` of
    (x, y), unless a wall is in the way.
    """
    fill_with_defaults(storage, first, first + len(rows))
    for n in range(len(rows)):
        i, shot, ray = first + n, shots[rows[n]], rays[n]
        bullets.id[i], bullets.shot[i], bullets.owner[i], bullets.born[i] = first_id + n, rows[n], owner, born
        if len(ray) == 2:
            bullets.dx[i], bullets.dy[i] = dx * ray[0] - dy * ray[1], dx * ray[1] + dy * ray[0]
            step_x, step_y = bullets.dx[i] * ahead, bullets.dy[i] * ahead
            is_clear = first_wall(terrain, x, y, step_x, step_y, 0.0) == CLEAR
            bullets.x[i], bullets.y[i] = (x + step_x, y + step_y) if is_clear else (x, y)
        else:
            bullets.x[i], bullets.y[i], bullets.dx[i], bullets.dy[i] = ray[0], ray[1], ray[2], ray[3]
        bullets.speed[i], bullets.trigger[i] = shot["speed"], shot["trigger"]
        bullets.bounces[i], bullets.pierces[i] = shot["bounce"], shot["pierce"]
        if not shot["is_plain"]:
            bullets.ricochets[i], bullets.beam_left[i] = int(shot["ricochets"]), shot["beam"]
            bullets.caster[i] = caster if shot["needs_caster"] else NOBODY


@outlined
def fly(flight: Flight, first: int, count: int, tick: int) -> int:
    """Moves the bullets from slot `first` on. Returns `count`, or an earlier slot if it runs out of room."""
    bullets, shots, crowd, scratch = flight.bullets, flight.shots, flight.crowd, flight.scratch
    tally = crowd.log.tally[0]
    room = room_for_one(tally["enemies"])
    looks_ahead_until = count - FAR if tally["enemies"] > GREAT_CROWD else 0
    for i in range(np.uint64(first), np.uint64(count)):  # Unsigned: no check for a negative index.
        if np.int64(i) < looks_ahead_until:
            look_ahead(bullets, flight.storage.block, int(np.int64(i)), crowd, scratch.stamps)
        shot = shots[np.uint64(bullets.shot[i])]
        age, has_ended = tick - bullets.born[i] + 1, False
        if _must_stop(crowd, room):
            return np.int64(i)  # type: ignore[return-value]
        if shot["is_plain"] and not shot["hostile"]:  # These get a leaner copy of the step.
            has_ended = _step(Bullet(bullets, i, shot, age, crowd, True, False), scratch, tick)
        else:
            while True:  # Only a beam goes round more than once. It can stop and resume between two steps.
                age = bullets.beam_steps[i] + 1 if shot["beam"] > 0 else age
                bullet = Bullet(bullets, i, shot, age, crowd, shot["is_plain"], shot["hostile"])
                has_ended = _step(bullet, scratch, tick)
                if has_ended or shot["beam"] == 0:
                    break
                if _must_stop(crowd, room):
                    return np.int64(i)  # type: ignore[return-value]
        if has_ended:
            scratch.ended[tally["ended"]] = i
            tally["ended"] += 1
    return count


@inlined
def remove_ended(flight: Flight, count: int) -> int:
    """Removes the bullets that ended on this tick, and returns how many are left."""
    ended: int = flight.crowd.log.tally[0]["ended"]
    if ended:
        close_gaps(flight.storage, flight.used_columns, count, flight.scratch.ended[:ended])
    return count - ended


@inlined
def _must_stop(crowd: Crowd, room: int) -> bool:
    """Whether the next step might overfill an array, or the tick has done all the work that it may."""
    tally = crowd.log.tally[0]
    log_is_short = max(tally["events"], tally["requests"]) + room > len(crowd.log.events)
    lists_are_short = crowd.hit_lists.marks[USED] + room > len(crowd.hit_lists.next)
    return bool(log_is_short | lists_are_short | is_overloaded(crowd.log))


@inlined
def _step(bullet: Bullet, scratch: Scratch, tick: int) -> bool:
    """Makes one step, and returns whether the bullet has ended."""
    bullets, i, shot, crowd = bullet.pool, bullet.slot, bullet.shot, bullet.crowd
    heading, is_beam = (bullets.dx[i], bullets.dy[i]), not bullet.is_plain and shot["beam"] > 0
    if not bullet.is_plain:
        prepare(bullet)
    targets = targets_for(
        crowd.enemies, crowd.terrain, crowd.hit_lists, bullets.hit_list[i], scratch.stamps, crowd.log.tally[0]
    )
    steer(bullet, targets)
    bullets.speed[i] = max(bullets.speed[i] + shot["acceleration"], 0.0)
    length = bullets.speed[i] / TICK_RATE
    if is_beam:
        length = beam.step_length(bullet, length)
    move = (bullets.dx[i] * length, bullets.dy[i] * length)
    if not bullet.is_plain:
        move = bend(bullet, move)
    if is_beam:
        beam.show(bullet, heading)
    if shot["arc_bonus"] > 0:  # For one step's small turn, the chord is nearly the angle.
        turn_x, turn_y = bullets.dx[i] - heading[0], bullets.dy[i] - heading[1]
        bullets.turned[i] += sqrt(turn_x * turn_x + turn_y * turn_y)
    fate, flown, path = _travel(bullet, targets, scratch.contacts, move)
    is_used_up = beam.spend(bullet, flown * length) if is_beam else bullet.age >= shot["lifetime"]
    if fate != FLYING or is_used_up:
        _end(bullet, targets, fate, path)
        return True
    if bullets.trigger[i] == ON_TIMER and bullet.age >= shot["trigger_time"]:
        fire_trigger(bullet, 1.0, NOBODY)
    if crowd.dodge_range > 0 and not bullet.is_hostile and not is_beam:
        ahead = Path(bullets.x[i], bullets.y[i], bullets.dx[i], bullets.dy[i])
        warn_dodgers(
            ahead, shot["radius"], crowd.dodge_range, crowd.enemies, crowd.kinds, crowd.grid, tick, crowd.log
        )
    return False


@inlined
def _travel(bullet: Bullet, targets: Targets, contacts: Contacts, move: Vector) -> tuple[int, float, Path]:
    """Makes a move, with a straight leg after each ricochet.

    Returns the bullet's fate, the share of the move that it flew, and its last leg.
    """
    bullets, i = bullet.pool, bullet.slot
    flown, legs = 0.0, 0
    while True:
        path = Path(bullets.x[i], bullets.y[i], move[0], move[1])
        passes_walls = is_orbiting(mode_of(bullet))
        wall = (
            CLEAR if passes_walls else first_obstacle(bullet.crowd.terrain, path.x, path.y, path.dx, path.dy)
        )
        caught = turn_back.caught_at(bullet, path)
        if bullet.is_hostile:
            fate, share = players.sweep(bullet, path, min(wall, caught))
        else:
            fate, share = enemies.sweep(bullet, targets, contacts, path, min(wall, caught))
        flown, legs = flown + (1 - flown) * share, legs + 1
        if fate != WALLED:
            return fate, flown, path
        if caught < wall:
            return CAUGHT, flown, path
        has_rebounded, move = ricochet.rebound(bullet, path, share)
        if not has_rebounded:
            return WALLED, flown, path
        if legs == limits.STEP_RICOCHETS:
            return FLYING, flown, path


@inlined
def _end(bullet: Bullet, targets: Targets, fate: int, last_leg: Path) -> None:
    bullets, i, shot, crowd = bullet.pool, bullet.slot, bullet.shot, bullet.crowd
    x, y = bullets.x[i], bullets.y[i]
    victim = NOBODY
    if fate == SPENT and bullets.hit_list[i] != EMPTY:
        victim = crowd.hit_lists.enemy[bullets.hit_list[i]]
    if fate == WALLED:  # Its blast and its payload start from this side of the wall.
        dx, dy = bullets.dx[i], bullets.dy[i]
        if weaves(bullet):  # Then it did not come along its heading.
            length = max(sqrt(last_leg.dx * last_leg.dx + last_leg.dy * last_leg.dy), 1e-12)
            dx, dy = last_leg.dx / length, last_leg.dy / length
        bullets.x[i], bullets.y[i] = x - OFF_THE_WALL * dx, y - OFF_THE_WALL * dy
    if shot["blast"] > 0:
        bullets.x[i], bullets.y[i] = place_in_view(bullet)
        event = emit(crowd.log, BLAST, bullets.x[i], bullets.y[i])
        event["bullet"], event["amount"], event["detail"] = bullets.id[i], shot["blast"], shot["element"]
        if bullet.is_hostile:
            players.explode(bullet)
        else:
            enemies.explode(bullet, targets)
    if bullets.trigger[i] > ON_HIT:  # A timer that has not run out fires now, so no payload is lost.
        fire_trigger(bullet, -1.0 if fate == WALLED else 1.0, victim)
    forget(crowd.hit_lists, bullets.hit_list[i])
    event = emit(crowd.log, END, x, y)
    event["bullet"], event["detail"] = bullets.id[i], shot["element"]
