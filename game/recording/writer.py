"""Writes recordings. `Writer` writes on the caller's thread, and `Recorder` on a background thread."""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from game.content.catalog import Content
from game.recording import container, track
from game.recording.schema import describe_first_error
from game.recording.track import Frame, RecordedTick
from game.sim.core import events
from game.sim.io import commands as c
from game.sim.io.snapshot import Snapshot
from game.sim.world import RULES_VERSION, World
from game.storage import write_failure
from game.view import View

SUFFIX = ".sfrec"
_ROWS_A_CHUNK = 100_000
_MOST_WAITING = 3600  # Frames. If this many wait to be written, the disk counts as failed.


class UnrecordableError(OSError):
    """A tick exceeds a limit of the format. As an `OSError`, it stops a recording like a full disk does."""

    def __init__(self, what: str, error: ValueError) -> None:
        super().__init__(f"{what} cannot be recorded: {describe_first_error(error)}")


class Writer:
    """Writes only what `Recording` can read. A chunk that is too large is split, down to a single tick."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._pending: list[RecordedTick] = []
        self._rows = 0
        self._content: Content | None = None
        file.write(container.preamble())

    def start(self, content: Content, saved: Callable[[], dict[str, Any]]) -> None:
        """Begins a world. A recording may hold several, such as the waves of a run."""
        self._flush()
        data = {
            "rules": RULES_VERSION,
            "event_types": len(events.TYPES),
            "content": None if content is self._content else content.to_data(),
            "world": saved(),
        }
        self._content = content
        self._write_json(container.START, data, "the world")

    def add(self, commands: Sequence[c.Command], hash_: str, snapshot: Snapshot, view: View) -> None:
        if self._pending and self._pending[0].frame.snapshot.scenery != snapshot.scenery:
            self._flush()
        self._pending.append(RecordedTick(Frame(snapshot, view), [*map(c.to_data, commands)], hash_))
        self._rows += (
            len(snapshot.enemies) + len(snapshot.bullets) + len(snapshot.events) + len(snapshot.telegraphs)
        )
        if len(self._pending) == container.MOST_FRAMES or self._rows > _ROWS_A_CHUNK:
            self._flush()

    def finish(self, fatal: Sequence[c.Command] | None = None) -> None:
        """`fatal` is the commands of a tick that crashed the world."""
        self._flush()
        data = {"fatal": None if fatal is None else [c.to_data(command) for command in fatal]}
        self._write_json(container.END, data, "the last tick")

    def _flush(self) -> None:
        if self._pending:
            self._write_track(self._pending)
            self._pending, self._rows = [], 0

    def _write_track(self, ticks: list[RecordedTick]) -> None:
        try:
            chunk = container.pack(container.TRACK, track.encode(ticks), len(ticks))
        except ValueError as error:
            if len(ticks) == 1:
                raise UnrecordableError(f"tick {ticks[0].frame.snapshot.tick}", error) from None
            self._write_track(ticks[: len(ticks) // 2])
            self._write_track(ticks[len(ticks) // 2 :])
        else:
            self._write(chunk)

    def _write_json(self, kind: bytes, data: dict[str, Any], what: str) -> None:
        try:
            self._write(container.pack(kind, json.dumps(data).encode()))
        except ValueError as error:
            raise UnrecordableError(what, error) from None

    def _write(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self._file.flush()


class Recorder:
    """Records live play straight into its file, so that a crash loses only the last chunk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.frames = 0
        self.failure = ""
        self._world: World | None = None
        self._jobs = SimpleQueue[Callable[[Writer], None] | None]()
        self._thread = threading.Thread(target=self._work, name="recorder", daemon=True)
        self._thread.start()

    def before_tick(self, world: World) -> None:
        if world is not self._world:
            self._world = world
            self._jobs.put(partial(Writer.start, content=world.content, saved=world.freeze()))

    def after_tick(self, world: World, commands: Sequence[c.Command], snapshot: Snapshot, view: View) -> None:
        self.frames += 1
        self._jobs.put(
            partial(Writer.add, commands=commands, hash_=world.hash(), snapshot=snapshot, view=view)
        )
        if self._jobs.qsize() > _MOST_WAITING:
            self.failure = f"could not write {self.path}: the disk is not keeping up"

    def stop(self) -> None:
        self._jobs.put(None)

    def wait(self) -> None:
        self._thread.join()

    def _work(self) -> None:
        try:
            with self.path.open("wb") as file:
                writer = Writer(file)
                while job := self._jobs.get():
                    job(writer)
                writer.finish()
        except OSError as error:
            self.failure = str(write_failure(self.path, error))
        if not self.frames:
            with suppress(OSError):
                self.path.unlink()
