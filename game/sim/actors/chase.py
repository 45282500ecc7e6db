"""One tick of every enemy: pick a target, walk, keep apart, and ask to attack."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined, tick_kernel
from game.sim.actors.leash import check_leash, distance_home, follow, return_home, step_home, watch_ground
from game.sim.actors.shields import turn_shield
from game.sim.core.columns import GHOSTLY, NOBODY, RETURNING, STUNNED, Enemies, PlayerBodies
from game.sim.core.event_log import ATTACK, TOUCH, Log, request
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record, Records
from game.sim.space.routes import Routes, find_way
from game.sim.space.spatial_grid import Grid, column_of, rebuild, row_of, run_of, slot_of
from game.sim.space.terrain import CLEAR, Terrain, first_wall, reaches, slide, take_push

_MOST_JOSTLE = 4.0  # px a tick.
_NEIGHBOURS_A_ROW = 20  # In a denser crowd each looks at a sample, so that one full cell is not quadratic.
_LINE_OF_FIRE = 10.0  # A line must clear walls by this much for a hunter to attack along it.


class Hunt(NamedTuple):
    """All that a tick of enemies reads and writes."""

    enemies: Enemies
    kinds: Records
    players: PlayerBodies
    grid: Grid
    terrain: Terrain
    routes: Routes
    log: Log


@tick_kernel
def move_enemies(hunt: Hunt, count: int, any_active: bool, tick: int) -> None:
    """Leaves the grid rebuilt for the bullets. Escorts move last, so that their homes have moved by then."""
    enemies, rounds, done = hunt.enemies, 1, 0
    if any_active:
        rebuild(hunt.grid, enemies.x, enemies.y, count)  # For keeping apart: everyone sees the same crowd.
    while done < rounds:
        for i in range(count):
            is_escort = any_active and enemies.follows[i] != NOBODY
            if is_escort:
                rounds = 2
                follow(enemies, i, count)
            if enemies.hp[i] > 0 and is_escort == (done == 1):
                _move(hunt, i, hunt.kinds[enemies.kind[i]], tick)
        done += 1
    for i in range(count if rounds == 2 else 0):  # For one that follows a later escort.
        if enemies.follows[i] != NOBODY:
            follow(enemies, i, count)
    rebuild(hunt.grid, enemies.x, enemies.y, count)


@inlined
def _move(hunt: Hunt, i: int, kind: Record, tick: int) -> None:
    enemies = hunt.enemies
    if enemies.tags[i] & RETURNING:
        if return_home(enemies, i, kind, tick, hunt.log):
            enemies.target[i] = _pick_target(enemies, i, kind["sight"], hunt.players)
        turn_shield(enemies, i, kind, enemies.vx[i], enemies.vy[i])
    elif kind["passive"]:
        _drift(enemies, i, hunt.terrain)
    else:
        enemies.target[i] = _pick_target(enemies, i, kind["sight"], hunt.players)
        push = take_push(enemies, i, tick)
        _act(hunt, i, kind, push, tick)
        check_leash(enemies, i, push, tick, hunt.log)
        watch_ground(enemies, i, hunt.players, hunt.log)


@inlined
def _drift(enemies: Enemies, i: int, terrain: Terrain) -> None:
    enemies.x[i], enemies.vx[i] = _rebound(enemies.x[i], enemies.vx[i], terrain.width)
    enemies.y[i], enemies.vy[i] = _rebound(enemies.y[i], enemies.vy[i], terrain.height)


@inlined
def _rebound(at: float, velocity: float, size: float) -> tuple[float, float]:
    at += velocity / TICK_RATE
    if 0 <= at <= size:
        return at, velocity
    return (min(-at, size), abs(velocity)) if at < 0 else (max(2 * size - at, 0.0), -abs(velocity))


@inlined
def _pick_target(enemies: Enemies, i: int, sight: float, players: PlayerBodies) -> int:
    hated, most_threat = NOBODY, 0.0
    seen, least_squared = NOBODY, sight * sight
    for player in range(players.number):
        if players.hp[player] <= 0:
            continue
        if enemies.threat[player, i] > most_threat:
            hated, most_threat = player, enemies.threat[player, i]
        dx, dy = players.x[player] - enemies.x[i], players.y[player] - enemies.y[i]
        squared = dx * dx + dy * dy
        if squared < least_squared or (squared == least_squared and seen == NOBODY):
            seen, least_squared = player, squared
    return seen if hated == NOBODY else hated


@inlined
def _act(hunt: Hunt, i: int, kind: Record, push: tuple[float, float], tick: int) -> None:
    enemies = hunt.enemies
    stunned = enemies.tags[i] & STUNNED != 0
    speed = 0.0 if stunned or tick < enemies.rooted_until[i] else enemies.speed[i]
    enemies.vx[i] = enemies.vy[i] = 0.0
    enemies.tags[i] &= ~GHOSTLY
    if enemies.target[i] != NOBODY:
        if not stunned:
            _pursue(hunt, i, kind, speed, tick)
    elif enemies.leash[i] > 0 and tick >= enemies.push_until[i]:
        to_x, to_y = enemies.home_x[i] - enemies.x[i], enemies.home_y[i] - enemies.y[i]
        away = distance_home(enemies, i)
        if (
            away > 1
            and first_wall(hunt.terrain, enemies.x[i], enemies.y[i], to_x, to_y, enemies.radius[i]) != CLEAR
        ):
            enemies.tags[i] |= GHOSTLY  # As in a return, so that no wall strands it.
            step_home(enemies, i, speed)
            return
        _walk(enemies, i, to_x, to_y, min(speed, away * TICK_RATE))
    push_x, push_y = push
    jostle_x, jostle_y = _jostle(enemies, i, hunt.grid, tick)
    dx, dy = enemies.vx[i] / TICK_RATE + push_x + jostle_x, enemies.vy[i] / TICK_RATE + push_y + jostle_y
    enemies.x[i], enemies.y[i] = slide(hunt.terrain, enemies.x[i], enemies.y[i], dx, dy, enemies.radius[i])


@inlined
def _walk(enemies: Enemies, i: int, to_x: float, to_y: float, speed: float) -> None:
    distance = sqrt(to_x * to_x + to_y * to_y)
    if distance > 1e-9:
        enemies.vx[i], enemies.vy[i] = to_x / distance * speed, to_y / distance * speed


@inlined
def _pursue(hunt: Hunt, i: int, kind: Record, speed: float, tick: int) -> None:
    enemies, players, player = hunt.enemies, hunt.players, hunt.enemies.target[i]
    x, y = enemies.x[i], enemies.y[i]
    to_x, to_y = players.x[player] - x, players.y[player] - y
    distance = sqrt(to_x * to_x + to_y * to_y)
    turn_shield(enemies, i, kind, to_x, to_y)
    touching = enemies.radius[i] + players.radius[player]
    in_view = first_wall(hunt.terrain, x, y, to_x, to_y, _LINE_OF_FIRE) == CLEAR
    gap = distance - max(kind["keep_distance"], 0.8 * touching)
    if in_view or distance <= touching:
        speed = min(speed, max(gap, 0.0) * TICK_RATE)
    if len(hunt.terrain.walls) and distance > touching and speed > 0:
        prey = (players.x[player], players.y[player])
        _, way_x, way_y = find_way(hunt.routes, player, kind["size"], hunt.terrain, (x, y), prey)
        to_x, to_y = way_x - x, way_y - y
        speed = min(speed, sqrt(to_x * to_x + to_y * to_y) * TICK_RATE)  # It stops on a corner, not past it.
    _walk(enemies, i, to_x, to_y, speed)
    # A leashed enemy fires on cover too, so that a wall is no free kill.
    if (
        tick >= enemies.attack_at[i]
        and distance <= kind["attack_range"]
        and (in_view or enemies.leash[i] > 0)
    ):
        request(hunt.log, ATTACK, i, player, 0)
    if kind["touch_damage"] > 0 and tick >= enemies.touch_at[i]:
        for player in range(players.number):
            dx, dy, reach = (
                players.x[player] - x,
                players.y[player] - y,
                enemies.radius[i] + players.radius[player],
            )
            near = players.hp[player] > 0 and dx * dx + dy * dy <= reach * reach
            if near and reaches(hunt.terrain, x, y, x + dx, y + dy, players.radius[player]):
                request(hunt.log, TOUCH, i, player, 0)
                break


@inlined
def _jostle(enemies: Enemies, i: int, grid: Grid, tick: int) -> tuple[float, float]:
    """A nudge away from overlapping neighbours. The smaller of two gives more ground.

    One that walks into another also edges round it, or those behind would press a crowd into a point.
    """
    x, y, radius = enemies.x[i], enemies.y[i], enemies.radius[i]
    margin = radius + grid.widest
    first, last = column_of(grid, x - margin), column_of(grid, x + margin)
    away_x = away_y = 0.0
    for row in range(row_of(grid, y - margin), row_of(grid, y + margin) + 1):
        begin, end = run_of(grid, row, first, last)
        stride = 1 + (np.int64(end) - np.int64(begin)) // _NEIGHBOURS_A_ROW
        for entry in range(begin + ((i + tick) % stride if stride > 1 else 0), end, stride):
            other = slot_of(grid, entry)
            dx, dy, apart = x - grid.x[entry], y - grid.y[entry], radius + enemies.radius[other]
            if dx * dx + dy * dy >= apart * apart or other == i or enemies.tags[other] & GHOSTLY:
                continue
            if dx * dx + dy * dy < 1e-12:  # On the very same point: part by id, each its own way.
                dx, dy = 0.01 * (enemies.id[i] * 37 % 17 - 8.5), 0.01 * (enemies.id[i] * 53 % 19 - 9.5)
            distance = sqrt(dx * dx + dy * dy)
            share = (apart - distance) / distance * enemies.radius[other] / apart * 0.7
            pressing = -(enemies.vx[i] * dx + enemies.vy[i] * dy) / (distance * distance * TICK_RATE)
            pressing = max(pressing, 0.0) * min(
                6 * (1 - distance / apart) * enemies.radius[other] / radius, 1.0
            )
            aside = 0.3 * pressing if enemies.vx[i] * dy >= enemies.vy[i] * dx else -0.3 * pressing
            away_x += dx * (share + pressing) + dy * aside
            away_y += dy * (share + pressing) - dx * aside
    size = sqrt(away_x * away_x + away_y * away_y)
    scale = _MOST_JOSTLE / size if size > _MOST_JOSTLE else 1.0
    return away_x * scale, away_y * scale
