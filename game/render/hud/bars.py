"""The two opaque bars of a fight, and the fixed places in them. The arena is drawn only between the bars.

They are equally high, so the camera's centre is the middle of the screen as well as of the arena's view.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import cut_bottom, cut_left, cut_right, cut_top, pad
from game.gfx.painter import Painter

HEIGHT = 54
BRASS, DARK_BRASS = (196, 150, 78), (104, 74, 44)
_FACE, _FACE_NEAR_ARENA = (17, 17, 29), (30, 29, 47)
_TRIM = 4  # The brass strip along the arena.
_SIDE_MARGIN, _GAP = 12, 10
_LEFT_WIDTH, _RIGHT_WIDTH, _FIRST_ROW = 196, 244, 28
_RECORDING_WIDTH = 138


class TopPlaces(NamedTuple):
    """The top bar has a block at the left, and two rows in the middle and at the right."""

    left: Rect
    middle: Rect
    message: Rect  # One line, for whichever advice or notice matters most.
    corner: Rect
    below_corner: Rect
    recording: Rect


def top_places(area: Rect) -> TopPlaces:
    inside = pad(cut_top(area, HEIGHT - _TRIM)[0], _SIDE_MARGIN, 1)
    left, rest = cut_left(inside, _LEFT_WIDTH, _GAP)
    right, centre = cut_right(rest, _RIGHT_WIDTH, _GAP)
    # Where there is room, the middle is as far from both edges, so that it is above the player.
    centre = cut_right(centre, max(area.width - 2 * (area.right - centre.right), min(centre.width, 560)))[0]
    corner, second_row = cut_top(right, _FIRST_ROW)
    recording, below_corner = cut_right(second_row, _RECORDING_WIDTH)
    return TopPlaces(left, *cut_top(centre, _FIRST_ROW), corner, below_corner, recording)


def dock_of(area: Rect) -> Rect:
    """Returns the usable part of the bottom bar."""
    return pad(cut_bottom(area, HEIGHT - _TRIM)[0], _SIDE_MARGIN, 4)


def view_of(area: Rect) -> Rect:
    return pad(area, 0, HEIGHT)


def arena_surface(paint: Painter) -> pygame.Surface:
    """Returns the part of the painter's surface that lies between the bars."""
    return paint.surface.subsurface(paint.surface.get_rect().inflate(0, -2 * paint.px(HEIGHT)))


def in_arena(paint: Painter, places: Iterable[Rect]) -> list[Rect]:
    """Converts places on the screen, in units, to pixels of the `arena_surface`."""
    return [paint.pixels(place).move(0, -paint.px(HEIGHT)) for place in places]


def draw_bars(paint: Painter) -> None:
    top, bottom = _pictures(paint.surface.width, paint.scale)
    paint.surface.blit(top, (0, 0))
    paint.surface.blit(bottom, (0, paint.surface.height - bottom.height))


@lru_cache(maxsize=2)
def _pictures(width: int, scale: float) -> tuple[pygame.Surface, pygame.Surface]:
    """Returns the top bar, and its mirror image for the bottom."""
    height, line = int(HEIGHT * scale + 0.5), max(round(scale), 1)
    bar = pygame.Surface((width, height))
    for y in range(height):
        bar.fill(palette.mix(_FACE, _FACE_NEAR_ARENA, y / height), (0, y, width, 1))
    for lines_up, colour in ((4, DARK_BRASS), (3, BRASS), (2, DARK_BRASS), (1, palette.VOID)):
        bar.fill(colour, (0, height - lines_up * line, width, line))
    return bar, pygame.transform.flip(bar, False, True)
