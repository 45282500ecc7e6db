"""The screen for choosing a start and a difficulty before a run."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.campaign.setup import default_start, in_order
from game.campaign.state import NORMAL
from game.content.catalog import name_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_right, cut_top, pad, rows
from game.i18n import _, shipped_text
from game.ui.kit.keys import is_enter
from game.ui.kit.widgets import Scroll
from game.ui.screens.run.starts import START_ROW_HEIGHT, draw_starts
from game.ui.services.services import GameScreen, Services

_GAP = 8


class SetupScreen(GameScreen):
    """Opens with the last choices selected. Calls `begin` with the start and the difficulty."""

    def __init__(self, services: Services, begin: Callable[[str | None, str], object]) -> None:
        super().__init__(services)
        self._begin = begin
        self._starts_scroll, self._difficulties_scroll = Scroll(), Scroll()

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

    def draw(self, surface: pygame.Surface) -> None:
        ui, content = self.ui, self.services.content
        surface.fill(palette.VOID)
        title, body = cut_top(centre(pad(ui.area, 16), 1040, 4 * START_ROW_HEIGHT + 100), 48, _GAP)
        back, title = cut_right(title, ui.button_width(_("Back")) + 20, _GAP)
        ui.paint.text(_("A new run"), title, 30, palette.GOLD, bold=True)
        starts, right = columns(body, (13, 7), _GAP)
        go, difficulties = cut_bottom(right, START_ROW_HEIGHT - _GAP, _GAP)
        choose = self.services.profile.change_settings
        draw_starts(ui, starts, content, self._starts_scroll, self.start, lambda id_: choose(start=id_))
        ids, listing = in_order(content.difficulties), ui.panel(difficulties, _("Difficulty"))
        for index, row in ui.rows(listing, self._difficulties_scroll, len(ids), START_ROW_HEIGHT):
            self._draw_difficulty(pad(row, 0, 3), ids[index])
        ui.button(go, "Begin", _("Begin"), self._confirm, main=True, size=24)
        ui.button(centre(back, height=36), "Back", _("Back"), self.escape)

    def _draw_difficulty(self, row: Rect, id_: str) -> None:
        paint, table, chosen = self.ui.paint, self.services.content.difficulties, id_ == self.difficulty
        choose = partial(self.services.profile.change_settings, difficulty=id_)
        self.ui.button(row, f"difficulty {id_}", "", choose, on=chosen)
        heading, words = rows(pad(row, 12, 8), (1, 2))
        paint.text(name_of(table, id_), heading, 19, palette.GOLD if chosen else palette.TEXT, bold=True)
        paint.paragraph(shipped_text(table[id_].description), words, 13)

    def _confirm(self) -> None:
        self.close()
        self._begin(self.start or None, self.difficulty)
