"""Recordings, clips, screenshots and exports. All encoding and writing happens off the game loop."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.errors import RunError
from game.export.clip import save_clip, save_export, save_film
from game.export.files import GIF_SECONDS, as_image
from game.gfx import palette
from game.gfx.painter import Painter
from game.i18n import _
from game.recording.history import CLIP_TICKS, History
from game.recording.writer import SUFFIX, Recorder
from game.sim.core.maths import TICK_RATE
from game.sim.io.commands import Command
from game.sim.io.snapshot import Snapshot
from game.sim.world import World
from game.storage import claim_name, replacing, user_folder
from game.ui.kit.notices import Notices
from game.view import View

_SIGN_DOWN = 70  # Between the HUD's top row and the notices.


def claim(kind: str, suffix: str) -> Path:
    return claim_name(user_folder("captures"), f"{kind}-{datetime.now():%Y%m%d-%H%M%S}", suffix)


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


class Capture:
    """Keeps the last ten seconds of whatever runs, and saves what the keys ask for."""

    def __init__(self, notices: Notices) -> None:
        self.history = History()
        self._notices = notices
        self._recorder: Recorder | None = None
        self._clips, self._files = ThreadPoolExecutor(1, "clips"), ThreadPoolExecutor(1, "files")
        self._exports = ThreadPoolExecutor(1, "exports")  # A long one must not hold up a clip.
        self._jobs: dict[Future[str], ThreadPoolExecutor] = {}

    @property
    def exporting(self) -> int:
        """How many exports are under way or waiting."""
        return sum(thread is self._exports for thread in self._jobs.values())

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
            self._notices.say(_("Recording to {path}").format(path=path))

    def clip(self) -> None:
        if not (reels := self.history.reels()):
            self._notices.say(_("There is nothing to clip yet"))
        elif (gif := self._claim("clip", ".gif")) and (recording := self._claim("clip", SUFFIX)):
            self._notices.say(_("Saving the last ten seconds…"))
            done = _("Clip saved to {path}\nRecordings, on the title screen, plays it.").format(path=gif)
            self._start(self._clips, partial(save_clip, reels, recording, gif), done, gif, recording)

    def clip_replay(self, recording: Path, frames_shown: int) -> None:
        if gif := self._claim("clip", ".gif"):
            self._notices.say(_("Saving the last ten seconds…"))
            span = range(max(frames_shown - CLIP_TICKS, 0), frames_shown)
            done = _("Clip saved to {path}").format(path=gif)
            self._start(self._clips, partial(save_export, recording, span, gif), done, gif)

    def export(self, recording: Path, suffix: str, span: range | None = None) -> None:
        """Beside the recording, under its name, with a number if that is taken."""
        try:
            out = claim_name(recording.parent, recording.stem, suffix)
        except RunError as error:
            self._complain(error)
            return
        self._notices.say(_("Exporting {name}…").format(name=out.name))
        done = _("Exported to {path}").format(path=out)
        self._start(self._exports, partial(save_export, recording, span, out), done, out)

    def film(self, scenario: Scenario, content: Content) -> None:
        """As a GIF, unless it is too long for one."""
        if out := self._claim("scene", ".gif" if scenario.ticks <= GIF_SECONDS * TICK_RATE else ".mp4"):
            self._notices.say(_("Exporting {name}…").format(name=out.name))
            done = _("Exported to {path}").format(path=out)
            self._start(self._exports, partial(save_film, scenario, content, out), done, out)

    def screenshot(self, surface: pygame.Surface) -> None:
        if path := self._claim("screenshot", ".png"):
            image = as_image(surface)

            def save() -> None:
                with replacing(path) as scratch:
                    image.save(scratch, "PNG")

            self._start(self._files, save, _("Screenshot saved to {path}").format(path=path), path)

    def update(self) -> None:
        if self._recorder and self._recorder.failure:
            self._stop_recording(self._recorder)
        for job in [job for job in self._jobs if job.done()]:
            del self._jobs[job]
            try:
                self._notices.say(job.result())
            except RunError as error:
                self._complain(error)

    def draw(self, paint: Painter, key: str) -> None:
        if self._recorder:
            words = _("REC {time}  ·  {key} stops").format(time=clock_time(self._recorder.frames), key=key)
            paint.begin_layer()
            at = (paint.area.centerx, _SIGN_DOWN)
            sign = paint.text_at(words, at, 14, palette.WARNING, bold=True, outline=True)
            paint.circle((sign.left - 10, sign.centery), 5, palette.WARNING)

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
            self._complain(error)
            return None

    def _complain(self, error: RunError) -> None:
        self._notices.say(_("Not saved: {cause}").format(cause=error), trouble=True)

    def _stop_recording(self, recorder: Recorder) -> None:
        self._recorder = None
        recorder.stop()

        def wait() -> None:
            recorder.wait()
            if recorder.failure or not recorder.frames:
                raise RunError(recorder.failure or _("nothing moved while recording"))

        done = _("Recording saved to {path}\nRecordings, on the title screen, plays and exports it.")
        self._start(self._files, wait, done.format(path=recorder.path), recorder.path)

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

        self._jobs[thread.submit(job)] = thread
