"""Draws a status on the body that has it: stars that circle, flames, ice or cracks."""

from functools import lru_cache
from math import inf

import numpy as np

from game.jit.decorators import kernel
from game.render.magic.motes import BURST, draw_bursts
from game.render.magic.recipes import STATUSES
from game.render.raster.pixels import Canvas, is_far
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io.looks import StatusIcon
from game.sim.io.snapshot import Snapshot
from game.view import Lens

MOST_SHOWN = 32
_SMALLEST, _LARGEST = 9.0, 36.0  # The size of a status, in world pixels.
_LARGE_BODY = 20.0


@lru_cache(maxsize=8)
def _table(marks: tuple[StatusIcon, ...]) -> Ints:
    """Returns the bit, the recipe and the colour of each mark that shows on a body. The first one wins."""
    rows = [
        (1 << place, recipe.first, mark.colour)
        for glyph, recipe in STATUSES.items()
        for place, mark in enumerate(marks)
        if mark.glyph == glyph
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


@kernel
def _choose(
    bursts: Records,
    size: tuple[int, int],
    table: Ints,
    enemies: Records,
    at: Floats,
    radii: Floats,
    lens: Lens,
) -> int:
    """Fills `bursts` for the enemies in view, large ones first, and returns how many. A far view has none."""
    count = 0
    for turn in range(0 if is_far(lens) else 2):
        for i, enemy in enumerate(enemies):
            x, y, margin, radius = at[0, i], at[1, i], 2 * radii[i], radii[i] / lens.zoom
            is_seen = -margin < x < size[0] + margin and -margin < y < size[1] + margin
            if not (enemy["marks"] and is_seen) or (radius < _LARGE_BODY) != turn:
                continue
            for row in range(len(table)):
                if enemy["marks"] & table[row, 0] and count < len(bursts):
                    burst, count = bursts[count], count + 1
                    burst["x"], burst["y"] = (x - lens.shift_x) / lens.zoom, (y - lens.shift_y) / lens.zoom
                    burst["angle"], burst["size"] = 0.0, min(max(radius, _SMALLEST), _LARGEST)
                    burst["born"], burst["ends"] = -1 - enemy["id"] * 17 % 60, inf  # No two are in step.
                    burst["recipe"], burst["colour"], burst["seed"] = (
                        table[row, 1],
                        table[row, 2],
                        enemy["id"],
                    )
                    break
    return count


def draw_statuses(
    canvas: Canvas, snapshot: Snapshot, at: Floats, radii: Floats, lens: Lens, now: float
) -> None:
    """`at` and `radii` are the enemies', in screen pixels."""
    bursts, table = np.empty(MOST_SHOWN, BURST), _table(snapshot.scenery.marks)
    count = _choose(bursts, (canvas.width, canvas.height), table, snapshot.enemies, at, radii, lens)
    draw_bursts(canvas, bursts[:count], lens, now, flashes=True)
