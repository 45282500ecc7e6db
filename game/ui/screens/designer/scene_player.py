"""Plays the scene that is being edited, and seeks to any tick without making the window wait."""

from collections.abc import Iterator

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.match.clock import TickClock
from game.recording.scene_film import captioned, notes_of
from game.render.renderer import Renderer
from game.render.world.trails import FADE_TICKS
from game.scenario.runner import ScenarioRunner
from game.ui.kit.frame_budget import run_for
from game.view import Notes

_BUDGET = 0.02  # Seconds of each frame.


class ScenePlayer:
    """To seek backwards, it runs the scene from the start. The old picture stays until the seek ends."""

    notes: Notes
    _captions: dict[str | int, str]
    _next_renderer: Renderer

    def __init__(self, scene: Scenario, content: Content) -> None:
        self.target_tick = 0
        self.is_playing = False
        self.clock = TickClock()
        self._restart(scene, content)
        self.renderer = self._next_renderer

    @property
    def has_arrived(self) -> bool:
        return self._runner.world.tick == self.target_tick

    def toggle(self) -> None:
        self.is_playing = not self.is_playing
        if self.is_playing and self.target_tick >= self._runner.scenario.ticks:
            self.target_tick = 0

    def go_to(self, tick: float) -> None:
        self.target_tick, self.is_playing = round(tick), False

    def update(self, seconds: float, scene: Scenario, content: Content) -> None:
        if self.is_playing and self.has_arrived:
            self.target_tick += self.clock.ticks_in(seconds)
        self.target_tick = min(self.target_tick, scene.ticks)
        self.is_playing &= self.target_tick < scene.ticks
        runner = self._runner
        was_edited = scene is not runner.scenario or content is not runner.world.content
        if was_edited or self.target_tick < runner.world.tick:
            self._restart(scene, content)
        run_for(_BUDGET, self._seek(scene))
        if self.has_arrived:
            self.renderer = self._next_renderer

    def _seek(self, scene: Scenario) -> Iterator[None]:
        """The renderer gets only the last ticks, because older trails would have faded anyway."""
        world = self._runner.world
        while world.tick < self.target_tick:
            world.step(self._runner.next_commands())
            self.notes = captioned(self.notes, self._captions, world)
            if world.tick == self.target_tick - FADE_TICKS and not scene.whole_paths:
                self._next_renderer = Renderer(world.snapshot())
            elif world.tick > self.target_tick - FADE_TICKS or scene.whole_paths:
                self._next_renderer.feed(world.snapshot())
            yield

    def _restart(self, scene: Scenario, content: Content) -> None:
        self._runner = ScenarioRunner(scene, content)
        self._next_renderer = Renderer(self._runner.world.snapshot(), scene.whole_paths)
        self.notes, self._captions = notes_of(scene)
