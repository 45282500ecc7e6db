"""The lab's table of results, with a row for each lane."""

from functools import partial

from pygame import Rect

from game.gfx import palette
from game.gfx.layout import columns, cut_top, pad, stack
from game.gfx.text import figure
from game.i18n import _, pgettext
from game.lab.turning import Outcome
from game.ui.kit.widgets import Widgets
from game.ui.screens.lab.hit_rates import TRIALS
from game.ui.screens.lab.model import LabModel

_HEADER, _ROW = 20, 21
TABLE_HEIGHT = _HEADER + _ROW * (len(palette.SERIES) + 1)
_COLUMN_WIDTHS = (56, 62, 66, 76, 56)


def lane_name(outcome: Outcome) -> str:
    if outcome.shot.lead:
        return _("{rate} leading").format(rate=outcome.name)
    return outcome.name if outcome.shot.homing else pgettext("lab", "control")


def time_to_hit(outcome: Outcome) -> str:
    return _("miss") if outcome.hit_after is None else f"{outcome.hit_after:.2f} s"


def _radius(radius: float | None) -> str:
    return "–" if radius is None else f"{figure(round(radius))} px"


def draw_table(ui: Widgets, model: LabModel, area: Rect) -> None:
    header, body = cut_top(area, _HEADER)
    cells = columns(pad(header, 6, 0), _COLUMN_WIDTHS)
    names = ("rad/s", _("predicted"), _("measured"), _("time to hit"), _("hit rate"))
    for cell, name in zip(cells, names, strict=True):
        ui.paint.text(name, cell, 12, palette.DIM, "left" if cell is cells[0] else "right")
    if model.hit_rates.trials < TRIALS:
        left, right, y = cells[-1].left + 8, cells[-1].right, header.bottom - 1
        progress_x = left + (right - left) * model.hit_rates.trials / TRIALS
        ui.paint.lines(((left, y), (progress_x, y)), palette.GOLD, 2)
    for number, row in enumerate(stack(body, [_ROW] * len(model.outcomes))):
        _draw_row(ui, model, number, row)


def _draw_row(ui: Widgets, model: LabModel, number: int, row: Rect) -> None:
    outcome, rate = model.outcomes[number], model.hit_rates.of_lane(number)
    is_a_rate = number < len(model.setup.rates)
    if is_a_rate and (number == model.chosen or ui.zones.is_hot(row)):
        ui.paint.plate(row, palette.RAISED, outcome.colour if number == model.chosen else None, corner=5)
    choose = partial(model.choose, number) if is_a_rate else None
    ui.zone(row, f"rate {number}", click=choose, tip=ui.plain_tip(_explanation(model, number)))
    name, predicted, measured, time, hit_rate = columns(pad(row, 6, 0), _COLUMN_WIDTHS)
    label = figure(outcome.shot.homing) if outcome.shot.homing else lane_name(outcome)
    label = pgettext("lab", "lead") if outcome.shot.lead else label
    ui.paint.text(label, name, 14, outcome.colour, bold=True)
    ui.paint.text(
        _radius(outcome.shot.turn_radius if model.setup.can_home else None), predicted, 13, align="right"
    )
    ui.paint.text(_radius(outcome.measured_radius), measured, 13, align="right")
    ui.paint.text(
        time_to_hit(outcome), time, 13, palette.TEXT if outcome.hit_after else palette.WARNING, "right"
    )
    ink = palette.GOLD if model.hit_rates.trials == TRIALS else palette.DIM
    ui.paint.text("…" if rate.mean is None else f"{rate.mean:.0%}", hit_rate, 13, ink, "right", bold=True)


def _explanation(model: LabModel, number: int) -> str:
    words = _("Predicted is speed ÷ rate. Measured is the tightest turn in the flown path.")
    if not model.setup.can_home:
        words = _("This bolt never locks on, because it orbits or turns back first.")
    if (rate := model.hit_rates.of_lane(number)).mean is None:
        return words
    more = _(
        "The hit rate is from {trials} casts at this target, 250 to 400 px away and aimed up to 15° off. "
        "Its 95% interval is {low:.0%} to {high:.0%}."
    )
    return f"{words}\n{more.format(trials=model.hit_rates.trials, low=rate.low, high=rate.high)}"
