"""How a bot moves in the arena: lines of sight, places to stand, and routes round the walls."""

from math import sqrt

from game.sim.core.maths import cos_sin_degrees, unit
from game.sim.io.commands import Point
from game.sim.io.snapshot import Scenery
from game.sim.space.routes import find_way, make_routes
from game.sim.space.terrain import CLEAR, first_wall, make_terrain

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
_TURNS = [cos_sin_degrees(turn) for turn in sorted(range(-160, 181, 20), key=abs)]
_CORNER_MARGIN = 8.0  # A bot turns only four times a second, so its routes keep clear of corners.
_EDGE_MARGIN = 40.0  # No goal is nearer than this to the arena's edge.
_ARRIVING = 150.0  # Within this distance of the goal, the pull toward the goal weakens.
_LOOK_AHEAD = 34.0  # How far ahead a direction is checked for walls.
_WALL_MARGIN = 6.0
_CORNERED = 140.0  # Nearer to the edge than this, there is less and less room to dodge.
_BLOCKED = 6.0  # The cost of a direction that leads into a wall. Heading for the goal earns 1.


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
        self._walls: list[tuple[float, float, float, float]] = self._terrain.walls.tolist()
        self._routes = make_routes(self._terrain, [radius + _CORNER_MARGIN], 1)

    def sees(self, origin: Point, to: Point, margin: float = 0.0) -> bool:
        """Returns whether the line between the points stays at least `margin` away from every wall."""
        if not self._walls_near(origin, to, margin):  # This quick test settles most lines.
            return True
        return first_wall(self._terrain, *origin, to[0] - origin[0], to[1] - origin[1], margin) == CLEAR

    def clear_spot(self, of: Point, wanted: Point) -> Point:
        """Rotates `wanted` round `of` by the least angle that gives room to stand and a line of sight."""
        dx, dy = wanted[0] - of[0], wanted[1] - of[1]
        for cos, sin in _TURNS:
            place = (of[0] + dx * cos - dy * sin, of[1] + dx * sin + dy * cos)
            if self._to_edge(*place) >= _EDGE_MARGIN and self.sees(place, of, _CORNER_MARGIN + _WALL_MARGIN):
                return place
        return wanted

    def heading(self, me: Point, goal: Point) -> Point:
        """Returns the direction to the goal, round any walls. The vector shortens as the goal gets near."""
        x = float(min(max(goal[0], _EDGE_MARGIN), self._terrain.width - _EDGE_MARGIN))
        y = float(min(max(goal[1], _EDGE_MARGIN), self._terrain.height - _EDGE_MARGIN))
        strength = min(distance(me, (x, y)) / _ARRIVING, 1.0)
        if not self.sees(me, (x, y), 2 * _WALL_MARGIN):
            _, x, y = find_way(self._routes, 0, 0, self._terrain, me, (x, y))
        dx, dy = unit(x - me[0], y - me[1])
        return dx * strength, dy * strength

    def obstacles(self, me: Point) -> list[float]:
        """Returns a cost for each of `DIRECTIONS`, for leading into a wall or toward the arena's edge."""
        walls = self._walls_near(me, me, _LOOK_AHEAD + _WALL_MARGIN)
        if not walls and self._to_edge(*me) >= _CORNERED + _LOOK_AHEAD:
            return [0.0] * len(DIRECTIONS)
        costs = []
        for dx, dy in DIRECTIONS:
            x, y = me[0] + dx * _LOOK_AHEAD, me[1] + dy * _LOOK_AHEAD
            in_wall = any(
                max(left - x, x - right, 0) + max(top - y, y - bottom, 0) < _WALL_MARGIN
                for left, top, right, bottom in walls
            )
            edge = self._to_edge(x, y)
            blocked = in_wall + (edge < _WALL_MARGIN + _CORNER_MARGIN)
            costs.append(_BLOCKED * blocked + max(1 - edge / _CORNERED, 0))
        return costs

    def _to_edge(self, x: float, y: float) -> float:
        return min(x, self._terrain.width - x, y, self._terrain.height - y)

    def _walls_near(self, one: Point, other: Point, margin: float) -> list[tuple[float, float, float, float]]:
        """Returns the walls within `margin` of the box that the two points span."""
        west, east = min(one[0], other[0]) - margin, max(one[0], other[0]) + margin
        north, south = min(one[1], other[1]) - margin, max(one[1], other[1]) + margin
        return [
            (left, top, right, bottom)
            for left, top, right, bottom in self._walls
            if left <= east and right >= west and top <= south and bottom >= north
        ]
