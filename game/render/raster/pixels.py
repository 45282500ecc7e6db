"""Lines, dots and sprites written straight into a surface's pixels, with no Python call for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, cos, floor, sin, sqrt, tau
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.jit.decorators import inlined, kernel
from game.sim.core.pool import Floats
from game.view import Lens

CROWD = 2000  # From this many bullets or enemies on, drawing is sorted by row and rows are prefetched.
_CACHE_LINE = 16  # Pixels.
_FAR_ZOOM = 0.4  # Design units per world pixel. Below this zoom, the view counts as far.


class Canvas(NamedTuple):
    """A surface's pixels, as a kernel can write them."""

    pixels: NDArray[np.uint32]  # 0xRRGGBB, row after row.
    width: int
    height: int


def new_surface(size: tuple[int, int]) -> pygame.Surface:
    """Returns a surface in the pixel format that `canvas_of` needs. The window has the same format."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


@contextmanager
def canvas_of(surface: pygame.Surface) -> Iterator[list[Canvas]]:
    """Yields the canvas in a list and empties it afterwards, since any reference keeps the surface locked."""
    lent = [Canvas(np.frombuffer(surface.get_buffer(), np.uint32), surface.width, surface.height)]  # type: ignore[call-overload]
    try:
        yield lent
    finally:
        lent.clear()


@inlined
def is_far(lens: Lens) -> bool:
    """Whether the view is zoomed far out. Then thin lines are not smoothed, and small things are simpler."""
    return lens.zoom < _FAR_ZOOM * lens.scale


@inlined
def first_prefetch_row(canvas: Canvas, count: int, lens: Lens) -> int:
    """Returns the row where `prefetch` starts. Without a crowd it is the end, so nothing is loaded."""
    return 0 if count >= CROWD and is_far(lens) else canvas.height


@inlined
def prefetch(canvas: Canvas, next_row: int, y: float) -> int:
    """Loads the rows down to `y` into the processor's cache, and returns the first row not yet loaded.

    Memory serves whole rows in order several times faster than it serves a crowd's scattered pixels.
    """
    while next_row < y and next_row < canvas.height:
        for index in range(next_row * canvas.width, (next_row + 1) * canvas.width, _CACHE_LINE):
            canvas.pixels[np.uint64(index)] |= 0xFF000000  # A write, since a read would be optimised away.
        next_row += 1
    return next_row


@inlined
def _mixed(under: int, colour: int, share: int) -> int:
    """Blends `colour` over `under` by `share` out of 256. Red and blue share one multiplication."""
    red_blue = ((colour & 0xFF00FF) * share + (under & 0xFF00FF) * (256 - share)) >> 8 & 0xFF00FF
    green = ((colour & 0xFF00) * share + (under & 0xFF00) * (256 - share)) >> 8 & 0xFF00
    return red_blue | green | 0xFF000000


@inlined
def blend(canvas: Canvas, index: int, colour: int, opacity: float) -> None:
    at = np.uint64(index)  # Unsigned, so that Numba does not check it for being negative.
    canvas.pixels[at] = _mixed(canvas.pixels[at], colour, int(opacity * 256))


@inlined
def line(
    canvas: Canvas,
    start: tuple[float, float],
    end: tuple[float, float],
    width: float,
    colour: int,
    opacity: float,
) -> None:
    """Draws a smooth line without its last pixel, so that joined lines never blend a pixel twice."""
    (a0, b0), (a1, b1) = start, end  # `a` is the longer axis, and `b` is the other.
    a_size, b_size, a_stride, b_stride = canvas.width, canvas.height, 1, canvas.width
    if abs(b1 - b0) > abs(a1 - a0):
        a0, b0, a1, b1 = b0, a0, b1, a1
        a_size, b_size, a_stride, b_stride = b_size, a_size, b_stride, a_stride
    first, last = ceil(max(min(a0, a1), 0.0) - 0.5), ceil(min(max(a0, a1), a_size) - 0.5)
    if first >= last or max(b0, b1) < -width or min(b0, b1) > b_size + width:
        return
    slope = (b1 - b0) / (a1 - a0)
    half = width * (0.5 + 0.2 * slope * slope)  # Close to width / 2 × √(1 + slope²), with no square root.
    for a in range(first, last):
        middle = b0 + slope * (a + 0.5 - a0)
        low, high = max(middle - half, 0.0), min(middle + half, b_size)
        for b in range(int(low), ceil(high)):
            blend(canvas, a * a_stride + b * b_stride, colour, opacity * (min(b + 1.0, high) - max(b, low)))


@inlined
def block(canvas: Canvas, left: int, top: int, side: int, colour: int, share: int) -> None:
    """Draws a square of whole pixels. `share` is its opacity out of 256."""
    for row in range(top, top + side):
        for column in range(left, left + side):
            _blend_at(canvas, column, row, colour, share)


@inlined
def _blend_at(canvas: Canvas, column: int, row: int, colour: int, share: int) -> None:
    if (column >= 0) & (column < canvas.width) & (row >= 0) & (row < canvas.height):
        at = np.uint64(row * canvas.width + column)
        canvas.pixels[at] = _mixed(canvas.pixels[at], colour, share)


@inlined
def hairline(
    canvas: Canvas, start: tuple[float, float], end: tuple[float, float], colour: int, opacity: float
) -> int:
    """Draws a 1 px line without smoothing, which is several times cheaper. Returns its length in pixels.

    Callers multiply `opacity` by the scale, so that the line looks equally strong at any resolution.
    """
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps, share = int(min(max(abs(dx), abs(dy)), 4096.0)) + 1, int(min(opacity, 1.0) * 256)
    each = 1 / steps
    for _ in range(steps):
        x, y = x + dx * each, y + dy * each
        _blend_at(canvas, int(x + 1) - 1, int(y + 1) - 1, colour, share)
    return steps


@inlined
def stamp(canvas: Canvas, image: NDArray[np.uint32], size: int, x: float, y: float) -> None:
    """Draws a square image of 0xAARRGGBB pixels, centred on a point."""
    left, top = floor(x - size / 2 + 0.5), floor(y - size / 2 + 0.5)
    first, last = max(-left, 0), min(size, canvas.width - left)
    for row in range(max(-top, 0), min(size, canvas.height - top)):
        source, target = row * size, (top + row) * canvas.width + left
        for column in range(first, last):
            pixel, at = image[np.uint64(source + column)], np.uint64(target + column)
            canvas.pixels[at] = _mixed(canvas.pixels[at], pixel, (pixel >> 24) + (pixel >> 31))


@inlined
def dot(canvas: Canvas, x: float, y: float, radius: float, halo: float, colour: int, opacity: float) -> None:
    """Draws a disc with a glow that fades out at the radius `halo`."""
    fall = 1 / (halo * halo)
    for row in range(max(floor(y - halo + 0.5), 0), min(ceil(y + halo - 0.5), canvas.height)):
        dy = row + 0.5 - y
        for column in range(max(floor(x - halo + 0.5), 0), min(ceil(x + halo - 0.5), canvas.width)):
            squared = (column + 0.5 - x) * (column + 0.5 - x) + dy * dy
            light = 1 - squared * fall
            if light > 0:
                cover = max(min(radius + 0.5 - sqrt(squared), 1.0), 0.45 * light * light * light)
                blend(canvas, row * canvas.width + column, colour, opacity * cover)


@inlined
def box(canvas: Canvas, left: float, top: float, width: float, height: float, colour: int) -> None:
    for row in range(max(int(top), 0), min(int(top + height), canvas.height)):
        for column in range(max(int(left), 0), min(int(left + width), canvas.width)):
            canvas.pixels[np.uint64(row * canvas.width + column)] = colour | 0xFF000000


@kernel
def draw_lines(canvas: Canvas, ends: Floats, width: float, colour: int, opacity: float) -> None:
    """Draws a line for each row (x0, y0, x1, y1) of `ends`."""
    for row in ends:
        line(canvas, (row[0], row[1]), (row[2], row[3]), width, colour, opacity)


@kernel
def draw_ring(
    canvas: Canvas,
    circle: tuple[float, float, float],
    pieces: int,
    every: int,
    width: float,
    colour: int,
    opacity: float,
) -> None:
    """Draws a circle (x, y, radius) as straight `pieces`. If `every` is 2, it is dashed."""
    x, y, across = circle
    down, turn_cos, turn_sin = 0.0, cos(tau / pieces), sin(tau / pieces)
    for piece in range(pieces):
        start = (x + across, y + down)
        across, down = across * turn_cos - down * turn_sin, across * turn_sin + down * turn_cos
        if piece % every == 0:
            line(canvas, start, (x + across, y + down), width, colour, opacity)
