"""Draws the row of relics that a player holds, and the dialog for choosing a new relic."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import Align, centre, columns, cut_bottom, cut_top, line_up, pad, span
from game.i18n import _
from game.render.hud.cards import draw_relic
from game.ui.kit.frame_budget import run_for
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.kit.tips import Tip, draw_tip
from game.ui.kit.widgets import Widgets
from game.ui.screens.run.relic_worth import RelicWorth
from game.ui.screens.wand.plain_words import relic_description

_GAP, _OFFER_WIDTH = 12, 250
_MEASURING_SECONDS = 0.004  # Of each frame.


def relic_tip(content: Content, id_: str) -> Tip:
    name, description = name_of(content.relics, id_), relic_description(content.relics[id_], content)
    return lambda paint, rect: draw_tip(
        paint, rect, (name, 17, palette.RELIC), (description, 14, palette.TEXT)
    )


def draw_relic_row(ui: Widgets, box: Rect, content: Content, ids: Sequence[str], align: Align) -> None:
    for id_, place in zip(ids, line_up(box, [box.height] * len(ids), 3, align), strict=True):
        square = centre(place, height=place.width)
        draw_relic(ui.paint, square, content.relics[id_])
        ui.zone(square, f"held {id_}", tip=relic_tip(content, id_))


class RelicChoice(Screen):
    """A dialog over the shop. Esc postpones the choice, so that the player can look at the wand first."""

    see_through = True

    def __init__(
        self,
        screens: ScreenStack,
        content: Content,
        offers: Sequence[str],
        take: Callable[[int], object],
        worth: RelicWorth,
    ) -> None:
        super().__init__(screens)
        self._content, self._offers, self._take = content, offers, take
        self._worth = worth

    def update(self, seconds: float) -> None:
        run_for(_MEASURING_SECONDS, self._worth.measure(self._offers))

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint = self.ui, self.ui.paint
        dim(surface)
        width = span([_OFFER_WIDTH] * max(len(self._offers), 2), _GAP) + 48
        title, body = cut_top(pad(ui.panel(centre(pad(ui.area, 16), width, 380)), 12), 44, _GAP)
        foot, body = cut_bottom(body, 34, _GAP)
        paint.text(_("Choose a relic"), title, 28, palette.RELIC, "center", bold=True)
        for number, place in enumerate(columns(body, len(self._offers), _GAP)):
            id_ = self._offers[number]
            ui.button(place, f"relic {number}", "", partial(self._choose, number))
            picture, words = cut_top(pad(place, 14), 72, gap=10)
            name, words = cut_top(words, 28, gap=6)
            verdict, words = cut_bottom(words, 24, gap=2)
            self._draw_verdict(verdict.inflate(14, 0).move(0, 6), id_)
            is_hot = ui.zones.is_hot(place)
            paint.plate(
                place, None, palette.mix(palette.PANEL, palette.RELIC, 1 if is_hot else 0.4), border=2
            )
            draw_relic(paint, centre(picture, picture.height), self._content.relics[id_], lit=is_hot)
            label = name_of(self._content.relics, id_)
            size = paint.size_to_fit(label, name.width, 20, 13, bold=True)
            paint.text(label, name, size, palette.RELIC, "center", bold=True)
            description = relic_description(self._content.relics[id_], self._content)
            paint.paragraph(description, words, 15, palette.TEXT, centred=True)
        label = _("Look at the shop first")
        ui.button(centre(foot, ui.button_width(label)), "Later", label, self.escape)

    def _draw_verdict(self, box: Rect, relic: str) -> None:
        paint, (words, ink) = self.ui.paint, self._worth.verdict(relic)
        paint.plate(box, palette.mix(palette.VOID, ink, 0.12), None, corner=6)
        size = paint.size_to_fit(words, box.width - 8, 14, least=9, bold=True)
        paint.text(words, box, size, ink, "center", bold=True)

    def _choose(self, number: int) -> None:
        self.close()
        self._take(number)
