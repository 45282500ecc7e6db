"""The points of a sweep: every combination of the varied values, each checked before any trial."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import inf, isfinite, prod
from numbers import Real
from pathlib import Path
from typing import Any
from unicodedata import normalize

from game.content.catalog import Content
from game.content.paths import resolve, with_folders
from game.errors import BadInputError, Fault, RunError, printable, suggestion
from game.experiments.own_measures import OwnMeasures
from game.experiments.results.sample import Sample
from game.experiments.runner import Point, seeds_from
from game.experiments.sweep.outline import MOST_MEASURES, MOST_POINTS, MOST_TRIALS, Outline, Value, varied
from game.experiments.trials.experiments import Experiment, with_flags
from game.experiments.trials.flags import FLAGS, VARIABLE_FLAGS
from game.workers import SentContent

_PRECISION_TRIALS = 100  # With a precision, the most trials are by default so many times the usual number.
_FAILURES_SHOWN = 5
_COLUMN_ENDINGS = ("", "_low", "_high", "_difference", "_difference_low", "_difference_high")


@dataclass(frozen=True)
class Grid:
    experiment: Experiment
    outline: Outline
    points: list[Point]
    warnings: list[Fault]

    def raise_failures(self, samples: Sequence[Sample], data_flags: Sequence[str] = ()) -> None:
        """Raises `RunError` if a trial failed, with commands that repeat it."""
        failures = [(row, *each) for row, sample in enumerate(samples) for each in sample.failures.items()]
        lines = []
        for row, seed, error in failures[:_FAILURES_SHOWN]:
            point = self.points[row]
            if point.own.measures:  # No command line can name a script's functions.
                lines.append(f"row {row + 1}, seed {seed}: {error}")
                continue
            words = ["spellforge", "sweep", *point.experiment.arguments, *data_flags]
            words += [f"--vary={path}={value}" for path, value in self.outline.values()[row].items()]
            words += [f"--seed={seed}", "--trials=1", "--jobs=1"]
            lines.append(f"row {row + 1}, seed {seed}: {error}. This repeats it:")
            lines.append(f"  {printable(shlex.join(words))}")
        if lines:
            count = f"{len(failures):,} of {len(failures) + sum(len(each.trials) for each in samples):,}"
            raise RunError("\n".join([f"{count} trials failed, and are left out of the results", *lines]))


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


def as_number(path: str, value: Any) -> float:
    try:
        number = float(normalize("NFKC", value) if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = float("nan")
    if not isfinite(number):
        raise BadInputError(printable(f"{path}: {str(value)[:40]!r} should be a number, such as 4.5"))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _numbers(path: str, value: Any) -> list[float]:
    """Returns the one number, or those of a range FIRST:LAST:STEP."""
    parts = normalize("NFKC", value).split(":") if isinstance(value, str) else [value]
    if len(parts) == 1:
        return [as_number(path, value)]
    where = printable(f"{path}: the range {value[:40]!r}")
    if len(parts) != 3:
        raise BadInputError(f"{where} should be FIRST:LAST:STEP, such as 2:6:0.5")
    # In decimals, so that 0:0.3:0.1 ends at exactly 0.3.
    first, last, step = (Decimal(repr(as_number(path, part))) for part in parts)
    if not step or (last - first) / step < 0:
        raise BadInputError(f"{where} should have a step that leads from its first value to its last")
    if (steps := (last - first) / step) >= MOST_POINTS:
        raise BadInputError(f"{where} has more values than the limit of {MOST_POINTS:,}")
    return [as_number(path, first + step * index) for index in range(int(steps) + 1)]


def _axis(path: str, given: Sequence[Any]) -> list[Value]:
    if "." not in path and path not in (names := ("data", *VARIABLE_FLAGS)):
        hint = suggestion(path, names) or "; a path is a file, an id and keys: enemies.guardian.leash"
        raise BadInputError(printable(f"{path}: there is no such thing to vary{hint}"))
    if isinstance(given, str) or not len(given):
        raise BadInputError(printable(f"{path}: should have a list of values"))
    is_text = "." not in path and (path == "data" or FLAGS[path].kind is str)
    values: list[Value] = []
    for value in given:
        values += [str(value)] if is_text else _numbers(path, value)
    if len(set(values)) < len(values):
        raise BadInputError(printable(f"{path}: a value is given twice. Decimals take a point: 2.5, not 2,5"))
    return values


def _check_precision(precision: Any, experiment: Experiment) -> None:
    if not isinstance(precision, Real) or not 0 < float(precision) < inf:
        raise BadInputError(printable(f"precision should be a number above 0, but is {repr(precision)[:40]}"))
    if (first := experiment.measures[0]).is_share and float(precision) >= 1:
        raise BadInputError(f"precision should be below 1, since {first.name} is a share: 3 points are 0.03")


def _check_names(own: OwnMeasures, experiment: Experiment, axes: Mapping[str, Any]) -> None:
    """Makes sure that no column of a user's measure takes the place of another."""
    measures, taken = (*experiment.measures, *own.measures), {"trials", "seed", *axes}
    if len(measures) > MOST_MEASURES:
        raise BadInputError(f"measures: a sweep has at most {MOST_MEASURES}, with those of its experiment")
    for measure in measures:
        columns = {measure.name + ending for ending in _COLUMN_ENDINGS}
        if measure not in experiment.measures and (clash := columns & taken):
            raise BadInputError(printable(f'measures: there is already a column "{min(clash)[:80]}"'))
        taken |= columns


def idle_cards(points: Sequence[Point], paths: Sequence[str]) -> Iterator[Fault]:
    """Yields a warning for each path whose card takes no part at any point, or that needs a wall."""
    for path, (place, _) in zip(paths, points[0].changes, strict=True):
        if place[-1] == "ricochet" and not any(point.experiment.has_walls for point in points):
            yield Fault(path, "a duel has no walls to ricochet from, unless you give it --room")
    idle = set(paths)
    for point in points:
        places = {path: place for path, (place, _) in zip(paths, point.changes, strict=True) if path in idle}
        idle = {path for path, place in places.items() if place[0] == "spells"}
        cards = point.experiment.cards(point.content()) if idle else None
        if cards is None:
            return
        idle = {path for path in idle if places[path][1] not in cards}
    for path, (place, _) in zip(paths, points[0].changes, strict=True):
        if path in idle:
            yield Fault(
                path, f'the card "{place[1]}" takes no part in this experiment, so this changes nothing'
            )


def make_grid(
    experiment: Experiment,
    content: Content,
    vary: Mapping[str, Sequence[Any]],
    trials: int | None,
    seed: int,
    precision: float | None = None,
    own: OwnMeasures | None = None,
) -> Grid:
    """Raises `BadInputError` if anything about any point is wrong."""
    axes, own = {path: _axis(path, values) for path, values in vary.items()}, own or OwnMeasures()
    _check_names(own, experiment, axes)
    count = prod(map(len, axes.values()))
    if count > MOST_POINTS:
        raise BadInputError(f"that grid has {count:,} points, past the limit of {MOST_POINTS:,}")
    if precision is not None:
        _check_precision(precision, experiment)
    if trials is None:
        usual = experiment.default_trials
        trials = min(_PRECISION_TRIALS * usual, MOST_TRIALS // count) if precision else usual
    if not 1 <= count * trials <= MOST_TRIALS:
        raise BadInputError(
            f"that is {count * trials:,} trials in all, and the limit is 1 to {MOST_TRIALS:,}"
        )
    seeds = seeds_from(seed, trials)
    folders = {name: with_folders(content, Path(name)) for name in map(str, axes.get("data", ())) if name}
    bases = {name: SentContent(each) for name, each in ({"": content} | folders).items()}
    paths, points = [path for path in axes if "." in path], []
    for combination in product(*axes.values()):
        values = dict(zip(axes, combination, strict=True))
        base = bases[str(values.get("data", ""))]
        changes = tuple((resolve(path, base.content), float(values[path])) for path in paths)
        if len(dict(changes)) < len(changes):
            raise BadInputError("two of those paths name the same number")
        settings: dict[str, Any] = {name: values[name] for name in VARIABLE_FLAGS if name in values}
        points.append(Point(with_flags(experiment, settings), base, changes, own))
        points[-1].check()
    title, measures = points[0].experiment.title(varied(axes)), [point.measures for point in points]
    outline = Outline(experiment.kind, title, axes, measures, seeds, precision and float(precision))
    warnings = [warning for each in folders.values() for warning in each.warnings]
    return Grid(experiment, outline, points, [*warnings, *idle_cards(points, paths)])
