"""What an expectation is, and when its trials are enough for a verdict.

An expectation holds when the interval of its mean lies within its bounds, and fails when the interval lies
outside them. Otherwise it is undecided, and the trials are doubled. Each such look is one more chance to be
wrong, so the looks share one error rate.

Trials that all agree give an interval with no width. That is the truth if chance takes no part in the scene.
If chance does, a rare event may not have come up yet, so the interval counts only after many trials.
"""

from dataclasses import dataclass
from math import inf
from typing import Literal

from game.experiments.results import statistics
from game.experiments.results.sample import Sample
from game.experiments.results.statistics import Estimate
from game.experiments.runner import Point
from game.experiments.trials.measures import Measure

Verdict = Literal["holds", "fails", "undecided"]

MOST_GROWTH = 16  # By default, the most trials are so many times those of the first look.
TRIALS_TO_TRUST_AGREEMENT = 300  # So many show an event with a chance of 1% at least once, 95% of the time.
_ROUNDING = 1e-9  # A value that passes a bound by less than this part of its size is on the bound.


@dataclass(frozen=True, eq=False)
class Expectation:
    id: str
    points: tuple[Point, ...]  # The experiment, and then the one that `minus` subtracts from it, if any.
    measure: Measure
    at_least: float = -inf
    at_most: float = inf
    description: str = ""
    trials: int | None = None
    slow: bool = False

    @property
    def looks(self) -> list[tuple[int, float]]:
        """The number of trials and the confidence of each look."""
        first = self.points[0].experiment.default_trials
        return statistics.looks(first, self.trials or MOST_GROWTH * first)


@dataclass(frozen=True)
class Outcome:
    """What one look at an expectation's trials shows."""

    expectation: Expectation
    seeds: range
    samples: list[Sample]  # One for each of the expectation's points.
    confidence: float
    is_exact: bool = False  # Chance takes no part in the scene, so every seed gives the same.

    @property
    def values(self) -> list[float]:
        """The value or the difference from each trial that has one."""
        (ours, *baseline), name = self.samples, self.expectation.measure.name
        if baseline:
            return [a - b for a, b in statistics.pairs(*ours.paired(baseline[0], name))]
        return [value for value in ours.values(name) if value is not None]

    @property
    def all_agree(self) -> bool:
        values = self.values
        return len(values) < 2 or statistics.all_same(values)

    @property
    def has_errors(self) -> bool:
        return any(sample.failures for sample in self.samples)

    @property
    def estimate(self) -> Estimate:
        (ours, *baseline), name = self.samples, self.expectation.measure.name
        if self.is_exact and self.values:
            return Estimate(*[float(self.values[0])] * 3)
        if baseline:
            return ours.difference(baseline[0], name, self.confidence)
        return ours.estimate(name, self.confidence)

    @property
    def may_hide_a_rare_event(self) -> bool:
        _mean, low, high = self.estimate
        is_early = len(self.values) < TRIALS_TO_TRUST_AGREEMENT
        return low is not None and low == high and is_early and not self.is_exact

    @property
    def verdict(self) -> Verdict:
        _mean, low, high = self.estimate
        if self.has_errors or self.may_hide_a_rare_event:
            return "undecided"
        if low is None or high is None:
            return "fails" if self.is_exact else "undecided"  # If exact, what it measures never happens.
        at_least, at_most = self.expectation.at_least, self.expectation.at_most
        at_least, at_most = at_least - _ROUNDING * abs(at_least), at_most + _ROUNDING * abs(at_most)
        if at_least <= low and high <= at_most:
            return "holds"
        return "fails" if high < at_least or low > at_most else "undecided"
