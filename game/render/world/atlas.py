"""The enemies' images in one array, from which a kernel draws a whole crowd in one call."""

from math import floor
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import art, figures
from game.jit.decorators import parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster.bands import in_bands
from game.render.raster.pixels import AHEAD, Canvas, canvas_of, first_prefetch_row, prefetch_rows, stamp
from game.render.raster.vectors import LANES
from game.render.world.poses import image_of
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io.looks import Look
from game.view import Lens

_MOST_PIXELS = 2**22  # A fuller atlas starts again with only the images that the next frame needs.
_SCATTER = 40503  # An odd factor that spreads the images' numbers over a hash table.
_STAMP = np.dtype([(name, "i4") for name in ("row", "image", "x", "y")])


class Bodies(NamedTuple):
    """The enemies, in screen pixels."""

    order: Ints  # Their rows in drawing order.
    at: Floats
    radii: Floats
    numbers: Ints  # Of their images.


@parallel_kernel
def _choose(
    canvas: Canvas, bodies: Bodies, slots: NDArray[np.int32], needed: Ints, stamps: Records
) -> tuple[int, int]:
    """Lists the bodies in view in `stamps`, and their images in `needed`. Returns the length of each list.

    `slots` is an empty hash table, from an image's number to its place in `needed`, counted from 1.
    """
    count = images = 0
    across, down = bodies.at[0], bodies.at[1]
    for i, row in enumerate(bodies.order):
        later = bodies.order[min(i + AHEAD, len(bodies.order) - 1)]
        prefetch(across, later)
        prefetch(down, later)
        prefetch(bodies.radii, later)
        prefetch(bodies.numbers, later)
        x, y, margin, number = (
            across[row],
            down[row],
            2 * bodies.radii[row],
            bodies.numbers[row],
        )
        if not (-margin < x < canvas.width + margin and -margin < y < canvas.height + margin):
            continue
        slot = number * _SCATTER >> 16 & (len(slots) - 1)
        while slots[slot] and needed[slots[slot] - 1] != number:
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            needed[images], slots[slot], images = number, images + 1, images + 1
        each, count = stamps[count], count + 1
        each["row"], each["image"], each["x"], each["y"] = (
            row,
            slots[slot] - 1,
            floor(x + 0.5),
            floor(y + 0.5),
        )
    return count, images


@parallel_kernel
def _stamp_all(canvas: Canvas, pixels: NDArray[np.uint32], boxes: Ints, stamps: Records, lens: Lens) -> None:
    next_row = first_prefetch_row(canvas, len(stamps), lens)
    for each in stamps:
        image = np.uint64(each["image"])
        next_row = prefetch_rows(canvas, next_row, each["y"] + 12)
        left, top = each["x"] + boxes[image, 1], each["y"] + boxes[image, 2]
        stamp(canvas, pixels[boxes[image, 0] :], left, top, boxes[image, 3], boxes[image, 4])


class _Atlas:
    """The images that were drawn at one zoom, by the numbers that `Poses` gives them."""

    def __init__(self) -> None:
        # Memory that is never written costs nothing, whereas growing would stall a frame.
        self.pixels, self._used = np.empty(2 * _MOST_PIXELS, np.uint32), 0
        self._boxes: dict[int, bytes] = {}  # Joining these is quicker than making an array of tuples.
        self._holds: tuple[tuple[Look, ...], float] | None = None

    def boxes(self, numbers: list[int], looks: tuple[Look, ...], zoom: float) -> Ints:
        """Returns a row for each image: its start in `pixels`, its left and top, and its width and height."""
        if self._holds != (looks, zoom) or self._used > _MOST_PIXELS:
            self._holds, self._boxes, self._used = (looks, zoom), {}, 0
        for number in numbers:
            if number not in self._boxes:
                pixels, box = figures.creature_pixels(*image_of(number, looks, zoom), LANES)
                start, self._used = self._used, self._used + len(pixels)
                if self._used > len(self.pixels):
                    self.pixels = np.concatenate((self.pixels[:start], np.empty(self._used, np.uint32)))
                self.pixels[start : self._used] = pixels
                self._boxes[number] = np.array((start, *box), np.int64).tobytes()
        return np.frombuffer(bytearray().join([self._boxes[number] for number in numbers]), np.int64).reshape(
            -1, 5
        )


@art.cached(1)
def _atlas() -> _Atlas:
    """All renderers share one atlas, which is dropped when a mod's pictures change."""
    return _Atlas()


def draw_images(surface: pygame.Surface, bodies: Bodies, looks: tuple[Look, ...], lens: Lens) -> Ints:
    """Draws the bodies in view, and returns their rows in drawing order."""
    atlas, most = _atlas(), len(bodies.order)
    slots, needed = np.zeros(2 << most.bit_length(), np.int32), np.empty(most, np.int64)
    stamps = np.empty(most, _STAMP)
    canvas = canvas_of(surface)
    count, images = _choose(canvas, bodies, slots, needed, stamps)
    boxes = atlas.boxes(needed[:images].tolist(), looks, lens.zoom)
    in_bands(count, _stamp_all, canvas, atlas.pixels, boxes, stamps[:count], lens)
    return stamps["row"][:count]
