"""The lab's controls."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import cut_left, cut_right, pad, rows, stack
from game.i18n import N_, _, pgettext
from game.render.hud.notes import draw_heat_scale
from game.ui.kit.widgets import Choice, Widgets
from game.ui.kit.zones import Action
from game.ui.screens.lab.heat_map import map_title
from game.ui.screens.lab.model import RATE, SHOT_SCALES, TARGET_SPEED, LabModel, Scale
from game.ui.screens.lab.table import TABLE_HEIGHT, draw_table

PANEL_WIDTH = 356
MOTION_NAMES = {
    "still": N_("Still"),
    "strafe": N_("Strafe"),
    "circle": N_("Circle"),
    "flee": N_("Flee"),
    "jink": N_("Jink"),
}
_ROW, _MOST_GAP = 26, 20


class PanelActions(NamedTuple):
    """What the panel does besides changing the model."""

    leave: Action
    step: Action
    fire: Action
    clip: Action
    pick_kind: Action
    refuse: Callable[[str], object]


def draw_panel(ui: Widgets, panel: Rect, model: LabModel, actions: PanelActions, kind_name: str) -> None:
    ui.paint.fill(panel, palette.PANEL)
    ui.paint.lines((panel.topleft, panel.bottomleft), palette.EDGE)
    ui.zone(panel)
    inside, heights = pad(panel, 14, 8), (28, TABLE_HEIGHT, _ROW, 4 * _ROW, 3 * _ROW + 6, 56, 30)
    gap = min((inside.height - sum(heights)) // (len(heights) - 1), _MOST_GAP)
    header, table, rates, sliders, target, hit_map, transport = stack(inside, heights, gap)
    leave, title = cut_right(header, ui.button_width(_("Leave"), 14), gap=8)
    ui.paint.text(_("Turn-radius lab"), title, 20, palette.GOLD, bold=True)
    ui.button(leave, "Leave", _("Leave"), actions.leave, size=14)
    draw_table(ui, model, table)
    add = Choice("Add a rate", _("Add a rate"), model.add_rate if model.can_add_rate else None)
    remove = Choice(
        "Remove a rate", _("Remove it"), model.remove_rate if len(model.setup.rates) > 1 else None
    )
    lead = Choice(
        "Lead", _("Compare leading"), model.toggle_lead if model.leads or model.can_add_rate else None
    )
    ui.buttons(rates, [add, remove, lead], on="Lead" if model.leads else "", size=13)
    first, *others = rows(sliders, 4)
    _slider(ui, first, RATE, model.rate, model.set_rate, actions)
    for row, (name, scale) in zip(others, SHOT_SCALES.items(), strict=True):
        _slider(ui, row, scale, getattr(model.setup.shot, name), partial(model.change_shot, name), actions)
    _draw_target(ui, target, model, actions, kind_name)
    _draw_hit_map(ui, hit_map, model)
    _draw_transport(ui, transport, model, actions)


def _draw_target(ui: Widgets, area: Rect, model: LabModel, actions: PanelActions, kind_name: str) -> None:
    setup, (first, second, third) = model.setup, rows(area, 3, gap=3)
    kind, heading = cut_right(first, 2 * first.width // 3)
    ui.heading(pgettext("lab", "Target"), heading)
    ui.button(kind, "Kind", kind_name or _("A real enemy…"), actions.pick_kind, on=bool(setup.kind), size=14)
    motions = [
        Choice(id_, _(name), partial(model.change, motion=id_, kind="")) for id_, name in MOTION_NAMES.items()
    ]
    ui.buttons(second, motions, on="" if setup.kind else setup.motion)
    if setup.kind:
        ui.paint.text(_("It fights for itself, against one rate at a time."), third, 13, palette.DIM)
    else:
        _slider(ui, third, TARGET_SPEED, setup.target_speed, lambda v: model.change(target_speed=v), actions)


def _draw_hit_map(ui: Widgets, area: Rect, model: LabModel) -> None:
    switch, key = stack(area, (22, 30), gap=4)
    ui.checkbox(switch, "Hit map", map_title(model.rate), model.show_map, lambda on: model.toggle_map())
    if model.map_is_shown and model.map.busy:
        ui.paint.text(_("Working…"), key, 13, palette.DIM)
    elif model.map_is_shown:
        draw_heat_scale(ui.paint, stack(key, [10])[0], model.map.slowest)
    elif model.show_map:
        ui.paint.text(_("The map is for a dummy: choose a motion."), key, 13, palette.WARNING)
    else:
        ui.paint.text(_("Shows where a target would be hit, and how soon."), key, 13, palette.DIM)


def _draw_transport(ui: Widgets, area: Rect, model: LabModel, actions: PanelActions) -> None:
    clip, rest = cut_right(area, ui.button_width(_("Save a GIF"), 14), gap=6)
    choices = [
        Choice(
            "Play", pgettext("lab", "Play") if model.paused else pgettext("lab", "Pause"), model.toggle_pause
        ),
        Choice("Step", pgettext("lab", "Step"), actions.step),
        Choice("Slow", pgettext("lab", "Slow"), model.toggle_slow),
        Choice("Fire", pgettext("lab", "Fire"), actions.fire),
    ]
    ui.buttons(rest, choices, on="Slow" if model.slow else "")
    ui.button(
        clip, "Clip", _("Save a GIF"), actions.clip, main=True, size=14, tip=_("Of the last ten seconds.")
    )


def _slider(
    ui: Widgets,
    row: Rect,
    scale: Scale,
    value: float,
    set_value: Callable[[float], object],
    actions: PanelActions,
) -> None:
    """With a field beside it, for an exact value or one past its end."""

    def typed(text: str) -> None:
        try:
            set_value(scale.parse(text))
        except BadInputError as refusal:
            actions.refuse(str(refusal))

    labels = (_(each.label) for each in (RATE, TARGET_SPEED, *SHOT_SCALES.values()))
    label, rest = cut_left(row, max(ui.paint.width(each, 14) for each in labels), gap=4)
    unit, rest = cut_right(rest, ui.paint.width(RATE.unit, 13), gap=5)
    field, track = cut_right(rest, 62, gap=4)
    ui.paint.text(_(scale.label), label, 14, palette.DIM)
    ui.slider(track, scale.id, value, (scale.low, scale.high, scale.step), set_value)
    ui.field(pad(field, 0, 1), f"{scale.id} value", f"{value:g}", on_done=typed)
    ui.paint.text(scale.unit, unit, 13, palette.DIM)
