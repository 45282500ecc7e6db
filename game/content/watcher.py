"""Watches the data files, pictures and sounds for changes, and reloads them on another thread."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from game import limits
from game.content.catalog import Content, load_content
from game.content.folders import data_folders, has_files, names_expectations
from game.content.media import ENDINGS

_INTERVAL = 0.2  # Seconds.
_SUBFOLDERS, _ENDINGS = (*ENDINGS, "scenarios"), (".json", *limits.MEDIA_BYTES)


class Watcher:
    def __init__(self, folders: Sequence[Path], changes: Mapping[str, Any] | None = None) -> None:
        """The folders do not have to exist yet. `changes` is applied after them in every reload."""
        self._folders, self._changes = folders, changes
        self._seen = self._stamps()
        self._waited = 0.0
        self._thread = ThreadPoolExecutor(1, "reload")
        self.reading: Future[Content] | None = None

    def poll(self, seconds: float) -> Content | None:
        """Returns new content after a reload, or None. Raises `BadInputError` if the files have faults."""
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
                folders = filter(has_files, self._folders)
                self.reading = self._thread.submit(load_content, *folders, changes=self._changes)
        return None

    def _stamps(self) -> dict[str, tuple[int, ...]]:
        stamps: dict[str, tuple[int, ...]] = {}
        outer = data_folders(self._folders)
        folders = list(outer)
        for folder in folders:  # The loop appends the subfolders of pictures, sounds and scenarios.
            is_inner = folder not in outer
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    name = entry.name.lower()
                    if not is_inner and name in _SUBFOLDERS and entry.is_dir():
                        folders.append(Path(entry.path))
                    elif name.endswith(_ENDINGS) and not (name.startswith(".") or names_expectations(name)):
                        with suppress(OSError):
                            stat = entry.stat()
                            stamps[entry.path] = (stat.st_mtime_ns, stat.st_size, stat.st_ino)
        return stamps
