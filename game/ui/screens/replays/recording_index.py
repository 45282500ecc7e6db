"""Lists the recordings in a folder, on a background thread. A file is opened only when its row is in view."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.errors import BadInputError
from game.i18n import N_, _
from game.recording.reader import Recording
from game.recording.writer import SUFFIX

_SCAN_INTERVAL = 2.0  # Seconds.
_DAMAGED = "the recording is damaged: "
# The reader's errors are in English, for the command line. These causes also have translations.
_TRANSLATED_CAUSES = (
    N_("not a Spellforge recording"),
    N_("the recording holds no ticks"),
    N_("the recording is cut off before its first whole chunk"),
)


class Entry(NamedTuple):
    """A file in the folder. When a file changes, it becomes a different entry, so it is read again."""

    saved_at: float
    name: str
    size: int


class Summary(NamedTuple):
    """The result of reading a recording. If the recording cannot be played, `fault` says why."""

    frames: int = 0
    cut_off: bool = False
    fault: str = ""


def describe_fault(fault: str, path: Path) -> str:
    """Turns the reader's error about `path` into translated text for a row or a notice."""
    cause = fault.removeprefix(f"{path}: ")
    if cause.startswith(_DAMAGED):
        return _("Damaged: {cause}").format(cause=cause.removeprefix(_DAMAGED))
    return _("Cannot be played: {cause}").format(cause=_(cause) if cause in _TRANSLATED_CAUSES else cause)


class RecordingIndex:
    """Keeps `entries` up to date, newest first. `entries` is None until the first scan has finished."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: list[Entry] | None = None
        self.fault = ""  # Why the folder could not be listed.
        self._summaries: dict[Entry, Summary] = {}
        self._thread = ThreadPoolExecutor(1, "recordings")
        self._job: Future[None] = self._thread.submit(self._scan)
        self._since_scan = 0.0

    def summary(self, entry: Entry) -> Summary | None:
        """Returns None if the file has not been read yet."""
        return self._summaries.get(entry)

    def set_fault(self, entry: Entry, fault: str) -> None:
        """Marks a file as unplayable. Playback can find damage that the first quick read did not reach."""
        self._summaries[entry] = Summary(fault=fault)

    def update(self, seconds: float, in_view: list[Entry]) -> None:
        """Starts the next scan or read. Only one runs at a time, so rows scrolled past are never read."""
        self._since_scan += seconds
        if not self._job.done():
            return
        self._job.result()
        if self._since_scan > _SCAN_INTERVAL:
            self._since_scan = 0.0
            self._job = self._thread.submit(self._scan)
        elif unread := [entry for entry in in_view if entry not in self._summaries]:
            self._job = self._thread.submit(self._read, unread)

    def _scan(self) -> None:
        entries, self.fault = [], ""
        try:
            for file in os.scandir(self.folder):
                with suppress(OSError):  # The file has just been removed.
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
                self.set_fault(entry, str(error))
