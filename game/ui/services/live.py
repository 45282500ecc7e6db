"""Draws a running match, and plays its sounds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame

from game.audio.sound import Sound
from game.match.match import Match
from game.render.renderer import Renderer
from game.sim.io.commands import Command
from game.sim.io.snapshot import Snapshot
from game.sim.world import World
from game.ui.services.capture import Capture
from game.ui.services.profile import Profile
from game.ui.services.timings import Timings
from game.view import View


class Outputs(NamedTuple):
    """The services that receive a match's ticks, and the profile whose settings control the effects."""

    capture: Capture
    timings: Timings
    sound: Sound
    profile: Profile


class LiveMatch:
    """Presents a match through a `View`. It is also the match's `TickObserver`, for capture and timings."""

    def __init__(self, outputs: Outputs, match: Match, view: View, quiet: bool = False) -> None:
        """With `quiet`, the match makes no sound and never shakes the screen."""
        self.match = match
        self.view = view
        self.renderer = Renderer(match.snapshot, view.notes.whole_paths)
        self._outputs = outputs
        self._quiet = quiet
        match.observe(self)

    @property
    def snapshot(self) -> Snapshot:
        return self.renderer.snapshot

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        """Advances the match, and yields each new snapshot after the renderer and the sound have had it."""
        for snapshot in self.match.poll(seconds):
            self.show(snapshot)
            yield snapshot

    def run(self, seconds: float) -> None:
        """Advances a match whose caller does not need the snapshots."""
        for snapshot in self.match.poll(seconds):
            self.show(snapshot)

    def show(self, snapshot: Snapshot) -> None:
        self._outputs.timings.begin()
        self.renderer.feed(snapshot)
        self._outputs.timings.lap("trails")
        if not self._quiet:
            self._outputs.sound.hear(snapshot, self.match.seat, self.view.camera)

    def before_tick(self, world: World, commands: Sequence[Command]) -> None:
        self._outputs.capture.before_tick(world, commands, self.view)
        self._outputs.timings.begin()

    def lap(self, system: str) -> None:
        self._outputs.timings.lap(system)

    def after_tick(self, world: World, commands: Sequence[Command], snapshot: Snapshot) -> None:
        self.lap("snapshot")
        self._outputs.capture.after_tick(world, commands, snapshot, self.view)
        self.lap("recording")
        self._outputs.timings.count(snapshot)

    def draw(
        self, surface: pygame.Surface, aim: tuple[float, float] | None = None, scale: float | None = None
    ) -> None:
        settings = self._outputs.profile.settings
        self.renderer.shake, self.renderer.flashes = settings.shake and not self._quiet, settings.flashes
        self.renderer.draw(surface, self.view, self.match.share, aim, scale)
