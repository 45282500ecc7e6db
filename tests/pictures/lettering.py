"""Draws the game's fonts in the same way on every machine.

The font library fits each letter to the pixel grid, and Windows and Linux do this differently: one line can
differ in width by 4%, which moves the layout. Here each letter is drawn large and scaled down instead.
"""

import sys
from functools import cache
from itertools import accumulate

import pygame
from PIL import Image, ImageDraw, ImageFont

from game.gfx import fonts
from game.storage import font_file

_LARGE = 128  # The size at which letters are drawn.
_UNITS = 1000  # At this size, a Noto font's advances are whole numbers, so no rounding can differ.
_real_font = fonts._font


@cache
def _face(family, size, bold):
    return ImageFont.truetype(font_file(family, bold), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _advance(family, bold, letter):
    return _face(family, _UNITS, bold).getlength(letter) / _UNITS


@cache
def _large_letter(family, bold, letter):
    """Its baseline begins a quarter of the size from the left, and one size from the top."""
    image = Image.new("L", (_LARGE * 3 // 2,) * 2)
    ImageDraw.Draw(image).text((_LARGE // 4, _LARGE), letter, 255, _face(family, _LARGE, bold), anchor="ls")
    return image


@cache
def _letter(family, size, bold, letter):
    side = size * 3 // 2
    box = (0, 0, *(side * _LARGE / size,) * 2)
    image = Image.new("RGBA", (side, side), "white")
    image.putalpha(_large_letter(family, bold, letter).resize(image.size, Image.Resampling.BOX, box))
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


class SteadyFont:
    """Stands in for a `pygame.Font`. It takes the game's arguments for one, and keeps its line height."""

    def __init__(self, family, size, bold):
        self._family, self._size, self._bold = family, size, bold
        real = _real_font(family, size, bold)
        self.get_ascent, self.get_height = real.get_ascent, real.get_height

    def size(self, text):
        return self._edges(text)[-1], self.get_height()

    def render(self, text, _antialias, colour):
        image, top = pygame.Surface(self.size(text), pygame.SRCALPHA), self.get_ascent() - self._size
        for letter, x in zip(text, self._edges(text), strict=False):
            image.blit(_letter(self._family, self._size, self._bold, letter), (x - self._size // 4, top))
        image.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
        return image

    def _edges(self, text):
        advances = (_advance(self._family, self._bold, letter) * self._size for letter in text)
        return [round(x) for x in accumulate(advances, initial=0)]


def forget_drawn_text():
    """Empties the caches of the drawing code, so that no text in one lettering is shown in the other."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("game.gfx.", "game.render.", "game.ui.")):
            for value in vars(module).values():
                is_cache = hasattr(value, "cache_clear") and not isinstance(value, type)
                if is_cache and value.__module__ == name:
                    value.cache_clear()
