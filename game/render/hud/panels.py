"""What the bottom bar holds, from the left: health, mana and the dash, the wand, and the relics."""

from collections.abc import Mapping, Sequence
from math import ceil, cos, floor, pi, sin

from pygame import Rect

from game.content.schema.builds import Relic
from game.content.schema.spell import Spell
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_right, cut_top, line_up, pad, span
from game.gfx.painter import Painter
from game.gfx.text import figure
from game.render.effects.words import lettering
from game.render.hud.bars import dock_of
from game.render.hud.cards import draw_card, draw_relic
from game.render.hud.fading import fading
from game.render.hud.gauges import draw_gauge, draw_revival, part_of
from game.render.raster import shapes
from game.sim.core.pool import Floats, Record
from game.spells.evaluator import Wand

MARGIN, GAP = 16, 8
_VITALS_WIDTH, _ICON, _HEALTH_HEIGHT = 250, 20, 22
_LOW_HEALTH = 0.3  # Below this share, the health bar's heart and edge turn orange.
_DASH_TICKS = 60  # The wait at which the dash's ring is empty.
_LARGEST_CARD, _SMALLEST_CARD, _CARD_GAP, _CARDS_SHOWN = 38, 24, 3, 12
_MORE_WIDTH, _WARNING_WIDTH = 40, 190
_RELIC, _RELIC_GAP, _RELICS_SHOWN = 20, 2, 12


def vitals_place(area: Rect) -> Rect:
    return cut_left(dock_of(area), _VITALS_WIDTH)[0]


def draw_vitals_panel(paint: Painter, player: Record, things: Floats) -> None:
    """Draws the vitals on a plate of their own, for a film, which has no bars. It fades over `things`."""
    panel = vitals_place(paint.area).inflate(12, 6)
    with fading(paint, panel, things):
        paint.plate(panel, opacity=0.92)
        draw_vitals(paint, player)


def draw_vitals(
    paint: Painter, player: Record, cast_cost: float = 0.0, is_short: bool = False, trail: float = 0.0
) -> None:
    """`is_short` says that a cast has just failed for lack of mana. `trail` is the health of a moment ago."""
    place = vitals_place(paint.area)
    dash, gauges = cut_right(place, place.height, GAP)
    health, mana = cut_top(gauges, _HEALTH_HEIGHT, gap=2)
    _draw_health(paint, health, player, trail)
    _draw_mana(paint, mana, player, cast_cost, is_short)
    _draw_dash(paint, dash, 1 - player["dash_wait"] / _DASH_TICKS if player["hp"] > 0 else 0.0)


def _draw_health(paint: Painter, row: Rect, player: Record, trail: float) -> None:
    icon, gauge = cut_left(row, _ICON, gap=4)
    if player["hp"] <= 0:
        paint.icon("skull", icon, palette.WARNING)
        draw_revival(paint, centre(gauge, height=14), player["revival"])
        return
    share = player["hp"] / max(player["max_hp"], 1e-9)
    is_low = share < _LOW_HEALTH
    paint.icon("heart", icon, palette.WARNING if is_low else palette.HEALTH)
    draw_gauge(paint, gauge, share, palette.HEALTH, trail, palette.WARNING if is_low else palette.EDGE)
    _draw_amount(paint, gauge, ceil(player["hp"]), 15)


def _draw_mana(paint: Painter, row: Rect, player: Record, cast_cost: float, is_short: bool) -> None:
    """A notch marks the cost of a cast. When mana is short, what is missing up to the notch is orange."""
    icon, gauge = cut_left(row, _ICON, gap=4)
    most = max(player["max_mana"], 1e-9)
    share, cost = player["mana"] / most, part_of(gauge, cast_cost / most)
    paint.icon("drop", icon, palette.WARNING if is_short else palette.MANA)
    draw_gauge(paint, gauge, share, palette.MANA, edge=palette.WARNING if is_short else palette.EDGE)
    if is_short:
        paint.fill(cut_left(cost, part_of(gauge, share).width)[1], palette.WARNING)
    if 0 < cast_cost <= most:
        paint.fill(cut_right(cost, 2)[0], palette.WHITE)
    _draw_amount(paint, gauge, floor(player["mana"]), 13)


def _draw_amount(paint: Painter, gauge: Rect, amount: float, size: int) -> None:
    image = lettering(figure(amount), paint.px(size), palette.WHITE)
    paint.surface.blit(image, image.get_rect(midright=paint.pixels(pad(gauge, 6, 0)).midright))


def _draw_dash(paint: Painter, box: Rect, ready: float) -> None:
    radius = box.height // 2 - 2
    paint.circle(box.center, radius, palette.TEXT if ready >= 1 else palette.RAISED)
    paint.circle(box.center, radius - 3, palette.RAISED if ready >= 1 else palette.VOID)
    if 0 < ready < 1:
        middle = (sin(pi * ready), -cos(pi * ready))  # The ring fills clockwise from the top.
        at = paint.to_pixels(box.center)
        reach = (radius - 1.5) * paint.scale
        shapes.arc(paint.surface, at, reach, middle, 360 * ready, palette.DIM, 3, scale=paint.scale)
    paint.icon("boot", box, palette.TEXT if ready >= 1 else palette.FAINT, 0.52)


def draw_wand(paint: Painter, room: Rect, wand: Wand, spells: Mapping[str, Spell], warning: str = "") -> None:
    """Draws the cards from the left of `room`. They shrink to fit, and any that are left are counted."""
    cards = cut_right(room, _WARNING_WIDTH if warning else 0)[1]
    count = min(len(wand.cards), _CARDS_SHOWN)
    if count < len(wand.cards) or span([_SMALLEST_CARD] * count, _CARD_GAP) > cards.width:
        cards = cut_right(cards, _MORE_WIDTH)[1]
        count = min(count, (cards.width + _CARD_GAP) // (_SMALLEST_CARD + _CARD_GAP))
    side, idle = min((cards.width + _CARD_GAP) // max(count, 1) - _CARD_GAP, _LARGEST_CARD), wand.idle
    for slot, place in enumerate(
        line_up(centre(cards, height=side), [side] * count, _CARD_GAP) if count else ()
    ):
        draw_card(paint, place, spells[wand.cards[slot]], faded=slot in idle)
    rest = cut_left(room, span([side] * count, _CARD_GAP), gap=4)[1]
    if more := len(wand.cards) - count:
        box, rest = cut_left(rest, _MORE_WIDTH - 4)
        paint.text(f"+{more}", box, paint.size_to_fit(f"+{more}", box.width, 15, 8), palette.DIM)
    if warning:
        rest = cut_left(rest, 4)[1]
        paint.paragraph(
            warning, centre(rest, height=paint.height(warning, 13, rest.width)), 13, palette.WARNING
        )


def draw_wand_warning(paint: Painter, warning: str, panel: Rect) -> None:
    """Draws a warning about the wand just above `panel`."""
    box = pad(Rect(panel.left, panel.top - 27, panel.width, 24), 4, 0)
    size = paint.size_to_fit(warning, box.width, 16, 12, bold=True)
    paint.text(warning, box, size, palette.WARNING, bold=True, outline=True)


def draw_relics(paint: Painter, room: Rect, relics: Sequence[tuple[Relic, bool]]) -> Rect:
    """Draws two rows at the right of `room`, and returns the rest. With each relic: has it just triggered?"""
    shown, step = relics[:_RELICS_SHOWN], _RELIC + _RELIC_GAP
    block, rest = cut_right(room, step * ceil(len(shown) / 2), GAP if shown else 0)
    for number, (relic, lit) in enumerate(shown):
        column, row = divmod(number, 2)
        draw_relic(
            paint, Rect(block.left + column * step, block.top + row * step, _RELIC, _RELIC), relic, lit
        )
    return rest
