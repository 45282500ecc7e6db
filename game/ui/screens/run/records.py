"""The record for a start and a difficulty: its mark where they are chosen, and the news of a better one."""

from pygame import Rect

from game.campaign.state import Farthest, RunState
from game.gfx import palette
from game.gfx.layout import cut_left
from game.gfx.painter import Painter
from game.i18n import _, ngettext
from game.ui.services.services import Services

_ICON, _SIZE = 16, 13


def best_words(record: Farthest) -> str:
    count = record.waves_cleared
    return ngettext("Best: {count} wave", "Best: {count} waves", count).format(count=count)


def record_width(paint: Painter, record: Farthest | None) -> int:
    return _ICON + 4 + paint.width(best_words(record), _SIZE, bold=True) if record else 0


def draw_record(paint: Painter, box: Rect, record: Farthest | None) -> None:
    if record:
        icon, words = cut_left(box, _ICON, gap=4)
        paint.icon("flag", icon, palette.GOLD)
        paint.text(best_words(record), words, _SIZE, palette.GOLD, bold=True)


def announce_record(services: Services, state: RunState) -> None:
    services.notices.say(_("A new record: you cleared wave {number}!").format(number=state.waves_cleared))
    services.sound.play("relic")
