"""Lines, dots and sprites written straight into a surface's pixels, with no Python call for each."""

from functools import lru_cache
from math import ceil, cos, floor, sin, sqrt, tau
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.jit.decorators import inlined, kernel
from game.jit.prefetch import prefetch
from game.render.raster.vectors import LANES, ONE, blend_image, blend_stroke
from game.sim.core.pool import Floats
from game.view import Lens

CROWD = 2000  # From this many bullets or enemies on, drawing is sorted by row and rows are prefetched.
WHOLE_RING = (0.0, tau)
AHEAD = 48  # A loop over a crowd prefetches the thing that it will reach in so many steps.
ROWS_AHEAD = 5  # A crowd is drawn from the top down, so a later thing will need the pixels this far below.
CACHE_LINE = 16  # Pixels.
_WIDEST_LINE = 4096.0  # Pixels. It keeps the fixed-point numbers within 32 bits.
_FAR_ZOOM = 0.4  # Design units per world pixel. Below this zoom, the view counts as far.


class Canvas(NamedTuple):
    """A surface's pixels, as a kernel can write them."""

    pixels: NDArray[np.uint32]  # 0xRRGGBB, row after row.
    width: int
    height: int
    top: int  # Only the rows from `top` up to `bottom` are written. See `bands.py`.
    bottom: int


def new_surface(size: tuple[int, int]) -> pygame.Surface:
    """Returns a surface in the pixel format that `canvas_of` needs. The window has the same format."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


class _Memory:
    """Shows NumPy a surface's pixels, and keeps the surface alive for as long as an array uses them."""

    def __init__(self, surface: pygame.Surface) -> None:
        self._surface, shape = surface, (surface.width * surface.height,)
        self.__array_interface__ = {
            "shape": shape,
            "typestr": "=u4",
            "data": (surface._pixels_address, False),
        }


def pixels_of(surface: pygame.Surface) -> NDArray[np.uint32]:
    """Unlike pygame's own views, this does not lock the surface, so it can still be blitted to."""
    return np.asarray(_Memory(surface))


@lru_cache(maxsize=1)  # A frame asks for the same one many times.
def canvas_of(surface: pygame.Surface) -> Canvas:
    return Canvas(pixels_of(surface), surface.width, surface.height, 0, surface.height)


@inlined
def is_far(lens: Lens) -> bool:
    """Whether the view is zoomed far out. Then thin lines are not smoothed, and small things are simpler."""
    return lens.zoom < _FAR_ZOOM * lens.scale


@inlined
def misses_band(canvas: Canvas, y0: float, y1: float, margin: float) -> bool:
    """Whether a thing between two heights, in either order, stays `margin` away from the rows to write."""
    return (max(y0, y1) + margin < canvas.top) | (min(y0, y1) - margin > canvas.bottom)


@inlined
def first_prefetch_row(canvas: Canvas, count: int, lens: Lens) -> int:
    """Returns the row where `prefetch_rows` starts. Without a crowd it is the end, so nothing is loaded."""
    return canvas.top if count >= CROWD and is_far(lens) else canvas.bottom


@inlined
def prefetch_rows(canvas: Canvas, next_row: int, y: float) -> int:
    """Loads the rows down to `y` into the processor's cache, and returns the first row not yet loaded.

    Memory serves whole rows in order several times faster than it serves a crowd's scattered pixels.
    """
    while next_row < y and next_row < canvas.bottom:
        for index in range(next_row * canvas.width, (next_row + 1) * canvas.width, CACHE_LINE):
            prefetch(canvas.pixels, index)
        next_row += 1
    return next_row


@inlined
def _mixed(under: int, colour: int, share: int) -> int:
    """Blends `colour` over `under` by `share` out of 256. Red and blue share one multiplication."""
    red_blue = ((colour & 0xFF00FF) * share + (under & 0xFF00FF) * (256 - share)) >> 8 & 0xFF00FF
    green = ((colour & 0xFF00) * share + (under & 0xFF00) * (256 - share)) >> 8 & 0xFF00
    return red_blue | green | 0xFF000000


@inlined
def mix_in(canvas: Canvas, index: int, colour: int, share: int) -> None:
    """Blends one pixel, which the caller knows to be in the rows to write. `share` is out of 256."""
    at = np.uint64(index)  # Unsigned, so that Numba does not check it for being negative.
    canvas.pixels[at] = _mixed(canvas.pixels[at], colour, share)


@inlined
def blend(canvas: Canvas, index: int, colour: int, opacity: float) -> None:
    mix_in(canvas, index, colour, int(opacity * 256))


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
    a_range, b_range = (0.0, float(canvas.width)), (float(canvas.top), float(canvas.bottom))
    is_steep = abs(b1 - b0) > abs(a1 - a0)
    if is_steep:
        a0, b0, a1, b1, a_range, b_range = b0, a0, b1, a1, b_range, a_range
    first, last = ceil(max(min(a0, a1), a_range[0]) - 0.5), ceil(min(max(a0, a1), a_range[1]) - 0.5)
    is_outside = max(b0, b1) < b_range[0] - width or min(b0, b1) > b_range[1] + width
    if first >= last or is_outside or canvas.width < LANES:
        return
    slope = (b1 - b0) / (a1 - a0)
    across = min(width, _WIDEST_LINE) * (1 + 0.4 * slope * slope)  # Close to width × √(1 + slope²).
    edge, share, whole = b0 + slope * (0.5 - a0) - across / 2, int(opacity * 256), int(across * ONE)
    pixels, rightmost = canvas.pixels, canvas.width - LANES  # Lanes must not reach into the next row.
    if is_steep:
        for row in range(first, last):
            left = edge + slope * row
            for column in range(max(floor(left), 0), min(ceil(left + across), canvas.width), LANES):
                at = min(column, rightmost)
                begins, index = int((left - at) * ONE), row * canvas.width + at
                blend_stroke(pixels, index, colour, share, begins, -ONE, whole, column - at, LANES)
        return
    for column in range(first, last, LANES):
        at, step = min(column, rightmost), int(slope * ONE)
        tops = (edge + slope * column, edge + slope * (min(column + LANES, last) - 1))
        for row in range(max(floor(min(tops)), canvas.top), min(ceil(max(tops) + across), canvas.bottom)):
            begins, index = int((edge + slope * at - row) * ONE), row * canvas.width + at
            blend_stroke(pixels, index, colour, share, begins, step, whole, column - at, last - at)


@inlined
def block(canvas: Canvas, left: int, top: int, side: int, colour: int, share: int) -> None:
    """Draws a square of whole pixels. `share` is its opacity out of 256."""
    for row in range(top, top + side):
        for column in range(left, left + side):
            blend_at(canvas, column, row, colour, share)


@inlined
def blend_at(canvas: Canvas, column: int, row: int, colour: int, share: int) -> None:
    if (column >= 0) & (column < canvas.width) & (row >= canvas.top) & (row < canvas.bottom):
        mix_in(canvas, row * canvas.width + column, colour, share)


@inlined
def hairline(
    canvas: Canvas, start: tuple[float, float], end: tuple[float, float], colour: int, opacity: float
) -> int:
    """Draws a 1 px line without smoothing, which is several times cheaper. Returns its length in pixels.

    Callers multiply `opacity` by the scale, so that the line looks equally strong at any resolution.
    """
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps, share = int(min(max(abs(dx), abs(dy)), 4096.0)) + 1, int(min(opacity, 1.0) * 256)
    if misses_band(canvas, y, end[1], 1.0):
        return steps
    each = 1 / steps
    for _ in range(steps):
        x, y = x + dx * each, y + dy * each
        blend_at(canvas, int(x + 1) - 1, int(y + 1) - 1, colour, share)
    return steps


@inlined
def stamp(canvas: Canvas, image: NDArray[np.uint32], left: int, top: int, width: int, height: int) -> None:
    """Draws an image of 0xAARRGGBB pixels, whose width is a multiple of `LANES`."""
    first, last = max(-left, 0), min(width, canvas.width - left)
    for row in range(max(canvas.top - top, 0), min(height, canvas.bottom - top)):
        source, target = row * width, (top + row) * canvas.width + left
        if last - first == width:
            for column in range(0, width, LANES):
                blend_image(canvas.pixels, target + column, image, source + column)
            continue
        for column in range(first, last):
            pixel, at = image[np.uint64(source + column)], np.uint64(target + column)
            canvas.pixels[at] = _mixed(canvas.pixels[at], pixel, (pixel >> 24) + (pixel >> 31))


@inlined
def dot(canvas: Canvas, x: float, y: float, radius: float, halo: float, colour: int, opacity: float) -> None:
    """Draws a disc with a glow that fades out at the radius `halo`."""
    fall = 1 / (halo * halo)
    for row in range(max(floor(y - halo + 0.5), canvas.top), min(ceil(y + halo - 0.5), canvas.bottom)):
        dy = row + 0.5 - y
        for column in range(max(floor(x - halo + 0.5), 0), min(ceil(x + halo - 0.5), canvas.width)):
            squared = (column + 0.5 - x) * (column + 0.5 - x) + dy * dy
            light = 1 - squared * fall
            if light > 0:
                cover = max(min(radius + 0.5 - sqrt(squared), 1.0), 0.45 * light * light * light)
                blend(canvas, row * canvas.width + column, colour, opacity * cover)


@inlined
def box(canvas: Canvas, left: float, top: float, width: float, height: float, colour: int) -> None:
    for row in range(max(int(top), canvas.top), min(int(top + height), canvas.bottom)):
        for column in range(max(int(left), 0), min(int(left + width), canvas.width)):
            canvas.pixels[np.uint64(row * canvas.width + column)] = colour | 0xFF000000


@kernel
def draw_lines(canvas: Canvas, ends: Floats, width: float, colour: int, opacity: float) -> None:
    """Draws a line for each row (x0, y0, x1, y1) of `ends`."""
    for row in ends:
        line(canvas, (row[0], row[1]), (row[2], row[3]), width, colour, opacity)


@inlined
def _prefetch_piece(
    canvas: Canvas, start: tuple[float, float], end: tuple[float, float], reach: float
) -> None:
    """Asks for all the rows of a short line at once, instead of waiting for one after another."""
    left, right = int(min(start[0], end[0]) - reach), int(max(start[0], end[0]) + reach)
    top, bottom = int(min(start[1], end[1]) - reach), int(max(start[1], end[1]) + reach) + 1
    if right >= 0 and left < canvas.width:
        for row in range(max(top, canvas.top), min(bottom, canvas.bottom)):
            prefetch(canvas.pixels, row * canvas.width + left)
            prefetch(canvas.pixels, row * canvas.width + right)


@kernel
def draw_ring(
    canvas: Canvas,
    circle: tuple[float, float, float],
    angles: tuple[float, float],
    pieces: int,
    every: int,
    width: float,
    colour: int,
    opacity: float,
) -> None:
    """Draws a circle (x, y, radius) between two angles, as straight `pieces`. An `every` of 2 dashes it."""
    (x, y, radius), turn = circle, (angles[1] - angles[0]) / pieces
    across, down, turn_cos, turn_sin = radius * cos(angles[0]), radius * sin(angles[0]), cos(turn), sin(turn)
    start = end = (x + across, y + down)
    for piece in range(-1, pieces):
        across, down = across * turn_cos - down * turn_sin, across * turn_sin + down * turn_cos
        if (piece + 1) % every == 0:
            _prefetch_piece(canvas, end, (x + across, y + down), width / 2)
        if piece >= 0 and piece % every == 0:
            line(canvas, start, end, width, colour, opacity)
        start, end = end, (x + across, y + down)
