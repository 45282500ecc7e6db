"""How a bot moves in the arena: lines of sight, places to stand, and routes round the walls."""

from math import inf, sqrt

import numpy as np

from game.jit.decorators import inlined, tick_kernel
from game.sim.core.maths import cos_sin_degrees, unit
from game.sim.core.pool import Floats, Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Scenery
from game.sim.space.routes import make_routes, next_point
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
_TURNS = [cos_sin_degrees(turn) for turn in sorted(range(-160, 181, 20), key=abs)]
_CORNER_MARGIN = 8.0  # A bot turns only four times a second, so its routes keep clear of corners.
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
    dx, dy = unit(to[0] - origin[0], to[1] - origin[1], (1.0, 0.0))
    return origin[0] + dx * length, origin[1] + dy * length


class Navigator:
    """Answers questions about one arena, for a player of one radius."""

    def __init__(self, scenery: Scenery, radius: float) -> None:
        self.centre = (scenery.width / 2, scenery.height / 2)
        self._terrain = make_terrain(scenery.width, scenery.height, scenery.walls)
        self._routes = make_routes(self._terrain, [radius + _CORNER_MARGIN], 1)

    def sees(self, origin: Point, to: Point, margin: float = 0.0) -> bool:
        """Returns whether the line between the points stays at least `margin` away from every wall."""
        return _sees(self._terrain, *origin, *to, margin)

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
        dx, dy = wanted[0] - of[0], wanted[1] - of[1]
        for cos, sin in _TURNS:
            place = (of[0] + dx * cos - dy * sin, of[1] + dx * sin + dy * cos)
            has_room = _to_edge(self._terrain, *place) >= _EDGE_MARGIN
            if has_room and self.sees(place, of, _CORNER_MARGIN + _WALL_MARGIN):
                return place
        return wanted

    def heading(self, me: Point, goal: Point) -> Point:
        """Returns the direction to the goal, round any walls. The vector shortens as the goal gets near."""
        x = float(min(max(goal[0], _EDGE_MARGIN), self._terrain.width - _EDGE_MARGIN))
        y = float(min(max(goal[1], _EDGE_MARGIN), self._terrain.height - _EDGE_MARGIN))
        strength = min(distance(me, (x, y)) / _ARRIVING, 1.0)
        if not self.sees(me, (x, y), 2 * _WALL_MARGIN):
            _, x, y = next_point(self._routes, 0, 0, self._terrain, *me, x, y)
        dx, dy = unit(x - me[0], y - me[1])
        return dx * strength, dy * strength

    def best_direction(self, me: Point, goal: Point, danger: Floats) -> int:
        """Returns which of `DIRECTIONS` is best, given the danger of each."""
        return _cheapest(self._terrain, *me, *self.heading(me, goal), danger)


@inlined
def _to_edge(terrain: Terrain, x: float, y: float) -> float:
    return min(x, terrain.width - x, y, terrain.height - y)


@inlined
def _overlaps(wall: Record, west: float, north: float, east: float, south: float) -> bool:
    return bool(
        (wall["left"] <= east) & (wall["right"] >= west) & (wall["top"] <= south) & (wall["bottom"] >= north)
    )


@tick_kernel
def _sees(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, margin: float) -> bool:
    west, east = min(x, to_x) - margin, max(x, to_x) + margin
    north, south = min(y, to_y) - margin, max(y, to_y) + margin
    for wall in terrain.walls:
        if _overlaps(wall, west, north, east, south):
            return first_wall(terrain, x, y, to_x - x, to_y - y, margin) == CLEAR
    return True


@tick_kernel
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
