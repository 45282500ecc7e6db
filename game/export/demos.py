"""Scenes staged as films."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import pi
from pathlib import Path
from typing import Any

import numpy as np

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.recording.framing import framing
from game.recording.track import Frame
from game.recording.view import Camera, Notes, View
from game.recording.writer import Writer
from game.render.text import figure
from game.scenario.runner import ScenarioRunner, Scene
from game.sim.core.events import describe
from game.sim.core.maths import TICK_RATE
from game.sim.snapshot import Snapshot
from game.storage import replacing
from game.tools.measure.turning import Outcome, Setup, Trial, fly, plain_shot

_LONGEST_TURN, _LINGER = 12.0, 1.2  # Seconds.


class Staged:
    """A film that runs its scene afresh each time that it is played. Captions change as events happen."""

    def __init__(
        self,
        scene: Callable[[], Scene],
        count: int,
        notes: Notes,
        captions: dict[str, str],
        camera: Camera | None = None,
    ) -> None:
        self.count = count
        self._scene, self._captions = scene, captions
        self.view = View(camera or framing(self._snapshots()), notes)

    def frames(self, first: int = 0) -> Iterator[Frame]:
        return islice(self._frames(), first, None)

    def _frames(self) -> Iterator[Frame]:
        view = self.view
        for snapshot in self._snapshots():
            for event in describe(snapshot.events) if self._captions else ():
                name = (
                    "head_on"
                    if event.get("head_on")
                    else "intercept"
                    if event.get("intercepted")
                    else event["type"]
                )
                if name in self._captions:
                    view = view._replace(notes=replace(view.notes, caption=self._captions[name]))
            yield Frame(snapshot, view)

    def _snapshots(self) -> Iterator[Snapshot]:
        scene = self._scene()
        for _ in range(self.count):
            scene.world.step(scene.next_commands())
            yield scene.world.snapshot()


def scenario_film(scenario: Scenario, content: Content, seed: int | None = None) -> Staged:
    captions: dict[str, str] = {caption.on: caption.text for caption in scenario.captions}
    notes = Notes(scenario.title, captions.pop("start", ""), scale_bar=True, whole_paths=scenario.whole_paths)
    return Staged(lambda: ScenarioRunner(scenario, content, seed), scenario.ticks, notes, captions)


def record(runner: ScenarioRunner, film: Staged, path: Path) -> Iterator[object]:
    """Plays a runner into a recording, yielding after each tick."""
    world = runner.world
    with replacing(path) as scratch, scratch.open("wb") as file:
        writer = Writer(file)
        writer.start(world.content, world.save)
        for commands in runner.play():
            writer.add(commands, world.hash(), world.snapshot(), film.view)
            yield commands
        writer.finish()


def turn_radius(content: Content, rates: Sequence[float], speed: float) -> tuple[Staged, list[Outcome]]:
    """The target waits behind the wand, outside every blind circle, so each bolt turns its hardest."""
    rates = [rate for rate in rates if rate > 0]
    widest = max(min(speed / min(rates, default=3.0), speed * _LONGEST_TURN), 3 * speed / TICK_RATE, 45.0)
    target = (-1.15 * widest, 1.25 * widest)
    lifetime = min(max(7 * widest / speed, 1.0), _LONGEST_TURN)
    setup = Setup(
        replace(plain_shot(content), speed=speed, lifetime=lifetime, homing_range=3 * widest),
        tuple(rates),
        target,
    )
    outcomes = fly(content, setup)
    trial = Trial(content, setup)
    drawn = (
        np.vstack(
            [*(outcome.path for outcome in outcomes[:-1]), [(widest, 2 * widest if rates else 0), target]]
        )
        + trial.centre
    )
    (left, top), (right, bottom) = drawn.min(axis=0), drawn.max(axis=0)
    margin = 0.11 * max(bottom - top, (right - left) / 2) + 20
    camera = Camera.framing(left - 4.6 * margin, top - 1.5 * margin, right + margin, bottom + margin)
    circles = tuple(
        circle._replace(label=outcome.name)
        for circle, outcome in zip(trial.circles()[::2], outcomes, strict=False)
    )
    notes = Notes(
        f"Turn radius at {figure(speed)} px/s",
        legend=tuple((outcome.colour, _legend(outcome)) for outcome in outcomes),
        circles=circles,
        scale_bar=True,
        whole_paths=True,
    )
    seconds = max((outcome.hit_after or lifetime for outcome in outcomes[:-1]), default=min(lifetime, pi))
    return Staged(
        lambda: Trial(content, setup), round((seconds + _LINGER) * TICK_RATE), notes, {}, camera
    ), outcomes


def _pixels(radius: float | None) -> str:
    return "-" if radius is None else f"{radius:,.{0 if radius >= 10 else 1}f} px"


def _legend(outcome: Outcome) -> str:
    if not outcome.shot.homing:
        return "control: no homing"
    return f"{outcome.name}: radius {_pixels(outcome.measured_radius)}"


def radius_rows(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """The control comes first."""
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
