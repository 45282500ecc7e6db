"""The panel that compares the mana that a wand spends with the mana that the player regains."""

from pygame import Rect

from game.content.catalog import Content
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_right, cut_top, rows
from game.gfx.text import figure
from game.i18n import _
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import Wand
from game.ui.kit.widgets import Widgets

_ROW, _HEIGHT_FOR_LARGE_TEXT = 26, 150


def draw_mana_budget(ui: Widgets, panel: Rect, content: Content, player: AddPlayer, wand: Wand) -> None:
    paint, rules = ui.paint, content.rules.player
    pool, regen = rules.mana + player.extra_mana, rules.mana_regen + player.extra_regen
    rate = TICK_RATE / max(ticks(wand.wait), 1)
    drain = wand.mana_cost * rate
    sustained = drain <= regen + 1e-9 and wand.mana_cost <= pool
    title = _("Mana budget")
    area = ui.panel(panel, title)
    gauge = cut_left(ui.title_bar(panel), paint.width(title.upper(), 12, bold=True), gap=12)[1]
    colour = palette.MANA if sustained else palette.WARNING
    paint.meter(centre(gauge, height=12), drain / max(regen, 1e-9), colour)
    figures = [
        (_("A cast costs"), wand.mana_cost),
        (_("Casts a second"), rate),
        (_("Spent a second"), drain),
        (_("Regained a second"), regen),
        (_("Mana held"), pool),
    ]
    size = 14 if area.height >= _HEIGHT_FOR_LARGE_TEXT else 12
    verdict = _verdict(wand, pool, regen, drain)
    room = area.height - paint.height(verdict, size, area.width) - 4
    table, below = cut_top(area, min(_ROW * len(figures), room), gap=4)
    for (name, value), row in zip(figures, rows(table, len(figures)), strict=True):
        amount = figure(round(value, 1))
        right, left = cut_right(row, paint.width(amount, size, bold=True))
        paint.text(name, left, size, palette.DIM)
        paint.text(amount, right, size, align="right", bold=True)
    paint.paragraph(verdict, below, size, palette.TEXT if sustained else palette.WARNING)


def _verdict(wand: Wand, pool: float, regen: float, drain: float) -> str:
    if wand.mana_cost > pool:
        return _("It never fires: one cast costs more mana than you can hold.")
    if drain <= regen + 1e-9:
        return _("You can fire it without pause.")
    return _("Dry in {seconds} s, then {rate} casts a second.").format(
        seconds=f"{pool / (drain - regen):.1f}", rate=f"{regen / wand.mana_cost:.1f}"
    )
