"""A scene as a film, and as a recording."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.recording.framing import framing
from game.recording.track import Frame
from game.recording.view import Camera, Notes, View
from game.recording.writer import Writer
from game.scenario.runner import ScenarioRunner, Scene
from game.sim.core.events import describe
from game.sim.snapshot import Snapshot
from game.storage import replacing


def _occasion(event: dict[str, Any]) -> str:
    """The name by which a caption waits for this event."""
    if event.get("head_on"):
        return "head_on"
    return "intercept" if event.get("intercepted") else str(event["type"])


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
                name = _occasion(event)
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
