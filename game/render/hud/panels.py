"""The panels for health, mana, the wand and the minimap. Each fades over `things` (see `fading.py`)."""

from collections.abc import Mapping, Sequence

import numpy as np
import pygame
from pygame import Rect

from game.content.schema.builds import Relic
from game.content.schema.spell import Spell
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_right, cut_top, line_up, pad, rows, span
from game.gfx.painter import Painter
from game.gfx.text import figure
from game.i18n import _, ngettext, pgettext
from game.render.hud.cards import draw_card, draw_relic
from game.render.hud.fading import NOTHING, fading
from game.render.world import seats
from game.sim.core.pool import Floats, Record
from game.sim.io.snapshot import Snapshot, camps
from game.spells.evaluator import Wand
from game.view import ASPECT, Camera

MARGIN, GAP = 16, 8
_PANEL_HEIGHT, _VITALS_WIDTH = 76, 268
_MINIMAP = (192, 128)
_FRAME = 2
_CARD, _CARD_GAP = 38, 4
_CARDS_SHOWN = 12
_RELIC, _RELICS_SHOWN, _ABOVE_WARNING = 26, 12, 27
_DASH_TICKS = 60  # The wait at which the dash's bar is empty.
_MINIMAP_ENEMIES = 400
_BADGE_RADIUS = 7


def vitals_place(area: Rect) -> Rect:
    return cut_left(cut_bottom(pad(area, MARGIN), _PANEL_HEIGHT)[0], _VITALS_WIDTH)[0]


def draw_vitals(paint: Painter, player: Record, things: Floats = NOTHING) -> None:
    panel = vitals_place(paint.area)
    names = (pgettext("hud", "Health"), pgettext("hud", "Mana"), pgettext("hud", "Dash"))
    labels, rest = cut_left(pad(panel, 12, 6), max(paint.width(name, 14) for name in names), GAP)
    figures, bars = (rows(column, 3) for column in cut_right(rest, 40, gap=4))
    amounts = (
        (np.ceil(player["hp"]), player["max_hp"], palette.HEALTH),
        (np.floor(player["mana"]), player["max_mana"], palette.MANA),
    )
    with fading(paint, panel, things):
        paint.plate(panel, opacity=0.92)
        for name, label in zip(names, rows(labels, 3), strict=True):
            paint.text(name, label, 14, palette.DIM)
        for (value, most, colour), bar, box in zip(amounts, bars, figures, strict=False):
            paint.meter(centre(bar, height=16), value / max(most, 1e-9), colour)
            size = paint.size_to_fit(figure(value), box.width, 15, 10, bold=True)
            paint.text(figure(value), box, size, align="right", bold=True)
        ready = palette.FAINT if player["dash_wait"] else palette.TEXT
        paint.meter(centre(bars[2], height=9), 1 - player["dash_wait"] / _DASH_TICKS, ready)


def draw_wand(
    paint: Painter, wand: Wand, spells: Mapping[str, Spell], warning: str, things: Floats = NOTHING
) -> None:
    """Draws the wand between the health panel and the minimap, with as many cards as fit there."""
    strip = cut_bottom(pad(paint.area, MARGIN), _PANEL_HEIGHT)[0]
    room = cut_right(cut_left(strip, _VITALS_WIDTH, GAP)[1], _MINIMAP[0] + 2 * _FRAME, GAP)[1]
    shown = wand.cards[: min(max(room.width - 24 + _CARD_GAP, 0) // (_CARD + _CARD_GAP), _CARDS_SHOWN)]
    facts = [_("Wand"), _("{mana} mana a cast").format(mana=figure(wand.mana_cost))]
    if more := len(wand.cards) - len(shown):
        facts.append(ngettext("{count} more card", "{count} more cards", more).format(count=more))
    words, widths, idle = "  ·  ".join(facts), [_CARD] * len(shown), wand.idle
    panel = cut_left(room, max(span(widths, _CARD_GAP), paint.width(words, 13)) + 24)[0]
    cards, below = cut_top(pad(panel, 12, 7), _CARD, gap=4)
    with fading(paint, panel, things):
        paint.plate(panel, opacity=0.92)
        for slot, place in enumerate(line_up(cards, widths, _CARD_GAP)):
            draw_card(paint, place, spells[shown[slot]], faded=slot in idle)
        paint.text(words, below, 13, palette.DIM)
    draw_wand_warning(paint, warning, Rect(strip.left, strip.top, room.right - strip.left, 0))


def draw_relics(paint: Painter, relics: Sequence[tuple[Relic, bool]], things: Floats = NOTHING) -> None:
    """Draws the relics in a column above the health panel. Each comes with whether it has just triggered."""
    vitals = vitals_place(paint.area)
    column = Rect(vitals.left, vitals.top - _ABOVE_WARNING, _RELIC, 0)
    for number, (relic, lit) in enumerate(relics[:_RELICS_SHOWN]):
        place = Rect(column.left, column.top - (number + 1) * (_RELIC + 3), _RELIC, _RELIC)
        with fading(paint, place, things):
            draw_relic(paint, place, relic, lit)


def draw_wand_warning(paint: Painter, warning: str, panel: Rect) -> None:
    """Draws a warning about the wand just above `panel`."""
    box = pad(Rect(panel.left, panel.top - 27, panel.width, 24), 4, 0)
    size = paint.size_to_fit(warning, box.width, 16, 12, bold=True)
    paint.text(warning, box, size, palette.WARNING, bold=True, outline=True)


def draw_minimap(
    paint: Painter, snapshot: Snapshot, camera: Camera, seat: int = 0, things: Floats = NOTHING
) -> None:
    scenery = snapshot.scenery
    shrink = min(_MINIMAP[0] / scenery.width, _MINIMAP[1] / scenery.height)
    width, height = (max(round(side * shrink), 1) + 2 * _FRAME for side in (scenery.width, scenery.height))
    frame = cut_right(cut_bottom(pad(paint.area, MARGIN), height)[0], width)[0]
    place = paint.pixels(pad(frame, _FRAME))
    chart = Painter(pygame.Surface(place.size, pygame.SRCALPHA), paint.scale)
    _draw_minimap_arena(chart, snapshot, camera, shrink * paint.scale)
    _draw_minimap_players(chart, seats.present(snapshot, seat), shrink * paint.scale, seat)
    with fading(paint, frame, things):
        paint.surface.blit(chart.surface, place)
        paint.plate(frame, None, corner=4, border=_FRAME)


def _draw_minimap_arena(paint: Painter, snapshot: Snapshot, camera: Camera, zoom: float) -> None:
    """`zoom` is the minimap's screen pixels per world pixel."""
    chart, scenery, stroke = paint.surface, snapshot.scenery, max(paint.px(1), 1)
    chart.fill((*palette.VOID, 215))
    for x, y, width, height in scenery.walls:
        wall = (x * zoom, y * zoom, max(width * zoom, stroke), max(height * zoom, stroke))
        pygame.draw.rect(chart, palette.WALL_TOP, wall)
    for x, y, leash in camps(snapshot):
        radius = min(leash * zoom, paint.px(400))
        pygame.draw.aacircle(chart, palette.LEASH, (x * zoom, y * zoom), radius, stroke)
    for x, y, home_x, home_y, leash in snapshot.flags[["x", "y", "home_x", "home_y", "leash"]].tolist():
        radius = min(leash * zoom, paint.px(400))
        pygame.draw.aacircle(chart, palette.FLAG, (home_x * zoom, home_y * zoom), radius, stroke)
        pygame.draw.aacircle(chart, palette.FLAG, (x * zoom, y * zoom), 3 * paint.scale)
    large, small = paint.px(6), paint.px(3)
    for x, y, kind, leash in snapshot.enemies[["x", "y", "kind", "leash"]][:_MINIMAP_ENEMIES].tolist():
        size = large if leash else small
        colour = palette.DIM if scenery.looks[kind].sprite == "dummy" else palette.DANGER
        pygame.draw.rect(chart, colour, (x * zoom - size / 2, y * zoom - size / 2, size, size))
    seen = pygame.FRect(0, 0, camera.span * zoom, camera.span * zoom / ASPECT)
    seen.center = (camera.x * zoom, camera.y * zoom)
    pygame.draw.rect(chart, palette.FAINT, seen, stroke)


def _draw_minimap_players(paint: Painter, players: list[Record], zoom: float, seat: int) -> None:
    chart = paint.surface
    for player in players:
        at = (player["x"] * zoom, player["y"] * zoom)
        if len(players) == 1:
            pygame.draw.aacircle(chart, palette.WHITE, at, 3.5 * paint.scale)
        else:
            badge = seats.badge(int(player["id"]), bool(player["id"] == seat), paint.px(_BADGE_RADIUS))
            # The badge is kept inside the minimap, so that its number can be read at the arena's edge.
            chart.blit(badge, badge.get_rect(center=at).clamp(chart.get_rect()))
