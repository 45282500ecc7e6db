"""How a bot moves in the arena: lines of sight, places to stand, and routes round the walls."""

from math import inf, sqrt
from typing import Any

import numpy as np

from game.jit.decorators import inlined, tick_kernel
from game.sim.core.maths import cos_sin_degrees, unit
from game.sim.core.pool import Floats, Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Scenery
from game.sim.space.routes import Routes, find_way, make_routes
from game.sim.space.terrain import CLEAR, Terrain, first_obstacle, first_wall, make_terrain

_DIAGONAL = sqrt(0.5)
# The nine directions that the movement keys can give. The first is standing still.
DIRECTIONS: tuple[Point, ...] = (
    (0.0, 0.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    *((x * _DIAGONAL, y * _DIAGONAL) for x in (1, -1) for y in (1, -1)),
)
STEPS = np.array(DIRECTIONS)  # The same, for kernels.
_TURNS = np.array([cos_sin_degrees(turn) for turn in sorted(range(-160, 181, 20), key=abs)])
_CORNER_MARGIN = 8.0  # A bot turns only four times a second, so its routes keep clear of corners.
# A bot would step right over a corner that is this near, and then back, for ever. So it heads for the next.
_AT_A_CORNER, _CORNERS_AHEAD = 30.0, 2
_EDGE_MARGIN = 40.0  # No goal is nearer than this to the arena's edge.
_ARRIVING = 150.0  # Within this distance of the goal, the pull toward the goal weakens.
_LOOK_AHEAD = 34.0  # How far ahead a direction is checked for walls.
_WALL_MARGIN = 6.0
_PROBE = 0.01  # A move that is just long enough to find which side of a wall a bolt has met.
_CORNERED = 140.0  # Nearer to the edge than this, there is less and less room to dodge.
_BLOCKED = 6.0  # The cost of a direction that leads into a wall. Heading for the goal earns 1.
_MOVING_COST = 0.15  # What any direction costs more than standing still.


def distance(one: Point, other: Point) -> float:
    """Unlike `math.dist`, this gives the same bits on every machine."""
    dx, dy = other[0] - one[0], other[1] - one[1]
    return sqrt(dx * dx + dy * dy)


def toward(origin: Point, to: Point, length: float) -> Point:
    x, y = origin
    dx, dy = unit(to[0] - x, to[1] - y, (1.0, 0.0))
    return x + dx * length, y + dy * length


class Navigator:
    """Answers questions about one arena, for a player of one radius."""

    def __init__(self, scenery: Scenery, radius: float) -> None:
        self.centre = (scenery.width / 2, scenery.height / 2)
        self._terrain = make_terrain(scenery.width, scenery.height, scenery.walls)
        self._routes = make_routes(self._terrain, [radius + _CORNER_MARGIN], 1)

    def sees(self, origin: Point, to: Point, margin: float = 0.0) -> bool:
        """Returns whether the line between the points stays at least `margin` away from every wall."""
        return _sees_now(self._terrain, *origin, *to, margin)

    def rebound(self, at: Point, move: Point) -> tuple[Point, Point] | None:
        """Returns where a move first meets a wall or the edge, and for each axis -1 if that mirrors it."""
        if (share := first_obstacle(self._terrain, *at, *move)) == CLEAR:
            return None
        dx, dy = unit(*move)
        x, y = at[0] + move[0] * share - dx * _PROBE, at[1] + move[1] * share - dy * _PROBE
        flips_x = first_obstacle(self._terrain, x, y, 2 * dx * _PROBE, 0.0) != CLEAR
        return (x, y), (-1.0, 1.0) if flips_x else (1.0, -1.0)

    def clear_spot(self, of: Point, wanted: Point) -> Point:
        """Rotates `wanted` round `of` by the least angle that gives room to stand and a line of sight."""
        return _clear_spot(self._terrain, *of, *wanted)

    def best_direction(self, me: Point, goal: Point, danger: Floats) -> int:
        """Returns which of `DIRECTIONS` is best, given the danger of each."""
        return _best_direction(self._terrain, self._routes, *me, *goal, danger)


@inlined
def _to_edge(terrain: Terrain, x: float, y: float) -> float:
    return min(x, terrain.width - x, y, terrain.height - y)


@inlined
def _overlaps(wall: Record, west: float, north: float, east: float, south: float) -> bool:
    return bool(
        (wall["left"] <= east) & (wall["right"] >= west) & (wall["top"] <= south) & (wall["bottom"] >= north)
    )


@inlined
def _sees(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, margin: float) -> bool:
    west, east = min(x, to_x) - margin, max(x, to_x) + margin
    north, south = min(y, to_y) - margin, max(y, to_y) + margin
    for wall in terrain.walls:
        if _overlaps(wall, west, north, east, south):
            return first_wall(terrain, x, y, to_x - x, to_y - y, margin) == CLEAR
    return True


@tick_kernel
def _sees_now(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, margin: float) -> bool:
    return _sees(terrain, x, y, to_x, to_y, margin)


@tick_kernel
def _clear_spot(terrain: Terrain, x: float, y: float, wanted_x: float, wanted_y: float) -> Point:
    dx, dy = wanted_x - x, wanted_y - y
    for turn in range(len(_TURNS)):
        cos, sin = _TURNS[turn, 0], _TURNS[turn, 1]
        at_x, at_y = x + dx * cos - dy * sin, y + dx * sin + dy * cos
        has_room = _to_edge(terrain, at_x, at_y) >= _EDGE_MARGIN
        if has_room and _sees(terrain, at_x, at_y, x, y, _CORNER_MARGIN + _WALL_MARGIN):
            return at_x, at_y
    return wanted_x, wanted_y


@tick_kernel
def _best_direction(
    terrain: Terrain, routes: Routes, x: float, y: float, goal_x: float, goal_y: float, danger: Floats
) -> int:
    """The bot heads for the goal, round any walls. The pull of the goal weakens as it gets near."""
    to_x = min(max(goal_x, _EDGE_MARGIN), terrain.width - _EDGE_MARGIN)
    to_y = min(max(goal_y, _EDGE_MARGIN), terrain.height - _EDGE_MARGIN)
    pull = min(sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y)) / _ARRIVING, 1.0)
    if not _sees(terrain, x, y, to_x, to_y, 2 * _WALL_MARGIN):
        first: Any = np.int64(0)  # With a plain 0, Numba would compile `find_way` once more.
        goal, to_x, to_y = (to_x, to_y), x, y
        for _ in range(_CORNERS_AHEAD):
            if (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y) < _AT_A_CORNER * _AT_A_CORNER:
                _, to_x, to_y = find_way(routes, first, first, terrain, (to_x, to_y), goal)
    dx, dy = unit(to_x - x, to_y - y, (0.0, 0.0))
    return _cheapest(terrain, x, y, dx * pull, dy * pull, danger)


@inlined
def _cheapest(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, danger: Floats) -> int:
    """A direction costs its danger, and more for leading into a wall or toward the edge."""
    near = _LOOK_AHEAD + _WALL_MARGIN
    is_cornered = _to_edge(terrain, x, y) < _CORNERED + _LOOK_AHEAD
    best, least = 0, inf
    for way in range(len(danger)):
        dx, dy = STEPS[way, 0], STEPS[way, 1]
        at_x, at_y, in_wall = x + dx * _LOOK_AHEAD, y + dy * _LOOK_AHEAD, False
        for wall in terrain.walls:
            if _overlaps(wall, x - near, y - near, x + near, y + near):
                gap_x = max(wall["left"] - at_x, at_x - wall["right"], 0.0)
                gap_y = max(wall["top"] - at_y, at_y - wall["bottom"], 0.0)
                in_wall, is_cornered = in_wall | (gap_x + gap_y < _WALL_MARGIN), True
        edge = _to_edge(terrain, at_x, at_y)
        blocked = int(in_wall) + int(edge < _WALL_MARGIN + _CORNER_MARGIN)
        obstacle = _BLOCKED * blocked + max(1 - edge / _CORNERED, 0.0) if is_cornered else 0.0
        cost = danger[way] + obstacle - (dx * to_x + dy * to_y) - (_MOVING_COST if way == 0 else 0.0)
        if cost < least:
            best, least = way, cost
    return best
