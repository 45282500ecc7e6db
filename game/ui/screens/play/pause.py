"""The pause menu of a run, with the player's wand and relics beside it."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_top, line_up, pad
from game.i18n import _
from game.render.hud.cards import draw_card, draw_relic
from game.ui.kit.menu import Menu
from game.ui.kit.screen import ScreenStack, dim
from game.ui.kit.widgets import Choice, Scroll
from game.ui.screens.wand.plain_words import relic_description
from game.ui.screens.wand.wand_row import card_tip

_SIZE, _MENU_WIDTH, _GAP = (940, 380), 376, 8
_WAND_HEIGHT, _CARD, _RELIC_ROW = 100, 54, 46


class RunPause(Menu):
    """A fight shows cards and relics only as icons. Here the player has time to read them."""

    def __init__(
        self,
        screens: ScreenStack,
        words: str,
        choices: Sequence[Choice],
        content: Content,
        cards: Sequence[str],
        relics: Sequence[str],
    ) -> None:
        super().__init__(screens, _("Paused"), words, [Choice("Resume", _("Resume"), None), *choices])
        self._content, self._scroll = content, Scroll()
        self._cards = [card for card in cards if card in content.spells]
        self._relics = [relic for relic in relics if relic in content.relics]

    def draw(self, surface: pygame.Surface) -> None:
        dim(surface)
        menu, build = cut_left(centre(self.ui.area, *_SIZE), _MENU_WIDTH, _GAP)
        wand, relics = cut_top(build, _WAND_HEIGHT, _GAP)
        self.ui.panel(menu)
        self.draw_contents(pad(menu, 24))
        self._draw_wand(self.ui.panel(wand, _("Wand  ·  read left to right")))
        self._draw_relics(self.ui.panel(relics, _("Relics")))

    def _draw_wand(self, row: Rect) -> None:
        for card, place in zip(self._cards, line_up(row, [_CARD] * len(self._cards), 4), strict=True):
            square = centre(place, height=place.width)
            draw_card(self.ui.paint, square, self._content.spells[card])
            self.ui.zone(square, tip=card_tip(self._content, card))

    def _draw_relics(self, area: Rect) -> None:
        paint, content = self.ui.paint, self._content
        for index, row in self.ui.rows(area, self._scroll, len(self._relics), _RELIC_ROW):
            id_ = self._relics[index]
            picture, words = cut_left(pad(row, 0, 3), _RELIC_ROW - 6, gap=10)
            name, below = cut_top(words, 21)
            draw_relic(paint, picture, content.relics[id_])
            paint.text(name_of(content.relics, id_), name, 15, palette.RELIC, bold=True)
            description = relic_description(content.relics[id_], content)
            paint.text(description, below, paint.size_to_fit(description, below.width, 14, least=10))
            self.ui.zone(picture, f"held {id_}", tip=self.ui.plain_tip(description))
