"""Keeps the lab's hit map up to date with the sliders, working a few milliseconds each frame."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np

from game.content.catalog import Content
from game.gfx.text import figure
from game.i18n import _
from game.lab.hit_map import hit_times
from game.lab.turning import Setup
from game.ui.kit.frame_budget import run_for
from game.view import Heat

_CELL = 12  # The side of a cell, in world pixels.
_BUDGET = 0.008  # Seconds of each frame.


def map_title(rate: float) -> str:
    return _("Hit map for {rate} rad/s").format(rate=figure(rate))


class HitMap:
    """The time to hit a target in each cell of the field."""

    def __init__(self, left: float, top: float, width: int, height: int) -> None:
        """The arguments give the area to map, relative to where the bolts start."""
        self._corner, self._columns = (left, top), ceil(width / _CELL)
        rows, columns = np.divmod(np.arange(self._columns * (height // _CELL)), self._columns)
        self._targets = np.column_stack((left + (columns + 0.5) * _CELL, top + (rows + 0.5) * _CELL))
        self._seconds = np.zeros(len(self._targets))
        self._inputs: tuple[Content, Setup] | None = None
        self._work: Iterator[None] | None = None
        self._cells, self._title = b"", ""
        self.slowest = 1.0  # The time that the last colour stands for.

    @property
    def busy(self) -> bool:
        return self._work is not None

    def heat(self, centre: float) -> Heat | None:
        left, top = self._corner
        heat = Heat(centre + left, centre + top, _CELL, self._columns, self._cells, self._title, self.slowest)
        return heat if self._cells else None

    def update(self, content: Content, setup: Setup, rate: float) -> None:
        """Finishes the current map before starting the next, so that maps appear even during a long drag."""
        inputs = (content, replace(setup, rates=(rate,), target=(0.0, 0.0), leading=0.0))
        if self._work is None:
            if inputs == self._inputs:
                return
            self._inputs = inputs
            self._work = hit_times(content, setup, rate, self._targets, self._seconds)
        if not run_for(_BUDGET, self._work):
            return
        assert self._inputs
        self._title = map_title(self._inputs[1].rates[0])
        self._work, hit = None, ~np.isnan(self._seconds)
        self.slowest = float(self._seconds[hit].max(initial=0.5))
        # Each cell is one byte: 0 for a miss, and 1 to 255 for the time to hit.
        self._cells = np.where(hit, 1 + 254 * self._seconds / self.slowest, 0).astype(np.uint8).tobytes()
