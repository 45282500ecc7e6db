"""Runs a scene to make a film or a recording of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.recording.framing import framing
from game.recording.track import Frame
from game.recording.writer import Writer
from game.scenario.runner import ScenarioRunner, Scene
from game.sim.core.events import describe
from game.sim.world import World
from game.storage import replacing
from game.view import Camera, Notes, View

LONGEST_LEAD = 900  # The most frames that are played before the first one shown, for their arcs.


def _trigger_name(event: dict[str, Any]) -> str:
    """Returns the name that a caption uses to wait for this event."""
    if event.get("head_on"):
        return "head_on"
    return "intercept" if event.get("intercepted") else str(event["type"])


def captioned(notes: Notes, captions: Mapping[str | int, str], world: World) -> Notes:
    """Returns the notes with the caption, if any, that the world's latest tick triggers."""
    triggers: list[str | int] = [world.tick, *map(_trigger_name, describe(world.events))] if captions else []
    for when in triggers:
        if when in captions:
            notes = replace(notes, caption=captions[when])
    return notes


class SceneFilm:
    """A film that runs its scene again each time it is played. A caption waits for an event or a tick.

    Nothing is simulated until a frame is needed. Without a `camera`, the view is fitted to the frames in
    `shown`. The world is saved shortly before those frames, so the ticks up to there are simulated only once.
    """

    def __init__(
        self,
        scene: Callable[[], Scene],
        count: int,
        notes: Notes,
        captions: Mapping[str | int, str],
        camera: Camera | None = None,
        shown: range | None = None,
    ) -> None:
        self.count = count
        self._scene, self._notes, self._captions, self._camera = scene, notes, captions, camera
        self._shown = shown or range(count)
        self._checkpoint = max(self._shown.start - LONGEST_LEAD, 0)

    @cached_property
    def view(self) -> View:
        played = islice(self._played(self._shown.start), len(self._shown))
        return View(self._camera or framing(world.snapshot() for world, _ in played), self._notes)

    def frames(self, first: int = 0) -> Iterator[Frame]:
        for world, notes in self._played(first):
            yield Frame(world.snapshot(), self.view._replace(notes=notes))

    def _played(self, first: int) -> Iterator[tuple[World, Notes]]:
        """The world and the notes at each frame from `first` on."""
        scene, notes, begin = self._scene(), self._notes, 0
        if 0 < self._checkpoint <= first:
            (saved, notes), begin = self._at_checkpoint, self._checkpoint
            scene.world = World.restore(scene.world.content, saved)
        for index in range(begin, self.count):
            notes = self._step(scene, notes)
            if index >= first:
                yield scene.world, notes

    @cached_property
    def _at_checkpoint(self) -> tuple[dict[str, Any], Notes]:
        scene, notes = self._scene(), self._notes
        for _ in range(self._checkpoint):
            notes = self._step(scene, notes)
        return scene.world.save(), notes

    def _step(self, scene: Scene, notes: Notes) -> Notes:
        scene.world.step(scene.next_commands())
        return captioned(notes, self._captions, scene.world)


def notes_of(scenario: Scenario) -> tuple[Notes, dict[str | int, str]]:
    """Returns the notes that a scenario starts with, and its later captions by event name or tick."""
    captions: dict[str | int, str] = {
        when: caption.text for caption in scenario.captions for when in (caption.on, caption.tick) if when
    }
    opening = captions.pop("start", "")
    return Notes(scenario.title, opening, scale_bar=True, whole_paths=scenario.whole_paths), captions


def scenario_film(
    scenario: Scenario, content: Content, seed: int | None = None, shown: range | None = None
) -> SceneFilm:
    notes, captions = notes_of(scenario)
    return SceneFilm(
        lambda: ScenarioRunner(scenario, content, seed), scenario.ticks, notes, captions, shown=shown
    )


def record(runner: ScenarioRunner, film: SceneFilm, path: Path) -> Iterator[object]:
    """Plays a runner into a recording, yielding after each tick."""
    world = runner.world
    with replacing(path) as scratch, scratch.open("wb") as file:
        writer = Writer(file)
        writer.start(world.content, world.save)
        for commands in runner.play():
            writer.add(commands, world.hash(), world.snapshot(), film.view)
            yield commands
        writer.finish()
