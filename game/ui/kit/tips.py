"""The box that explains what the pointer or the keyboard is on."""

from collections.abc import Callable

from pygame import Rect

from game.gfx import palette
from game.gfx.layout import pad, span, stack
from game.gfx.painter import Painter
from game.gfx.palette import Colour

Tip = Callable[[Painter, Rect], object]  # Draws itself beside a zone.
_WIDTH, _LONGEST = 280, 400
_PAD_X, _PAD_Y, _GAP, _AWAY = 12, 9, 4, 8
_ROW_ASPECT = 4  # A zone this flat is a row of a list. Beside it, a tip hides none of its neighbours.


def draw_tip(paint: Painter, beside: Rect, *parts: tuple[str, int, Colour]) -> None:
    """A box of paragraphs, each (text, size, colour), placed where it fits."""
    shown = [(shortened(words, _LONGEST), size, colour) for words, size, colour in parts if words]
    widths, heights = zip(*(paint.extent(words, size, _WIDTH) for words, size, _ in shown), strict=True)
    box = Rect(0, 0, max(widths) + 2 * _PAD_X, min(span(heights, _GAP) + 2 * _PAD_Y, paint.area.height))
    box.midbottom = (beside.centerx, beside.top - _AWAY)
    if box.top < 0:
        box.top = beside.bottom + _AWAY
    if beside.width > _ROW_ASPECT * beside.height and beside.left > box.width + _AWAY:
        box.midright = (beside.left - _AWAY, beside.centery)
    box.clamp_ip(paint.area)
    paint.begin_layer()
    paint.plate(box, palette.VOID, palette.FAINT)
    for (words, size, colour), strip in zip(
        shown, stack(pad(box, _PAD_X, _PAD_Y), heights, _GAP), strict=True
    ):
        paint.paragraph(words, Rect(strip.topleft, (_WIDTH, strip.height)), size, colour)


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else f"{words[:longest]}…"
