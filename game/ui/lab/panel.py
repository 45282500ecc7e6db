"""The lab's table of results, and its controls."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.render import palette, shapes
from game.render.notes import heat_colours
from game.render.text import figure, write
from game.tools.measure.turning import MOTIONS, Outcome
from game.ui.window import HEIGHT, WIDTH

if TYPE_CHECKING:
    from game.ui.lab.screen import Lab

FIELD = Rect(0, 0, 924, HEIGHT)
SPANS = {
    "speed": ("Speed", "px/s", (50.0, 900.0, 10.0)),
    "lifetime": ("Lifetime", "s", (0.5, 8.0, 0.1)),
    "homing_range": ("Range", "px", (0.0, 1000.0, 10.0)),
}
_LEFT, _WIDTH = FIELD.right + 16, WIDTH - FIELD.right - 32
_COLUMNS = (_LEFT + 150, _LEFT + 236, _LEFT + _WIDTH - 8)


def time_to_hit(outcome: Outcome) -> str:
    return "miss" if outcome.hit_after is None else f"{outcome.hit_after:.2f} s"


def draw_panel(lab: "Lab", surface: pygame.Surface) -> None:
    ui, setup = lab.ui, lab.setup
    ui.panel(Rect(FIELD.right, -10, WIDTH - FIELD.right + 10, HEIGHT + 20))
    write(surface, "Turn-radius lab", (_LEFT, 24), 20, palette.GOLD, bold=True)
    ui.button(Rect(WIDTH - 86, 10, 70, 28), "Leave", lab.escape, size=14)
    _draw_table(lab, surface, 56)

    def set_rate(rate: float) -> None:
        lab.change(rates=tuple(rate if n == lab.chosen else old for n, old in enumerate(setup.rates)))

    rates, chosen = setup.rates, min(lab.chosen, len(setup.rates) - 1)
    more = (
        partial(lab.change, rates=(*rates, min(rates[-1] + 3, 20.0)))
        if len(rates) < len(palette.SERIES)
        else None
    )
    fewer = partial(lab.change, rates=rates[:chosen] + rates[chosen + 1 :]) if len(rates) > 1 else None
    ui.buttons(Rect(_LEFT, 244, _WIDTH, 26), {"Add a rate": more, "Remove this rate": fewer})
    _slider(lab, 284, ("Rate", "rad/s", (0.1, 20.0, 0.1)), rates[chosen], set_rate)
    for number, (name, scale) in enumerate(SPANS.items()):
        _slider(lab, 316 + 32 * number, scale, getattr(setup.shot, name), partial(lab.change_shot, name))
    ui.heading("Target", _LEFT, 428)
    motions = {motion.capitalize(): partial(lab.change, motion=motion) for motion in MOTIONS}
    ui.buttons(Rect(_LEFT, 442, _WIDTH, 28), dict(motions), on=setup.motion.capitalize())
    _slider(
        lab,
        478,
        ("Its speed", "px/s", (20.0, 400.0, 10.0)),
        setup.target_speed,
        lambda v: lab.change(target_speed=v),
    )
    label = f"Hit map for {figure(rates[chosen])} rad/s"
    ui.checkbox(Rect(_LEFT, 520, 230, 26), label, lab.show_map, partial(setattr, lab, "show_map"), "Hit map")
    _draw_heat_key(lab, surface, Rect(_LEFT, 554, _WIDTH, 10))
    ui.button(
        Rect(_LEFT, 618, 76, 32),
        "Play" if lab.paused else "Pause",
        partial(setattr, lab, "paused", not lab.paused),
        size=14,
    )
    ui.button(Rect(_LEFT + 82, 618, 76, 32), "Step", lab.step, size=14)
    ui.button(
        Rect(_LEFT + 164, 618, 76, 32),
        "Slow",
        partial(setattr, lab, "slow", not lab.slow),
        on=lab.slow,
        size=14,
    )
    ui.button(Rect(_LEFT + 246, 618, 78, 32), "Fire", lab.fire, size=14)
    ui.button(Rect(_LEFT, 664, _WIDTH, 38), "Save the last 10 s as a GIF", lab.app.capture.clip, main=True)


def _draw_table(lab: "Lab", surface: pygame.Surface, top: int) -> None:
    write(surface, "rad/s", (_LEFT + 8, top), 12, palette.DIM)
    for x, words in zip(_COLUMNS, ("predicted", "measured", "time to hit"), strict=True):
        write(surface, words, (x, top), 12, palette.DIM, "midright")
    for number, outcome in enumerate(lab.outcomes):
        row, shot = Rect(_LEFT, top + 12 + 24 * number, _WIDTH, 23), outcome.shot
        if shot.homing:
            if number == lab.chosen or lab.ui.zones.is_hot(row):
                shapes.plate(
                    surface, row, palette.RAISED, outcome.colour if number == lab.chosen else None, corner=5
                )
            tip = "Predicted is speed ÷ rate. Measured is the tightest turn in the flown path."
            lab.ui.zone(
                row,
                f"rate {number}",
                click=partial(setattr, lab, "chosen", number),
                tip=lab.ui.plain_tip(tip),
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


def _slider(
    lab: "Lab",
    y: int,
    scale: tuple[str, str, tuple[float, float, float]],
    value: float,
    set_value: Callable[[float], object],
) -> None:
    label, unit, span = scale
    write(lab.ui.surface, label, (_LEFT, y + 13), 14, palette.DIM)
    lab.ui.slider(Rect(_LEFT + 64, y, _WIDTH - 140, 26), label, value, span, set_value)
    write(lab.ui.surface, f"{figure(value)} {unit}", (_LEFT + _WIDTH, y + 13), 14, anchor="midright")


def _draw_heat_key(lab: "Lab", surface: pygame.Surface, bar: Rect) -> None:
    if not lab.show_map:
        write(
            surface,
            "Shows where a target would be hit, and how soon.",
            (bar.left, bar.centery),
            13,
            palette.FAINT,
        )
        return
    colours = pygame.image.frombytes(heat_colours()[1:, :3].tobytes(), (255, 1), "RGB")
    surface.blit(pygame.transform.scale(colours, bar.size), bar)
    write(surface, "hit at once", (bar.left, bar.bottom + 12), 13, palette.DIM)
    write(
        surface,
        "working…" if lab.map.busy else "bare floor: miss",
        (bar.centerx, bar.bottom + 12),
        13,
        palette.DIM,
        "center",
    )
    write(
        surface, f"after {lab.map.slowest:.1f} s", (bar.right, bar.bottom + 12), 13, palette.DIM, "midright"
    )
