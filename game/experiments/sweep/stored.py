"""The formats of sweep.json, and reading a sweep's folder from any release.

Format 2 names its experiment's kind, its title and its measures, so it is read with no knowledge of the
experiment. Format 1 does not, so what its releases measured is listed here.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from math import inf, isfinite, prod
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from game.bots.worth_cache import pinned_worth
from game.content.jsontext import JsonText
from game.errors import BadInputError, Fault, FileFaultsError, printable
from game.experiments.results.sample import Sample
from game.experiments.sweep.grid import Grid
from game.experiments.sweep.journal import IDENTITY, PROGRESS, checked_lines, journal_in, read_trials
from game.experiments.sweep.outline import MOST_MEASURES, MOST_POINTS, MOST_TRIALS, Outline, Value, varied
from game.experiments.sweep.report import Report
from game.experiments.trials.experiments import KINDS, Scenarios, with_flags
from game.experiments.trials.flags import FLAGS
from game.experiments.trials.measures import Measure, share
from game.workers import code_version

FORMAT = 2
_LOG_BYTES = 1 << 30
_FIRST_MEASURES = {
    "duel": (share("hit_rate", "casts that hit"), Measure("time_to_hit", "time to hit (s)", low=0, high=30)),
    "run": (
        share("won", "runs won"),
        Measure("wave", "wave reached", low=1),
        Measure("damage_taken", "damage taken (hp)", low=0),
    ),
    "scenario": (
        Measure("hits", "hits", low=0),
        Measure("damage", "damage (hp)", low=0),
        Measure("kills", "kills", low=0),
        Measure("healed", "healed (hp)", low=0),
    ),
}


def _check_value(value: Any) -> Any:
    if not isinstance(value, str) and not (type(value) in (int, float) and abs(value) < 1e308):
        raise ValueError("should be a number or a name")
    return value


class _Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Measure(_Stored):
    """A `Measure`, with null in place of an infinite bound."""

    name: str = Field(min_length=1)
    label: str = Field(min_length=1)
    is_share: bool = False
    low: float | None = None
    high: float | None = None
    cut_at: float | None = None

    def measure(self) -> Measure:
        low, high = -inf if self.low is None else self.low, inf if self.high is None else self.high
        return Measure(self.name, self.label, self.is_share, low, high, self.cut_at)


class _FirstFormat(_Stored):
    format: int = Field(ge=1)
    experiment: dict[str, Any]
    vary: list[tuple[str, Annotated[list[Annotated[Any, AfterValidator(_check_value)]], Field(min_length=1)]]]
    seeds: tuple[int, Annotated[int, Field(ge=1, le=MOST_TRIALS)]]


class _SecondFormat(_FirstFormat):
    kind: str
    title: str
    precision: float | None = Field(gt=0)
    # One list for each point, or one for all of them.
    measures: list[Annotated[list[_Measure], Field(min_length=1, max_length=MOST_MEASURES)]]


def identity_of(grid: Grid) -> dict[str, Any]:
    """Returns what sweep.json holds."""
    outline, data = grid.outline, hashlib.sha256()
    for base in dict.fromkeys(point.base for point in grid.points):
        data.update(zlib.decompress(base.packed))
    if any(point.experiment.has_shopping for point in grid.points) and (pinned := pinned_worth()):
        data.update(pinned.model_dump_json().encode())
    lists = outline.measures[:1] if len(set(outline.measures)) == 1 else outline.measures
    identity = {
        "format": FORMAT,
        "kind": outline.kind,
        "title": outline.title,
        "experiment": asdict(grid.experiment),
        "vary": list(outline.axes.items()),
        "seeds": [outline.seeds.start, len(outline.seeds)],
        "precision": outline.precision,
        "measures": [[dict(_known(measure)) for measure in measures] for measures in lists],
        "functions": grid.points[0].own.digest(),
        "data": data.hexdigest()[:16],
        "version": code_version(),
    }
    plain: dict[str, Any] = json.loads(json.dumps(identity))
    return plain


def _known(measure: Measure) -> Iterator[tuple[str, Any]]:
    for key, value in measure._asdict().items():
        if isinstance(value, str) or (value is not None and isfinite(value)):
            yield key, value


@dataclass(frozen=True)
class StoredSweep:
    identity: dict[str, Any]
    report: Report
    warnings: list[Fault]

    def write(self, folder: Path) -> None:
        """Writes the report's files there, with the trials, so that the folder holds this sweep too."""
        with journal_in(folder, self.identity, self.report.outline) as journal:
            for number, (sample, there) in enumerate(zip(self.report.samples, journal.finished, strict=True)):
                if new := {seed: values for seed, values in sample.trials.items() if seed not in there}:
                    journal.add(number, new)
            self.report.write(folder)


def read_sweep(folder: Path, flags: Mapping[str, Any]) -> StoredSweep:
    """Reads the trials that a folder holds. Raises `BadInputError` with the place and the cause.

    `flags` are those that only a new sweep takes, so each must be None.
    """
    if given := next((name for name, value in flags.items() if value is not None), None):
        cause = f"a stored sweep is only reported and runs no trial, so it takes no {given}"
        raise BadInputError(printable(f"{folder}: {cause}"))
    if not os.path.isfile(folder / IDENTITY):  # noqa: PTH113 (This one never raises.)
        raise BadInputError(
            printable(f"{folder}: this folder has no {IDENTITY}, so `sweep --out` did not write it")
        )
    text, log = JsonText.read(folder / IDENTITY), folder / PROGRESS
    lines = _read_lines(log)
    outline = _outline(text, lines)
    trials, warnings = read_trials(lines, str(log), outline)
    if not (done := sum(map(len, trials))):
        raise FileFaultsError(Fault(str(log), "holds no finished trial"))
    if not outline.precision and done < (planned := len(trials) * len(outline.seeds)):
        warnings.append(Fault(str(folder), f"only {done:,} of this sweep's {planned:,} trials are finished"))
    samples = [
        Sample(measures, dict(sorted(each.items())))
        for measures, each in zip(outline.measures, trials, strict=True)
    ]
    return StoredSweep(text.value, Report(outline, samples), warnings)


def _read_lines(log: Path) -> list[bytes]:
    try:
        if not log.is_file():
            cause = "this file is missing, and it is the one that holds the trials"
        elif log.stat().st_size > _LOG_BYTES:
            cause = f"larger than the limit of {_LOG_BYTES >> 20:,} MB"
        else:
            return log.read_bytes().split(b"\n")
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    raise FileFaultsError(Fault(str(log), cause))


def _outline(text: JsonText, lines: list[bytes]) -> Outline:
    def wrong(key: str, cause: str) -> FileFaultsError:
        return FileFaultsError(text.fault((key,), cause))

    if not isinstance(text.value, dict):
        raise FileFaultsError(text.fault((), "should be an object"))
    number = text.value.get("format")
    if isinstance(number, int) and number > FORMAT:
        raise wrong("format", f"a later release of Spellforge wrote this; this one reads up to {FORMAT}")
    try:
        stored = (_FirstFormat if number == 1 else _SecondFormat).model_validate(text.value)
    except ValidationError as error:
        first = error.errors()[0]
        raise FileFaultsError(text.fault(first["loc"], first["msg"].removeprefix("Value error, "))) from None
    axes, (start, count) = dict(stored.vary), stored.seeds
    if len(axes) < len(stored.vary) or any(
        len({isinstance(v, str) for v in each}) > 1 for each in axes.values()
    ):
        raise wrong("vary", "should give each path once, with either numbers or names")
    if (points := prod(map(len, axes.values()))) > MOST_POINTS:
        raise wrong("vary", f"has more than the limit of {MOST_POINTS:,} points")
    seeds = range(start, start + count)
    if not isinstance(stored, _SecondFormat):
        try:
            kind, title = _first_kind_and_title(stored.experiment, axes)
        except BadInputError as error:
            raise wrong("experiment", str(error)) from None
        return Outline(kind, title, axes, [_first_measures(kind, lines)] * points, seeds)
    lists = [tuple(each.measure() for each in measures) for measures in stored.measures]
    names = {tuple(measure.name for measure in measures) for measures in lists}
    if len(lists) not in (1, points) or len(names) > 1 or any(len(set(each)) < len(each) for each in names):
        raise wrong("measures", "should name the same measures at every point, each of them once")
    if any(measure.low > measure.high for measures in lists for measure in measures):
        raise wrong("measures", "a measure's low should not be above its high")
    return Outline(stored.kind, stored.title, axes, lists * (points // len(lists)), seeds, stored.precision)


def _first_kind_and_title(fields: dict[str, Any], axes: dict[str, list[Value]]) -> tuple[str, str]:
    if isinstance(fields.get("name"), str):
        return "scenario", Scenarios(name=fields["name"], data="").title(())
    if "target" not in fields and "bot" not in fields:
        raise BadInputError("should be a duel, a run or a scenario")
    kind = "duel" if "target" in fields else "run"
    given = fields | {path: values[0] for path, values in axes.items()}
    flags = {name: value for name, value in given.items() if name in FLAGS}
    return kind, with_flags(KINDS[kind](), flags).title(varied(axes))


def _first_measures(kind: str, lines: list[bytes]) -> tuple[Measure, ...]:
    """Returns the measures of a folder in format 1, with what only its trials can tell."""
    measures, trials = _FIRST_MEASURES[kind], []
    for _, text in checked_lines(lines) if kind != "duel" else ():
        try:
            trials += [list(values) for _, _, values in json.loads(text or "[]")]
        except (ValueError, TypeError, RecursionError):
            break  # `read_trials` reports it.
    if kind == "run":  # A run that was won has reached the last wave.
        waves = [(each[1], each[0] == 1) for each in trials if len(each) > 1 and type(each[1]) is int]
        last, was_won = max(waves, default=(0, False))
        return (
            measures[0],
            measures[1]._replace(high=last if was_won and last < 10**9 else inf),
            measures[2],
        )
    # A team may have added functions to its own copy of the code. Their names were not stored.
    added = range(len(measures) + 1, min(len(trials[0]), MOST_MEASURES) + 1) if trials else ()
    return (*measures, *(Measure(f"measure_{number}", f"measure {number}") for number in added))
