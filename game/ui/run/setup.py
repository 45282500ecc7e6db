"""The choice of a start and a difficulty, before a run."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.campaign.setup import default_start, in_order, starting_cards
from game.campaign.state import NORMAL
from game.content.catalog import name_of
from game.i18n import _, shipped_text
from game.render import palette
from game.render.cards import draw_card, draw_relic
from game.render.layout import centre, columns, cut_bottom, cut_left, cut_right, cut_top, line_up, pad, rows
from game.ui.kit.widgets import Scroll
from game.ui.run.relics import relic_tip
from game.ui.services import GameScreen, Services
from game.ui.wand.wand_row import card_tip

_GAP, _ROW, _PICTURE = 8, 98, 52


class SetupScreen(GameScreen):
    """Opens on what was chosen last time. `begin` is given the start and the difficulty."""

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
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._go()
        else:
            super().handle(event, action)

    def draw(self, surface: pygame.Surface) -> None:
        ui, content = self.ui, self.services.content
        surface.fill(palette.VOID)
        title, body = cut_top(centre(pad(ui.area, 16), 1040, 4 * _ROW + 100), 48, _GAP)
        back, title = cut_right(title, ui.button_width(_("Back")) + 20, _GAP)
        ui.paint.text(_("A new run"), title, 30, palette.GOLD, bold=True)
        starts, right = columns(body, (13, 7), _GAP)
        go, difficulties = cut_bottom(right, _ROW - _GAP, _GAP)
        ids = in_order(content.starts)
        for index, row in ui.rows(ui.panel(starts, _("Start")), self._starts_scroll, len(ids), _ROW):
            self._draw_start(pad(row, 0, 3), ids[index])
        ids, listing = in_order(content.difficulties), ui.panel(difficulties, _("Difficulty"))
        for index, row in ui.rows(listing, self._difficulties_scroll, len(ids), _ROW):
            self._draw_difficulty(pad(row, 0, 3), ids[index])
        ui.button(go, "Begin", _("Begin"), self._go, main=True, size=24)
        ui.button(centre(back, height=36), "Back", _("Back"), self.escape)

    def _draw_choice(self, row: Rect, setting: str, id_: str, chosen: bool) -> Rect:
        choose = partial(self.services.profile.change_settings, **{setting: id_})
        self.ui.button(row, f"{setting} {id_}", "", choose, on=chosen)
        return pad(row, 12, 8)

    def _draw_start(self, row: Rect, id_: str) -> None:
        ui, paint, content = self.ui, self.ui.paint, self.services.content
        start, chosen = content.starts[id_], id_ == self.start
        inside = self._draw_choice(row, "start", id_, chosen)
        cards = [card for card in starting_cards(content, id_) if card in content.spells]
        pictures, words = cut_left(inside, 2 * _PICTURE + 6, gap=14)
        places = line_up(pictures, [_PICTURE] * (len(cards) + len(start.relics)), 6)
        for thing, place in zip((*cards, *start.relics), places, strict=True):
            square = centre(place, height=place.width)
            if place in places[: len(cards)]:
                draw_card(paint, square, content.spells[thing])
                tip = card_tip(content, thing)
            else:
                draw_relic(paint, square, content.relics[thing])
                tip = relic_tip(content, thing)
            ui.zone(
                square, tip=tip, click=partial(self.services.profile.change_settings, start=id_), skip=True
            )
        heading, words = cut_top(words, 26)
        ink = palette.GOLD if chosen else palette.TEXT
        name = paint.text(name_of(content.starts, id_), heading, 19, ink, bold=True)
        wand = " + ".join(name_of(content.spells, card) for card in cards)
        paint.text(wand, cut_left(heading, name.width, gap=12)[1], 14, palette.DIM, "right")
        motto, words = cut_top(words, 18)
        paint.text(shipped_text(start.description), motto, 13, palette.DIM)
        rules = " ".join(shipped_text(content.relics[relic].description) for relic in start.relics)
        paint.paragraph(rules, words.inflate(0, 4).move(0, 4), 13, palette.RELIC)

    def _draw_difficulty(self, row: Rect, id_: str) -> None:
        paint, table, chosen = self.ui.paint, self.services.content.difficulties, id_ == self.difficulty
        heading, words = rows(self._draw_choice(row, "difficulty", id_, chosen), (1, 2))
        paint.text(name_of(table, id_), heading, 19, palette.GOLD if chosen else palette.TEXT, bold=True)
        paint.paragraph(shipped_text(table[id_].description), words, 13)

    def _go(self) -> None:
        self.close()
        self._begin(self.start or None, self.difficulty)
