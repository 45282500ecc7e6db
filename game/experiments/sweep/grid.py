"""The points of a sweep: every combination of the varied values, each checked before any trial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import isfinite, prod
from pathlib import Path
from typing import Any
from unicodedata import normalize

from game.content.catalog import Content
from game.content.paths import Change, resolve, with_changes, with_folders
from game.errors import BadInputError, Fault, printable, suggestion
from game.experiments.trials.experiments import Experiment, with_flags
from game.experiments.trials.flags import FLAGS, VARIABLE_FLAGS
from game.workers import SentContent

Value = str | float
MOST_POINTS = 1_000
MOST_TRIALS = 1_000_000  # The limit for all points together.
_SEEDS = range(-(2**63), 2**64)  # Any 64-bit integer, signed or not.


@dataclass(frozen=True)
class Point:
    """One point, with all that a worker needs to run a trial at it."""

    values: dict[str, Value]
    experiment: Experiment
    base: SentContent
    changes: tuple[Change, ...]

    def content(self) -> Content:
        return with_changes(self.base.content, self.changes)


@dataclass(frozen=True)
class Grid:
    """The points are ordered so that the last axis changes fastest. Every point gets the same seeds."""

    experiment: Experiment
    axes: dict[str, list[Value]]
    points: list[Point]
    seeds: range
    warnings: list[Fault]


def value_label(value: Value) -> str:
    """Returns a value as text. An empty folder name stands for the unchanged data."""
    return str(value) or "(as it is)"


def parse_vary(options: Sequence[str]) -> dict[str, list[str]]:
    """Parses the command line's `--vary PATH=V,V` options."""
    axes: dict[str, list[str]] = {}
    for option in options:
        path, equals, values = option.partition("=")
        if not equals:
            raise BadInputError(printable(f"--vary {option}: should be PATH=VALUE,VALUE, with no spaces"))
        if path.strip() in axes:
            raise BadInputError(printable(f"{path} is varied twice; give all its values at once"))
        axes[path.strip()] = [value.strip() for value in values.replace("，", ",").split(",")]
    return axes


def _number(path: str, value: Any) -> float:
    try:
        number = float(normalize("NFKC", value) if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = float("nan")
    if not isfinite(number):
        raise BadInputError(printable(f"{path}: {str(value)[:40]!r} should be a number, such as 4.5"))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _axis(path: str, given: Sequence[Any]) -> list[Value]:
    if "." not in path and path not in (names := ("data", *VARIABLE_FLAGS)):
        hint = suggestion(path, names) or "; a path is a file, an id and keys: enemies.guardian.leash"
        raise BadInputError(printable(f"{path}: there is no such thing to vary{hint}"))
    if isinstance(given, str) or not len(given):
        raise BadInputError(printable(f"{path}: should have a list of values"))
    is_text = "." not in path and (path == "data" or FLAGS[path].kind is str)
    values: list[Value] = [str(value) if is_text else _number(path, value) for value in given]
    if len(set(values)) < len(values):
        raise BadInputError(printable(f"{path}: a value is given twice. Decimals take a point: 2.5, not 2,5"))
    return values


def make_grid(
    experiment: Experiment, content: Content, vary: Mapping[str, Sequence[Any]], trials: int | None, seed: int
) -> Grid:
    """Raises `BadInputError` if anything about any point is wrong."""
    trials = experiment.default_trials if trials is None else trials
    axes = {path: _axis(path, values) for path, values in vary.items()}
    count = prod(map(len, axes.values()))
    if count > MOST_POINTS:
        raise BadInputError(f"that grid has {count:,} points, past the limit of {MOST_POINTS:,}")
    if not 1 <= count * trials <= MOST_TRIALS:
        raise BadInputError(
            f"that is {count * trials:,} trials in all, and the limit is 1 to {MOST_TRIALS:,}"
        )
    if not _SEEDS.start <= seed <= _SEEDS.stop - trials:
        most = _SEEDS.stop - trials
        raise BadInputError(f"with {trials:,} trials, the seed should be from {_SEEDS.start:,} to {most:,}")
    folders = {name: with_folders(content, Path(name)) for name in map(str, axes.get("data", ())) if name}
    bases = {name: SentContent(each) for name, each in ({"": content} | folders).items()}
    points = []
    for combination in product(*axes.values()):
        values = dict(zip(axes, combination, strict=True))
        base = bases[str(values.get("data", ""))]
        changes = tuple((resolve(path, base.content), float(v)) for path, v in values.items() if "." in path)
        if len(dict(changes)) < len(changes):
            raise BadInputError("two of those paths name the same number")
        settings: dict[str, Any] = {name: values[name] for name in VARIABLE_FLAGS if name in values}
        point = Point(values, with_flags(experiment, settings), base, changes)
        point.experiment.check(point.content())
        points.append(point)
    warnings = [warning for each in folders.values() for warning in each.warnings]
    return Grid(experiment, axes, points, range(seed, seed + trials), warnings)
