"""The turn-radius demo."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, pi
from typing import Any

import numpy as np

from game.content.catalog import Content
from game.gfx.text import figure
from game.i18n import _
from game.lab.turning import Outcome, Setup, Trial, fly, plain_shot
from game.recording.scene_film import SceneFilm
from game.sim.core.maths import TICK_RATE
from game.view import Camera, Notes

_LONGEST_TURN, _LINGER = 12.0, 1.2  # Seconds.


def turn_radius(content: Content, rates: Sequence[float], speed: float) -> tuple[SceneFilm, list[Outcome]]:
    """Builds the demo. The target is behind the wand, outside every turning circle, so bolts turn fully."""
    rates = [rate for rate in rates if rate > 0]
    widest = max(min(speed / min(rates, default=3.0), speed * _LONGEST_TURN), 3 * speed / TICK_RATE, 45.0)
    target = (-1.15 * widest, 1.25 * widest)
    lifetime = min(max(7 * widest / speed, 1.0), _LONGEST_TURN)
    shot = replace(plain_shot(content), speed=speed, lifetime=lifetime, homing_range=3 * widest)
    setup = Setup(shot, tuple(rates), target)
    outcomes = fly(content, setup)
    trial = Trial(content, setup)
    paths = [outcome.path for outcome in outcomes[:-1]]  # The last outcome is the control.
    drawn = np.vstack([*paths, [(widest, 2 * widest if rates else 0), target]]) + trial.centre
    (left, top), (right, bottom) = drawn.min(axis=0), drawn.max(axis=0)
    margin = 0.11 * max(bottom - top, (right - left) / 2) + 20
    camera = Camera.framing(left - 4.6 * margin, top - 1.5 * margin, right + margin, bottom + margin)
    circles = tuple(
        circle._replace(label=_rate(outcome))
        for circle, outcome in zip(trial.circles()[::2], outcomes, strict=False)
    )
    notes = Notes(
        _("Turn radius at {speed} px/s").format(speed=figure(speed)),
        legend=tuple((outcome.colour, _legend(outcome)) for outcome in outcomes),
        circles=circles,
        scale_bar=True,
        whole_paths=True,
    )
    seconds = max((outcome.hit_after or lifetime for outcome in outcomes[:-1]), default=min(lifetime, pi))
    count = round((seconds + _LINGER) * TICK_RATE)
    return SceneFilm(lambda: Trial(content, setup), count, notes, {}, camera), outcomes


def _pixels(radius: float | None) -> str:
    return "-" if radius is None or radius == inf else f"{radius:,.{0 if radius >= 10 else 1}f} px"


def _rate(outcome: Outcome) -> str:
    return _("{rate} rad/s").format(rate=f"{outcome.shot.homing:g}") if outcome.shot.homing else ""


def _legend(outcome: Outcome) -> str:
    if not outcome.shot.homing:
        return _("control: no homing")
    radius = _pixels(outcome.measured_radius).removesuffix(" px")
    return _("{rate}: radius {radius} px").format(rate=_rate(outcome), radius=radius)


def radius_rows(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """Returns each bolt's predicted and measured radius. The control, which has no homing, comes first."""
    return [
        {
            "homing": each.shot.homing,
            "predicted_radius": each.shot.turn_radius,
            "measured_radius": each.measured_radius,
        }
        for each in (outcomes[-1], *outcomes[:-1])
    ]


def radius_table(outcomes: Sequence[Outcome]) -> str:
    rows = [("homing", "predicted", "measured")]
    for rate, predicted, measured in (row.values() for row in radius_rows(outcomes)):
        rows.append((f"{rate:g} rad/s" if rate else "control", _pixels(predicted), _pixels(measured)))
    return "\n".join(f"{rate:<14}{predicted:>12}{measured:>12}" for rate, predicted, measured in rows)
