"""The bars of a fight as screens use them, and the hints that show what each key does."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface

from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_right, span
from game.gfx.painter import Painter
from game.i18n import pgettext
from game.render.hud import bars
from game.render.hud.panels import GAP
from game.ui.kit import prompts
from game.ui.kit.keys import Pad
from game.ui.services.services import Services
from game.ui.services.settings import Settings

_CAP_SIZE, _CAP_GAP, _HINT_GAP = 18, 3, 11


class Hint(NamedTuple):
    """The names of some keys, each drawn as a key cap, and what those keys do."""

    keys: tuple[str, ...]
    meaning: str


def move_keys(settings: Settings) -> tuple[str, ...]:
    if prompts.is_for_pad():
        return (pgettext("gamepad", "Left stick"),)
    return tuple(settings.key_name(way) for way in ("up", "left", "down", "right"))


def pause_key() -> str:
    return prompts.name(Pad.START) if prompts.is_for_pad() else "Esc"


def fight_hints(settings: Settings, pauses: bool = True) -> list[Hint]:
    name = settings.prompt
    aim = prompts.wording(pgettext("keyboard", "Mouse"), pgettext("gamepad", "Right stick"))
    return [
        Hint(move_keys(settings), pgettext("hint", "move")),
        Hint((aim,), pgettext("hint", "aim")),
        Hint((name("cast"),), pgettext("hint", "cast")),
        Hint((name("dash"),), pgettext("hint", "dash")),
        Hint((pause_key(),), pgettext("hint", "pause") if pauses else pgettext("hint", "menu")),
    ]


def frame_the_fight(services: Services) -> Surface:
    """Draws the empty bars, and gives the notices and the REC sign their places. Returns the arena's part."""
    paint = services.screens.ui.paint
    places = bars.top_places(paint.area)
    bars.draw_bars(paint)
    services.notices.line, services.capture.sign_place = _second_row(places), places.recording
    return bars.arena_surface(paint)


def draw_top_bar(paint: Painter, hints: Sequence[Hint], corner_width: int) -> tuple[Rect, Rect]:
    """Fills the top bar with hints, in up to two rows. Returns the free corner, and the arena's view."""
    places = bars.top_places(paint.area)
    whole_row = places.corner.union(places.left.move_to(height=places.corner.height))
    corner, first_row = cut_right(whole_row, corner_width, GAP)
    draw_hints(paint, draw_hints(paint, hints, first_row), _second_row(places))
    return corner, bars.view_of(paint.area)


def draw_hints(paint: Painter, hints: Sequence[Hint], row: Rect, centred: bool = False) -> Sequence[Hint]:
    """Draws as many hints as fit in the row, and returns the others."""
    widths = [span(_widths(paint, hint), _CAP_GAP) for hint in hints]
    count = sum(span(widths[: number + 1], _HINT_GAP) <= row.width for number in range(len(hints)))
    _draw_hints(paint, hints[:count], centre(row, span(widths[:count], _HINT_GAP)) if centred else row)
    return hints[count:]


def _second_row(places: bars.TopPlaces) -> Rect:
    return places.below_corner.union(places.message.move_to(left=places.left.left))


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
