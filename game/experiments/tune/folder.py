"""The folder of `--out`: a plot, the result as JSON, and in `data/` a mod with the values that were found.

tune.json lists a digest of each file that `tune` wrote. Only a file that still has its digest is ever
replaced or removed, so the same folder can be used again, and nobody's own work is lost.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from game.content.changes import as_written
from game.content.editing.values import with_value
from game.content.jsontext import KeyPath
from game.errors import BadInputError, printable
from game.experiments.tune.problem import Problem, value_in
from game.experiments.tune.solving import Solution
from game.storage import write_atomically, write_failure

RESULT, PLOT, MOD = "tune.json", "plot.png", "data"
_FORMAT = 1
_MOST_BYTES = 64 * 2**20  # No file that `tune` writes is nearly so large.


def _digest(path: Path) -> str | None:
    is_plain = path.is_file() and not path.is_symlink() and path.stat().st_size < _MOST_BYTES
    return hashlib.sha256(path.read_bytes()).hexdigest() if is_plain else None


def _not_ours(path: Path) -> BadInputError:
    return BadInputError(
        printable(f"{path}: tune did not write this, or it was edited; give --out a new folder")
    )


def _recorded_digests(path: Path) -> dict[str, str]:
    if not os.path.lexists(path):
        return {}
    try:
        return dict(json.loads(path.read_bytes() if _digest(path) else b"")["written_by_tune"]["files"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _not_ours(path) from None


def _earlier_files(folder: Path) -> list[Path]:
    """Returns what an earlier run left. Raises `BadInputError` if anything else is in the way."""
    digests, mod = _recorded_digests(folder / RESULT), folder / MOD
    paths = [folder / PLOT, *(sorted(mod.iterdir()) if mod.is_dir() and not mod.is_symlink() else [mod])]
    # Hidden files, such as those of a file manager, are neither loaded nor touched.
    paths = [path for path in paths if os.path.lexists(path) and not path.name.startswith(".")]
    for path in paths:
        if digests.get(path.relative_to(folder).as_posix(), "") != _digest(path):
            raise _not_ours(path)
    return paths


def prepare(folder: Path, problem: Problem) -> None:
    """Makes the folder before any trial, so that a bad path fails at once."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise BadInputError(printable(f"{folder}: --out should be a folder, but this is a file"))
    if (folder / MOD).resolve() in (each.resolve() for each in problem.base.content.media.folders):
        raise BadInputError(printable(f"{folder / MOD}: this run loads it as data; give --out a new folder"))
    _earlier_files(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(folder, error) from error


def _mod(problem: Problem, solution: Solution) -> dict[str, Any]:
    """Returns each data file by name. A mod replaces an entry whole, but sets a rule alone."""
    content, files = problem.point(solution.fresh.values).content(), dict[str, Any]()
    for place in problem.places:
        owner: KeyPath = place[:3] if place[0] == "rules" else place[:2]
        entry, name = as_written(value_in(content, owner)), str(place[0])
        table = files.get(name, {})
        files[name] = with_value(table, owner[1:], entry) if name == "rules" else {**table, place[1]: entry}
    return files


def _as_json(value: Any) -> bytes:
    return f"{json.dumps(value, indent=2, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def write(folder: Path, problem: Problem, solution: Solution) -> None:
    from game.experiments.results.figures import save_figure  # Matplotlib is slow to import.
    from game.experiments.tune.plot import draw

    earlier = _earlier_files(folder)  # Again, because a file may have been added during the search.
    files = {folder / MOD / f"{name}.json": table for name, table in _mod(problem, solution).items()}
    save_figure(folder / PLOT, lambda: draw(solution, problem.experiment.title(())))
    for path, table in files.items():
        write_atomically(path, _as_json(table))
    written = [folder / PLOT, *files]
    for path in set(earlier).difference(written):
        path.unlink()
    digests = {path.relative_to(folder).as_posix(): _digest(path) for path in written}
    record = {"written_by_tune": {"format": _FORMAT, "files": digests}}
    write_atomically(folder / RESULT, _as_json(solution.to_data() | record))
