"""What `tune` is asked: the numbers to find, and the goals to meet. All is checked before any trial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import floor, log10
from typing import Any, NamedTuple
from unicodedata import normalize

from game.content.catalog import Content
from game.content.changes import find_slot
from game.content.jsontext import KeyPath
from game.content.paths import resolve
from game.errors import BadInputError, Fault, printable
from game.experiments.runner import Point, seeds_from
from game.experiments.sweep.grid import as_number, idle_cards
from game.experiments.sweep.outline import MOST_TRIALS
from game.experiments.trials.base import Experiment, require_one_of
from game.experiments.trials.measures import Measure
from game.experiments.trials.runs import BotExperiment
from game.workers import SentContent

Values = tuple[float, ...]  # One value for each unknown.

MOST_UNKNOWNS = 6
_MOST_TRIALS_FACTOR = 20  # One value gets at most so many times a sweep's default number of trials.
_LEAST_BATCH, _BATCHES_IN_A_SWEEP = 10, 6
_SEEDS_RESERVED = 10**9
# The default precision of a share, and of any other measure as a part of its goal. A bot's fight is slow.
_PRECISION, _PRECISION_WITH_BOTS = (0.03, 0.02), (0.1, 0.05)


class Unknown(NamedTuple):
    """A number to find."""

    path: str
    low: float
    high: float
    is_whole: bool = False
    now: float | None = None  # Its value in the data, if it has one.

    def rounded(self, value: float, step: float) -> float:
        """Rounds to the largest power of ten that is at most `step`, and stays within the bounds."""
        digits = -floor(log10(max(min(step, (self.high - self.low) / 10), 1 if self.is_whole else 1e-12)))
        return as_number(self.path, min(max(round(float(value), digits), self.low), self.high))


class Goal(NamedTuple):
    """A goal is met where the measure's mean is within `precision` of `value`."""

    measure: Measure
    value: float
    precision: float

    @property
    def name(self) -> str:
        return self.measure.name


@dataclass(frozen=True)
class Question:
    """All that a search needs to know."""

    unknowns: tuple[Unknown, ...]
    goals: tuple[Goal, ...]
    least_trials: int  # The first batch at a value.
    most_trials: int  # The most in one try of a value.
    seed: int = 0


@dataclass(frozen=True)
class Problem:
    """A question about an experiment on some data."""

    question: Question
    experiment: Experiment
    base: SentContent
    places: tuple[KeyPath, ...]

    def point(self, values: Values) -> Point:
        point = Point(self.experiment, self.base, tuple(zip(self.places, values, strict=True)))
        point.check()
        return point

    def warnings(self) -> list[Fault]:
        unknowns = self.question.unknowns
        ends = [self.point(values) for values in zip(*((u.low, u.high) for u in unknowns), strict=True)]
        return list(idle_cards(ends, [unknown.path for unknown in unknowns]))


def parse_pairs(options: Sequence[str], flag: str, form: str) -> dict[str, str]:
    """Parses a command line's NAME=VALUE options. `form` shows the user what one should look like."""
    pairs: dict[str, str] = {}
    for option in options:
        name, equals, value = (part.strip() for part in option.partition("="))
        if not equals or not name:
            raise BadInputError(printable(f"{flag} {option[:200]}: should be {form}"))
        if name in pairs:
            raise BadInputError(printable(f"{flag} {name[:200]}: is given twice"))
        pairs[name] = value
    return pairs


def value_in(content: Content, place: KeyPath) -> Any:
    value: Any = content.parts()
    for part in place:
        value = value[part] if isinstance(value, Mapping | tuple) else getattr(value, str(part))  # type: ignore[index]
    return value


def default_precision(experiment: Experiment, measure: Measure, goal: float) -> float:
    of_a_share, part = _PRECISION_WITH_BOTS if isinstance(experiment, BotExperiment) else _PRECISION
    return of_a_share if measure.is_share else float(f"{part * (abs(goal) or 1):.2g}")


def _unknown(path: str, bounds: Any, content: Content) -> Unknown:
    place = resolve(path, content)
    ends = normalize("NFKC", bounds).split(":") if isinstance(bounds, str) else bounds
    if not hasattr(ends, "__len__") or len(ends) != 2:
        cause = f"the bounds {repr(bounds)[:40]} should be two numbers, LOW:HIGH, such as 2:9"
        raise BadInputError(printable(f"{path}: {cause}"))
    low, high = (as_number(path, end) for end in ends)
    if not low < high:
        raise BadInputError(printable(f"{path}: the low bound, {low:g}, should be below the high, {high:g}"))
    return Unknown(path, low, high, find_slot(path, content.parts()).kind is int, value_in(content, place))


def _amount(place: str, given: Any, measure: Measure) -> float:
    """Reads a number. A share may also be written as a percentage."""
    text = normalize("NFKC", given).strip() if isinstance(given, str) else ""
    if measure.is_share and text.endswith("%"):
        return round(as_number(place, text[:-1]) / 100, 12)
    return as_number(place, given)


def _goal(name: str, given: Any, precision: Any, corners: Sequence[Point]) -> Goal:
    require_one_of("measure", name, [measure.name for measure in corners[0].measures])
    versions = [measure for point in corners for measure in point.measures if measure.name == name]
    measure = versions[0]._replace(low=min(m.low for m in versions), high=max(m.high for m in versions))
    value = _amount(f"the goal for {name}", given, measure)
    if not measure.low <= value <= measure.high:
        limit = f"below {measure.low:g}" if value < measure.low else f"above {measure.high:g}"
        hint = "; write a share as 0.5 or as 50%" if measure.is_share else ""
        raise BadInputError(f"the goal for {name} is {value:g}, but {name} is never {limit}{hint}")
    if precision is None:
        return Goal(measure, value, default_precision(corners[0].experiment, measure, value))
    precision = _amount(f"the precision of {name}", precision, measure)
    if not 1e-9 <= precision <= (0.5 if measure.is_share else 1e12):
        most = "0.5: 3 points are 0.03" if measure.is_share else "1e12"
        raise BadInputError(f"the precision of {name} is {precision:g}, but should be from 1e-9 to {most}")
    return Goal(measure, value, precision)


def make_problem(
    experiment: Experiment,
    content: Content,
    find: Mapping[str, Any],
    goal: Mapping[str, Any],
    precision: Any = None,
    trials: int | None = None,
    seed: int = 0,
) -> Problem:
    """Raises `BadInputError` if anything is wrong. `precision` is by measure, or one for the first goal."""
    if not isinstance(find, Mapping) or not 1 <= len(find) <= MOST_UNKNOWNS:
        raise BadInputError(f"find should give 1 to {MOST_UNKNOWNS} paths, each with its two bounds")
    if not isinstance(goal, Mapping) or not goal:
        raise BadInputError("goal should give at least one measure and its value, such as hit_rate=0.5")
    unknowns = tuple(_unknown(str(path), bounds, content) for path, bounds in find.items())
    places, base = tuple(resolve(unknown.path, content) for unknown in unknowns), SentContent(content)
    if len(set(places)) < len(places):
        raise BadInputError("two of those paths name the same number")
    every = product(*((unknown.low, unknown.high) for unknown in unknowns))
    corners = [Point(experiment, base, tuple(zip(places, values, strict=True))) for values in every]
    for corner in corners:
        corner.check()
    precisions = precision if isinstance(precision, Mapping) else {next(iter(goal)): precision}
    for name in (name for name in precisions if name not in goal):
        raise BadInputError(printable(f'there is a precision for "{str(name)[:80]}", but no goal for it'))
    goals = tuple(_goal(str(name), value, precisions.get(name), corners) for name, value in goal.items())
    least = max(experiment.default_trials // _BATCHES_IN_A_SWEEP, _LEAST_BATCH)
    most = _MOST_TRIALS_FACTOR * experiment.default_trials if trials is None else trials
    if not isinstance(most, int) or not _LEAST_BATCH <= most <= MOST_TRIALS:
        raise BadInputError(f"trials should be a whole number from {_LEAST_BATCH} to {MOST_TRIALS:,}")
    seeds_from(seed, _SEEDS_RESERVED)
    return Problem(Question(unknowns, goals, min(least, most), most, seed), experiment, base, places)
