"""Notices saved data files and reads them again, off the game loop."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from game.content.catalog import Content, load_content
from game.content.folders import data_folders, holds_anything

_INTERVAL = 0.2  # Seconds.


class Watcher:
    def __init__(self, folders: Sequence[Path]) -> None:
        """A folder need not exist yet."""
        self._folders = folders
        self._seen = self._stamps()
        self._waited = 0.0
        self._thread = ThreadPoolExecutor(1, "reload")
        self.reading: Future[Content] | None = None

    def poll(self, seconds: float) -> Content | None:
        """New content when there is some. Raises `BadInputError` when the files have become wrong."""
        if self.reading:
            if not self.reading.done():
                return None
            done, self.reading = self.reading, None
            return done.result()
        self._waited += seconds
        if self._waited >= _INTERVAL:
            self._waited = 0.0
            if (stamps := self._stamps()) != self._seen:
                self._seen = stamps
                self.reading = self._thread.submit(load_content, *filter(holds_anything, self._folders))
        return None

    def _stamps(self) -> dict[str, tuple[int, ...]]:
        stamps: dict[str, tuple[int, ...]] = {}
        for folder in data_folders(self._folders):
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    if entry.name.lower().endswith(".json") and not entry.name.startswith("."):
                        with suppress(OSError):
                            facts = entry.stat()
                            stamps[entry.path] = (facts.st_mtime_ns, facts.st_size, facts.st_ino)
        return stamps
