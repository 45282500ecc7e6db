"""The game's own files in the user's folder: settings, results and the run in progress.

Two copies of the game may share the folder, so each change takes a lock and reads the file again first.
"""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from game import limits
from game.content.jsontext import JsonText
from game.errors import FileFaultsError, RunError
from game.i18n import _
from game.storage import free_name, locked, retry_if_held, write_atomically


class Saved(BaseModel):
    """To change a format, a subclass raises the default of `version` and migrates in a before-validator."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)
    version: int = 1


S = TypeVar("S", bound=Saved)
T = TypeVar("T")


class BackgroundWriter:
    """Writes files in order on its own thread, so that no tick waits on the disk."""

    def __init__(self) -> None:
        self.messages = SimpleQueue[str]()
        self._thread = ThreadPoolExecutor(1, "writer")

    def submit(self, save: Callable[[], None]) -> None:
        self._thread.submit(self._attempt, save)

    def finish(self) -> None:
        """Waits until every write submitted so far is done. The thread runs its jobs in order."""
        self._thread.submit(lambda: None).result()

    def _attempt(self, save: Callable[[], None]) -> None:
        try:
            save()
        except (RunError, OSError) as error:
            self.messages.put(f"Not saved: {error}")


def _contents(path: Path) -> bytes | None:
    """Returns the file's bytes, or None if there is no such file."""
    if not path.exists():
        return None
    with suppress(FileNotFoundError), retry_if_held(lambda: path.open("rb")) as file:
        return file.read(limits.FILE_BYTES + 1)
    return None


def _dump(value: Saved) -> bytes:
    return value.model_dump_json(indent=2).encode()


class _UnusableError(Exception):
    """A file cannot be read, or does not hold what it should. The message is the cause."""


class _SavedFile(Generic[S]):
    """Reads and writes one saved file. After `__init__`, only the writer's thread uses private members."""

    def __init__(self, path: Path, model: type[S], writer: BackgroundWriter) -> None:
        self._path = path
        self._model = model
        self._writer = writer
        self._seen: bytes | None = None  # The file's bytes when this process last read or wrote it.

    def _read_at_start(self, lock: Path) -> S | None:
        try:
            return self._read()
        except _UnusableError as error:
            with suppress(OSError, RunError), locked(lock):
                return self._read_or_set_aside()  # Another process may have replaced the file by now.
            message = _(
                "{file} could not be read ({cause}). It is left as it is, and will not be saved over."
            )
            self._writer.messages.put(message.format(file=self._path.name, cause=error))
            return None

    def _read_or_set_aside(self) -> S | None:
        """Reads the file, or renames it to NAME.damaged if it is unusable. The caller must hold the lock."""
        try:
            return self._read()
        except _UnusableError as error:
            kept = free_name(self._path.parent, f"{self._path.stem}.damaged", self._path.suffix)
            retry_if_held(partial(self._path.rename, kept))
            message = _("{file} could not be read ({cause}). It was set aside as {kept}")
            self._writer.messages.put(message.format(file=self._path.name, cause=error, kept=kept))
            return None

    def _read(self) -> S | None:
        """Returns the file's value, or None if there is no file."""
        try:
            data = _contents(self._path)
            value = None if data is None else self._parse(data)
        except FileFaultsError as error:
            raise _UnusableError(error.faults[0].cause) from None
        except ValidationError as error:
            first = error.errors()[0]
            raise _UnusableError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
        except OSError as error:
            raise _UnusableError(error.strerror) from None
        self._seen = data or self._seen
        return value

    def _parse(self, data: bytes) -> S:
        value = JsonText(str(self._path), data).value
        version = value.get("version") if isinstance(value, dict) else None
        if not isinstance(version, int):
            raise _UnusableError(_("it has no format version"))
        if version > self._model.model_fields["version"].default:
            raise _UnusableError(_("a newer Spellforge wrote it"))
        return self._model.model_validate(value)

    def _store(self, data: bytes) -> None:
        write_atomically(self._path, data)
        self._seen = data


class SharedFile(_SavedFile[S]):
    """A file that merges the changes of all running games. `value` shows only this game's changes."""

    def __init__(self, path: Path, model: type[S], writer: BackgroundWriter) -> None:
        super().__init__(path, model, writer)
        self.value = self._read_at_start(path) or model()
        self._unsaved: list[Callable[[S], object]] = []

    def change(self, edit: Callable[[S], T]) -> T:
        """Applies `edit` to `value` now. The writer's thread later applies it to the file's contents too."""
        self._writer.submit(partial(self._save, edit))
        return edit(self.value)

    def _save(self, edit: Callable[[S], object]) -> None:
        self._unsaved.append(edit)  # If this save fails, the next save applies the edit.
        with locked(self._path):
            stored = self._read_or_set_aside()
            if stored is None:
                stored = self._parse(self._seen) if self._seen else self._model()
            for unsaved in self._unsaved:
                unsaved(stored)
            self._store(_dump(stored))
        self._unsaved.clear()


class SaveSlot(_SavedFile[S]):
    """A file whose contents cannot be merged, such as a saved run.

    If another running game has saved to it, this game saves to NAME-2.json. Start-up reads the newest of
    them.
    """

    def __init__(self, path: Path, model: type[S], writer: BackgroundWriter) -> None:
        super().__init__(path, model, writer)
        self._first_path = path
        name = re.compile(rf"{re.escape(path.stem)}(-\d+)?{re.escape(path.suffix)}")
        with suppress(OSError):
            slots = [each for each in path.parent.iterdir() if name.fullmatch(each.name)]
            self._path = max(slots, key=lambda each: each.stat().st_mtime_ns, default=path)
        self.value = self._read_at_start(path)

    def write(self, value: S | None) -> None:
        """Saves `value` in the background. None removes the file."""
        self.value = value
        self._writer.submit(partial(self._save, _dump(value) if value else None))

    def _save(self, data: bytes | None) -> None:
        first = self._first_path
        with locked(first):
            is_ours = _contents(self._path) in (None, self._seen, data)
            if data is None:
                if is_ours:
                    retry_if_held(partial(self._path.unlink, missing_ok=True))
                return
            if not is_ours:
                taken, self._path = self._path, free_name(first.parent, first.stem, first.suffix)
                message = _(
                    "{taken} holds another window's save, so this one goes to {file}. "
                    "Both are kept: Continue offers the later one first."
                )
                self._writer.messages.put(message.format(taken=taken.name, file=self._path.name))
            self._store(data)
