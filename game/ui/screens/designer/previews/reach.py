"""Finds the parts of an arena that a body cannot walk to from the centre, where players start."""

import numpy as np
from numpy.typing import NDArray

from game.content.schema.campaign import Arena
from game.content.schema.keys import Point
from game.sim.core.pool import Floats

Box = tuple[float, float, float, float]  # Left, top, right and bottom.


def _spread_along_rows(free: NDArray[np.bool_], reached: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """One flood-fill step: a run of free cells in a row is reached if any of its cells is reached."""
    starts = free & ~np.pad(free, ((0, 0), (1, 0)))[:, :-1]
    runs = starts.cumsum().reshape(free.shape)
    spread: NDArray[np.bool_] = free & np.isin(runs, runs[reached])
    return spread


class Reach:
    """Flood-fills a grid whose lines are the edges of the walls, after growing them by the body's radius.

    The grown walls keep square corners, so a diagonal gap that the body only just fits counts as closed.
    """

    def __init__(self, arena: Arena, radius: float) -> None:
        self._radius = radius = min(radius, arena.width / 2 - 1, arena.height / 2 - 1)
        grown = radius - 1e-6
        boxes = np.array([(x - grown, y - grown, x + w + grown, y + h + grown) for x, y, w, h in arena.walls])
        boxes = boxes.reshape(-1, 4)
        self._xs, self._ys = (
            np.unique(np.append(boxes[:, axis::2], (0, side)).clip(grown, side - grown))
            for axis, side in enumerate((arena.width, arena.height))
        )
        free = np.ones((len(self._ys) - 1, len(self._xs) - 1), bool)
        for left, top, right, bottom in boxes:
            free[_cells(self._ys, top, bottom), _cells(self._xs, left, right)] = False
        reached = np.zeros_like(free)
        start = self._cell_at((arena.width / 2, arena.height / 2))
        reached[start], count = free[start], 0
        while count < (count := int(reached.sum())):
            reached = _spread_along_rows(free.T, _spread_along_rows(free, reached).T).T
        self._shut_off = free & ~reached

    def is_shut_off(self, at: Point) -> bool:
        return bool(self._shut_off[self._cell_at(at)])

    def shut_off(self) -> list[Box]:
        """Returns overlapping boxes that cover the unreachable ground, including the body's radius."""
        edges = np.diff(np.pad(self._shut_off, ((0, 0), (1, 1))).astype(np.int8))
        (rows, firsts), (_rows, ends), radius = (edges > 0).nonzero(), (edges < 0).nonzero(), self._radius
        xs, ys = self._xs, self._ys
        sides = (xs[firsts] - radius, ys[rows] - radius, xs[ends] + radius, ys[rows + 1] + radius)
        return list(map(tuple, np.column_stack(sides).tolist()))

    def _cell_at(self, at: Point) -> tuple[int, int]:
        column, row = (
            int(np.clip(np.searchsorted(edges, value) - 1, 0, len(edges) - 2))
            for edges, value in zip((self._xs, self._ys), at, strict=True)
        )
        return row, column


def _cells(edges: Floats, low: float, high: float) -> slice:
    first, end = np.searchsorted(edges, np.clip((low, high), edges[0], edges[-1]))
    return slice(first, end)
