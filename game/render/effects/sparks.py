"""Short streaks that fly out from a point."""

import numpy as np

from game.gfx import palette
from game.gfx.palette import Colour
from game.jit.decorators import kernel
from game.render.raster.pixels import Canvas, line
from game.sim.core.pool import Records
from game.view import Lens

_SPARK = np.dtype([*((name, "f8") for name in ("x", "y", "dx", "dy", "born", "life")), ("colour", "i8")])
_MOST = 1024


@kernel
def _draw(canvas: Canvas, sparks: Records, lens: Lens, now: float) -> None:
    """A spark's place is a function of its age, so nothing needs stepping."""
    width = max(2.4 * min(lens.zoom, 1.5 * lens.scale), lens.scale)
    for spark in sparks:
        left = 1 - (now - spark["born"]) / max(spark["life"], 1.0)
        if 0 < left <= 1:
            head, tail = (1 - left * left) * lens.zoom, (1 - min(left + 0.14, 1.0) ** 2) * lens.zoom
            x, y = spark["x"] * lens.zoom + lens.shift_x, spark["y"] * lens.zoom + lens.shift_y
            start = (x + spark["dx"] * tail, y + spark["dy"] * tail)
            end = (x + spark["dx"] * head, y + spark["dy"] * head)
            line(canvas, start, end, width, spark["colour"], min(1.6 * left, 1.0))


class Sparks:
    """A fixed number of sparks, in which new ones take the places of the oldest."""

    def __init__(self) -> None:
        self._scatter = np.random.default_rng(0).normal(size=(_MOST, 2)) * 0.5
        self._sparks = np.zeros(_MOST, _SPARK)
        self._sparks["born"] = -1e9
        self._next = 0

    def burst(
        self, at: tuple[float, float], colour: Colour, tick: int, *, count: int, reach: float, life: int = 20
    ) -> None:
        first = self._next if self._next + count <= _MOST else 0
        self._next = first + count
        sparks = self._sparks[first : self._next]
        sparks["x"], sparks["y"] = at
        sparks["dx"], sparks["dy"] = self._scatter[first : self._next].T * reach
        sparks["born"], sparks["life"], sparks["colour"] = tick - 1, life, palette.packed(colour)

    def draw(self, canvas: Canvas, lens: Lens, now: float) -> None:
        _draw(canvas, self._sparks, lens, float(now))
