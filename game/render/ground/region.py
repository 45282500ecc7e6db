"""`Region`: the square of the world that one chunk shows."""

from collections.abc import Iterator
from itertools import product
from math import floor
from typing import NamedTuple

import numpy as np
import pygame

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.ground.noise import Field

Box = tuple[float, ...]  # x, y, width and height, in the world.
_NODES = 41  # Light and patches are worked out on a grid with this many points a side, and then enlarged.


class Region(NamedTuple):
    left: float
    top: float
    side: float  # In world pixels.
    pixels: int  # The same side in the chunk's image.

    @property
    def zoom(self) -> float:
        return self.pixels / self.side

    def point(self, x: float, y: float) -> tuple[int, int]:
        """Rounds half up, so that two chunks agree on where a point is."""
        return floor((x - self.left) * self.zoom + 0.5), floor((y - self.top) * self.zoom + 0.5)

    def length(self, length: float) -> int:
        return max(round(length * self.zoom), 1)

    def rect(self, box: Box) -> pygame.Rect:
        x, y, width, height = box
        (left, top), (right, bottom) = self.point(x, y), self.point(x + width, y + height)
        return pygame.Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    def touches(self, box: Box, margin: float = 0.0) -> bool:
        x, y, width, height = box
        return (
            x - margin < self.left + self.side
            and y - margin < self.top + self.side
            and x + width + margin > self.left
            and y + height + margin > self.top
        )

    def cells(self, width: float, height: float, margin: float) -> Iterator[tuple[int, int]]:
        """Yields the column and row of each cell of a world-wide grid that is within `margin` of here."""
        columns, rows = (
            range(floor((start - margin) / step), floor((start + self.side + margin) / step) + 1)
            for start, step in ((self.left, width), (self.top, height))
        )
        return product(columns, rows)

    def nodes(self) -> tuple[Field, Field]:
        """Returns a column of x and a row of y, from edge to edge, which broadcast to a grid."""
        steps = np.linspace(0, self.side, _NODES, dtype=np.float32)
        return (self.left + steps)[:, None], (self.top + steps)[None, :]

    def enlarged(self, channels: Field) -> pygame.Surface:
        """Turns red, green and blue from 0 to 255 at the nodes into a smooth image of the chunk's size."""
        small = pygame.Surface((_NODES, _NODES), depth=32)
        pygame.surfarray.blit_array(small, channels.clip(0, 255).astype(np.uint8))
        return pygame.transform.smoothscale(small, (self.pixels, self.pixels))


def toned(colour: Colour, brightness: float) -> Colour:
    red, green, blue = (min(round(channel * brightness), 255) for channel in colour)
    return red, green, blue


def shaded(colour: Colour, share: float) -> Colour:
    """Darkens toward the outlines' blue-black, which looks less muddy than plain black."""
    return palette.mix(colour, palette.VOID, share)
