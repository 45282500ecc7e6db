"""The lab's controls."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import cut_left, cut_right, cut_top, pad, rows, stack
from game.i18n import N_, _, pgettext
from game.render.hud.notes import draw_heat_scale
from game.ui.kit.widgets import Choice, Widgets
from game.ui.kit.zones import Action
from game.ui.screens.lab.hit_map import map_title
from game.ui.screens.lab.model import FLIGHT_SLIDERS, SHOT_SLIDERS, TARGET_SPEED, TURN_RATE, LabModel, Slider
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
    """The callbacks for the controls that do more than change the model."""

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
    inside, heights = pad(panel, 14, 8), (28, TABLE_HEIGHT, _ROW, _ROW, _ROW, 6 * _ROW + 14, 56, 30)
    gap = min((inside.height - sum(heights)) // (len(heights) - 1), _MOST_GAP)
    header, table, rates, rate, tabs, page, hit_map, playback = stack(inside, heights, gap)
    leave, title = cut_right(header, ui.button_width(_("Leave"), 14), gap=8)
    ui.paint.text(_("Turn-radius lab"), title, 20, palette.GOLD, bold=True)
    ui.button(leave, "Leave", _("Leave"), actions.leave, size=14)
    draw_table(ui, model, table)
    add = Choice("Add a rate", _("Add a rate"), model.add_rate if model.can_add_rate else None)
    can_remove, can_lead = len(model.setup.rates) > 1, model.leads or model.can_add_rate
    remove = Choice("Remove a rate", _("Remove it"), model.remove_rate if can_remove else None)
    lead = Choice("Lead", _("Compare leading"), model.toggle_lead if can_lead else None)
    ui.buttons(rates, [add, remove, lead], on="Lead" if model.leads else "", size=13)
    _draw_slider(ui, rate, TURN_RATE, model.rate, model.set_rate, actions)
    pages = [
        Choice("Bolt and target", _("Bolt and target"), partial(model.show_flights, False)),
        Choice("Ways of flying", _("Ways of flying"), partial(model.show_flights, True)),
    ]
    ui.buttons(tabs, pages, on=pages[model.shows_flights].id)
    if model.shows_flights:
        _draw_shot(ui, page, FLIGHT_SLIDERS, model, actions)
    else:
        sliders, target = cut_top(page, 3 * _ROW, gap=8)
        _draw_shot(ui, sliders, SHOT_SLIDERS, model, actions)
        _draw_target(ui, target, model, actions, kind_name)
    _draw_hit_map(ui, hit_map, model)
    _draw_playback(ui, playback, model, actions)


def _draw_shot(
    ui: Widgets, area: Rect, sliders: dict[str, Slider], model: LabModel, actions: PanelActions
) -> None:
    """Draws a slider for each of these keys of the shot. Its tip is the key and its help, as for a card."""
    for row, (name, slider) in zip(rows(area, len(sliders)), sliders.items(), strict=True):
        tip = ui.plain_tip(f"{name}\n{_(keys_of(Meta)[name].help)}")
        ui.zone(cut_left(row, _label_width(ui))[0], f"{slider.id} label", tip=tip)
        value = getattr(model.setup.shot, name)
        _draw_slider(ui, row, slider, value, partial(model.change_shot, name), actions)


def _label_width(ui: Widgets) -> int:
    sliders = (TURN_RATE, TARGET_SPEED, *SHOT_SLIDERS.values(), *FLIGHT_SLIDERS.values())
    return max(ui.paint.width(_(each.label), 14) for each in sliders)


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
        _draw_slider(
            ui, third, TARGET_SPEED, setup.target_speed, lambda v: model.change(target_speed=v), actions
        )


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


def _draw_playback(ui: Widgets, area: Rect, model: LabModel, actions: PanelActions) -> None:
    clip, rest = cut_right(area, ui.button_width(_("Save a GIF"), 14), gap=6)
    play = pgettext("lab", "Play") if model.paused else pgettext("lab", "Pause")
    choices = [
        Choice("Play", play, model.toggle_pause),
        Choice("Step", pgettext("lab", "Step"), actions.step),
        Choice("Slow", pgettext("lab", "Slow"), model.toggle_slow),
        Choice("Fire", pgettext("lab", "Fire"), actions.fire),
    ]
    ui.buttons(rest, choices, on="Slow" if model.slow else "")
    ui.button(
        clip, "Clip", _("Save a GIF"), actions.clip, main=True, size=14, tip=_("Of the last ten seconds.")
    )


def _draw_slider(
    ui: Widgets,
    row: Rect,
    slider: Slider,
    value: float,
    set_value: Callable[[float], object],
    actions: PanelActions,
) -> None:
    """Draws a slider with a text field, in which the user can type an exact or a larger value."""

    def typed(text: str) -> None:
        try:
            set_value(slider.parse(text))
        except BadInputError as refusal:
            actions.refuse(str(refusal))

    label, rest = cut_left(row, _label_width(ui), gap=4)
    unit, rest = cut_right(rest, ui.paint.width(TURN_RATE.unit, 13), gap=5)
    field, track = cut_right(rest, 62, gap=4)
    ui.paint.text(_(slider.label), label, 14, palette.DIM)
    ui.slider(track, slider.id, value, (slider.low, slider.high, slider.step), set_value)
    ui.field(pad(field, 0, 1), f"{slider.id} value", f"{value:g}", on_done=typed)
    ui.paint.text(slider.unit, unit, 13, palette.DIM)
