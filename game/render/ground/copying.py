"""Copies chunks to the screen one row of pixels at a time, which is quicker than one chunk at a time."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.jit.decorators import parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster.bands import in_bands
from game.render.raster.pixels import CACHE_LINE, Canvas, canvas_of
from game.sim.core.pool import Ints

_PIXELS_A_THING = 200  # For `in_bands`. Two cores share a picture from about 1700 by 950 pixels on.
_PIXELS_AHEAD = 1024
_SIDE_BY_SIDE = 16  # The kernel always takes this many chunks, so that it is compiled only once.


@parallel_kernel
def _copy_row(canvas: Canvas, chunks: tuple[NDArray[np.uint32], ...], xs: Ints, top: int, size: int) -> None:
    """Chunk n starts at `xs[n]`. It has `size` by `size` pixels."""
    for y in range(max(top, canvas.top), min(top + size, canvas.bottom)):
        for n in range(len(xs)):
            left, right, chunk = max(xs[n], 0), min(xs[n] + size, canvas.width), chunks[n]
            source, target = (y - top) * size + left - xs[n], y * canvas.width + left
            for line in range(0, right - left, CACHE_LINE):
                prefetch(chunk, source + size + line)
                prefetch(canvas.pixels, target + _PIXELS_AHEAD + line)
            for step in range(np.uint64(max(right - left, 0))):
                canvas.pixels[np.uint64(target) + step] = chunk[np.uint64(source) + step]


def _copy_band(canvas: Canvas, chunks: list[NDArray[np.uint32]], xs: Ints, ys: list[int], size: int) -> None:
    for row, top in enumerate(ys):
        if canvas.top - size < top < canvas.bottom:
            in_row = chunks[row :: len(ys)] + chunks[:1] * _SIDE_BY_SIDE
            for first in range(0, len(xs), _SIDE_BY_SIDE):
                stop = first + _SIDE_BY_SIDE
                _copy_row(canvas, tuple(in_row[first:stop]), xs[first:stop], top, size)


def copy_chunks(
    surface: pygame.Surface, chunks: list[NDArray[np.uint32]], xs: list[int], ys: list[int], size: int
) -> None:
    """`chunks` has the pixels of one column of chunks after another."""
    things = surface.width * surface.height // _PIXELS_A_THING
    in_bands(things, _copy_band, canvas_of(surface), chunks, np.array(xs, np.int64), ys, size)


def warm_up_ground(surface: pygame.Surface) -> None:
    """Calls the kernel that a frame calls only in an arena with a look."""
    copy_chunks(surface, [np.zeros(1, np.uint32)], [0], [0], 1)
