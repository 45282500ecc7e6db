"""The bar at the top of a fight. It shows what each key does, and leaves a corner for the screen to use."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_right, cut_top, pad, span, stack
from game.gfx.painter import Painter
from game.i18n import pgettext
from game.render.hud.panels import GAP, MARGIN
from game.ui.services.settings import Settings

_ROW_HEIGHT, _PADDING = 26, 7
_CAP_SIZE, _CAP_GAP, _HINT_GAP = 20, 3, 11


class Hint(NamedTuple):
    """The names of some keys, each drawn as a key cap, and what those keys do."""

    keys: tuple[str, ...]
    meaning: str


def fight_hints(settings: Settings, pauses: bool = True) -> list[Hint]:
    name = settings.key_name
    return [
        Hint(tuple(name(way) for way in ("up", "left", "down", "right")), pgettext("hint", "move")),
        Hint((pgettext("keyboard", "Mouse"),), pgettext("hint", "aim")),
        Hint((name("cast"),), pgettext("hint", "cast")),
        Hint((name("dash"),), pgettext("hint", "dash")),
        Hint(("Esc",), pgettext("hint", "pause") if pauses else pgettext("hint", "menu")),
    ]


def draw_top_bar(paint: Painter, hints: Sequence[Hint], corner_width: int) -> tuple[Rect, Rect]:
    """Draws the hints, wrapping them if needed. Returns the free corner at the right, and the area below."""
    inside = pad(paint.area, MARGIN, _PADDING)
    lines: list[list[Hint]] = [[]]
    left = inside.width - corner_width - GAP
    for hint in hints:
        width = span(_widths(paint, hint), _CAP_GAP)
        if width > left:
            lines.append([])
            left = inside.width
        lines[-1].append(hint)
        left -= width + _HINT_GAP
    bar, below = cut_top(paint.area, _ROW_HEIGHT * len(lines) + 2 * _PADDING)
    paint.fill(bar, palette.VOID, 0.78)
    places = stack(inside, [_ROW_HEIGHT] * len(lines))
    for line, place in zip(lines, places, strict=True):
        _draw_hints(paint, line, place)
    return cut_right(places[0], corner_width)[0], below


def _widths(paint: Painter, hint: Hint) -> list[int]:
    caps = [max(paint.width(key, 12, bold=True) + 10, _CAP_SIZE) for key in hint.keys]
    return [*caps, paint.width(hint.meaning, 13) + 2]


def _draw_hints(paint: Painter, hints: Sequence[Hint], box: Rect) -> None:
    for hint in hints:
        widths = _widths(paint, hint)
        for key, width in zip(hint.keys, widths, strict=False):
            cap, box = cut_left(box, width, _CAP_GAP)
            paint.plate(centre(cap, height=_CAP_SIZE), palette.RAISED, corner=4)
            paint.text(key, cap, 12, align="center", bold=True)
        words, box = cut_left(box, widths[-1], _HINT_GAP)
        paint.text(hint.meaning, words, 13, palette.DIM, "right")
