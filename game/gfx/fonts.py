"""Chooses a font for each character, and measures and draws a line that uses several fonts."""

import re
from functools import cache, lru_cache
from itertools import groupby
from unicodedata import category

import pygame
import pygame.freetype

from game.gfx.palette import Colour
from game.storage import font_file

_LATIN = "NotoSans-{}.ttf"  # Also Greek, Cyrillic and Vietnamese.
_CHINESE, _JAPANESE, _KOREAN = "NotoSansSC-{}.otf", "NotoSansJP-{}.otf", "NotoSansKR-{}.ttf"
_RIGHT_TO_LEFT = {"NotoSansHebrew-{}.ttf": "Hebr", "NotoSansArabic-{}.ttf": "Arab"}
_FAMILIES = (_LATIN, _CHINESE, _JAPANESE, _KOREAN, "NotoSansGeorgian-{}.ttf", *_RIGHT_TO_LEFT)

# These three fonts draw the same ideograph differently, so a line uses the font of its own language.
_SCRIPT_PATTERNS = (
    (_JAPANESE, re.compile("[\u3041-\u30fa]")),
    (_KOREAN, re.compile("[\uac00-\ud7af]")),
    (_CHINESE, re.compile("[\u3000-\u9fff\uff00-\uffef]")),
)
_FULL_WIDTH_IN_CHINESE = "\u2018\u2019“”…—"


@lru_cache(maxsize=96)  # Each holds a file open, and resizing a window asks for ever more sizes.
def _font(family: str, size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(font_file(family, bold), size)
    if script := _RIGHT_TO_LEFT.get(family):
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _face(family: str) -> pygame.freetype.Font:
    """Returns the FreeType font, which unlike `pygame.Font` can tell which characters it lacks."""
    pygame.freetype.init()
    return pygame.freetype.Font(font_file(family, bold=False), 12)


@lru_cache(maxsize=16384)
def _has(family: str, character: str) -> bool:
    return _face(family).get_metrics(character)[0] is not None


def can_draw(character: str) -> bool:
    """Whether any font has this character. A missing character shows as an empty box."""
    return any(_has(family, character) for family in _FAMILIES)


@lru_cache(maxsize=4096)
def _runs(text: str) -> tuple[tuple[str, str], ...]:
    """Splits the text into runs, and returns each with the font family that draws it."""
    if text.isascii():
        return ((_LATIN, text),)
    own = next((family for family, pattern in _SCRIPT_PATTERNS if pattern.search(text)), _LATIN)
    families: list[str] = []
    for character in text:
        order = [_LATIN, own, *_FAMILIES]
        if own == _CHINESE and character in _FULL_WIDTH_IN_CHINESE:
            order.insert(0, own)
        elif families and (
            category(character) == "Mn" or (character == " " and families[-1] in _RIGHT_TO_LEFT)
        ):
            order.insert(0, families[-1])  # An accent stays with its letter, and a phrase stays whole.
        families.append(next((family for family in order if _has(family, character)), _LATIN))
    return tuple(
        (family, "".join(character for _family, character in run))
        for family, run in groupby(zip(families, text, strict=True), key=lambda pair: pair[0])
    )


def ascent(size: int) -> int:
    """Returns the distance from the top of a line to its baseline, which is the same in every script."""
    return _font(_LATIN, size, False).get_ascent()


def line_height(size: int) -> int:
    return _font(_LATIN, size, False).get_height()


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool = False) -> int:
    """Returns the width in pixels. The text must have no control characters."""
    return sum(_font(family, size, bold).size(run)[0] for family, run in _runs(text))


def render(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """Draws printable text on a surface `width_of` wide and `line_height` high, on one baseline."""
    image = pygame.Surface((max(width_of(text, size, bold), 1), line_height(size)), pygame.SRCALPHA)
    x = 0
    for family, run in _runs(text):
        font = _font(family, size, bold)
        if width := font.size(run)[0]:  # SDL refuses text of no width, such as a lone accent.
            image.blit(font.render(run, True, colour), (x, ascent(size) - font.get_ascent()))
            x += width
    return image
