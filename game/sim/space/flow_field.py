"""The way round walls: steps to a player from every cell, shared by all who chase that player.

A field depends only on the walls and on the cell that it leads to, so it is a cache and is not saved.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernel import inlined, kernel, tick_kernel
from game.sim.core.pool import Ints
from game.sim.space.terrain import CLEAR, Terrain, first_wall

CELL = 32.0
FAR = 2**30
_WALL = FAR + 1


class Flow(NamedTuple):
    """Cells go row by row, inside a border of blocked ones."""

    blank: NDArray[np.int32]  # FAR where open.
    steps: NDArray[np.int32]  # [field, cell]
    goal: Ints  # [field]: the cell that it leads to.
    queue: NDArray[np.int32]
    columns: int


def make_flow(terrain: Terrain, fields: int) -> Flow:
    size = (terrain.height, terrain.width) if len(terrain.walls) else (0, 0)
    rows, columns = (ceil(side / CELL) + 2 for side in size)
    blank = np.full((rows, columns), _WALL, np.int32)
    blank[1:-1, 1:-1] = FAR
    for wall in terrain.walls.tolist():
        left, top, right, bottom = (max(0, edge / CELL + 1) for edge in wall)
        blank[int(top) : ceil(bottom), int(left) : ceil(right)] = _WALL
    steps = np.zeros((fields, blank.size), np.int32)
    return Flow(blank.ravel(), steps, np.full(fields, -2, np.int64), np.zeros(blank.size, np.int32), columns)


@inlined
def _cell_at(flow: Flow, x: float, y: float) -> int:
    rows = len(flow.blank) // flow.columns
    return min(max(int(y / CELL) + 1, 1), rows - 2) * flow.columns + min(
        max(int(x / CELL) + 1, 1), flow.columns - 2
    )


@inlined
def _best_neighbour(flow: Flow, values: NDArray[np.int32], terrain: Terrain, x: float, y: float) -> int:
    """The cell with the lowest value among the nine around a point that it can see, or -1."""
    here = _cell_at(flow, x, y)
    best, lowest = -1, _WALL
    for down in (0, -1, 1):
        for across in (0, -1, 1):
            cell = here + down * flow.columns + across
            if values[cell] < lowest:
                to_x, to_y = _centre(flow, cell)
                if first_wall(terrain, x, y, to_x - x, to_y - y, 0.0) == CLEAR:
                    best, lowest = cell, values[cell]
    return best


@inlined
def _centre(flow: Flow, cell: int) -> tuple[float, float]:
    return (cell % flow.columns - 0.5) * CELL, (cell // flow.columns - 0.5) * CELL


@tick_kernel
def lead_to(flow: Flow, field: int, terrain: Terrain, x: float, y: float) -> None:
    """Points a field at a place: one breadth-first search, and none while the place keeps to its cell."""
    goal = _best_neighbour(flow, flow.blank, terrain, x, y)
    if goal == flow.goal[field]:
        return
    flow.goal[field] = goal
    steps, queue = flow.steps[field], flow.queue
    for cell in range(len(steps)):
        steps[cell] = flow.blank[cell]
    if goal < 0:
        return
    steps[goal], queue[0] = 0, goal
    head, tail = 0, 1
    while head < tail:
        cell = queue[head]
        head += 1
        for beside in (cell - 1, cell + 1, cell - flow.columns, cell + flow.columns):
            if steps[beside] == FAR:
                steps[beside], queue[tail] = steps[cell] + 1, beside
                tail += 1


@kernel
def waypoint(flow: Flow, field: int, terrain: Terrain, x: float, y: float) -> tuple[bool, float, float]:
    """Whether the field knows a way on from here, and the next place on it."""
    steps = flow.steps[field]
    cell = _best_neighbour(flow, steps, terrain, x, y)
    if cell < 0 or steps[cell] >= FAR or steps[_cell_at(flow, x, y)] == 0:
        return False, x, y
    to_x, to_y = _centre(flow, cell)
    return True, to_x, to_y
