"""Rounded rectangles in real pixels, with smooth corners and crisp sides. Small ones are kept as images."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from game.gfx.palette import Colour

_MOST_KEPT_PIXELS = 20_000  # A plate up to this size is much quicker to copy than to draw in eleven pieces.


def fill(surface: pygame.Surface, rect: Rect, colour: Colour, opacity: float = 1.0) -> None:
    rect = rect.clip(surface.get_rect())
    if opacity >= 1:
        surface.fill(colour, rect)
    elif rect:  # Two passes in place are cheaper than making a translucent surface of that size.
        kept = round(255 * (1 - opacity))
        surface.fill((kept, kept, kept), rect, pygame.BLEND_RGB_MULT)
        surface.fill([round(part * opacity) for part in colour], rect, pygame.BLEND_RGB_ADD)


def draw_plate(
    surface: pygame.Surface,
    rect: Rect,
    colour: Colour | None,
    edge: Colour | None,
    opacity: float,
    corner: int,
    border: int,
) -> None:
    """`opacity` applies to the inside only. The edge is always solid."""
    if opacity >= 1 and min(rect.size) > 0 and rect.width * rect.height <= _MOST_KEPT_PIXELS:
        surface.blit(_small_plate(rect.size, colour, edge, corner, border), rect)
    else:
        _draw_in_pieces(surface, rect, colour, edge, opacity, corner, border)


@lru_cache(maxsize=256)
def _small_plate(
    size: tuple[int, int], colour: Colour | None, edge: Colour | None, corner: int, border: int
) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    _draw_in_pieces(image, image.get_rect(), colour, edge, 1.0, corner, border)
    return image


def _draw_in_pieces(
    surface: pygame.Surface,
    rect: Rect,
    colour: Colour | None,
    edge: Colour | None,
    opacity: float,
    corner: int,
    border: int,
) -> None:
    half = min(rect.size) // 2
    border = min(border, half) if edge else 0
    corner = min(max(corner, border), half)
    left, top, width, height = rect
    across, down = width - 2 * corner, height - 2 * corner
    if colour:
        fill(surface, Rect(left + border, top + corner, width - 2 * border, down), colour, opacity)
        for y in (top + border, rect.bottom - corner):
            fill(surface, Rect(left + corner, y, across, corner - border), colour, opacity)
    if edge:
        for y in (top, rect.bottom - border):
            fill(surface, Rect(left + corner, y, across, border), edge)
        for x in (left, rect.right - border):
            fill(surface, Rect(x, top + corner, border, down), edge)
    if corner > 0:
        disc = _disc(corner, border, colour, edge, round(opacity, 2))
        for x, from_x in ((left, 0), (rect.right - corner, corner)):
            for y, from_y in ((top, 0), (rect.bottom - corner, corner)):
                surface.blit(disc, (x, y), (from_x, from_y, corner, corner))


@lru_cache(maxsize=512)
def _disc(
    radius: int, border: int, colour: Colour | None, edge: Colour | None, opacity: float
) -> pygame.Surface:
    """Returns the four corners of a rounded rectangle, joined into one disc."""
    axis = np.arange(2 * radius) + 0.5 - radius
    inside = radius + 0.5 - np.hypot(*np.meshgrid(axis, axis))[..., None]
    inside = (inside * 32).round() / 32  # So that a curve is solid where it meets a side.
    face = np.clip(inside - border, 0, 1)
    rim = np.clip(inside, 0, 1) - face
    face *= opacity if colour else 0
    alpha = face + rim
    mixed = (face * (colour or (0, 0, 0)) + rim * (edge or (0, 0, 0))) / np.maximum(alpha, 1e-9)
    pixels = np.dstack((mixed, 255 * alpha)).round().astype(np.uint8)
    image = pygame.image.frombytes(pixels.tobytes(), (2 * radius, 2 * radius), "RGBA")
    return image.convert(pygame.Surface((1, 1), pygame.SRCALPHA))
