"""Tooltips: the box that explains the control under the pointer or with the keyboard focus."""

from collections.abc import Callable

from pygame import Rect

from game.gfx import palette
from game.gfx.layout import pad, span, stack
from game.gfx.painter import Painter
from game.gfx.palette import Colour

Tip = Callable[[Painter, Rect], object]  # Draws a tooltip beside the given rectangle.
_WIDTH, _MAX_LENGTH = 280, 400
_PAD_X, _PAD_Y, _GAP, _OFFSET = 12, 9, 4, 8
_ROW_ASPECT = 4  # A zone this flat is a list row. Its tip goes beside it, so it hides no other row.


def draw_tip(paint: Painter, beside: Rect, *parts: tuple[str, int, Colour]) -> None:
    """Draws a box of paragraphs, each given as (text, size, colour), where it fits near `beside`."""
    shown = [(shortened(words, _MAX_LENGTH), size, colour) for words, size, colour in parts if words]
    widths, heights = zip(*(paint.extent(words, size, _WIDTH) for words, size, _ in shown), strict=True)
    box = Rect(0, 0, max(widths) + 2 * _PAD_X, min(span(heights, _GAP) + 2 * _PAD_Y, paint.area.height))
    box.midbottom = (beside.centerx, beside.top - _OFFSET)
    if box.top < 0:
        box.top = beside.bottom + _OFFSET
    if beside.width > _ROW_ASPECT * beside.height and beside.left > box.width + _OFFSET:
        box.midright = (beside.left - _OFFSET, beside.centery)
    box.clamp_ip(paint.area)
    paint.begin_layer()
    paint.plate(box, palette.VOID, palette.FAINT)
    strips = stack(pad(box, _PAD_X, _PAD_Y), heights, _GAP)
    for (words, size, colour), strip in zip(shown, strips, strict=True):
        paint.paragraph(words, Rect(strip.topleft, (_WIDTH, strip.height)), size, colour)


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else f"{words[:longest]}…"
