"""Large round areas of translucent colour, filled a row at a time."""

from math import ceil, floor, sqrt

import numpy as np

from game.jit.decorators import kernel
from game.render.raster.pixels import Canvas


@kernel
def draw_pool(
    canvas: Canvas, circle: tuple[float, float, float], hole: float, colour: int, middle: float, rim: float
) -> None:
    """Fills a circle (x, y, radius) outside the radius `hole`. Its opacity goes from `middle` to `rim`."""
    x, y, radius = circle
    fall, base = np.float32(1 / max(radius * radius, 1.0)), np.float32(256 * rim)
    gain, red_blue, green = np.float32(256 * (middle - rim)), colour & 0xFF00FF, colour & 0xFF00
    for row in range(max(floor(y - radius), canvas.top), min(ceil(y + radius), canvas.bottom)):
        down = (row + 0.5 - y) * (row + 0.5 - y)
        outer, inner = sqrt(max(radius * radius - down, 0.0)), sqrt(max(hole * hole - down, 0.0))
        nearest = np.float32(1 - down * fall)
        for start, stop in ((x - outer, x - inner), (x + inner, x + outer)):
            first = max(ceil(start - 0.5), 0)
            offset, row_start = np.float32(first + 0.5 - x), row * canvas.width + first
            # All of this stays within 32 bits, so that the processor does eight pixels at once.
            for step in range(min(ceil(stop - 0.5), canvas.width) - first):
                across, at = offset + np.float32(np.int32(step)), np.uint64(row_start + step)
                light = nearest - across * across * fall
                share, under = np.int32(base + gain * light * light), canvas.pixels[at]
                mixed_red_blue = np.uint32(red_blue * share + (under & 0xFF00FF) * (256 - share))
                mixed_green = np.uint32(green * share + (under & 0xFF00) * (256 - share))
                canvas.pixels[at] = (mixed_red_blue & 0xFF00FF00 | mixed_green & 0xFF0000) >> 8 | 0xFF000000
