"""The results' table of what each card, relic and effect dealt."""

from collections.abc import Sequence

from pygame import Rect

from game.campaign.breakdown import Share
from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_right, pad
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import pgettext
from game.render.hud.cards import card_colour, draw_card, draw_relic
from game.sim.io.looks import status_icon_of
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.screens.run.relics import relic_tip
from game.ui.screens.wand.wand_row import card_tip

_LEAST_ROW, _MOST_ROW, _TOTAL_ROW = 25, 44, 26
_PERCENT_WIDTH, _LEAST_NUMBER_WIDTH = 50, 70


def percent(damage: int, total: int) -> str:
    share = damage / max(total, 1)
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def draw_damage_table(
    ui: Widgets, area: Rect, content: Content, shares: Sequence[Share], scroll: Scroll, grown: float
) -> None:
    """`grown` runs from 0 to 1 as the bars grow."""
    paint, total = ui.paint, sum(share.damage for share in shares)
    most = max([1, *(share.damage for share in shares)])
    footer, area = cut_bottom(area, _TOTAL_ROW, gap=2)
    number_width = max(paint.width(f"{total:,}", 16, bold=True), _LEAST_NUMBER_WIDTH)
    height = min(max(area.height // max(len(shares), 1), _LEAST_ROW), _MOST_ROW)
    for index, row in ui.rows(area, scroll, len(shares), height):
        share, footer.width = shares[index], row.width
        square, row = cut_left(pad(row, 0, 1), height - 2, gap=8)
        name, colour = _draw_source(ui, square, content, share)
        last, row = cut_right(row, _PERCENT_WIDTH, gap=4)
        number, row = cut_right(row, number_width, gap=8)
        label, bar = cut_left(row, row.width * 9 // 20, gap=8)
        paint.text(name, label, paint.size_to_fit(name, label.width, 16, 12))
        _draw_bar(paint, centre(bar, height=height // 2), grown * share.damage / most, colour)
        paint.text(f"{share.damage:,}", number, 16, align="right", bold=True)
        paint.text(percent(share.damage, total), last, 14, palette.DIM, "right")
    paint.lines((footer.topleft, footer.topright), palette.EDGE)
    number, label = cut_right(cut_right(footer, _PERCENT_WIDTH, gap=4)[1], number_width, gap=8)
    paint.text(pgettext("damage", "Total"), label, 16, palette.GOLD, bold=True)
    paint.text(f"{total:,}", number, 16, palette.GOLD, "right", bold=True)


def _draw_bar(paint: Painter, place: Rect, share: float, colour: Colour) -> None:
    paint.plate(place, palette.VOID, None, corner=4)
    if share > 0:
        filled = cut_left(place, max(round(place.width * share), 4))[0]
        paint.plate(filled, palette.mix(colour, palette.PANEL, 0.3), None, corner=4)
        paint.plate(Rect(filled.topleft, (filled.width, filled.height * 3 // 5)), colour, None, corner=4)


def _draw_source(ui: Widgets, square: Rect, content: Content, share: Share) -> tuple[str, Colour]:
    """Draws a source's picture, and returns its name and colour. The data may no longer have the source."""
    if share.table == "spells" and (spell := content.spells.get(share.id)):
        draw_card(ui.paint, square, spell)
        ui.zone(square, tip=card_tip(content, share.id))
        return name_of(content.spells, share.id), card_colour(spell)
    if share.table == "relics":
        draw_relic(ui.paint, square, content.relics[share.id])
        ui.zone(square, tip=relic_tip(content, share.id))
        return name_of(content.relics, share.id), palette.RELIC
    if share.table == "effects" and (effect := content.effects.get(share.id)):
        icon = status_icon_of(effect)
        colour = palette.unpacked(icon.colour) if icon else palette.TEXT
        ui.paint.icon(icon.glyph if icon else "damage", square, colour, 0.75)
        return name_of(content.effects, share.id), colour
    ui.paint.icon("damage", square, palette.DIM, 0.75)
    if share.table == "other":
        return pgettext("damage", "Other"), palette.DIM
    return (name_of(content.abilities, share.id) if share.table == "abilities" else share.id), palette.DIM
