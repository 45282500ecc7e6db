"""Draws one card that the shop offers, and its tooltip."""

from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.schema.spell import Spell
from game.gfx import palette
from game.gfx.layout import cut_bottom, cut_left, cut_right, cut_top, pad, rows, span, stack
from game.gfx.painter import Painter
from game.i18n import _, shipped_text
from game.render.hud.cards import card_colour, draw_card, mana_words, type_name
from game.ui.kit.tips import Tip, shortened
from game.ui.kit.widgets import Widgets
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold
from game.ui.screens.run.forecast import Forecast
from game.ui.screens.run.rarity import draw_rarity_frame
from game.ui.screens.wand.phrases import SEPARATOR, wrap_phrases
from game.ui.screens.wand.plain_words import capitalised, card_description, card_traits
from game.ui.screens.wand.wand_row import card_numbers

_FORECAST_HEIGHT, _LOCK_SIZE = 56, 18
_LEAST_NAME_SIZE = 12
_TRAIT_SIZES, _LINE_GAP = (14, 13, 12, 11), 4
_LONGEST_IN_TIP = 300


def draw_sold(paint: Painter, rect: Rect) -> None:
    paint.plate(rect, palette.VOID, palette.RAISED, opacity=0.6, corner=10)
    paint.text(_("Sold"), rect, 16, palette.FAINT, "center")


def draw_offer(
    ui: Widgets, rect: Rect, content: Content, card: str, forecast: Forecast, *, price: int, affordable: bool
) -> None:
    paint, spell, hot = ui.paint, content.spells[card], ui.zones.is_hot(rect)
    colour = card_colour(spell) if affordable else palette.FAINT
    edge = colour if hot else palette.mix(palette.PANEL, colour, 0.6)
    paint.plate(rect, palette.mix(palette.PANEL, colour, 0.1 if hot else 0.02), edge, corner=10, border=2)
    band, body = cut_top(pad(rect, 4), rect.height // 5 + 4, gap=3)
    paint.plate(band, palette.mix(palette.PANEL, colour, 0.3 if hot else 0.2), None, corner=7)
    foot, body = cut_bottom(body, _FORECAST_HEIGHT, gap=1)
    head = pad(band, 4, 3).move(0, 0 if spell.rarity == "common" else 2)  # Clear of the rarity's word.
    face, beside = cut_left(head, head.height, gap=6)
    upper, lower = rows(beside, 2)
    name = name_of(content.spells, card)
    if paint.width(name, _LEAST_NAME_SIZE, bold=True) > upper.width:  # A long name takes the whole line.
        upper, lower = rows(head, 2)
        face, lower = cut_left(lower, lower.height, gap=6)
    draw_card(paint, face, spell, faded=not affordable)
    size = paint.size_to_fit(name, upper.width, 17, least=_LEAST_NAME_SIZE, bold=True)
    paint.text(name, upper, size, bold=True)
    lower = draw_gold(paint, price, lower, rect.height // 14, dimmed=not affordable)
    kind = type_name(spell)
    paint.text(kind, lower, paint.size_to_fit(kind, lower.width, 12, least=9), card_colour(spell))
    traits = card_traits(spell, content)
    _draw_words(paint, pad(body, 5, 0), traits, mana_words(spell), shipped_text(spell.description))
    _draw_forecast(paint, foot, forecast)
    draw_rarity_frame(paint, rect, spell)


def draw_lock(ui: Widgets, offer: Rect, id_: str, locked: bool, toggle: Action) -> None:
    """Draws an offer's lock button. Call this after adding the offer's zone, so that the lock is on top."""
    if locked:
        ui.paint.plate(offer, None, palette.GOLD, corner=10, border=3)
    tab = Rect(0, 0, _LOCK_SIZE, _LOCK_SIZE)
    tab.bottomright = (offer.right - 6, offer.bottom - _FORECAST_HEIGHT - 6)
    ink = palette.GOLD if locked else palette.TEXT if ui.zones.is_hot(tab) else palette.DIM
    ui.paint.plate(tab, ink if locked else palette.VOID, ink, corner=5)
    ui.paint.icon("lock", tab, palette.VOID if locked else ink, 0.7)
    words = _("Lock it, to keep it through rerolls and waves.")
    if locked:
        words = _("Locked: it stays until you buy it.")
    ui.zone(tab, id_, click=toggle, tip=ui.plain_tip(words), skip=True)


def draw_swap_mark(paint: Painter, slots: list[Rect], spell: Spell, forecast: Forecast) -> None:
    """Marks the wand's slot that a click would fill, or the card that it would replace."""
    if (swap := forecast.swap) is None or not forecast.is_made:
        return
    if (slot := swap.slot if swap.replaced is None else swap.replaced) >= len(slots):
        return
    place = slots[slot]
    side = place.width * 3 // 5
    small = Rect(0, 0, side, side).move_to(center=(place.left + 2, place.top + 6))
    paint.begin_layer()
    if swap.replaced is None:
        paint.lines(((place.left - 3, place.top), (place.left - 3, place.bottom)), palette.HEAL, 4)
    else:
        paint.plate(place.inflate(4, 4), palette.VOID, palette.WARNING, opacity=0.45, border=2)
        paint.lines((pad(place, 8).bottomleft, pad(place, 8).topright), palette.WARNING, 3)
    draw_card(paint, small, spell)


def draw_gain_badge(paint: Painter, card: Rect, forecast: Forecast) -> None:
    """Marks a card in the bag that would improve the wand."""
    if forecast.colour == palette.HEAL and forecast.change:
        size = paint.size_to_fit(forecast.change, card.width, 12, least=8, bold=True)
        badge = Rect(0, 0, card.width + 2, 15).move_to(midbottom=(card.centerx, card.bottom + 4))
        paint.plate(badge, palette.HEAL, palette.VOID, corner=7)
        paint.text(forecast.change, badge, size, palette.VOID, "center", bold=True)


def offer_tip(content: Content, card: str, details: str, place: Rect) -> Tip:
    """A tooltip in a fixed `place`, since one beside the offer would hide the wand or the preview."""

    def draw(paint: Painter, _offer: Rect) -> None:
        spell, width = content.spells[card], place.width - 24
        numbers = SEPARATOR.join((mana_words(spell), *card_numbers(spell, content)))
        parts = [
            (f"{name_of(content.spells, card)}{SEPARATOR}{card_description(spell, content)}", palette.TEXT),
            (details, palette.GOLD),
            (numbers, palette.DIM),
        ]
        parts = [(shortened(words, _LONGEST_IN_TIP), ink) for words, ink in parts if words]
        for size in _TRAIT_SIZES:
            heights = [paint.height(words, size, width) for words, _ink in parts]
            if span(heights, 4) + 16 <= place.height:
                break
        box = Rect(place.topleft, (place.width, max(place.height, span(heights, 4) + 16))).clamp(paint.area)
        paint.begin_layer()
        paint.plate(box, palette.VOID, card_colour(spell))
        for (words, ink), strip in zip(parts, stack(pad(box, 12, 8), heights, 4), strict=True):
            paint.paragraph(words, strip, size, ink)

    return draw


def _draw_words(paint: Painter, box: Rect, traits: list[str], mana: str, description: str) -> None:
    """Draws the traits, as large as lets them all fit, and then the description if all of it fits."""
    last, box = cut_bottom(box, _LOCK_SIZE)
    paint.text(mana, cut_right(last, _LOCK_SIZE)[1], 13, palette.mix(palette.MANA, palette.WHITE, 0.3))
    for size in _TRAIT_SIZES:
        fit = box.height // (size + _LINE_GAP)
        lines = traits if len(traits) <= fit else wrap_phrases(paint, traits, size, box.width)
        if len(lines) <= fit:
            break
    for line in map(capitalised, lines[:fit]):
        strip, box = cut_top(box, size + _LINE_GAP)
        paint.text(line, strip, paint.size_to_fit(line, strip.width, size, least=9))
    box = cut_top(box, 3)[1]
    if size := next((n for n in (12, 11) if paint.height(description, n, box.width) <= box.height), 0):
        paint.paragraph(description, box, size)


def _draw_forecast(paint: Painter, box: Rect, forecast: Forecast) -> None:
    is_good = forecast.colour == palette.HEAL
    paint.plate(box, palette.mix(palette.VOID, palette.HEAL, 0.14 * is_good), None, corner=7)
    caption, line, note = stack(pad(box, 5, 2), (16, 20, 16))
    size = paint.size_to_fit(forecast.caption, caption.width, 13, least=9)
    paint.text(forecast.caption, caption, size, palette.TEXT if forecast.is_made else palette.DIM)
    change, line = cut_right(line, paint.width(forecast.change, 14, bold=True), gap=4)
    paint.text(forecast.change, change, 14, forecast.colour, "right", bold=True)
    if paint.width(forecast.headline, 14, bold=True) + 17 < line.width:
        icon, line = cut_left(line, 14, gap=3)
        paint.icon("sword", icon, forecast.colour)
    size = paint.size_to_fit(forecast.headline, line.width, 16, least=8, bold=True)
    paint.text(forecast.headline, line, size, forecast.colour, bold=True)
    words = forecast.note or (_("damage a second") if forecast.swap else "")
    paint.text(words, note, paint.size_to_fit(words, note.width, 11, least=8), palette.DIM)
