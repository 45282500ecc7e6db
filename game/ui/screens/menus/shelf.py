"""The recordings in a folder. The disk is read on a thread, and a file only once its row is in view."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.errors import BadInputError
from game.i18n import N_, _
from game.recording.reader import Recording
from game.recording.writer import SUFFIX

_SECONDS_BETWEEN_LOOKS = 2.0
_DAMAGED = "the recording is damaged: "
# The reader speaks for the command line, in English. These of its causes are in the catalog too.
_PLAIN_CAUSES = (
    N_("not a Spellforge recording"),
    N_("the recording holds no ticks"),
    N_("the recording is cut off before its first whole chunk"),
)


class Entry(NamedTuple):
    """A file as the folder lists it. One that has changed is another entry."""

    saved_at: float
    name: str
    size: int


class Summary(NamedTuple):
    """What reading a file found. With no frames, `fault` says why."""

    frames: int = 0
    cut_off: bool = False
    fault: str = ""


def worded(fault: str, path: Path) -> str:
    """The reader's refusal of `path`, for a row or a notice."""
    cause = fault.removeprefix(f"{path}: ")
    if cause.startswith(_DAMAGED):
        return _("Damaged: {cause}").format(cause=cause.removeprefix(_DAMAGED))
    return _("Cannot be played: {cause}").format(cause=_(cause) if cause in _PLAIN_CAUSES else cause)


class Shelf:
    """Keeps `entries` up to date, newest first. It is None until the folder has been read once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: list[Entry] | None = None
        self.fault = ""  # Why the folder could not be listed.
        self._summaries: dict[Entry, Summary] = {}
        self._thread = ThreadPoolExecutor(1, "shelf")
        self._job: Future[None] = self._thread.submit(self._list)
        self._since_look = 0.0

    def summary(self, entry: Entry) -> Summary | None:
        """None until it has been read."""
        return self._summaries.get(entry)

    def mark(self, entry: Entry, fault: str) -> None:
        """Playing it found what reading its first second could not."""
        self._summaries[entry] = Summary(fault=fault)

    def update(self, seconds: float, in_view: list[Entry]) -> None:
        """One page at a time, so that rows which were scrolled past are never read."""
        self._since_look += seconds
        if not self._job.done():
            return
        self._job.result()
        if self._since_look > _SECONDS_BETWEEN_LOOKS:
            self._since_look = 0.0
            self._job = self._thread.submit(self._list)
        elif unread := [entry for entry in in_view if entry not in self._summaries]:
            self._job = self._thread.submit(self._read, unread)

    def _list(self) -> None:
        entries, self.fault = [], ""
        try:
            for file in os.scandir(self.folder):
                with suppress(OSError):  # It has just been removed.
                    if file.name.endswith(SUFFIX) and not file.name.startswith(".") and file.is_file():
                        facts = file.stat()
                        entries.append(Entry(facts.st_mtime, file.name, facts.st_size))
        except FileNotFoundError:
            pass  # Nothing has been captured yet.
        except OSError as error:
            self.fault = f"{self.folder}: {error.strerror}"
        self.entries = sorted(entries, reverse=True)

    def _read(self, entries: list[Entry]) -> None:
        for entry in entries:
            try:
                recording = Recording(self.folder / entry.name)
                self._summaries[entry] = Summary(recording.count, cut_off=bool(recording.warning))
            except BadInputError as error:
                self.mark(entry, str(error))
