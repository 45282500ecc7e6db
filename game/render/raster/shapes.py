"""Dashed and translucent shapes, in screen pixels. Widths and dashes are in units of `scale` pixels."""

from math import atan2, hypot, radians, tau

import numpy as np
import pygame
from pygame.typing import Point

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.raster.pixels import WHOLE_RING, canvas_of, draw_lines, draw_ring
from game.sim.core.pool import Floats

_DASH = 9.0


def lines(
    surface: pygame.Surface,
    ends: Floats,
    colour: Colour,
    width: float = 1.5,
    opacity: float = 1.0,
    *,
    scale: float = 1.0,
) -> None:
    ends = np.ascontiguousarray(ends, float)
    draw_lines(canvas_of(surface), ends, float(width * scale), palette.packed(colour), float(opacity))


def ring(
    surface: pygame.Surface,
    at: Point,
    radius: float,
    colour: Colour,
    width: float = 1.5,
    opacity: float = 1.0,
    *,
    dashed: bool = False,
    scale: float = 1.0,
) -> None:
    circle = (float(at[0]), float(at[1]), float(radius))
    stroke = (float(width * scale), palette.packed(colour), float(opacity))
    pieces = int(min(max(tau * radius / (_DASH * scale), 16), 2000)) // 2 * 2
    draw_ring(canvas_of(surface), circle, WHOLE_RING, pieces, 2 if dashed else 1, *stroke)


def arc(
    surface: pygame.Surface,
    at: Point,
    radius: float,
    facing: Point,
    degrees: float,
    colour: Colour,
    width: float,
    *,
    scale: float = 1.0,
) -> None:
    """Draws a part of a ring that is `degrees` wide, with its middle in the direction `facing`."""
    middle, half = atan2(facing[1], facing[0]), radians(degrees) / 2
    circle, angles = (float(at[0]), float(at[1]), float(radius)), (middle - half, middle + half)
    pieces = 3 + int(degrees) // 12
    draw_ring(
        canvas_of(surface), circle, angles, pieces, 1, float(width * scale), palette.packed(colour), 1.0
    )


def dashed_line(
    surface: pygame.Surface,
    start: tuple[float, float],
    end: tuple[float, float],
    colour: Colour,
    width: float = 2.0,
    *,
    scale: float = 1.0,
) -> None:
    length = max(hypot(end[0] - start[0], end[1] - start[1]), 1.0)
    dash = _DASH * scale
    shares = np.arange(0, min(length, 6000 * scale), 2 * dash)[:, None] + (0, 0, dash * 1.2, dash * 1.2)
    origin, step = np.array((*start, *start)), np.subtract((*end, *end), (*start, *start))
    lines(surface, origin + step * np.minimum(shares / length, 1), colour, width, scale=scale)


def disc(surface: pygame.Surface, at: Point, radius: float, colour: Colour, opacity: float) -> float:
    """Draws a translucent disc, and returns the number of pixels in its visible bounding box."""
    radius = min(radius, 16000)
    bounds = pygame.FRect(at[0] - radius, at[1] - radius, 2 * radius + 2, 2 * radius + 2)
    area = bounds.clip(surface.get_rect())
    if area.width >= 1 and area.height >= 1:
        veil = pygame.Surface(area.size, pygame.SRCALPHA)
        pygame.draw.circle(veil, (*colour, int(255 * opacity)), (at[0] - area.x, at[1] - area.y), radius)
        surface.blit(veil, area)
    return area.width * area.height


def meter(
    surface: pygame.Surface, rect: pygame.Rect, share: float, colour: Colour, scale: float = 1.0
) -> None:
    corner, gap = round(4 * scale), round(2 * scale)
    pygame.draw.rect(surface, palette.VOID, rect, border_radius=corner)
    pygame.draw.rect(surface, palette.EDGE, rect, max(int(scale), 1), border_radius=corner)
    filled = rect.inflate(-2 * gap, -2 * gap)
    filled.width = round(filled.width * min(max(share, 0.0), 1.0))
    if filled.width:
        pygame.draw.rect(surface, colour, filled, border_radius=gap)
