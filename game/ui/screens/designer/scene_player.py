"""Plays a scene that is being made, and goes to any moment of it without ever holding up the window."""

from time import perf_counter

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.match.clock import TickClock
from game.recording.staged import captioned, notes_of
from game.render.renderer import Renderer
from game.render.world.trails import FADE_TICKS
from game.scenario.runner import ScenarioRunner
from game.view import Notes

_SECONDS_A_FRAME = 0.02


class ScenePlayer:
    """Going back runs it again from the start. The last picture stays until the wanted one is reached."""

    notes: Notes
    _captions: dict[str | int, str]
    _coming: Renderer

    def __init__(self, scene: Scenario, content: Content) -> None:
        self.wanted = 0
        self.is_playing = False
        self.clock = TickClock()
        self._begin(scene, content)
        self.renderer = self._coming

    @property
    def has_arrived(self) -> bool:
        return self._runner.world.tick == self.wanted

    def toggle(self) -> None:
        self.is_playing = not self.is_playing
        if self.is_playing and self.wanted >= self._runner.scenario.ticks:
            self.wanted = 0

    def go_to(self, tick: float) -> None:
        self.wanted, self.is_playing = round(tick), False

    def update(self, seconds: float, scene: Scenario, content: Content) -> None:
        if self.is_playing and self.has_arrived:
            self.wanted += self.clock.ticks_in(seconds)
        self.wanted = min(self.wanted, scene.ticks)
        self.is_playing &= self.wanted < scene.ticks
        runner = self._runner
        if (
            scene is not runner.scenario
            or content is not runner.world.content
            or self.wanted < runner.world.tick
        ):
            self._begin(scene, content)
        world, until = self._runner.world, perf_counter() + _SECONDS_A_FRAME
        while world.tick < self.wanted and perf_counter() < until:
            world.step(self._runner.next_commands())
            self.notes = captioned(self.notes, self._captions, world)
            if world.tick == self.wanted - FADE_TICKS and not scene.whole_paths:
                self._coming = Renderer(world.snapshot())
            elif world.tick > self.wanted - FADE_TICKS or scene.whole_paths:
                self._coming.feed(world.snapshot())
        if self.has_arrived:
            self.renderer = self._coming

    def _begin(self, scene: Scenario, content: Content) -> None:
        self._runner = ScenarioRunner(scene, content)
        self._coming = Renderer(self._runner.world.snapshot(), scene.whole_paths)
        self.notes, self._captions = notes_of(scene)
