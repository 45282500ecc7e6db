"""The lab's table of results, and its controls."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import palette, shapes
from game.render.notes import BARE_FLOOR, draw_heat_scale
from game.render.text import figure, write
from game.tools.measure.targets import MOTIONS
from game.tools.measure.turning import Outcome
from game.ui.kit.widgets import Choice, Widgets
from game.ui.kit.zones import Action
from game.ui.lab.model import RATE, SHOT_SCALES, TARGET_SPEED, LabModel, Scale
from game.ui.window import HEIGHT, WIDTH

FIELD = Rect(0, 0, 924, HEIGHT)
_LEFT, _WIDTH = FIELD.right + 16, WIDTH - FIELD.right - 32
_COLUMNS = (_LEFT + 150, _LEFT + 236, _LEFT + _WIDTH - 8)


def time_to_hit(outcome: Outcome) -> str:
    return "miss" if outcome.hit_after is None else f"{outcome.hit_after:.2f} s"


class PanelActions(NamedTuple):
    """What the panel's buttons do besides changing the model."""

    leave: Action
    step: Action
    fire: Action
    clip: Action


def draw_panel(ui: Widgets, model: LabModel, actions: PanelActions) -> None:
    ui.panel(Rect(FIELD.right, -10, WIDTH - FIELD.right + 10, HEIGHT + 20))
    write(ui.surface, "Turn-radius lab", (_LEFT, 24), 20, palette.GOLD, bold=True)
    ui.button(Rect(WIDTH - 86, 10, 70, 28), "Leave", "Leave", actions.leave, size=14)
    _draw_table(ui, model, 56)
    _draw_setup(ui, model)
    label = f"Hit map for {figure(model.rate)} rad/s"
    ui.checkbox(Rect(_LEFT, 520, 230, 26), "Hit map", label, model.show_map, lambda on: model.toggle_map())
    _draw_heat_key(ui.surface, model, Rect(_LEFT, 554, _WIDTH, 10))
    ui.button(
        Rect(_LEFT, 618, 76, 32), "Play", "Play" if model.paused else "Pause", model.toggle_pause, size=14
    )
    ui.button(Rect(_LEFT + 82, 618, 76, 32), "Step", "Step", actions.step, size=14)
    ui.button(Rect(_LEFT + 164, 618, 76, 32), "Slow", "Slow", model.toggle_slow, on=model.slow, size=14)
    ui.button(Rect(_LEFT + 246, 618, 78, 32), "Fire", "Fire", actions.fire, size=14)
    ui.button(Rect(_LEFT, 664, _WIDTH, 38), "Clip", "Save the last 10 s as a GIF", actions.clip, main=True)


def _draw_setup(ui: Widgets, model: LabModel) -> None:
    setup = model.setup
    add = Choice("Add a rate", "Add a rate", model.add_rate if model.can_add_rate else None)
    remove = Choice("Remove a rate", "Remove this rate", model.remove_rate if len(setup.rates) > 1 else None)
    ui.buttons(Rect(_LEFT, 244, _WIDTH, 26), [add, remove])
    _slider(ui, 284, RATE, model.rate, model.set_rate)
    for number, (name, scale) in enumerate(SHOT_SCALES.items()):
        _slider(ui, 316 + 32 * number, scale, getattr(setup.shot, name), partial(model.change_shot, name))
    ui.heading("Target", Rect(_LEFT, 418, _WIDTH, 20))
    motions = [Choice(each, each.capitalize(), partial(model.change, motion=each)) for each in MOTIONS]
    ui.buttons(Rect(_LEFT, 442, _WIDTH, 28), motions, on=setup.motion)
    _slider(ui, 478, TARGET_SPEED, setup.target_speed, lambda speed: model.change(target_speed=speed))


def _draw_table(ui: Widgets, model: LabModel, top: int) -> None:
    surface = ui.surface
    write(surface, "rad/s", (_LEFT + 8, top), 12, palette.DIM)
    for x, words in zip(_COLUMNS, ("predicted", "measured", "time to hit"), strict=True):
        write(surface, words, (x, top), 12, palette.DIM, "midright")
    for number, outcome in enumerate(model.outcomes):
        row, shot = Rect(_LEFT, top + 12 + 24 * number, _WIDTH, 23), outcome.shot
        if shot.homing:
            if number == model.chosen or ui.zones.is_hot(row):
                shapes.plate(
                    surface, row, palette.RAISED, outcome.colour if number == model.chosen else None, corner=5
                )
            tip = "Predicted is speed ÷ rate. Measured is the tightest turn in the flown path."
            ui.zone(
                row,
                f"rate {number}",
                click=partial(model.choose, number),
                tip=ui.plain_tip(tip),
            )
        write(
            surface,
            figure(shot.homing) if shot.homing else "control",
            (row.left + 8, row.centery),
            15,
            outcome.colour,
            bold=True,
        )
        radii = [
            "–" if radius is None else f"{radius:,.0f} px"
            for radius in (shot.turn_radius, outcome.measured_radius)
        ]
        for x, words in zip(_COLUMNS, (*radii, time_to_hit(outcome)), strict=True):
            write(
                surface,
                words,
                (x, row.centery),
                14,
                palette.WARNING if words == "miss" else palette.TEXT,
                "midright",
            )


def _slider(ui: Widgets, y: int, scale: Scale, value: float, set_value: Callable[[float], object]) -> None:
    write(ui.surface, scale.label, (_LEFT, y + 13), 14, palette.DIM)
    span = (scale.low, scale.high, scale.step)
    ui.slider(Rect(_LEFT + 64, y, _WIDTH - 140, 26), scale.id, value, span, set_value)
    write(ui.surface, f"{figure(value)} {scale.unit}", (_LEFT + _WIDTH, y + 13), 14, anchor="midright")


def _draw_heat_key(surface: pygame.Surface, model: LabModel, bar: Rect) -> None:
    if not model.show_map:
        write(
            surface,
            "Shows where a target would be hit, and how soon.",
            (bar.left, bar.centery),
            13,
            palette.FAINT,
        )
        return
    draw_heat_scale(surface, bar, model.map.slowest, "working…" if model.map.busy else BARE_FLOOR)
