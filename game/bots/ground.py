"""The arena as a bot knows it: what it can see, where it can stand, and the way round the walls."""

from math import sqrt

from game.sim.core.maths import cos_sin_degrees, unit
from game.sim.io.commands import Point
from game.sim.io.snapshot import Scenery
from game.sim.space.routes import find_way, make_routes
from game.sim.space.terrain import CLEAR, first_wall, make_terrain

_DIAGONAL = sqrt(0.5)
# What the movement keys can give. The first is standing still.
WAYS: tuple[Point, ...] = (
    (0.0, 0.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    *((x * _DIAGONAL, y * _DIAGONAL) for x in (1, -1) for y in (1, -1)),
)
_TURNS = [cos_sin_degrees(turn) for turn in sorted(range(-160, 181, 20), key=abs)]
_ELBOW_ROOM = 8.0  # It walks in strides of a quarter of a second, so it gives corners some room.
_EDGE_ROOM = 40.0  # No goal is nearer to the arena's edge.
_ARRIVING = 150.0  # From this far, the urge to reach a goal fades.
_STRIDE = 34.0  # How far ahead a way is tried for walls.
_TOUCHING = 6.0
_CORNERED = 140.0  # Nearer to the edge than this, there is less and less room to dodge.
_BLOCKED = 6.0  # The cost of a way into a wall. Heading straight for the goal earns 1.


def distance(one: Point, other: Point) -> float:
    """Unlike `math.dist`, it gives the same bits everywhere."""
    dx, dy = other[0] - one[0], other[1] - one[1]
    return sqrt(dx * dx + dy * dy)


def toward(origin: Point, to: Point, length: float) -> Point:
    dx, dy = unit(to[0] - origin[0], to[1] - origin[1], (1.0, 0.0))
    return origin[0] + dx * length, origin[1] + dy * length


class Ground:
    """One arena, for a player of one size."""

    def __init__(self, scenery: Scenery, radius: float) -> None:
        self.centre = (scenery.width / 2, scenery.height / 2)
        self._terrain = make_terrain(scenery.width, scenery.height, scenery.walls)
        self._walls: list[tuple[float, float, float, float]] = self._terrain.walls.tolist()
        self._routes = make_routes(self._terrain, [radius + _ELBOW_ROOM], 1)

    def sees(self, origin: Point, to: Point, margin: float = 0.0) -> bool:
        """Whether the line between them passes every wall by `margin`."""
        if not self._walls_near(origin, to, margin):  # Most lines, and far quicker than the whole test.
            return True
        return first_wall(self._terrain, *origin, to[0] - origin[0], to[1] - origin[1], margin) == CLEAR

    def vantage(self, of: Point, wanted: Point) -> Point:
        """`wanted`, turned about `of` by as little as gives it room to stand and a clear line there."""
        dx, dy = wanted[0] - of[0], wanted[1] - of[1]
        for cos, sin in _TURNS:
            place = (of[0] + dx * cos - dy * sin, of[1] + dx * sin + dy * cos)
            if self._to_edge(*place) >= _EDGE_ROOM and self.sees(place, of, _ELBOW_ROOM + _TOUCHING):
                return place
        return wanted

    def heading(self, me: Point, goal: Point) -> Point:
        """Toward the goal and round walls, easing off on arrival."""
        x = float(min(max(goal[0], _EDGE_ROOM), self._terrain.width - _EDGE_ROOM))
        y = float(min(max(goal[1], _EDGE_ROOM), self._terrain.height - _EDGE_ROOM))
        urge = min(distance(me, (x, y)) / _ARRIVING, 1.0)
        if not self.sees(me, (x, y), 2 * _TOUCHING):
            _, x, y = find_way(self._routes, 0, 0, self._terrain, me, (x, y))
        dx, dy = unit(x - me[0], y - me[1])
        return dx * urge, dy * urge

    def obstacles(self, me: Point) -> list[float]:
        """For each of `WAYS`, the cost of the walls and the edge that it leads to."""
        walls = self._walls_near(me, me, _STRIDE + _TOUCHING)
        if not walls and self._to_edge(*me) >= _CORNERED + _STRIDE:
            return [0.0] * len(WAYS)
        costs = []
        for dx, dy in WAYS:
            x, y = me[0] + dx * _STRIDE, me[1] + dy * _STRIDE
            in_wall = any(
                max(left - x, x - right, 0) + max(top - y, y - bottom, 0) < _TOUCHING
                for left, top, right, bottom in walls
            )
            edge = self._to_edge(x, y)
            costs.append(
                _BLOCKED * (in_wall + (edge < _TOUCHING + _ELBOW_ROOM)) + max(1 - edge / _CORNERED, 0)
            )
        return costs

    def _to_edge(self, x: float, y: float) -> float:
        return min(x, self._terrain.width - x, y, self._terrain.height - y)

    def _walls_near(self, one: Point, other: Point, margin: float) -> list[tuple[float, float, float, float]]:
        """Those within `margin` of the box that the two points span."""
        west, east = min(one[0], other[0]) - margin, max(one[0], other[0]) + margin
        north, south = min(one[1], other[1]) - margin, max(one[1], other[1]) + margin
        return [
            (left, top, right, bottom)
            for left, top, right, bottom in self._walls
            if left <= east and right >= west and top <= south and bottom >= north
        ]
