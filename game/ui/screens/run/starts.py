"""Draws the list of starts (a first wand and relics), for the setup screen and the online lobby."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.campaign.setup import in_order, starting_cards
from game.campaign.state import Farthest
from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_top, line_up, pad
from game.i18n import _, shipped_text
from game.render.hud.cards import draw_card, draw_relic
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.kit.zones import Action
from game.ui.screens.run.records import draw_record, record_width
from game.ui.screens.run.relics import relic_tip
from game.ui.screens.wand.wand_row import card_tip

START_ROW_HEIGHT, _PICTURE_SIZE = 98, 52


def draw_starts(
    ui: Widgets,
    panel: Rect,
    content: Content,
    scroll: Scroll,
    chosen: str,
    choose: Callable[[str], object],
    record_of: Callable[[str], Farthest | None],
) -> None:
    ids = in_order(content.starts)
    for index, row in ui.rows(
        ui.panel(panel, _("Your first card and relic")), scroll, len(ids), START_ROW_HEIGHT
    ):
        id_ = ids[index]
        _draw_start(ui, pad(row, 0, 3), content, id_, id_ == chosen, partial(choose, id_), record_of(id_))


def _draw_start(
    ui: Widgets, row: Rect, content: Content, id_: str, chosen: bool, choose: Action, record: Farthest | None
) -> None:
    paint, start, inside = ui.paint, content.starts[id_], pad(row, 12, 8)
    ui.button(row, f"start {id_}", "", choose, on=chosen)
    cards = [card for card in starting_cards(content, id_) if card in content.spells]
    pictures, words = cut_left(inside, 2 * _PICTURE_SIZE + 6, gap=14)
    places = line_up(pictures, [_PICTURE_SIZE] * (len(cards) + len(start.relics)), 6)
    for item, place in zip((*cards, *start.relics), places, strict=True):
        square = centre(place, height=place.width)
        if place in places[: len(cards)]:
            draw_card(paint, square, content.spells[item])
            tip = card_tip(content, item)
        else:
            draw_relic(paint, square, content.relics[item])
            tip = relic_tip(content, item)
        ui.zone(square, tip=tip, click=choose, skip=True)
    heading, words = cut_top(words, 26)
    ink = palette.GOLD if chosen else palette.TEXT
    name = paint.text(name_of(content.starts, id_), heading, 19, ink, bold=True)
    wand = " + ".join(name_of(content.spells, card) for card in cards)
    best, heading = cut_left(cut_left(heading, name.width, gap=12)[1], record_width(paint, record))
    draw_record(paint, best, record)
    paint.text(wand, heading, 14, palette.DIM, "right")
    motto, words = cut_top(words, 18)
    paint.text(shipped_text(start.description), motto, 13, palette.TEXT if chosen else palette.DIM)
    rules = " ".join(shipped_text(content.relics[relic].description) for relic in start.relics)
    paint.paragraph(rules, words.inflate(0, 4).move(0, 4), 13, palette.RELIC)
