"""Notices saved data files, pictures and sounds, and reads them again, off the game loop."""

import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from game import limits
from game.content.catalog import Content, load_content
from game.content.folders import data_folders, holds_anything
from game.content.media import ENDINGS

_INTERVAL = 0.2  # Seconds.
_INNER, _ENDINGS = (*ENDINGS, "scenarios"), (".json", *limits.MEDIA_BYTES)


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
        outer = data_folders(self._folders)
        folders = list(outer)
        for folder in folders:  # It grows, by those inside that hold pictures, sounds and scenarios.
            is_inner = folder not in outer
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    name = entry.name.lower()
                    if not is_inner and name in _INNER and entry.is_dir():
                        folders.append(Path(entry.path))
                    elif name.endswith(_ENDINGS) and not name.startswith("."):
                        with suppress(OSError):
                            facts = entry.stat()
                            stamps[entry.path] = (facts.st_mtime_ns, facts.st_size, facts.st_ino)
        return stamps
