"""An amount of gold, as the shop and the battle both show it."""

from pygame import Rect

from game.gfx import palette
from game.gfx.layout import cut_right
from game.gfx.painter import Painter

_GAP = 2


def gold_width(paint: Painter, gold: int, size: int) -> int:
    return paint.width(f"{gold:,}", size, bold=True) + _GAP + size + 8


def draw_gold(paint: Painter, gold: int, box: Rect, size: int = 18, dimmed: bool = False) -> Rect:
    """Draws a coin and the amount at the right of `box`. Returns the unused part of `box`."""
    words = f"{gold:,}"
    number, box = cut_right(box, paint.width(words, size, bold=True), _GAP)
    coin, box = cut_right(box, size + 8, _GAP)
    paint.text(words, number, size, palette.FAINT if dimmed else palette.GOLD, "right", bold=True)
    paint.picture("coin", coin)
    return box
