"""Stores which sweep a folder holds, and each finished trial, so that a stopped sweep can resume."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from game.errors import BadInputError
from game.experiments.sweep.grid import Grid
from game.experiments.trials.experiments import Values
from game.storage import locked, write_atomically, write_failure
from game.workers import code_version

FORMAT = 1
IDENTITY, PROGRESS = "sweep.json", "progress.log"
TRIALS, SUMMARY, PLOT = "trials.csv", "summary.csv", "plot.png"
_DIFFERENCES = {
    "format": "another Spellforge wrote it",
    "experiment": "its experiment differs",
    "vary": "it varies something else",
    "seeds": "its trials or its seed differ",
    "data": "the data have changed since",
    "version": "Spellforge has changed since",
}
Trials = dict[tuple[int, int], Values]  # The key is the point's index and the seed.


def _identity(grid: Grid) -> dict[str, Any]:
    data = hashlib.sha256()
    for base in dict.fromkeys(point.base for point in grid.points):
        data.update(zlib.decompress(base.packed))
    identity = {
        "format": FORMAT,
        "experiment": asdict(grid.experiment),
        "vary": list(grid.axes.items()),
        "seeds": [grid.seeds.start, len(grid.seeds)],
        "data": data.hexdigest()[:16],
        "version": code_version(),
    }
    plain: dict[str, Any] = json.loads(json.dumps(identity))
    return plain


def _check_or_write_identity(folder: Path, identity: dict[str, Any]) -> None:
    if not (folder / IDENTITY).exists():
        for name in (PROGRESS, TRIALS, SUMMARY, PLOT):
            if (folder / name).exists():
                cause = f"already holds a {name} that is not this sweep's"
                raise BadInputError(f"{folder} {cause}; choose another --out")
        write_atomically(folder / IDENTITY, json.dumps(identity, indent=1).encode())
        return
    try:
        stored = json.loads((folder / IDENTITY).read_bytes())
        reason = next((words for key, words in _DIFFERENCES.items() if stored.get(key) != identity[key]), "")
    except (OSError, ValueError, AttributeError, RecursionError):
        reason = f"its {IDENTITY} cannot be read"
    if reason:
        raise BadInputError(f"{folder} holds another sweep: {reason}. Choose another --out, or remove it")


class Journal:
    """Has a checksum and a line of JSON for each finished task. A task with a damaged line is run again."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.finished: Trials = {}
        file.seek(0)
        for line in file:
            checksum, _, text = line.strip().partition(b" ")
            if checksum == b"%08x" % zlib.crc32(text):
                with suppress(ValueError, TypeError):
                    self.finished |= {(point, seed): values for point, seed, values in json.loads(text)}

    def add(self, trials: Trials) -> None:
        text = json.dumps([(*key, values) for key, values in trials.items()], separators=(",", ":")).encode()
        # The line break comes first, in case the previous line was cut short.
        try:
            self._file.write(b"\n%08x %s" % (zlib.crc32(text), text))
            self._file.flush()
        except OSError as error:
            with suppress(OSError):  # Closing tries the same write again, and would hide this error.
                self._file.close()
            raise write_failure(Path(self._file.name), error) from error


@contextmanager
def journal_in(folder: Path, grid: Grid) -> Iterator[Journal]:
    """Locks the folder and opens its journal. Raises `BadInputError` if it holds another sweep."""
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder}: --out should be a folder, but is a file")
    with locked(folder / IDENTITY):
        _check_or_write_identity(folder, _identity(grid))
        try:
            file = (folder / PROGRESS).open("a+b")
        except OSError as error:
            raise write_failure(folder / PROGRESS, error) from error
        with file:
            yield Journal(file)
