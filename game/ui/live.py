"""A world running in real time on screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.match.clock import TickClock
from game.recording.view import View
from game.render.renderer import Renderer
from game.sim.commands import Command
from game.sim.snapshot import Snapshot
from game.sim.world import World
from game.ui.capture import Capture
from game.ui.play.sound import Sound
from game.ui.profile import Profile
from game.ui.timings import Timings


class Outputs(NamedTuple):
    """Where a live world's ticks go besides the screen, and the settings that say how."""

    capture: Capture
    timings: Timings
    sound: Sound
    profile: Profile


class Live:
    def __init__(self, outputs: Outputs, world: World, view: View, quiet: bool = False) -> None:
        self.world = world
        self.view = view
        self.clock = TickClock()
        self.renderer = Renderer(world.snapshot(), view.notes.whole_paths)
        self._outputs = outputs
        self._quiet = quiet

    @property
    def snapshot(self) -> Snapshot:
        return self.renderer.snapshot

    def run(self, seconds: float, tick: Callable[[], object], speed: float = 1.0) -> None:
        """Calls `tick`, which should `step`, once for each tick that has come due."""
        for _ in range(self.clock.ticks_in(seconds, speed)):
            tick()

    def step(self, commands: Sequence[Command]) -> Snapshot:
        outputs, timings = self._outputs, self._outputs.timings
        outputs.capture.before_tick(self.world, commands, self.view)
        timings.begin()
        self.world.step(commands, timings.lap)
        snapshot = self.world.snapshot()
        self.renderer.feed(snapshot)
        timings.lap("snapshot")
        outputs.capture.after_tick(self.world, commands, snapshot, self.view)
        timings.lap("recording")
        timings.count(snapshot)
        if not self._quiet:
            outputs.sound.hear(snapshot.events)
        return snapshot

    def draw(self, surface: pygame.Surface, aim: tuple[float, float] | None = None) -> None:
        settings = self._outputs.profile.settings
        self.renderer.shake, self.renderer.flashes = settings.shake and not self._quiet, settings.flashes
        self.renderer.draw(surface, self.view, self.clock.share, aim)
