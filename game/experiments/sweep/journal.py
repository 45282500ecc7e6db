"""Writes a sweep's folder: which sweep it holds, and each finished trial, so that the sweep can resume."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from game.errors import BadInputError, Fault, printable
from game.experiments.sweep.outline import Outline
from game.experiments.trials.experiments import Values
from game.experiments.trials.flags import EXPERIMENT_NAMES
from game.storage import locked, write_atomically, write_failure

IDENTITY, PROGRESS = "sweep.json", "progress.log"
TRIALS, SUMMARY, PLOT = "trials.csv", "summary.csv", "plot.png"
LARGEST_VALUE = 1e300  # Of a stored measure. Beyond it, a sum of many trials would overflow.
_DIFFERENCES = {
    "format": "another release of Spellforge wrote it",
    "experiment": "its experiment differs",
    "kind": "its experiment differs",
    "vary": "it varies something else",
    "seeds": "its trials or its seed differ",
    "precision": "its precision differs",
    "functions": "its own measures differ",
    "data": "the data have changed since",
    "version": "Spellforge has changed since",
    "measures": "its measures differ",
}
Trials = list[dict[int, Values]]  # For each point, the values by seed.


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
        reasons = [words for key, words in _DIFFERENCES.items() if stored.get(key) != identity.get(key)]
    except (OSError, ValueError, AttributeError, RecursionError):
        cause = f"holds another sweep: its {IDENTITY} cannot be read"
        raise BadInputError(f"{folder} {cause}. Choose another --out, or remove it") from None
    if reasons:
        name = f"./{folder}" if str(folder) in EXPERIMENT_NAMES else str(folder)
        advice = f"`sweep {name}` reports the trials that it holds. To run this one, choose another --out"
        raise BadInputError(printable(f"{folder} holds another sweep: {reasons[0]}. {advice}"))


def _checked_trial(trial: Any, outline: Outline) -> tuple[int, int, Values]:
    """Returns the point, the seed and the values. Raises `ValueError` unless the sweep has such a trial."""
    if not isinstance(trial, list) or list(map(type, trial)) != [int, int, list]:
        raise ValueError("a trial should be [POINT, SEED, VALUES]")
    number, seed, values = trial
    if number not in range(len(outline.measures)) or seed not in outline.seeds:
        raise ValueError(f"{IDENTITY} has no point {str(number)[:20]} with the seed {str(seed)[:20]}")
    measures = outline.measures[number]
    if len(values) != len(measures):
        raise ValueError(f"a trial should have {len(measures)} values, but has {len(values)}")
    for measure, value in zip(measures, values, strict=True):
        is_number = type(value) in (int, float, bool) and abs(value) <= LARGEST_VALUE
        if value is not None and not (value in (0, 1) if measure.is_share else is_number):
            wanted = "0 or 1" if measure.is_share else "a number"
            raise ValueError(f"{measure.name} should be {wanted}, but is {repr(value)[:40]}")
    return number, seed, values


def checked_lines(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes | None]]:
    """Yields the number and the JSON of each line that is not empty. A wrong checksum gives None."""
    for number, line in enumerate(lines, 1):
        checksum, _, text = line.strip().partition(b" ")
        if checksum:
            yield number, text if checksum == b"%08x" % zlib.crc32(text) else None


def read_trials(lines: Iterable[bytes], name: str, outline: Outline) -> tuple[Trials, list[Fault]]:
    """Returns the trials, and a warning for each damaged line, such as one that a kill cut short.

    Raises `BadInputError` for a line that is whole, but does not belong to this sweep.
    """
    trials: Trials = [{} for _ in outline.measures]
    damaged = []
    for line, text in checked_lines(lines):
        if text is None:
            damaged.append(Fault(name, "this line is damaged, so its trials are left out", line=line))
            continue
        try:
            task = json.loads(text)
            for trial in task if isinstance(task, list) else [None]:
                number, seed, values = _checked_trial(trial, outline)
                trials[number][seed] = values
        except (ValueError, RecursionError) as error:
            raise BadInputError(str(Fault(name, str(error)[:200], line=line))) from None
    return trials, damaged


class Journal:
    """Has a checksum and a line of JSON for each finished task. A task with a damaged line is run again."""

    def __init__(self, file: BinaryIO, finished: Trials) -> None:
        self._file, self.finished = file, finished

    def add(self, point: int, trials: Mapping[int, Sequence[float | None]]) -> None:
        text = json.dumps([(point, *trial) for trial in trials.items()], separators=(",", ":")).encode()
        # The line break comes first, in case the previous line was cut short.
        try:
            self._file.write(b"\n%08x %s" % (zlib.crc32(text), text))
            self._file.flush()
        except OSError as error:
            with suppress(OSError):  # Closing tries the same write again, and would hide this error.
                self._file.close()
            raise write_failure(Path(self._file.name), error) from error


@contextmanager
def journal_in(folder: Path, identity: dict[str, Any], outline: Outline) -> Iterator[Journal]:
    """Locks the folder and opens its journal. Raises `BadInputError` if it holds another sweep."""
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder}: --out should be a folder, but is a file")
    with locked(folder / IDENTITY):
        _check_or_write_identity(folder, identity)
        try:
            file = (folder / PROGRESS).open("a+b")
        except OSError as error:
            raise write_failure(folder / PROGRESS, error) from error
        with file:
            file.seek(0)
            yield Journal(file, read_trials(file, str(folder / PROGRESS), outline)[0])
