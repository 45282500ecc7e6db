"""Flat patches of moss, water, sand or snow. They lie wherever smooth noise rises above a level."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx.palette import Colour
from game.render.ground.noise import Field, smooth
from game.render.ground.region import Region, shaded, toned

_STEEPNESS = 560  # Steps of the table of colours for each unit of height.
_SHORE = 64  # The step at which a patch begins.


def depth(xs: Field, ys: Field, cover: float, salt: int) -> Field:
    """Returns a height that is above 0 inside a patch."""
    hills = 0.68 * smooth(xs, ys, 170, salt) + 0.24 * smooth(xs, ys, 66, salt + 1)
    height: Field = hills + 0.08 * smooth(xs, ys, 24, salt + 2) - (0.8 - 0.6 * cover)
    return height


@lru_cache(maxsize=8)
def _colours(colour: Colour) -> NDArray[np.uint32]:
    """Returns the colour at each step of depth: a damp margin, a dark outline, a light rim, and two tones."""
    stops = (
        (-30, (*shaded(colour, 0.4), 0)),
        (-4, (*shaded(colour, 0.4), 70)),
        (-1, (*shaded(colour, 0.45), 210)),
        (1, (*shaded(colour, 0.45), 210)),
        (4, (*toned(colour, 1.14), 240)),
        (9, (*toned(colour, 1.14), 240)),
        (12, (*colour, 205)),
        (58, (*colour, 205)),
        (61, (*toned(colour, 0.88), 225)),
        (118, (*toned(colour, 0.88), 225)),
        (121, (*toned(colour, 0.78), 240)),
    )
    steps, values = [step + _SHORE for step, _ in stops], np.array([value for _, value in stops])
    table = np.column_stack([np.interp(range(256), steps, values[:, channel]) for channel in (2, 1, 0, 3)])
    return table.astype(np.uint8).view(np.uint32).ravel()


def draw_patches(image: pygame.Surface, region: Region, colour: Colour, cover: float, salt: int) -> None:
    if not cover:
        return
    steps = depth(*region.nodes(), cover, salt) * _STEEPNESS + _SHORE
    if steps.max() > _SHORE / 2:
        grey = region.enlarged(steps[..., None].repeat(3, axis=2))
        pixels = _colours(colour).take(pygame.surfarray.array_red(grey).T)
        image.blit(pygame.image.frombuffer(pixels.tobytes(), image.size, "BGRA"))
