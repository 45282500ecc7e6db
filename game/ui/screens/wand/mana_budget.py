"""The panel that compares the mana that a wand spends with the mana that the player regains."""

from pygame import Rect

from game.dps.pace import Pace
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_right, cut_top, rows
from game.gfx.text import figure
from game.i18n import _
from game.ui.kit.widgets import Widgets

_ROW, _LEAST_ROW, _HEIGHT_FOR_LARGE_TEXT = 26, 16, 150


def draw_mana_budget(ui: Widgets, panel: Rect, pace: Pace) -> None:
    paint, title = ui.paint, _("Mana budget")
    area = ui.panel(panel, title)
    if not pace.rate:
        paint.paragraph(_("It fires nothing. It needs an action card."), area, 14, palette.WARNING)
        return
    sustained = not pace.runs_dry and pace.cost <= pace.pool
    gauge = cut_left(ui.title_bar(panel), paint.width(title.upper(), 12, bold=True), gap=12)[1]
    colour = palette.MANA if sustained else palette.WARNING
    paint.meter(centre(gauge, height=12), pace.drain / max(pace.regen, 1e-9), colour)
    figures = [
        (_("A cast costs"), pace.cost),
        (_("Casts a second"), pace.rate),
        (_("Spent a second"), pace.drain),
        (_("Regained a second"), pace.regen),
        (_("Mana held"), pace.pool),
    ]
    size = 14 if area.height >= _HEIGHT_FOR_LARGE_TEXT else 12
    verdict = _verdict(pace)
    room = area.height - paint.height(verdict, size, area.width) - 4
    figures = figures[: max(room // _LEAST_ROW, 1)]
    table, below = cut_top(area, min(_ROW * len(figures), room), gap=4)
    for (name, value), row in zip(figures, rows(table, len(figures)), strict=True):
        amount = figure(round(value, 1))
        right, left = cut_right(row, paint.width(amount, size, bold=True))
        paint.text(name, left, size, palette.DIM)
        paint.text(amount, right, size, align="right", bold=True)
    paint.paragraph(verdict, below, size, palette.TEXT if sustained else palette.WARNING)


def _verdict(pace: Pace) -> str:
    if pace.cost > pace.pool:
        return _("It never fires: one cast costs more mana than you can hold.")
    if not pace.runs_dry:
        return _("You can fire it without pause.")
    return _("Dry in {seconds} s, then {rate} casts a second.").format(
        seconds=f"{pace.pool / (pace.drain - pace.regen):.1f}", rate=f"{pace.steady_rate:.1f}"
    )
