"""Pathfinding around walls, with one visibility graph (a "map") for each size of body.

A shortest path bends only at corners. So a map's nodes are the points just off the walls' corners where the
body fits, and two are linked if it can walk straight between them. A gap that is too narrow has no link. All
of this is computed from the walls and the goal, so it is a cache and is not saved.
"""

from functools import lru_cache
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit.decorators import inlined, tick_kernel
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.space.terrain import WALL, Terrain, can_walk, has_room, reaches, stand_clear

_ARRIVED = 0.05  # A body this many px from a corner has reached it.
_DETOURS = (40.0, 160.0, 640.0, inf)  # px more than the straight line.
# The last requested goal, the nearest point to it where the body fits, and whether `to_go` is up to date.
_GOAL = np.dtype([*((name, "f8") for name in ("asked_x", "asked_y", "x", "y")), ("searched", "i8")])


class Routes(NamedTuple):
    """The maps of all sizes, joined into flat arrays. A "field" is one target to reach, such as a player."""

    radius: Floats  # [size]
    first_corner: Ints  # [size], and one past the last.
    x: Floats  # [corner]
    y: Floats
    first_link: Ints  # [corner], and one past the last.
    linked: Ints  # [link]: the corner that the link leads to.
    length: Floats  # [link]
    goals: Records  # [field, size]
    to_go: Floats  # [field, corner]: the length of the shortest path to the goal.
    queue: Ints
    queued: NDArray[np.bool_]


@tick_kernel
def _link(terrain: Terrain, radius: float, corners: Floats, links: NDArray[np.bool_]) -> None:
    """Fills in `links`; its diagonal says where the body fits. A corner is x, y and its diagonal's sign."""
    for one in range(len(corners)):
        links[one, one] = has_room(terrain, corners[one, 0], corners[one, 1], radius)
        for other in range(one if links[one, one] else 0):
            x, y, to_x, to_y = corners[one, 0], corners[one, 1], corners[other, 0], corners[other, 1]
            slant = (to_x - x) * (to_y - y)
            # A shortest path only brushes past a corner, so skip lines that point into its wall.
            is_tangent = max(slant * corners[one, 2], slant * corners[other, 2]) <= 0
            if links[other, other] and is_tangent and can_walk(terrain, x, y, to_x, to_y, radius):
                links[one, other] = links[other, one] = True


@lru_cache(maxsize=256)
def _map_of(width: float, height: float, walls: bytes, radius: float) -> tuple[Floats, Ints, Ints]:
    """Returns the usable corners, and the start and end of each link. All waves in an arena share this."""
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
    fits = links.diagonal().copy()
    np.fill_diagonal(links, False)
    starts, ends = np.nonzero(links[np.ix_(fits, fits)])
    return corners[fits, :2], starts.astype(np.int64), ends.astype(np.int64)


def make_routes(terrain: Terrain, radii: list[float], fields: int) -> Routes:
    size = (terrain.width, terrain.height) if len(terrain.walls) else (0.0, 0.0)  # It matters only for walls.
    maps = _joined_maps(*size, terrain.walls.tobytes(), tuple(radii))
    corners, goals = len(maps["x"]), np.zeros((fields, len(radii)), _GOAL)
    goals["asked_x"] = inf
    return Routes(
        **maps,
        goals=goals,
        to_go=np.zeros((fields, corners)),
        queue=np.zeros(corners + 1, np.int64),
        queued=np.zeros(corners, np.bool_),
    )


@lru_cache(maxsize=256)
def _joined_maps(width: float, height: float, walls: bytes, radii: tuple[float, ...]) -> dict[str, Any]:
    """Returns the fields of `Routes` that no search changes."""
    maps = [_map_of(width, height, walls, radius) for radius in radii]
    first_corner = np.cumsum([0, *(len(places) for places, _, _ in maps)], dtype=np.int64)
    x, y = np.concatenate([np.zeros((0, 2)), *(places for places, _, _ in maps)]).T.copy()
    shifted = [np.stack(each[1:]) + first for each, first in zip(maps, first_corner, strict=False)]
    starts, ends = np.concatenate([np.zeros((2, 0), np.int64), *shifted], axis=1)
    dx, dy = x[ends] - x[starts], y[ends] - y[starts]
    return {
        "radius": np.array(radii, np.float64),
        "first_corner": first_corner,
        "x": x,
        "y": y,
        "first_link": np.searchsorted(starts, np.arange(len(x) + 1)).astype(np.int64),
        "linked": ends,
        "length": np.sqrt(dx * dx + dy * dy),
    }


@inlined
def _distance(routes: Routes, corner: int, x: float, y: float) -> float:
    dx, dy = routes.x[corner] - x, routes.y[corner] - y
    return sqrt(dx * dx + dy * dy)


@inlined
def _after(place: int, ring: Ints) -> int:
    return place + 1 if place + 1 < len(ring) else 0


@inlined
def _search(routes: Routes, to_go: Floats, size: int, terrain: Terrain, goal: Record) -> None:
    """Fills in `to_go`, starting from the corners that have a straight walk to the goal."""
    queue, head, tail = routes.queue, 0, 0
    for corner in range(routes.first_corner[size], routes.first_corner[size + 1]):
        to_go[corner] = inf
        if can_walk(terrain, routes.x[corner], routes.y[corner], goal["x"], goal["y"], routes.radius[size]):
            to_go[corner] = _distance(routes, corner, goal["x"], goal["y"])
            queue[tail], routes.queued[corner], tail = corner, True, tail + 1
    while head != tail:
        corner, head = queue[head], _after(head, queue)
        routes.queued[corner] = False
        for link in range(routes.first_link[corner], routes.first_link[corner + 1]):
            other, through = routes.linked[link], to_go[corner] + routes.length[link]
            if through < to_go[other]:
                to_go[other] = through
                if not routes.queued[other]:
                    queue[tail], routes.queued[other], tail = other, True, _after(tail, queue)


@inlined
def _best_corner(
    routes: Routes, to_go: Floats, size: int, terrain: Terrain, x: float, y: float, goal: Record
) -> int:
    """Returns the directly reachable corner with the shortest path to the goal, or -1 if there is none.

    `can_walk` is the slow part. So short detours are tried first, and longer ones only if those all fail.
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


@inlined
def find_way(
    routes: Routes, field: int, size: int, terrain: Terrain, at: tuple[float, float], to: tuple[float, float]
) -> tuple[bool, float, float]:
    """Returns whether a path exists, and the next point on it. Callers share a search by field and size."""
    (x, y), goal, radius = at, routes.goals[field, size], routes.radius[size]
    if goal["asked_x"] != to[0] or goal["asked_y"] != to[1]:
        goal["asked_x"], goal["asked_y"], goal["searched"] = to[0], to[1], 0
        goal["x"], goal["y"] = stand_clear(terrain, to[0], to[1], radius)
        if not reaches(terrain, to[0], to[1], goal["x"], goal["y"], 0.0):
            goal["x"], goal["y"] = to  # `stand_clear` pushed the goal to the far side of a wall.
    if can_walk(terrain, x, y, goal["x"], goal["y"], radius):
        return True, goal["x"], goal["y"]
    to_go = routes.to_go[field]
    if not goal["searched"]:
        goal["searched"] = 1
        _search(routes, to_go, size, terrain, goal)
    best = _best_corner(routes, to_go, size, terrain, x, y, goal)
    if best < 0:
        return False, to[0], to[1]
    return True, routes.x[best], routes.y[best]
