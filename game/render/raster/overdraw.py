"""Limits how many pixels a layer paints, so that many large bullets cannot make a frame slow."""

from game.jit.decorators import inlined
from game.render.raster.pixels import Canvas

SCREENS = 2.0  # How many times a layer may cover the surface. More would only hide what it already drew.


@inlined
def length_seen(canvas: Canvas, start: tuple[float, float], end: tuple[float, float]) -> float:
    """Returns an upper bound on how many pixels of a line fall on the canvas."""
    across = min(max(start[0], end[0]), canvas.width) - max(min(start[0], end[0]), 0.0)
    down = min(max(start[1], end[1]), canvas.height) - max(min(start[1], end[1]), 0.0)
    return max(across, down) if min(across, down) >= 0 else 0.0
