"""The enemy AI for one tick: pick a target, walk, keep apart from neighbours, and request attacks."""

from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from game.jit.decorators import inlined, outlined
from game.sim.actors.leash import (
    check_home_ground,
    check_leash,
    distance_home,
    follow,
    return_home,
    step_home,
)
from game.sim.actors.shields import turn_shield
from game.sim.core.columns import GHOSTLY, NOBODY, RETURNING, STUNNED, Enemies, PlayerBodies
from game.sim.core.event_log import ATTACK, TOUCH, Log, request
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record, Records
from game.sim.space.routes import Routes, find_way
from game.sim.space.spatial_grid import Grid, column_of, rebuild, row_of, run_of
from game.sim.space.terrain import CLEAR, Terrain, first_wall, reaches, slide, take_push

EVENTS_EACH = 4  # The most events or requests that one enemy can make in one move.
_MOST_SEPARATION = 4.0  # px a tick.
_NEIGHBOURS_A_ROW = 20  # In a denser row of cells, only a sample is checked, to avoid quadratic time.
_LINE_OF_FIRE = 10.0  # A hunter attacks only along a line that clears every wall by this many px.


_STOP_DISTANCE = 0.8  # As a share of the touching distance, so that an enemy stops well in contact.
_OVERLAP_FIXED = 0.7  # The share of an overlap that two neighbours undo in one tick.
_BLOCKING = 6  # An overlap of 1/6 of the touching distance fully stops a walk into a neighbour of equal size.
_SIDESTEP = 0.3  # The share of a blocked step that goes sideways instead.


class ChaseData(NamedTuple):
    """Everything that `move_enemies` reads and writes."""

    enemies: Enemies
    kinds: Records
    players: PlayerBodies
    grid: Grid
    terrain: Terrain
    routes: Routes
    log: Log
    any_active: bool  # False if all kinds are passive.


@outlined
def move_enemies(data: ChaseData, count: int, tick: int, is_grid_stale: bool) -> None:
    """Moves every enemy, and rebuilds the grid for the bullets. Escorts move after their leaders."""
    enemies, any_active, rounds, done = data.enemies, data.any_active, 1, 0
    if any_active and is_grid_stale:
        rebuild(data.grid, enemies, count)  # So all enemies avoid the same old positions.
    while done < rounds:
        for i in range(count):
            is_escort = any_active and enemies.follows[i] != NOBODY
            if is_escort:
                rounds = 2
                follow(enemies, i, count)
            if enemies.hp[i] > 0 and is_escort == (done == 1):
                _move(data, i, data.kinds[enemies.kind[i]], tick)
        done += 1
    for i in range(count if rounds == 2 else 0):  # An escort's leader may be an escort that moved later.
        if enemies.follows[i] != NOBODY:
            follow(enemies, i, count)
    rebuild(data.grid, enemies, count)


@inlined
def _move(data: ChaseData, i: int, kind: Record, tick: int) -> None:
    enemies = data.enemies
    if enemies.tags[i] & RETURNING:
        if return_home(enemies, i, kind, tick, data.log):
            enemies.target[i] = _pick_target(enemies, i, kind["sight"], data.players)
        turn_shield(enemies, i, kind, enemies.vx[i], enemies.vy[i])
    elif kind["passive"]:
        _drift(enemies, i, data.terrain)
    else:
        enemies.target[i] = _pick_target(enemies, i, kind["sight"], data.players)
        push = take_push(enemies, i, tick)
        _act(data, i, kind, push, tick)
        check_leash(enemies, i, push, tick, data.log)
        check_home_ground(enemies, i, data.players, data.log)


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
    """Returns the living player with the most threat, or else the nearest one in sight, or NOBODY."""
    top_threat, most_threat = NOBODY, 0.0
    nearest, least_squared = NOBODY, sight * sight
    for player in range(players.number):
        if players.hp[player] <= 0:
            continue
        if enemies.threat[player, i] > most_threat:
            top_threat, most_threat = player, enemies.threat[player, i]
        dx, dy = players.x[player] - enemies.x[i], players.y[player] - enemies.y[i]
        squared = dx * dx + dy * dy
        if squared < least_squared or (squared == least_squared and nearest == NOBODY):
            nearest, least_squared = player, squared
    return nearest if top_threat == NOBODY else top_threat


@inlined
def _act(data: ChaseData, i: int, kind: Record, push: tuple[float, float], tick: int) -> None:
    enemies = data.enemies
    stunned = enemies.tags[i] & STUNNED != 0
    speed = 0.0 if stunned or tick < enemies.rooted_until[i] else enemies.speed[i]
    enemies.vx[i] = enemies.vy[i] = 0.0
    enemies.tags[i] &= ~GHOSTLY
    if enemies.target[i] != NOBODY:
        if not stunned:
            _pursue(data, i, kind, speed, tick)
    elif enemies.leash[i] > 0 and tick >= enemies.push_until[i]:
        to_x, to_y = enemies.home_x[i] - enemies.x[i], enemies.home_y[i] - enemies.y[i]
        away = distance_home(enemies, i)
        x, y, radius = enemies.x[i], enemies.y[i], enemies.radius[i]
        if away > 1 and first_wall(data.terrain, x, y, to_x, to_y, radius) != CLEAR:
            enemies.tags[i] |= GHOSTLY  # Pass through walls, as in a return, to avoid getting stuck.
            step_home(enemies, i, speed)
            return
        _walk(enemies, i, to_x, to_y, min(speed, away * TICK_RATE))
    push_x, push_y = push
    apart_x, apart_y = _separation(enemies, i, data.grid, tick)
    dx, dy = enemies.vx[i] / TICK_RATE + push_x + apart_x, enemies.vy[i] / TICK_RATE + push_y + apart_y
    enemies.x[i], enemies.y[i] = slide(data.terrain, enemies.x[i], enemies.y[i], dx, dy, enemies.radius[i])


@inlined
def _walk(enemies: Enemies, i: int, to_x: float, to_y: float, speed: float) -> None:
    distance = sqrt(to_x * to_x + to_y * to_y)
    if distance > 1e-9:
        enemies.vx[i], enemies.vy[i] = to_x / distance * speed, to_y / distance * speed


@inlined
def _pursue(data: ChaseData, i: int, kind: Record, speed: float, tick: int) -> None:
    enemies, players, player = data.enemies, data.players, data.enemies.target[i]
    x, y = enemies.x[i], enemies.y[i]
    to_x, to_y = players.x[player] - x, players.y[player] - y
    distance = sqrt(to_x * to_x + to_y * to_y)
    turn_shield(enemies, i, kind, to_x, to_y)
    touching = enemies.radius[i] + players.radius[player]
    gap = distance - max(kind["keep_distance"], _STOP_DISTANCE * touching)
    may_attack = tick >= enemies.attack_at[i] and distance <= kind["attack_range"]
    view_matters = may_attack or gap * TICK_RATE < speed
    in_view = view_matters and first_wall(data.terrain, x, y, to_x, to_y, _LINE_OF_FIRE) == CLEAR
    if in_view or distance <= touching:
        speed = min(speed, max(gap, 0.0) * TICK_RATE)
    if len(data.terrain.walls) and distance > touching and speed > 0:
        target_at = (players.x[player], players.y[player])
        _, way_x, way_y = find_way(data.routes, player, kind["size"], data.terrain, (x, y), target_at)
        to_x, to_y = way_x - x, way_y - y
        speed = min(speed, sqrt(to_x * to_x + to_y * to_y) * TICK_RATE)  # Stop at the corner, not past it.
    _walk(enemies, i, to_x, to_y, speed)
    # A leashed enemy also attacks a player behind a wall, so that cover does not give a free kill.
    if may_attack and (in_view or enemies.leash[i] > 0):
        request(data.log, ATTACK, i, player, 0)
    if kind["touch_damage"] > 0 and tick >= enemies.touch_at[i]:
        for player in range(players.number):
            dx, dy = players.x[player] - x, players.y[player] - y
            reach = enemies.radius[i] + players.radius[player]
            near = players.hp[player] > 0 and dx * dx + dy * dy <= reach * reach
            if near and reaches(data.terrain, x, y, x + dx, y + dy, players.radius[player]):
                request(data.log, TOUCH, i, player, 0)
                break


@inlined
def _list_overlapping(enemies: Enemies, i: int, grid: Grid, tick: int) -> int:
    """Fills `grid.near`, and returns how many entries it has. As in `list_near`, no test is a branch."""
    x, y, radius = enemies.x[i], enemies.y[i], enemies.radius[i]
    margin, count = radius + grid.widest, 0
    first, last = column_of(grid, x - margin), column_of(grid, x + margin)
    top, bottom = row_of(grid, y - margin), row_of(grid, y + margin)
    if grid.start[len(grid.start) - 1] < _NEIGHBOURS_A_ROW:  # So few are quicker to check as one long row.
        top, bottom, first, last = 0, 0, 0, grid.rows * grid.columns - 1
    for row in range(top, bottom + 1):
        begin, end = run_of(grid, row, first, last)
        stride = 1 + (np.int64(end) - np.int64(begin)) // _NEIGHBOURS_A_ROW
        place: Any = np.int64(begin) + ((i + tick) % stride if stride > 1 else 0) - stride
        while (place := place + stride) < end:  # A `range` with a step begins with a slow division.
            entry = np.uint64(place)
            body, grid.near[np.uint64(count)] = grid.bodies[entry], entry
            dx, dy, apart = x - body["x"], y - body["y"], radius + body["radius"]
            count += (dx * dx + dy * dy < apart * apart) & (grid.slot[entry] != i)
    return count


@inlined
def _separation(enemies: Enemies, i: int, grid: Grid, tick: int) -> tuple[float, float]:
    """Returns a small move away from overlapping neighbours. The smaller of two enemies moves more.

    An enemy that walks into another also steps sideways, or a crowd would be pressed into one point.
    """
    x, y, radius = enemies.x[i], enemies.y[i], enemies.radius[i]
    away_x = away_y = 0.0
    for entry in grid.near[: _list_overlapping(enemies, i, grid, tick)]:
        other, body = grid.slot[entry], grid.bodies[entry]
        if enemies.tags[other] & GHOSTLY:
            continue
        dx, dy, apart = x - body["x"], y - body["y"], radius + body["radius"]
        if dx * dx + dy * dy < 1e-12:  # At the same point: the id picks a direction.
            dx, dy = 0.01 * (enemies.id[i] * 37 % 17 - 8.5), 0.01 * (enemies.id[i] * 53 % 19 - 9.5)
        distance = sqrt(dx * dx + dy * dy)
        share = (apart - distance) / distance * enemies.radius[other] / apart * _OVERLAP_FIXED
        pressing = -(enemies.vx[i] * dx + enemies.vy[i] * dy) / (distance * distance * TICK_RATE)
        blocked = min(_BLOCKING * (1 - distance / apart) * enemies.radius[other] / radius, 1.0)
        pressing = max(pressing, 0.0) * blocked
        aside = (_SIDESTEP if enemies.vx[i] * dy >= enemies.vy[i] * dx else -_SIDESTEP) * pressing
        away_x += dx * (share + pressing) + dy * aside
        away_y += dy * (share + pressing) - dx * aside
    size = sqrt(away_x * away_x + away_y * away_y)
    scale = _MOST_SEPARATION / size if size > _MOST_SEPARATION else 1.0
    return away_x * scale, away_y * scale
