"""The keys that record, clip and take screenshots. All encoding and writing happens off the game loop."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pygame

from game.errors import RunError
from game.export.clip import save_clip, save_part
from game.export.files import as_image
from game.recording.history import CLIP_TICKS, History
from game.recording.view import View
from game.recording.writer import SUFFIX, Recorder
from game.render import palette
from game.render.text import write
from game.sim.commands import Command
from game.sim.core.maths import TICK_RATE
from game.sim.snapshot import Snapshot
from game.sim.world import World
from game.storage import claim_name, replacing, user_folder
from game.ui.kit.notices import Notices


def claim(kind: str, suffix: str) -> Path:
    return claim_name(user_folder("captures"), f"{kind}-{datetime.now():%Y%m%d-%H%M%S}", suffix)


class Capture:
    """Keeps the last ten seconds of whatever runs, and saves what the keys ask for."""

    def __init__(self, notices: Notices) -> None:
        self.history = History()
        self._notices = notices
        self._recorder: Recorder | None = None
        self._clips, self._files = ThreadPoolExecutor(1, "clips"), ThreadPoolExecutor(1, "files")
        self._jobs: list[Future[str]] = []

    def before_tick(self, world: World, commands: Sequence[Command], view: View) -> None:
        self.history.before_tick(world, commands, view)
        if self._recorder:
            self._recorder.before_tick(world)

    def after_tick(self, world: World, commands: Sequence[Command], snapshot: Snapshot, view: View) -> None:
        if self._recorder:
            self._recorder.after_tick(world, commands, snapshot, view)

    def toggle_recording(self) -> None:
        if self._recorder:
            self._stop_recording(self._recorder)
        elif path := self._claim("recording", SUFFIX):
            self._recorder = Recorder(path)
            self._notices.say(f"Recording to {path}")

    def clip(self) -> None:
        if not (reels := self.history.reels()):
            self._notices.say("There is nothing to clip yet")
        elif (gif := self._claim("clip", ".gif")) and (recording := self._claim("clip", SUFFIX)):
            self._notices.say("Saving the last ten seconds…")
            done = f"Clip saved to {gif}\nwith its recording, {recording.name}"
            self._start(self._clips, lambda: save_clip(reels, recording, gif), done, gif, recording)

    def clip_replay(self, recording: Path, frames_shown: int) -> None:
        if gif := self._claim("clip", ".gif"):
            self._notices.say("Saving the last ten seconds…")
            start, end = max(frames_shown - CLIP_TICKS, 0) / TICK_RATE, frames_shown / TICK_RATE
            self._start(
                self._clips, lambda: save_part(recording, start, end, gif), f"Clip saved to {gif}", gif
            )

    def screenshot(self, surface: pygame.Surface) -> None:
        if path := self._claim("screenshot", ".png"):
            image = as_image(surface)

            def save() -> None:
                with replacing(path) as scratch:
                    image.save(scratch, "PNG")

            self._start(self._files, save, f"Screenshot saved to {path}", path)

    def update(self) -> None:
        if self._recorder and self._recorder.failure:
            self._stop_recording(self._recorder)
        for job in [job for job in self._jobs if job.done()]:
            self._jobs.remove(job)
            try:
                self._notices.say(job.result())
            except RunError as error:
                self._notices.say(f"Not saved: {error}", trouble=True)

    def draw(self, surface: pygame.Surface, key: str) -> None:
        if self._recorder:
            minutes, seconds = divmod(self._recorder.frames // TICK_RATE, 60)
            words = f"REC {minutes}:{seconds:02}  ·  {key} stops"
            rect = write(
                surface,
                words,
                (surface.width / 2 + 8, 66),
                14,
                palette.WARNING,
                "center",
                bold=True,
                outline=True,
            )
            pygame.draw.aacircle(surface, palette.WARNING, (rect.left - 10, rect.centery), 5)

    def finish(self) -> None:
        """Waits until everything is on the disk."""
        if self._recorder:
            self._stop_recording(self._recorder)
        for job in self._jobs:
            job.exception()
        self.update()

    def _claim(self, kind: str, suffix: str) -> Path | None:
        try:
            return claim(kind, suffix)
        except RunError as error:
            self._notices.say(f"Not saved: {error}", trouble=True)
            return None

    def _stop_recording(self, recorder: Recorder) -> None:
        self._recorder = None
        recorder.stop()

        def wait() -> None:
            recorder.wait()
            if recorder.failure or not recorder.frames:
                raise RunError(recorder.failure or "nothing moved while recording")

        self._start(
            self._files,
            wait,
            f"Recording saved to {recorder.path}\nPlay or export it with the replay command",
            recorder.path,
        )

    def _start(self, thread: ThreadPoolExecutor, work: Callable[[], None], done: str, *claimed: Path) -> None:
        def job() -> str:
            try:
                work()
            finally:
                for path in claimed:
                    with suppress(OSError):
                        if not path.stat().st_size:
                            path.unlink()
            return done

        self._jobs.append(thread.submit(job))
