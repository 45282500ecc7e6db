"""Runs trials for a search, and keeps all that they showed."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import ceil, hypot, inf

from game.experiments.results.distributions import normal_factor
from game.experiments.results.sample import Sample
from game.experiments.results.statistics import CONFIDENCE, Estimate
from game.experiments.tune.problem import Goal, Question, Values

RunTrials = Callable[[Sequence[tuple[Values, range]]], list[Sample]]  # A sample of those seeds for each.

_SURE = 0.995  # A search asks often whether a value is off, and builds on each answer.
_EXACT = 0.1  # A measure within this part of the precision counts as being on the goal.
_LEAST_GROWTH, _MOST_GROWTH = 1.01, 2.0
_PATIENCE = 4  # After so many first batches with no value of a measure, no more trials are added.


class Reading:
    """Some trials at one set of values."""

    def __init__(self, values: Values, sample: Sample, goals: Sequence[Goal]) -> None:
        self.values, self.sample, self.goals = values, sample, goals
        self.trials = len(sample.trials)

    @cached_property
    def estimates(self) -> list[Estimate]:
        return [self.sample.estimate(goal.name) for goal in self.goals]

    @cached_property
    def is_measured(self) -> bool:
        """Whether enough trials gave a value for each goal to have an interval."""
        return all(estimate.margin < inf for estimate in self.estimates)

    @cached_property
    def gaps(self) -> list[float]:
        """Each mean less its goal. This and the two lists below are in units of the goal's precision."""
        pairs = zip(self.estimates, self.goals, strict=True)
        return [inf if e.mean is None else (e.mean - goal.value) / goal.precision for e, goal in pairs]

    @cached_property
    def spans(self) -> list[tuple[float, float]]:
        """The 95% interval of each gap."""
        return [_span(estimate, goal) for estimate, goal in zip(self.estimates, self.goals, strict=True)]

    @cached_property
    def errors(self) -> list[float]:
        """The standard error of each gap."""
        return [(high - low) / (2 * normal_factor(CONFIDENCE)) for low, high in self.spans]

    @cached_property
    def sides(self) -> list[int]:
        """For each goal: 1 if the measure is surely above it, -1 if surely below, and otherwise 0."""
        spans = (_span(self.sample.estimate(goal.name, _SURE), goal) for goal in self.goals)
        return [(low > _EXACT) - (high < -_EXACT) for low, high in spans]

    @property
    def margin(self) -> float:
        """The longest side of any interval. At 1 or less, the reading is as precise as was asked."""
        return max(e.margin / goal.precision for e, goal in zip(self.estimates, self.goals, strict=True))

    @property
    def distance(self) -> float:
        return hypot(*self.gaps)

    @property
    def is_near(self) -> bool:
        return all(abs(gap) <= 1 + 1e-9 for gap in self.gaps)

    @property
    def is_surely_near(self) -> bool:
        return all(low >= -1 and high <= 1 for low, high in self.spans)

    @property
    def is_surely_far(self) -> bool:
        return any(low > 1 or high < -1 for low, high in self.spans)


def _span(estimate: Estimate, goal: Goal) -> tuple[float, float]:
    if estimate.low is None or estimate.high is None:
        return -inf, inf
    return (estimate.low - goal.value) / goal.precision, (estimate.high - goal.value) / goal.precision


def _joined(first: Reading | None, second: Reading) -> Reading:
    if first is None:
        return second
    sample = Sample(second.sample.measures, {**first.sample.trials, **second.sample.trials})
    return Reading(second.values, sample, second.goals)


class Probe:
    """Every batch of trials gets seeds that no earlier batch had, so a later one is an independent check."""

    def __init__(self, question: Question, run: RunTrials) -> None:
        self.question, self._run = question, run
        self.readings: dict[Values, Reading] = {}  # All the trials so far, for each set of values.
        self.trials = 0
        self._next_seed = question.seed

    def measured(self) -> list[Reading]:
        """Returns the readings that have an interval for each goal, in the order of their values."""
        return [reading for _, reading in sorted(self.readings.items()) if reading.is_measured]

    def batch(self, requests: Sequence[tuple[Values, int]], same_seeds: bool = False) -> list[Reading]:
        """Runs so many trials at each of the values. The same seeds rank them better, but average worse."""
        seeded, start = [], self._next_seed
        for values, count in requests:
            first = start if same_seeds else self._next_seed
            seeded.append((values, range(first, first + count)))
            self._next_seed = max(self._next_seed, first + count)
        pairs = zip(seeded, self._run(seeded), strict=True)
        new = [Reading(values, sample, self.question.goals) for (values, _), sample in pairs]
        for reading in new:
            self.readings[reading.values] = _joined(self.readings.get(reading.values), reading)
            self.trials += reading.trials
        return new

    def double(self, readings: Sequence[Reading]) -> None:
        self.batch([(each.values, min(each.trials, self.question.most_trials)) for each in readings])

    def read(self, values: Values, margin: float, is_decided: Callable[[Reading], bool]) -> Reading:
        """Returns only new trials. It adds them until they are within `margin`, decided, or too many."""
        least, most = self.question.least_trials, self.question.most_trials
        (fresh,) = self.batch([(values, least)])
        while fresh.margin > margin and fresh.trials < most and not is_decided(fresh):
            if not fresh.is_measured and fresh.trials >= _PATIENCE * least:
                break
            needed = min(fresh.margin / margin, _MOST_GROWTH) ** 2  # A width falls with the trials' root.
            total = min(ceil(fresh.trials * min(max(needed, _LEAST_GROWTH), _MOST_GROWTH)), most)
            fresh = _joined(fresh, *self.batch([(values, total - fresh.trials)]))
        return fresh
