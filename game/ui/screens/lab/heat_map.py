"""Keeps the lab's hit map up with its sliders, a few milliseconds a frame."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from time import perf_counter

import numpy as np

from game.content.catalog import Content
from game.gfx.text import figure
from game.i18n import _
from game.lab.hit_map import hit_times
from game.lab.turning import Setup
from game.view import Heat

CELL = 12
_SECONDS_A_FRAME = 0.008


def map_title(rate: float) -> str:
    return _("Hit map for {rate} rad/s").format(rate=figure(rate))


class HeatMap:
    """The time to hit a target in each cell of the field."""

    def __init__(self, left: float, top: float, width: int, height: int) -> None:
        """The field, measured from where the bolts start."""
        self._corner, self._columns = (left, top), ceil(width / CELL)
        rows, columns = np.divmod(np.arange(self._columns * (height // CELL)), self._columns)
        self._targets = np.column_stack((left + (columns + 0.5) * CELL, top + (rows + 0.5) * CELL))
        self._seconds = np.zeros(len(self._targets))
        self._question: tuple[Content, Setup] | None = None
        self._work: Iterator[None] | None = None
        self._cells, self._title = b"", ""
        self.slowest = 1.0  # The time that the last colour stands for.

    @property
    def busy(self) -> bool:
        return self._work is not None

    def heat(self, centre: float) -> Heat | None:
        left, top = self._corner
        return (
            Heat(centre + left, centre + top, CELL, self._columns, self._cells, self._title, self.slowest)
            if self._cells
            else None
        )

    def follow(self, content: Content, setup: Setup, rate: float) -> None:
        """A map under way is finished before the next begins, so that one appears even during a long drag."""
        question = (content, replace(setup, rates=(rate,), target=(0.0, 0.0), leading=0.0))
        if self._work is None:
            if question == self._question:
                return
            self._question, self._work = (
                question,
                hit_times(content, setup, rate, self._targets, self._seconds),
            )
        until = perf_counter() + _SECONDS_A_FRAME
        for _step in self._work:
            if perf_counter() > until:
                return
        assert self._question
        self._title = map_title(self._question[1].rates[0])
        self._work, hit = None, ~np.isnan(self._seconds)
        self.slowest = float(self._seconds[hit].max(initial=0.5))
        self._cells = np.where(hit, 1 + 254 * self._seconds / self.slowest, 0).astype(np.uint8).tobytes()
