"""The bars that show an amount: health, mana, a revival and a boss's phases."""

import pygame
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import centre, columns, cut_left, cut_top, pad
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import shipped_text
from game.render.hud.bars import BRASS, DARK_BRASS
from game.sim.core.columns import RETURNING
from game.sim.core.pool import Record
from game.sim.io.looks import Look

EMBER = (255, 128, 48)  # A boss's health.
_REVIVAL_STEPS = 8
_TRAIL_PER_TICK = 0.004  # The share of a full gauge by which its pale trail shrinks.
_GUARD_GAUGE = 260


class Trail:
    """Follows a falling amount slowly, so that a gauge can show how much was just lost."""

    def __init__(self) -> None:
        self._owner, self._share, self._tick = -1, 0.0, 0

    def follow(self, owner: int, share: float, tick: int) -> float:
        fallen = self._share - _TRAIL_PER_TICK * abs(tick - self._tick) if owner == self._owner else 0.0
        self._owner, self._share, self._tick = owner, max(share, fallen), tick
        return self._share


def part_of(gauge: Rect, share: float) -> Rect:
    """Returns the part of a gauge that is filled at that share. Any share above 0 fills a little."""
    inside = pad(gauge, 2)
    return cut_left(inside, max(round(inside.width * min(share, 1.0)), 1) if share > 0 else 0)[0]


def draw_gauge(
    paint: Painter, gauge: Rect, share: float, colour: Colour, trail: float = 0.0, edge: Colour = palette.EDGE
) -> None:
    paint.plate(gauge, palette.VOID, edge, corner=4)
    if trail > share:
        paint.fill(part_of(gauge, trail), palette.TEXT)
    filled = part_of(gauge, share)
    paint.fill(filled, colour)
    if (band := filled.height // 5) > 0:
        paint.fill(cut_top(filled, band)[0], palette.mix(colour, palette.WHITE, 0.45))
        paint.fill(cut_top(filled, filled.height - band)[1], palette.mix(colour, palette.VOID, 0.3))


def draw_revival(paint: Painter, gauge: Rect, share: float) -> None:
    """Draws hollow orange steps that light up one by one, which nobody takes for a solid bar of health."""
    for number, step in enumerate(columns(gauge, _REVIVAL_STEPS, gap=3)):
        is_lit = share * _REVIVAL_STEPS > number
        edge = palette.WARNING if is_lit else palette.mix(palette.WARNING, palette.VOID, 0.5)
        paint.plate(step, palette.WARNING if is_lit else palette.VOID, edge, corner=2)


def draw_enemy_gauge(paint: Painter, row: Rect, enemy: Record, look: Look, trail: float) -> None:
    """Draws a portrait, a name and the health. A boss's gauge fills the row, and has a gem for each phase."""
    name, share, boss = shipped_text(look.name), enemy["hp"] / enemy["max_hp"], look.boss
    size = 17 if boss else 14
    name_width = min(paint.width(name, size, bold=True), row.width // 3)
    if not boss:
        row = centre(row, row.height + name_width + _GUARD_GAUGE)
    portrait, row = cut_left(row, row.height, gap=4)
    title, row = cut_left(row, name_width, gap=12)
    paint.picture(look.sprite, portrait)
    paint.text(name, title, size, palette.GOLD if boss else palette.TEXT, bold=True)
    colour = palette.LEASH if enemy["tags"] & RETURNING else EMBER if boss else palette.ENEMY_HEALTH
    if not boss:
        draw_gauge(paint, centre(row, height=14), share, colour)
        return
    gauge = pad(centre(row, height=18), 10, 0)
    for end in (gauge.midleft, gauge.midright):
        _draw_gem(paint, end, 11, BRASS)
    paint.plate(gauge.inflate(4, 4), DARK_BRASS, BRASS, corner=4)
    draw_gauge(paint, gauge, share, colour, trail, edge=palette.VOID)
    for begins in look.phases:
        x = part_of(gauge, begins).right
        paint.lines(((x, gauge.top), (x, gauge.bottom - 1)), palette.VOID, 3)
        _draw_gem(paint, (x, gauge.centery), 8, palette.VOID)
        _draw_gem(paint, (x, gauge.centery), 5, palette.WHITE if share > begins else palette.FAINT)


def _draw_gem(paint: Painter, at: tuple[int, int], radius: int, colour: Colour) -> None:
    (x, y), reach = paint.to_pixels(at), paint.px(radius)
    corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
    pygame.draw.polygon(paint.surface, colour, corners)
