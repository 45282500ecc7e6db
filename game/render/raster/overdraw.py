"""Limits how many pixels a layer paints, so that many large bullets cannot make a frame slow."""

from math import sqrt

from game.jit.decorators import inlined
from game.render.raster.pixels import Canvas
from game.sim.core.pool import Floats, Records
from game.view import Lens

SCREENS = 2.0  # How many times a layer may cover the surface. More would only hide what it already drew.
WIDEST_GLOW = 14.0  # Units beyond a bullet's edge.
_LEAST_CAP = 1.9  # In units. Bullets never shrink below this radius.


@inlined
def length_seen(canvas: Canvas, start: tuple[float, float], end: tuple[float, float]) -> float:
    """Returns an upper bound on how many pixels of a line fall on the canvas."""
    across = min(max(start[0], end[0]), canvas.width) - max(min(start[0], end[0]), 0.0)
    down = min(max(start[1], end[1]), canvas.height) - max(min(start[1], end[1]), 0.0)
    return max(across, down) if min(across, down) >= 0 else 0.0


@inlined
def radius_cap(
    canvas: Canvas, bullets: Records, at: Floats, hostile: int, lens: Lens, largest: float, glow: float
) -> float:
    """Returns the largest screen radius, up to `largest` units, at which one side's bullets fit the budget.

    A bullet paints out to `glow` times its radius, or to `WIDEST_GLOW` beyond its edge if that is less.
    """
    cap, least = largest * lens.scale, _LEAST_CAP * lens.scale
    budget = SCREENS * canvas.width * canvas.height
    while cap > least:
        painted = widest = 0.0
        for i, bullet in enumerate(bullets):
            radius = min(bullet["radius"] * lens.zoom, cap)
            reach = min(glow * radius, radius + WIDEST_GLOW * lens.scale)
            if (
                bullet["hostile"] == hostile
                and -reach < at[0, i] < canvas.width + reach
                and -reach < at[1, i] < canvas.height + reach
            ):
                painted, widest = painted + 4 * reach * reach, max(widest, radius)
        if painted <= budget:
            break
        cap = max(widest * min(sqrt(budget / painted), 0.95), least)
    return cap
