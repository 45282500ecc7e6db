"""The screen for choosing a start and a difficulty before a run."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.campaign.setup import default_start, in_order, starting_cards
from game.campaign.state import NORMAL
from game.content.catalog import name_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_right, cut_top, pad, rows
from game.i18n import _, shipped_text
from game.render.hud.cards import draw_card
from game.ui.kit.keys import is_enter
from game.ui.kit.widgets import Scroll
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.run.ending import draw_staff
from game.ui.screens.run.records import draw_record, record_width
from game.ui.screens.run.starts import START_ROW_HEIGHT, draw_starts
from game.ui.services.services import GameScreen, Services

_GAP = 8
_DIFFICULTY_HEIGHT, _STAFF_HEIGHT, _BEGIN_HEIGHT = 80, 76, 60


class SetupScreen(GameScreen):
    """Opens with the last choices selected. Calls `begin` with the start and the difficulty."""

    def __init__(self, services: Services, begin: Callable[[str | None, str], object]) -> None:
        super().__init__(services)
        self._begin = begin
        self._starts_scroll, self._difficulties_scroll = Scroll(), Scroll()
        self._seconds = 0.0

    @property
    def start(self) -> str:
        chosen, content = self.services.settings.start, self.services.content
        return chosen if chosen in content.starts else default_start(content)

    @property
    def difficulty(self) -> str:
        chosen = self.services.settings.difficulty
        return chosen if chosen in self.services.content.difficulties else NORMAL

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            self._confirm()
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(self, surface: pygame.Surface) -> None:
        ui, content = self.ui, self.services.content
        draw_forge(ui.paint, self._seconds)
        title, body = cut_top(centre(pad(ui.area, 16), 1040, 4 * START_ROW_HEIGHT + 100), 48, _GAP)
        back, title = cut_right(title, ui.button_width(_("Back")) + 20, _GAP)
        name = ui.paint.text(_("A new run"), title, 30, palette.GOLD, bold=True)
        words = _("You buy cards before each wave. If you fall, the run ends.")
        ui.paint.text(words, cut_left(title, name.width, gap=20)[1].move(0, 4), 15, palette.DIM)
        starts, right = columns(body, (13, 7), _GAP)
        go, right = cut_bottom(right, _BEGIN_HEIGHT, _GAP)
        staff, difficulties = cut_bottom(right, _STAFF_HEIGHT, _GAP)
        self._draw_wizard(centre(staff, height=56))
        choose = self.services.profile.change_settings
        record_of = partial(self.services.profile.records.record, difficulty=self.difficulty)
        draw_starts(
            ui, starts, content, self._starts_scroll, self.start, lambda id_: choose(start=id_), record_of
        )
        ids, listing = in_order(content.difficulties), ui.panel(difficulties, _("Difficulty"))
        for index, row in ui.rows(listing, self._difficulties_scroll, len(ids), _DIFFICULTY_HEIGHT):
            self._draw_difficulty(pad(row, 0, 3), ids[index])
        ui.button(go, "Begin", _("Begin"), self._confirm, main=True, size=24)
        ui.button(centre(back, height=36), "Back", _("Back"), self.escape)

    def _draw_difficulty(self, row: Rect, id_: str) -> None:
        paint, table, chosen = self.ui.paint, self.services.content.difficulties, id_ == self.difficulty
        choose = partial(self.services.profile.change_settings, difficulty=id_)
        self.ui.button(row, f"difficulty {id_}", "", choose, on=chosen)
        heading, words = rows(pad(row, 12, 4), (2, 3))
        record = self.services.profile.records.record(self.start, id_)
        best, heading = cut_right(heading, record_width(paint, record))
        draw_record(paint, best, record)
        paint.text(name_of(table, id_), heading, 19, palette.GOLD if chosen else palette.TEXT, bold=True)
        paint.paragraph(shipped_text(table[id_].description), words, 13)

    def _draw_wizard(self, row: Rect) -> None:
        """Shows the wizard with the wand of the chosen start."""
        paint, content = self.ui.paint, self.services.content
        cards = starting_cards(content, self.start)
        places = draw_staff(paint, row, 0, len(cards), self._seconds, won=True)
        for card, place in zip(cards, places, strict=True):
            draw_card(paint, place, content.spells.get(card))

    def _confirm(self) -> None:
        self.close()
        self._begin(self.start or None, self.difficulty)
