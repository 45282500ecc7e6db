"""The game's own files in the user's folder: settings, results and the run in progress."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from game.content.jsontext import JsonText
from game.errors import FileFaultsError, RunError
from game.storage import claim_name, write_atomically


class Saved(BaseModel):
    """A subclass that changes its meaning raises `version`'s default and migrates in a before-validator."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False)
    version: int = 1


S = TypeVar("S", bound=Saved)


class BackgroundWriter:
    """Writes files in order on its own thread, so that no tick waits on the disk."""

    def __init__(self) -> None:
        self.messages = SimpleQueue[str]()
        self._thread = ThreadPoolExecutor(1, "writer")

    def write(self, path: Path, data: bytes | None) -> None:
        """With no data, removes the file."""
        self._thread.submit(self._write, path, data)

    def finish(self) -> None:
        """Waits for every write so far: the thread takes its jobs in order."""
        self._thread.submit(lambda: None).result()

    def _write(self, path: Path, data: bytes | None) -> None:
        try:
            if data is None:
                path.unlink(missing_ok=True)
            else:
                write_atomically(path, data)
        except (RunError, OSError) as error:
            self.messages.put(f"Not saved: {error}")


class SavedFile(Generic[S]):
    """One such file and its last value. It is read once, and written in the background."""

    def __init__(self, path: Path, model: type[S], writer: BackgroundWriter) -> None:
        self._path = path
        self._model = model
        self._writer = writer
        self._locked = False  # It could be neither read nor moved, so it must not be written.
        self.value = self._read()

    def _read(self) -> S | None:
        """None if there is none. One that cannot be used is set aside, with a message."""
        try:
            if not self._path.exists():
                return None
            value = JsonText.read(self._path).value
            version = value.get("version") if isinstance(value, dict) else None
            if not isinstance(version, int):
                cause = "it has no format version"
            elif version > self._model.model_fields["version"].default:
                cause = "a newer Spellforge wrote it"
            else:
                return self._model.model_validate(value)
        except FileFaultsError as error:
            cause = error.faults[0].cause
        except ValidationError as error:
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        except OSError as error:
            cause = str(error.strerror)
        self._set_aside(cause)
        return None

    def write(self, value: S | None) -> None:
        self.value = value
        if not self._locked:
            self._writer.write(self._path, value.model_dump_json(indent=2).encode() if value else None)

    def _set_aside(self, cause: str) -> None:
        outcome, self._locked = "It is left as it is, and will not be saved over.", True
        with suppress(OSError, RunError):
            kept = claim_name(self._path.parent, f"{self._path.stem}.damaged", self._path.suffix)
            self._path.replace(kept)
            outcome, self._locked = f"It was set aside as {kept}", False
        self._writer.messages.put(f"{self._path.name} could not be read ({cause}). {outcome}")
