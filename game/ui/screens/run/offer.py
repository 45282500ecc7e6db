"""Draws one card that the shop offers."""

from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import cut_bottom, cut_left, cut_right, cut_top, pad, rows, stack
from game.gfx.painter import Painter
from game.i18n import _, shipped_text
from game.render.hud.cards import card_colour, card_facts, draw_card, mana_words, type_name
from game.ui.kit.widgets import Widgets
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold
from game.ui.screens.run.forecast import Forecast
from game.ui.screens.wand.phrases import wrap_phrases

_FORECAST_HEIGHT, _LOCK_SIZE = 37, 18
_FACT_SIZE, _FACT_LINE, _LEAST_FACT_LINES = 12, 16, 2


def draw_sold(paint: Painter, rect: Rect) -> None:
    paint.plate(rect, palette.VOID, palette.RAISED)
    paint.text(_("Sold"), rect, 16, palette.FAINT, "center")


def draw_offer(
    ui: Widgets, rect: Rect, content: Content, card: str, forecast: Forecast, *, price: int, affordable: bool
) -> None:
    paint, spell = ui.paint, content.spells[card]
    edge = card_colour(spell) if affordable else palette.EDGE
    paint.plate(rect, palette.RAISED if ui.zones.is_hot(rect) else palette.PANEL, edge)
    margin = rect.width // 20
    head, body = cut_top(pad(rect, margin, margin - 1), rect.height // 5, gap=4)
    foot, body = cut_bottom(body, _FORECAST_HEIGHT)
    face, head = cut_left(head, head.height, gap=margin - 1)
    upper, lower = rows(head, 2)
    name = name_of(content.spells, card)
    draw_card(paint, face, spell, faded=not affordable)
    paint.text(name, upper, paint.size_to_fit(name, upper.width, 17, least=12, bold=True), bold=True)
    lower = draw_gold(paint, price, lower, rect.height // 13, dimmed=not affordable)
    kind = type_name(spell)
    paint.text(kind, lower, paint.size_to_fit(kind, lower.width, 12, least=10), card_colour(spell))
    facts = [mana_words(spell), *card_facts(spell, content.effects)]
    _draw_description(paint, body, facts, shipped_text(spell.description))
    _draw_forecast(paint, foot, forecast)


def draw_lock(ui: Widgets, offer: Rect, id_: str, locked: bool, toggle: Action) -> None:
    """Draws an offer's lock button. Call this after adding the offer's zone, so that the lock is on top."""
    if locked:
        ui.paint.plate(offer, None, palette.GOLD, border=2)
    tab = Rect(0, 0, _LOCK_SIZE, _LOCK_SIZE)
    tab.topright = (offer.right - 4, offer.bottom - offer.width // 20 - _FORECAST_HEIGHT + 4)
    ink = palette.GOLD if locked else palette.TEXT if ui.zones.is_hot(tab) else palette.DIM
    ui.paint.plate(tab, ink if locked else palette.VOID, ink, corner=5)
    ui.paint.icon("lock", tab, palette.VOID if locked else ink, 0.7)
    words = _("Lock it, to keep it through rerolls and waves.")
    if locked:
        words = _("Locked: it stays until you buy it.")
    ui.zone(tab, id_, click=toggle, tip=ui.plain_tip(words), skip=True)


def _draw_description(paint: Painter, box: Rect, facts: list[str], description: str) -> None:
    """Draws the main numbers, and the description only if all of it fits. The tooltip has everything."""
    lines = wrap_phrases(paint, facts, _FACT_SIZE, box.width)
    spare = box.height - _FACT_LINE * min(len(lines), _LEAST_FACT_LINES)
    size = next((n for n in (13, 12, 11) if paint.height(description, n, box.width) <= spare), 0)
    if size:
        box = cut_top(box, paint.paragraph(description, box, size).height)[1]
    lines = lines[: box.height // _FACT_LINE]
    strips = stack(cut_bottom(box, _FACT_LINE * len(lines))[0] if size else box, [_FACT_LINE] * len(lines))
    for line, strip in zip(lines, strips, strict=True):
        paint.text(line, strip, paint.size_to_fit(line, strip.width, _FACT_SIZE, least=10))


def _draw_forecast(paint: Painter, box: Rect, forecast: Forecast) -> None:
    rule, box = cut_top(box, 4)
    paint.lines((rule.midleft, rule.midright), palette.HOVER)
    caption, line = cut_top(box, 16)
    caption = cut_right(caption, _LOCK_SIZE)[1]
    size = paint.size_to_fit(forecast.caption, caption.width, 11, 9)
    paint.text(forecast.caption, caption, size, palette.DIM)
    change, line = cut_right(line, paint.width(forecast.change, 12))
    paint.text(forecast.change, change, 12, forecast.colour, "right")
    size = paint.size_to_fit(forecast.headline, line.width, 15, least=11, bold=True)
    paint.text(forecast.headline, line, size, forecast.colour, bold=True)
