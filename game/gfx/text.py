"""Draws plain text, in screen pixels. Markup is never interpreted."""

from functools import lru_cache

import pygame
from pygame.typing import Point

from game.gfx import fonts, palette
from game.gfx.line_breaks import Fitted, fit_line, fit_paragraph
from game.gfx.palette import Colour

_HALF_A_CAPITAL = 0.36  # As a share of the size.


@lru_cache(maxsize=1024)
def line(
    text: str, size: int, colour: Colour, bold: bool = False, width: int = 0, outline: bool = False
) -> pygame.Surface:
    """One line, cut short with an ellipsis if it would pass `width`. `fit_line` says whether it was."""
    (text,) = fit_line(text, size, width, bold).lines
    image = fonts.render(text, size, colour, bold)
    if not outline:
        return image
    framed = pygame.Surface((image.width + 2, image.height + 2), pygame.SRCALPHA)
    shadow = fonts.render(text, size, palette.VOID, bold)
    framed.fblits([(shadow, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2), (2, 2))])
    framed.blit(image, (1, 1))
    return framed


@lru_cache(maxsize=128)
def paragraph(
    text: str, size: int, colour: Colour, width: int, centred: bool = False, height: int = 0
) -> pygame.Surface:
    """Wrapped text, cut short with an ellipsis if it would pass `height`. `fit_box` says whether it was."""
    rows = [fonts.render(row, size, colour) for row in fit_box(text, size, width, height).lines]
    step = fonts.line_height(size)
    image = pygame.Surface(paragraph_size(text, size, width, height), pygame.SRCALPHA)
    for number, row in enumerate(rows):
        image.blit(row, ((image.width - row.width) // 2 if centred else 0, number * step))
    return image


@lru_cache(maxsize=512)
def paragraph_size(text: str, size: int, width: int, height: int = 0) -> tuple[int, int]:
    """Returns the size of the picture that `paragraph` draws, without drawing it."""
    rows = fit_box(text, size, width, height).lines
    return max(1, *(fonts.width_of(row, size) for row in rows)), fonts.line_height(size) * len(rows)


def fit_box(text: str, size: int, width: int, height: int = 0) -> Fitted:
    """Returns the lines that fit in the box, and at least the first line. A `height` of 0 means no limit."""
    return fit_paragraph(text, size, width, max(height // fonts.line_height(size), 1) if height else 0)


def top_of_line(middle: float, size: int) -> int:
    """Returns the y that centres a line's capital letters on `middle`, so that different sizes line up."""
    return round(middle + _HALF_A_CAPITAL * size) - fonts.ascent(size)


def write(
    surface: pygame.Surface,
    text: str,
    at: Point,
    size: int = 15,
    colour: Colour = palette.TEXT,
    anchor: str = "midleft",
    *,
    bold: bool = False,
    width: int = 0,
    outline: bool = False,
) -> pygame.Rect:
    """Draws one line with its `anchor`, a `Rect` attribute, at `at`."""
    image = line(text, size, colour, bold=bold, width=width, outline=outline)
    rect = image.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    if anchor in ("midleft", "center", "midright"):
        rect.top = top_of_line(at[1], size) - outline
    surface.blit(image, rect)
    return rect


def figure(value: float) -> str:
    """Formats a number briefly: 3, 4.5, 117, 1.2e+09."""
    if abs(value) >= 1e7:
        return f"{value:.2g}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 2):g}"
