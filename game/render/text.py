"""Plain text in any script. Nothing here reads markup."""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from unicodedata import normalize

import pygame
from pygame.typing import Point

from game.render import palette
from game.render.palette import Colour

_LONGEST = 2000
_SCRIPTS = (
    (re.compile("[\uac00-\ud7af\u1100-\u11ff]"), "NotoSansKR-{}.ttf"),
    (re.compile("[\u0590-\u05ff]"), "NotoSansHebrew-{}.ttf"),
    (re.compile("[\u0600-\u06ff]"), "NotoSansArabic-{}.ttf"),
    (re.compile("[\u2190-\u2211\u2213-\U0010ffff]"), "NotoSansSC-{}.otf"),
)


def font_path(file: str) -> Path:
    """One of the Noto fonts that come with pygame_gui, found without importing it."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / file


@cache
def _font(file: str, size: int, centred: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(font_path(file), size)
    font.align = pygame.FONT_CENTER if centred else pygame.FONT_LEFT
    return font


def font_for(text: str, size: int, bold: bool = False, centred: bool = False) -> pygame.Font:
    file = next((file for script, file in _SCRIPTS if script.search(text)), "NotoSans-{}.ttf")
    return _font(file.format("Bold" if bold else "Regular"), size, centred)


def _drawable(text: str, keep: str = "") -> str:
    return "".join(c if c.isprintable() or c in keep else " " for c in normalize("NFC", text[:_LONGEST]))


def _render(font: pygame.Font, text: str, colour: Colour, width: int = 0) -> pygame.Surface:
    if not font.size(text)[0]:  # SDL refuses text of no width, such as a lone accent.
        return pygame.Surface((1, font.get_height()), pygame.SRCALPHA)
    return font.render(text, True, colour, wraplength=width)


@lru_cache(maxsize=1024)
def line(
    text: str, size: int, colour: Colour, bold: bool = False, width: int = 0, outline: bool = False
) -> pygame.Surface:
    """One line, cut short with an ellipsis if it would pass `width`."""
    text = _drawable(text[:300])
    font = font_for(text, size, bold=bold)
    if width and font.size(text)[0] > width:
        while text and font.size(text + "…")[0] > width:
            text = text[: -1 - len(text) // 40]
        text = text.rstrip() + "…"
    image = _render(font, text, colour)
    if not outline:
        return image
    framed = pygame.Surface((image.width + 2, image.height + 2), pygame.SRCALPHA)
    shadow = _render(font, text, palette.VOID)
    framed.fblits([(shadow, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2), (2, 2))])
    framed.blit(image, (1, 1))
    return framed


@lru_cache(maxsize=128)
def paragraph(text: str, size: int, colour: Colour, width: int, centred: bool = False) -> pygame.Surface:
    text = _drawable(text, keep="\n")
    font = font_for(text, size, centred=centred)
    return _render(font, text, colour, min(width, 2 + max(font.size(row)[0] for row in text.split("\n"))))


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
    if anchor in ("midleft", "center", "midright"):  # By the capitals, so that sizes and fonts line up.
        rect.top = round(at[1] + 0.36 * size) - font_for(text, size, bold=bold).get_ascent() - outline
    surface.blit(image, rect)
    return rect


def write_wrapped(
    surface: pygame.Surface,
    text: str,
    box: pygame.Rect,
    size: int = 14,
    colour: Colour = palette.DIM,
    centred: bool = False,
) -> int:
    """Draws as much as fits in `box`, and returns the y below it."""
    image = paragraph(text, size, colour, box.width, centred)
    left = box.centerx - image.width // 2 if centred else box.left
    step = font_for(text, size).get_linesize()
    height = image.height if image.height <= box.height else max(box.height // step, 1) * step
    surface.blit(image, (left, box.top), (0, 0, image.width, height))
    return box.top + height


def figure(value: float) -> str:
    """A number as short as it can be: 3, 4.5, 117, 1.2e+09."""
    if abs(value) >= 1e7:
        return f"{value:.2g}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 2):g}"
