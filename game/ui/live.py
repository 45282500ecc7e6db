"""A world running in real time on screen."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pygame

from game.match.clock import TickClock
from game.recording.view import View
from game.render.renderer import Renderer
from game.sim.commands import Command
from game.sim.snapshot import Snapshot
from game.sim.world import World

if TYPE_CHECKING:
    from game.ui.app import App


class Live:
    def __init__(self, app: "App", world: World, view: View, quiet: bool = False) -> None:
        self.world = world
        self.view = view
        self.clock = TickClock()
        self.renderer = Renderer(world.snapshot(), view.notes.whole_paths)
        self._app = app
        self._quiet = quiet

    @property
    def snapshot(self) -> Snapshot:
        return self.renderer.snapshot

    def run(self, seconds: float, tick: Callable[[], object], speed: float = 1.0) -> None:
        """Calls `tick`, which should `step`, once for each tick that has come due."""
        for _ in range(self.clock.ticks_in(seconds, speed)):
            tick()

    def step(self, commands: Sequence[Command]) -> Snapshot:
        app, timings = self._app, self._app.timings
        app.capture.before_tick(self.world, commands, self.view)
        timings.begin()
        self.world.step(commands, timings.lap)
        snapshot = self.world.snapshot()
        self.renderer.feed(snapshot)
        timings.lap("snapshot")
        app.capture.after_tick(self.world, commands, snapshot, self.view)
        timings.lap("recording")
        timings.count(snapshot)
        if not self._quiet:
            app.sound.hear(snapshot.events)
        return snapshot

    def draw(self, surface: pygame.Surface, aim: tuple[float, float] | None = None) -> None:
        settings = self._app.settings
        self.renderer.shake, self.renderer.flashes = settings.shake and not self._quiet, settings.flashes
        self.renderer.draw(surface, self.view, self.clock.share, aim)
