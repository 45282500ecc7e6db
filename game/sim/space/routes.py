"""The way round walls, for bodies of each size.

A shortest way bends only at corners. So each size has a map: the places just off the walls' corners where
it has room, linked wherever it can walk straight between two. A gap that is too narrow for it has no link.
Everything here follows from the walls and the goal, so it is a cache and is not saved.
"""

from functools import lru_cache
from math import inf, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit.decorators import inlined, kernel
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.space.terrain import WALL, Terrain, can_walk, has_room, reaches, stand_clear

_ARRIVED = 0.05  # px from a corner.
_DETOURS = (40.0, 160.0, 640.0, inf)  # px more than the straight line.
# What was last asked for; the nearest place to that with room; and whether `to_go` leads there yet.
_GOAL = np.dtype([*((name, "f8") for name in ("asked_x", "asked_y", "x", "y")), ("charted", "i8")])


class Routes(NamedTuple):
    """The maps of all sizes, end to end. A field is one thing to be reached, such as a player."""

    radius: Floats  # [size]
    first_corner: Ints  # [size], and one past the last.
    x: Floats  # [corner]
    y: Floats
    first_link: Ints  # [corner], and one past the last.
    linked: Ints  # [link]: a corner.
    length: Floats  # [link]
    goals: Records  # [field, size]
    to_go: Floats  # [field, corner]
    queue: Ints
    queued: NDArray[np.bool_]


@kernel
def _link(terrain: Terrain, radius: float, corners: Floats, links: NDArray[np.bool_]) -> None:
    """A row of `corners` is a place, and the sign of the diagonal on which it lies from its wall."""
    for one in range(len(corners)):
        links[one, one] = has_room(terrain, corners[one, 0], corners[one, 1], radius)
        for other in range(one if links[one, one] else 0):
            x, y, to_x, to_y = corners[one, 0], corners[one, 1], corners[other, 0], corners[other, 1]
            slant = (to_x - x) * (to_y - y)
            # A taut line brushes past a corner. One that heads into it is part of no shortest way.
            taut = max(slant * corners[one, 2], slant * corners[other, 2]) <= 0
            if links[other, other] and taut and can_walk(terrain, x, y, to_x, to_y, radius):
                links[one, other] = links[other, one] = True


@lru_cache(maxsize=256)
def _map_of(width: float, height: float, walls: bytes, radius: float) -> tuple[Floats, Ints, Ints]:
    """The corners with room, and the two ends of each link. Every wave in an arena shares it."""
    terrain = Terrain(width, height, np.frombuffer(walls, WALL).copy())
    corners = np.array(
        [
            (x, y, across * down)
            for left, top, right, bottom in terrain.walls.tolist()
            for x, across in ((left - radius, -1), (right + radius, 1))
            for y, down in ((top - radius, -1), (bottom + radius, 1))
        ]
    ).reshape(-1, 3)
    links = np.zeros((len(corners), len(corners)), np.bool_)
    if len(corners):
        _link(terrain, radius, corners, links)
    roomy = links.diagonal().copy()
    np.fill_diagonal(links, False)
    starts, ends = np.nonzero(links[np.ix_(roomy, roomy)])
    return corners[roomy, :2], starts.astype(np.int64), ends.astype(np.int64)


def make_routes(terrain: Terrain, radii: list[float], fields: int) -> Routes:
    maps = [_map_of(terrain.width, terrain.height, terrain.walls.tobytes(), radius) for radius in radii]
    first_corner = np.cumsum([0, *(len(places) for places, _, _ in maps)], dtype=np.int64)
    x, y = np.concatenate([np.zeros((0, 2)), *(places for places, _, _ in maps)]).T.copy()
    starts, ends = (
        np.concatenate(
            [
                np.zeros(0, np.int64),
                *(each[end] + first for each, first in zip(maps, first_corner, strict=False)),
            ]
        )
        for end in (1, 2)
    )
    dx, dy = x[ends] - x[starts], y[ends] - y[starts]
    goals = np.zeros((fields, len(radii)), _GOAL)
    goals["asked_x"] = inf
    return Routes(
        radius=np.array(radii, np.float64),
        first_corner=first_corner,
        x=x,
        y=y,
        first_link=np.searchsorted(starts, np.arange(len(x) + 1)).astype(np.int64),
        linked=ends,
        length=np.sqrt(dx * dx + dy * dy),
        goals=goals,
        to_go=np.zeros((fields, len(x))),
        queue=np.zeros(len(x) + 1, np.int64),
        queued=np.zeros(len(x), np.bool_),
    )


@inlined
def _distance(routes: Routes, corner: int, x: float, y: float) -> float:
    dx, dy = routes.x[corner] - x, routes.y[corner] - y
    return sqrt(dx * dx + dy * dy)


@inlined
def _chart(routes: Routes, to_go: Floats, size: int, terrain: Terrain, goal: Record) -> None:
    """Finds how far each corner is from the goal: those with a straight walk, and outward from them."""
    queue, head, tail = routes.queue, 0, 0
    for corner in range(routes.first_corner[size], routes.first_corner[size + 1]):
        to_go[corner] = inf
        if can_walk(terrain, routes.x[corner], routes.y[corner], goal["x"], goal["y"], routes.radius[size]):
            to_go[corner] = _distance(routes, corner, goal["x"], goal["y"])
            queue[tail], routes.queued[corner], tail = corner, True, tail + 1
    while head != tail:
        corner, head = queue[head], (head + 1) % len(queue)
        routes.queued[corner] = False
        for link in range(routes.first_link[corner], routes.first_link[corner + 1]):
            other, through = routes.linked[link], to_go[corner] + routes.length[link]
            if through < to_go[other]:
                to_go[other] = through
                if not routes.queued[other]:
                    queue[tail], routes.queued[other], tail = other, True, (tail + 1) % len(queue)


@inlined
def _best_corner(
    routes: Routes, to_go: Floats, size: int, terrain: Terrain, x: float, y: float, goal: Record
) -> int:
    """Of those that it can walk to, the one on the shortest way, or -1.

    Trying a walk is what costs. So short detours are tried first, and longer ones only if those all fail.
    """
    straight = sqrt((goal["x"] - x) * (goal["x"] - x) + (goal["y"] - y) * (goal["y"] - y))
    best, tried = -1, 0.0
    for detour in _DETOURS:
        shortest = straight + detour
        for corner in range(routes.first_corner[size], routes.first_corner[size + 1]):
            if to_go[corner] >= shortest:
                continue
            distance = _distance(routes, corner, x, y)
            if (
                tried <= distance + to_go[corner] < shortest
                and distance > _ARRIVED
                and can_walk(terrain, x, y, routes.x[corner], routes.y[corner], routes.radius[size])
            ):
                best, shortest = corner, distance + to_go[corner]
        if best >= 0:
            break
        tried = shortest
    return best


@kernel
def find_way(
    routes: Routes, field: int, size: int, terrain: Terrain, at: tuple[float, float], to: tuple[float, float]
) -> tuple[bool, float, float]:
    """Whether there is a way, and where to walk next. All who chase one thing share the search."""
    (x, y), goal, radius = at, routes.goals[field, size], routes.radius[size]
    if goal["asked_x"] != to[0] or goal["asked_y"] != to[1]:
        goal["asked_x"], goal["asked_y"], goal["charted"] = to[0], to[1], 0
        goal["x"], goal["y"] = stand_clear(terrain, to[0], to[1], radius)
        if not reaches(
            terrain, to[0], to[1], goal["x"], goal["y"], 0.0
        ):  # Squeezed out on a wall's far side.
            goal["x"], goal["y"] = to
    if can_walk(terrain, x, y, goal["x"], goal["y"], radius):
        return True, goal["x"], goal["y"]
    to_go = routes.to_go[field]
    if not goal["charted"]:
        goal["charted"] = 1
        _chart(routes, to_go, size, terrain, goal)
    best = _best_corner(routes, to_go, size, terrain, x, y, goal)
    if best < 0:
        return False, to[0], to[1]
    return True, routes.x[best], routes.y[best]
