"""The pictures of a run's ending: the sky behind the results, and the wand as a staff set with its cards."""

from collections.abc import Sequence
from math import cos, sin, tau

import numpy as np
import pygame
from pygame import Rect

from game.gfx import figures, palette, sprites
from game.gfx.layout import centre, cut_left, cut_right, line_up, span
from game.gfx.painter import Painter
from game.render.world.wizards import sprite_of

_DAWN, _RAY, _ASH = (58, 30, 34), (84, 46, 38), (74, 78, 104)
_WOOD, _WOOD_LIGHT = (112, 70, 44), (166, 112, 66)
_RAYS, _RAY_TURNS_A_SECOND = 14, 0.012
_CONFETTI_COLOURS = (palette.GOLD, palette.WARNING, palette.TEXT, *palette.CARD_TYPES[1:])
_FLAKES = np.random.default_rng(0).random((110, 4)).tolist()  # Each one's place, speed and spin.
_SIDE_SHARE = 0.26  # Of the screen's width, at each side, in which confetti falls.
_CARD_GAP, _WIZARD, _GRIP, _TIP = 10, 90, 60, 84


def draw_sky(paint: Painter, sun: tuple[int, int], seconds: float, won: bool) -> None:
    """A victory has turning rays and confetti. A defeat has falling ash."""
    surface, (x, y) = paint.surface, paint.to_pixels(sun)
    surface.fill(_DAWN if won else palette.VOID)
    for ray in range(_RAYS if won else 0):
        edges = [tau * ((ray + side) / _RAYS + _RAY_TURNS_A_SECOND * seconds) for side in (0, 0.5)]
        corners = [(x, y), *((x + surface.width * cos(a), y + surface.width * sin(a)) for a in edges)]
        pygame.draw.polygon(surface, _RAY, corners)
        pygame.draw.aalines(surface, _RAY, True, corners)
    glow = sprites.glow(paint.px(420), palette.WARNING if won else palette.MANA, 0.4 if won else 0.25)
    sprites.blit_centred(surface, glow, x, y, pygame.BLEND_RGB_ADD)
    for number, (place, down, speed, spin) in enumerate(_FLAKES):
        fallen = (down + seconds * (0.07 + 0.1 * speed) * (1 if won else 0.3)) % 1
        sway = 0.012 * sin(seconds * (1 + speed) + tau * spin)
        across = (2 * place - 1) * _SIDE_SHARE % 1 if won else place  # The middle stays clear for the words.
        at = complex((across + sway) * surface.width, (1.04 * fallen - 0.02) * surface.height)
        if won:
            angle = tau * spin + seconds * (6 * speed - 3)
            long = complex(cos(angle), sin(angle)) * paint.scale * (4 + 3 * speed)
            wide = 0.6j * long * cos(seconds * 5 + tau * down)  # It tumbles as it falls.
            ends = (at + long + wide, at + long - wide, at - long - wide, at - long + wide)
            colour = _CONFETTI_COLOURS[number % len(_CONFETTI_COLOURS)]
            pygame.draw.polygon(surface, colour, [(end.real, end.imag) for end in ends])
        else:
            pygame.draw.aacircle(surface, _ASH, (at.real, at.imag), paint.scale * (1 + speed))


def draw_headline(paint: Painter, box: Rect, words: str, won: bool) -> None:
    used = paint.text(
        words, box, 52, palette.GOLD if won else palette.TEXT, "center", bold=True, outline=True
    )
    for x in (used.left - 42, used.right + 42) if won else ():
        paint.icon("crown", Rect(x - 22, box.centery - 22, 44, 44), palette.GOLD)


def draw_staff(paint: Painter, row: Rect, seat: int, cards: int, seconds: float, won: bool) -> Sequence[Rect]:
    """Draws a seat's wizard and staff, and returns the squares on the staff for its cards."""
    widths = [row.height] * cards
    wizard, staff = cut_left(centre(row, span(widths, _CARD_GAP) + _WIZARD + _GRIP + _TIP), _WIZARD)
    pose = figures.Pose(hop=0.16 * abs(sin(4 * seconds))) if won else figures.Pose(1.08, 0.88, lean=12)
    figure = figures.creature(sprite_of(seat), paint.px(1.3 * row.height), figures.RIGHT, pose, figures.PLAIN)
    figure.draw(paint.surface, *paint.to_pixels(wizard.center))
    tip, shaft = cut_right(staff, _TIP - 26)
    paint.plate(centre(shaft, height=18), _WOOD, palette.VOID, corner=9, border=2)
    paint.fill(Rect(shaft.left + 8, shaft.centery - 5, shaft.width - 16, 3), _WOOD_LIGHT)
    for x in (shaft.left + 14, shaft.left + 30, shaft.right - 10):
        paint.plate(Rect(x, shaft.centery - 13, 12, 26), palette.GOLD, palette.VOID, corner=4, border=2)
    _draw_crystal(paint, tip, seconds, won)
    sockets = Rect(staff.left + _GRIP, row.top, staff.width - _GRIP - _TIP, row.height)
    return [centre(place, height=place.width) for place in line_up(sockets, widths, _CARD_GAP)]


def _draw_crystal(paint: Painter, tip: Rect, seconds: float, won: bool) -> None:
    """After a defeat it is dark."""
    colour, (left, middle) = (palette.GOLD if won else palette.FAINT), tip.midleft
    if won:
        glow = sprites.glow(paint.px(90), palette.GOLD, round(0.7 + 0.15 * sin(3 * seconds), 1))
        sprites.blit_centred(paint.surface, glow, *paint.to_pixels(tip.center), pygame.BLEND_RGB_ADD)
    back, top, front, bottom = (
        (left, middle),
        (left + 20, middle - 20),
        tip.midright,
        (left + 20, middle + 20),
    )
    for face, corners in (
        (palette.mix(colour, _WOOD, 0.4), (back, front, bottom)),
        (palette.mix(colour, palette.WHITE, 0.4), (back, top, front)),
    ):
        pygame.draw.polygon(paint.surface, face, [paint.to_pixels(corner) for corner in corners])
    paint.lines((back, top, front, bottom, back), palette.VOID, 2)
