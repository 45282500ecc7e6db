"""A room's recordings: one file for each run, written by a thread of its own."""

import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from game.errors import RunError
from game.recording.writer import SUFFIX, Recorder
from game.sim.io.commands import Command
from game.sim.world import World
from game.storage import claim_name
from game.view import Camera, View


class RoomRecorder:
    """Does nothing if `folder` is None. A failure to record is printed, and the game goes on."""

    def __init__(self, folder: Path | None, room: int) -> None:
        self._folder, self._room = folder, room
        self._recorder: Recorder | None = None
        self._closing: list[Recorder] = []

    def before_wave(self, world: World) -> None:
        if self._folder and not self._recorder:
            name = f"room-{self._room + 1}-{datetime.now():%Y%m%d-%H%M%S}"
            try:
                self._recorder = Recorder(claim_name(self._folder, name, SUFFIX))
            except RunError as error:
                print(f"spellforge: {error}", file=sys.stderr)
        if self._recorder:
            self._recorder.before_tick(world)

    def after_tick(self, world: World, commands: Sequence[Command]) -> None:
        if not self._recorder:
            return
        whole = Camera.framing(0, 0, world.terrain.width, world.terrain.height)
        self._recorder.after_tick(world, commands, world.snapshot(), View(whole))
        if self._recorder.failure:
            print(f"spellforge: {self._recorder.failure}", file=sys.stderr)
            self.end()

    def end(self) -> None:
        if self._recorder:
            self._recorder.stop()
            self._closing, self._recorder = [*self._closing[-1:], self._recorder], None

    def finish(self) -> None:
        self.end()
        for recorder in self._closing:
            recorder.wait()
