"""Draws what magic shows on the floor: filled blasts, their light, and the rays of an interception.

All of it lies under the creatures, the warnings and the bullets, so it can be bold and hide nothing.
"""

from collections.abc import Iterable
from math import pi, tau
from typing import NamedTuple

import numpy as np
import pygame

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.raster import shapes
from game.render.raster.pixels import WHOLE_RING, Canvas, canvas_of, draw_ring
from game.render.raster.pools import draw_pool
from game.sim.core.pool import Floats
from game.view import Lens

BLAST_TICKS, CELEBRATION_TICKS = 20, 44
_LIGHT_REACH, _WIDEST_LIGHT = 1.7, 110.0  # In radii, and in world pixels beyond the blast's edge.
_LIGHT_ENDS = 0.4  # The light is gone when this share of the blast's life is left.
_BLAST_SCREENS = 0.5  # Once blasts have covered this share of the picture, the older ones are left out.
_RIM_PIECES = 48
_RAYS, _RAY_REACH, _SHOCK_REACH = 14, 400.0, 380.0
_LARGEST_ZOOM = 3.0  # In design units.


class Blast(NamedTuple):
    at: tuple[float, float]
    radius: float
    colour: Colour
    born: int
    strength: float  # From 0 to 1.
    is_lit: bool = True


class Celebration(NamedTuple):
    at: tuple[float, float]
    born: int
    ring: Floats  # The pieces of the leash ring, each as x0, y0, x1, y1 and the tick at which it breaks.


def draw_blasts(canvas: Canvas, newest_first: Iterable[Blast], lens: Lens, now: float, flashes: bool) -> None:
    """A blast fills its whole reach at once, and then burns out from the middle."""
    width, height = canvas.width, canvas.height
    pixels_left = _BLAST_SCREENS * width * height
    for at, world_radius, colour, born, strength, is_lit in newest_first:
        age = max(now - born, 0.0) / BLAST_TICKS
        if age >= 1 or pixels_left < 0:
            return
        (x, y), radius, left = lens.to_screen(*at), world_radius * lens.zoom, 1 - age
        reach = min(_LIGHT_REACH * radius, radius + _WIDEST_LIGHT * lens.zoom)
        if not (-reach < x < width + reach and -reach < y < height + reach):
            continue
        pixels_left -= pi * radius * radius
        if flashes and is_lit and left > _LIGHT_ENDS:
            pixels_left -= pi * reach * reach
            light = 0.5 * strength * (left - _LIGHT_ENDS) / (1 - _LIGHT_ENDS)
            draw_pool(canvas, (x, y, reach), 0.0, palette.packed(colour), light, 0.0)
        hot = palette.packed(palette.mix(colour, palette.WHITE, 0.6 * left**6 * flashes))
        edge = radius * (1 - 0.3 * left**8)
        hole = edge * (1 - min(1.25 * left, 1.0) ** 4)
        opacity = strength * min(1.5 * left, 1.0) * (1.0 if flashes else 0.6)
        draw_pool(canvas, (x, y, edge), hole, hot, 0.85 * opacity, 0.55 * opacity)
        rim = (1 + 4 * strength * left) * lens.scale
        draw_ring(
            canvas, (x, y, edge), WHOLE_RING, _RIM_PIECES, 1, rim, palette.packed(colour), strength * left
        )


def draw_celebration(
    surface: pygame.Surface, celebration: Celebration, lens: Lens, now: float, flashes: bool
) -> None:
    age = max(now - celebration.born + 1, 0.0) / CELEBRATION_TICKS
    if age >= 1:
        return
    (x, y), left = lens.to_screen(*celebration.at), 1 - age
    zoom, gold = min(lens.zoom, _LARGEST_ZOOM * lens.scale), palette.packed(palette.GOLD)
    shock = _SHOCK_REACH * zoom * (1 - left**4)
    if -2 * shock < x < surface.width + 2 * shock and -2 * shock < y < surface.height + 2 * shock:
        canvas = canvas_of(surface)
        if flashes:
            draw_pool(canvas, (x, y, 0.8 * _SHOCK_REACH * zoom), 0.0, gold, 0.6 * left * left, 0.0)
        draw_pool(canvas, (x, y, shock), shock * (1 - 0.2 * left**4), gold, 0.0, 0.85 * left)
        shapes.ring(surface, (x, y), shock, palette.GOLD, 1 + 6 * left**2, left, scale=lens.scale)
        _draw_rays(surface, complex(x, y), _RAY_REACH * zoom, age)
    whole = celebration.ring[celebration.ring[:, 4] > now, :4] * lens.zoom + (lens.shift_x, lens.shift_y) * 2
    shapes.lines(surface, whole, palette.GOLD, 6.0, scale=lens.scale)
    shapes.lines(surface, whole, palette.WHITE, 2.0, scale=lens.scale)


def _draw_rays(surface: pygame.Surface, middle: complex, reach: float, age: float) -> None:
    """Long and short rays shoot out, turn a little, and thin away from the middle."""
    left = 1 - min(1.4 * age, 1.0)
    if not left:
        return
    tip, root = 1 - left**6, 0.06 + 0.94 * (1 - left) ** 2
    widest = root + 0.72 * (tip - root) + 0.042j * left**1.5 * tip
    outline = np.array((root, widest, tip, widest.conjugate()))
    for ray in range(_RAYS):
        way = reach * (0.62 if ray % 2 else 1.0) * np.exp(1j * (tau * ray / _RAYS - 0.3 * left**2))
        corners = [(corner.real, corner.imag) for corner in (middle + outline * way).tolist()]
        colour = palette.mix(palette.GOLD, palette.WHITE, 0.65 * (ray % 2))
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.aalines(surface, colour, True, corners)
