"""Draws flags, and the ring that each flag may not be carried beyond."""

from math import hypot

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.gfx.painter import Painter
from game.render.raster import shapes
from game.sim.core.columns import CARRIED, GOING_HOME
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record, Records
from game.view import Lens

SIZE = 64
_FOOT = (44 / 128, 120 / 128)  # The foot of the pole, as shares of the picture's width and height.
_NEAR_THE_LINE = 70.0  # In world pixels. A carried flag this close to its ring turns the ring orange.


def draw_lines(surface: pygame.Surface, flags: Records, lens: Lens) -> None:
    for flag in flags:
        home, radius = lens.to_screen(flag["home_x"], flag["home_y"]), flag["leash"] * lens.zoom
        left = flag["leash"] - hypot(flag["x"] - flag["home_x"], flag["y"] - flag["home_y"])
        close = flag["state"] == CARRIED and left < _NEAR_THE_LINE
        colour, width = (palette.WARNING, 5.0) if close else (palette.FLAG, 3.2)
        shapes.ring(surface, home, radius, colour, width, 0.85, dashed=True, scale=lens.scale)
        shapes.ring(surface, home, 22 * lens.zoom, palette.FLAG, 2.0, 0.6, scale=lens.scale)
        at = lens.to_screen(flag["x"], flag["y"])
        if flag["state"] == GOING_HOME:
            shapes.dashed_line(surface, home, at, palette.FLAG, scale=lens.scale)
        elif flag["state"] == CARRIED:
            shapes.lines(surface, np.array([(*home, *at)]), colour, 1.2, 0.3, scale=lens.scale)


def flying_at(flag: Record, share: float) -> tuple[float, float]:
    """Returns the position, between two ticks, of a flag that nobody carries."""
    early = (1 - share) / TICK_RATE
    return float(flag["x"] - flag["vx"] * early), float(flag["y"] - flag["vy"] * early)


def draw_flag(paint: Painter, flag: Record, at: tuple[float, float], lens: Lens) -> None:
    """`at` is the flag's position in the world."""
    (x, y), image = lens.to_screen(*at), sprites.picture("flag", round(SIZE * lens.zoom))
    if abs(x) + abs(y) > 1e5:
        return
    if flag["state"] == GOING_HOME:
        image = image.copy()
        image.set_alpha(130)
    paint.surface.blit(image, (x - _FOOT[0] * image.width, y - _FOOT[1] * image.height))
