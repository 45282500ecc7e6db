"""The arena's edge and walls: collision tests against them, and movement along them."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined
from game.sim.core.columns import Bodies
from game.sim.core.pool import Record, Records

WALL = np.dtype([("left", "f8"), ("top", "f8"), ("right", "f8"), ("bottom", "f8")])
CLEAR = 2.0  # Means "no hit". A real hit is a share of the path, from 0 to 1.
_MOST_STRIDES = 20_000
_GRAZE = 0.1  # px by which a body may overlap a wall and still count as clear of it.


class Terrain(NamedTuple):
    width: float
    height: float
    walls: Records


def make_terrain(width: float, height: float, walls: Sequence[Sequence[float]]) -> Terrain:
    rectangles = np.array([(x, y, x + w, y + h) for x, y, w, h in walls], WALL)
    return Terrain(float(width), float(height), rectangles)


@inlined
def _crossing(start: float, step: float, low: float, high: float) -> tuple[float, float]:
    """Returns the shares of a step on one axis at which it enters and leaves the range `low` to `high`."""
    if abs(step) < 1e-12:
        return (0.0, 1.0) if low <= start <= high else (CLEAR, -1.0)
    one, other = (low - start) / step, (high - start) / step
    return min(one, other), max(one, other)


@inlined
def _wall_hit(wall: Record, x: float, y: float, dx: float, dy: float, margin: float) -> float:
    enter_x, leave_x = _crossing(x, dx, wall["left"] - margin, wall["right"] + margin)
    enter_y, leave_y = _crossing(y, dy, wall["top"] - margin, wall["bottom"] + margin)
    enter = max(enter_x, enter_y, 0.0)
    return enter if enter <= min(leave_x, leave_y, 1.0) else CLEAR


@inlined
def _is_outside(wall: Record, left: float, top: float, right: float, bottom: float) -> bool:
    """Whether the wall is outside a box. The processor predicts one branch better than four."""
    is_aside = (right < wall["left"]) | (left > wall["right"])
    return bool(is_aside | (bottom < wall["top"]) | (top > wall["bottom"]))


@inlined
def _is_beside(wall: Record, x: float, y: float, dx: float, dy: float, margin: float) -> bool:
    """Whether the endless line passes the wall by well over `margin`. This test needs no division."""
    across = (wall["left"] + wall["right"] - 2 * x) * dy - (wall["top"] + wall["bottom"] - 2 * y) * dx
    width, height = wall["right"] - wall["left"], wall["bottom"] - wall["top"]
    return bool(abs(across) > (width + 2 * margin + 1) * abs(dy) + (height + 2 * margin + 1) * abs(dx))


@inlined
def first_wall(terrain: Terrain, x: float, y: float, dx: float, dy: float, margin: float) -> float:
    """Returns the share of the path at which it first hits a wall enlarged by `margin`, or CLEAR."""
    first = CLEAR
    left, right = min(x, x + dx) - margin, max(x, x + dx) + margin
    top, bottom = min(y, y + dy) - margin, max(y, y + dy) + margin
    for wall in terrain.walls:
        if not _is_outside(wall, left, top, right, bottom):
            first = min(first, _wall_hit(wall, x, y, dx, dy, margin))
    return first


@inlined
def reaches(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
    """Whether no wall lies between a point and the near side of a body. Damage and targeting need this."""
    if len(terrain.walls) == 0:
        return True
    dx, dy = to_x - x, to_y - y
    distance = sqrt(dx * dx + dy * dy)
    share = 1 - radius / distance if distance > radius else 0.0
    return first_wall(terrain, x, y, dx * share, dy * share, 0.0) == CLEAR


@inlined
def _squared_gap(wall: Record, x: float, y: float) -> float:
    dx: float = x - min(max(x, wall["left"]), wall["right"])
    dy: float = y - min(max(y, wall["top"]), wall["bottom"])
    return dx * dx + dy * dy


@inlined
def has_room(terrain: Terrain, x: float, y: float, radius: float) -> bool:
    """Whether a body of this radius fits at (x, y), clear of the walls and the arena's edge."""
    radius -= _GRAZE
    if not (radius <= x <= terrain.width - radius and radius <= y <= terrain.height - radius):
        return False
    for wall in terrain.walls:  # noqa: SIM110 (a kernel has no generators)
        if _squared_gap(wall, x, y) < radius * radius:
            return False
    return True


@inlined
def can_walk(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
    """Whether a body can walk along a straight line without hitting a wall.

    It may pass as close to a wall as either end of the line is, so that a body stuck in a gap can get out.
    """
    dx, dy = to_x - x, to_y - y
    left, right = min(x, to_x) - radius, max(x, to_x) + radius
    top, bottom = min(y, to_y) - radius, max(y, to_y) + radius
    length_squared = max(dx * dx + dy * dy, 1e-12)
    for wall in terrain.walls:
        if _is_outside(wall, left, top, right, bottom) | _is_beside(wall, x, y, dx, dy, radius):
            continue
        if _wall_hit(wall, x, y, dx, dy, 0.0) != CLEAR:
            return False
        room = min(radius, sqrt(min(_squared_gap(wall, x, y), _squared_gap(wall, to_x, to_y)))) - _GRAZE
        for corner_x in (wall["left"] - x, wall["right"] - x):
            for corner_y in (wall["top"] - y, wall["bottom"] - y):
                share = min(max((corner_x * dx + corner_y * dy) / length_squared, 0.0), 1.0)
                off_x, off_y = corner_x - share * dx, corner_y - share * dy
                if room > 0 and off_x * off_x + off_y * off_y < room * room:
                    return False
    return True


@inlined
def _edge_hit(start: float, step: float, size: float) -> float:
    if 0 <= start + step <= size:
        return CLEAR
    return 0.0 if step == 0 else min(max(((size if step > 0 else 0.0) - start) / step, 0.0), 1.0)


@inlined
def first_obstacle(terrain: Terrain, x: float, y: float, dx: float, dy: float) -> float:
    """Returns the share of the path at which it first hits a wall or the arena's edge, or CLEAR."""
    edge = min(_edge_hit(x, dx, terrain.width), _edge_hit(y, dy, terrain.height))
    return min(first_wall(terrain, x, y, dx, dy, 0.0), edge)


@inlined
def stand_clear(terrain: Terrain, x: float, y: float, radius: float) -> tuple[float, float]:
    """Returns the nearest point where a body overlaps neither a wall nor the arena's edge."""
    for wall in terrain.walls:
        if _is_outside(wall, x - radius, y - radius, x + radius, y + radius):
            continue
        dx = x - min(max(x, wall["left"]), wall["right"])
        dy = y - min(max(y, wall["top"]), wall["bottom"])
        squared = dx * dx + dy * dy
        if squared >= radius * radius:
            continue
        if squared > 0:
            share = radius / sqrt(squared) - 1
            x, y = x + dx * share, y + dy * share
            continue
        out_x = _way_out(x, wall["left"] - radius, wall["right"] + radius, terrain.width)
        out_y = _way_out(y, wall["top"] - radius, wall["bottom"] + radius, terrain.height)
        x, y = (x + out_x, y) if abs(out_x) < abs(out_y) else (x, y + out_y)
    return min(max(x, radius), terrain.width - radius), min(max(y, radius), terrain.height - radius)


@inlined
def _way_out(at: float, low: float, high: float, size: float) -> float:
    """Returns the shorter move to either side of a wall, avoiding a side that is outside the arena."""
    back, on = low - at if low > 0 else -1e9, high - at if high < size else 1e9
    return back if -back < on else on


@inlined
def slide(terrain: Terrain, x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float]:
    """Moves a body in strides shorter than its radius, so that no push carries it through a wall."""
    strides = 1
    if len(terrain.walls) and abs(dx) + abs(dy) >= 0.9 * radius:
        strides += min(int((abs(dx) + abs(dy)) / (0.9 * radius)), _MOST_STRIDES)
        dx, dy = dx / strides, dy / strides
    for _ in range(strides):
        x, y = stand_clear(terrain, x + dx, y + dy, radius)
    return x, y


@inlined
def take_push(bodies: Bodies, i: int, tick: int) -> tuple[float, float]:
    """Takes this tick's part of a knockback or a dash. The parts shrink, and add up to the whole push."""
    left = bodies.push_until[i] - tick
    if left <= 0:
        return 0.0, 0.0
    dx, dy = bodies.push_x[i] * 2 / (left + 1), bodies.push_y[i] * 2 / (left + 1)
    bodies.push_x[i] -= dx
    bodies.push_y[i] -= dy
    return dx, dy
