"""Recordings, clips, screenshots and exports. All encoding and writing happens off the game loop."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.errors import RunError
from game.export.clip import save_clip, save_export, save_film
from game.export.files import GIF_SECONDS, as_image
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_top, pad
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


def new_capture_path(kind: str, suffix: str) -> Path:
    """Reserves a name in the captures folder by creating an empty file, and returns its path."""
    return claim_name(user_folder("captures"), f"{kind}-{datetime.now():%Y%m%d-%H%M%S}", suffix)


def clock_time(ticks: int) -> str:
    """Formats a duration as minutes and seconds, such as 1:05."""
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


class Capture:
    """Keeps the last ten seconds of the running match, and saves captures on background threads."""

    def __init__(self, notices: Notices) -> None:
        self.history = History()
        self.sign_place: Rect | None = None  # A fight sets this in each frame, to place the REC sign.
        self._notices = notices
        self._recorder: Recorder | None = None
        self._clips, self._files = ThreadPoolExecutor(1, "clips"), ThreadPoolExecutor(1, "files")
        self._exports = ThreadPoolExecutor(1, "exports")  # A long export must not delay a clip.
        self._jobs: dict[Future[str], ThreadPoolExecutor] = {}

    @property
    def exporting(self) -> int:
        """The number of exports that are running or waiting."""
        return sum(pool is self._exports for pool in self._jobs.values())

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
        elif path := self._new_path("recording", SUFFIX):
            self._recorder = Recorder(path)
            self._notices.say(_("Recording to {path}").format(path=path.name))

    def clip(self) -> None:
        if not (reels := self.history.segments()):
            self._notices.say(_("There is nothing to clip yet"))
        elif (gif := self._new_path("clip", ".gif")) and (recording := self._new_path("clip", SUFFIX)):
            self._notices.say(_("Saving the last ten seconds…"))
            done = _("Clip saved to {path}\nRecordings, on the title screen, plays it.").format(path=gif)
            self._start(self._clips, partial(save_clip, reels, recording, gif), done, gif, recording)

    def clip_replay(self, recording: Path, frames_shown: int) -> None:
        """Saves a GIF of the last ten seconds that a replay has shown."""
        if gif := self._new_path("clip", ".gif"):
            self._notices.say(_("Saving the last ten seconds…"))
            span = range(max(frames_shown - CLIP_TICKS, 0), frames_shown)
            done = _("Clip saved to {path}").format(path=gif)
            self._start(self._clips, partial(save_export, recording, span, gif), done, gif)

    def export(self, recording: Path, suffix: str, span: range | None = None) -> None:
        """Exports to a file with the recording's folder and name. If the name is taken, a number is added."""
        try:
            out = claim_name(recording.parent, recording.stem, suffix)
        except RunError as error:
            self._show_error(error)
            return
        self._start_export(partial(save_export, recording, span, out), out)

    def film(self, scenario: Scenario, content: Content) -> None:
        """Exports a scenario as a GIF, or as an MP4 if it is too long for a GIF."""
        if out := self._new_path("scene", ".gif" if scenario.ticks <= GIF_SECONDS * TICK_RATE else ".mp4"):
            self._start_export(partial(save_film, scenario, content, out), out)

    def screenshot(self, surface: pygame.Surface) -> None:
        if path := self._new_path("screenshot", ".png"):
            image = as_image(surface)

            def save() -> None:
                with replacing(path) as scratch:
                    image.save(scratch, "PNG")

            self._start(self._files, save, _("Screenshot saved to {path}").format(path=path), path)

    def update(self) -> None:
        """Shows a notice for each background job that has finished."""
        if self._recorder and self._recorder.failure:
            self._stop_recording(self._recorder)
        for job in [job for job in self._jobs if job.done()]:
            del self._jobs[job]
            try:
                self._notices.say(job.result())
            except RunError as error:
                self._show_error(error)

    def draw(self, paint: Painter, key: str) -> None:
        place, self.sign_place = self.sign_place, None
        if self._recorder:
            words = _("REC {time}  ·  {key} stops").format(time=clock_time(self._recorder.frames), key=key)
            paint.begin_layer()
            if place is None:
                place = centre(cut_top(paint.area, 20)[0], paint.width(words, 12, bold=True) + 28)
                paint.plate(place, palette.VOID, palette.WARNING, corner=5)
                place = pad(place, 6, 0)
            box = cut_left(place, 14)[1]
            size = paint.size_to_fit(words, box.width, 12, 8, bold=True)
            sign = paint.text(words, box, size, palette.WARNING, "right", bold=True)
            paint.circle((sign.left - 8, sign.centery), 4, palette.WARNING)

    def finish(self) -> None:
        """Stops any recording, and waits until every file is written."""
        if self._recorder:
            self._stop_recording(self._recorder)
        for job in self._jobs:
            job.exception()
        self.update()

    def _new_path(self, kind: str, suffix: str) -> Path | None:
        try:
            return new_capture_path(kind, suffix)
        except RunError as error:
            self._show_error(error)
            return None

    def _show_error(self, error: RunError) -> None:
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

    def _start_export(self, work: Callable[[], None], out: Path) -> None:
        self._notices.say(_("Exporting {name}…").format(name=out.name))
        self._start(self._exports, work, _("Exported to {path}").format(path=out), out)

    def _start(self, pool: ThreadPoolExecutor, work: Callable[[], None], done: str, *reserved: Path) -> None:
        """Runs `work`, after which `update` shows `done`. Reserved files that stay empty are deleted."""

        def job() -> str:
            try:
                work()
            finally:
                for path in reserved:
                    with suppress(OSError):
                        if not path.stat().st_size:
                            path.unlink()
            return done

        self._jobs[pool.submit(job)] = pool
