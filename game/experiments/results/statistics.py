"""Estimates from trials, with confidence intervals.

    estimate(values, measure)             the mean of one value from each trial
    difference(values, baseline, measure) the mean of `values` less `baseline`, paired by position
    share(successes, trials)              a proportion

`Sample.estimate` and `Sample.difference` call the first two for the trials that a `Runner` returns.

A value of None is left out. Each function takes a `confidence`, which is 0.95 by default. Whoever adds trials
until an interval clears a threshold looks more than once, and so takes the trials and the confidence of each
look from `looks`.

The textbook intervals miss far too often on a game's measures, which are rare, skewed or piled up at a bound.
So each interval here starts from the textbook's and is widened where that is known to fail.
"""

from collections.abc import Sequence
from math import fsum, inf, isfinite, sqrt
from typing import NamedTuple

from game.experiments.results.distributions import beta_quantile, normal_factor, student_factor
from game.experiments.trials.measures import Measure

CONFIDENCE = 0.95
# Each end of a share's interval may use this much of the error rate, so 95% never covers less than 93%.
_MOST_ERROR_AT_ONE_END = 0.7
# An unseen trial is imagined at most so many times as far from the mean as the farthest trial that was seen.
_MOST_STRETCH = 4.0
# A time or a damage has no upper bound, and a rare bad fight lies far out. With 1, real waves covered 92%.
_OPEN_SIDE = 1.5
_FEW_DISAGREEMENTS = 4
_ROUNDING = 1e-9  # Values that differ by less than this part of their size are the same.


class Estimate(NamedTuple):
    """With no trials, every field is None. With one trial, the interval of a mean is None."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def margin(self) -> float:
        """The longer side of the interval, which is infinite if there is no interval."""
        if self.mean is None or self.low is None or self.high is None:
            return inf
        return max(self.mean - self.low, self.high - self.mean)


def looks(first: int, most: int, confidence: float = CONFIDENCE) -> list[tuple[int, float]]:
    """Returns the number of trials and the confidence for each look, doubling from `first` up to `most`.

    The looks share the error rate equally, so all their intervals hold together with the given confidence.
    """
    counts = [min(first, most)]
    while counts[-1] < most:
        counts.append(min(2 * counts[-1], most))
    return [(count, 1 - (1 - confidence) / len(counts)) for count in counts]


def all_same(values: Sequence[float | None]) -> bool:
    """Returns whether there are several values and none differs from another, apart from rounding."""
    given = [value for value in values if value is not None]
    return len(given) > 1 and max(given) - min(given) <= _ROUNDING * max(abs(given[0]), 1)


def share(successes: int, trials: int, confidence: float = CONFIDENCE) -> Estimate:
    """Returns a proportion with Wilson's interval, widened to an exact binomial bound where that is wider."""
    if not trials:
        return Estimate()
    low, lowest_rest = (_least_share(count, trials, confidence) for count in (successes, trials - successes))
    return Estimate(successes / trials, low, 1 - lowest_rest)


def _least_share(successes: int, trials: int, confidence: float) -> float:
    if not successes:
        return 0.0
    z = normal_factor(confidence)
    half = z * sqrt(successes * (trials - successes) / trials + z * z / 4)
    exact = beta_quantile(_MOST_ERROR_AT_ONE_END * (1 - confidence), successes, trials - successes + 1)
    return min((successes + z * z / 2 - half) / (trials + z * z), exact)


def estimate(values: Sequence[float | None], measure: Measure, confidence: float = CONFIDENCE) -> Estimate:
    """Returns the mean of the values that are not None. Its interval never leaves the measure's bounds.

    If all values are the same, the interval has no width, so that a scene with no chance in it is decided.
    The exceptions are a share, a count between two bounds, and values that were all cut short: these often
    agree by chance, and their bounds tell how wrong that can be.
    """
    given = [value for value in values if value is not None]
    if measure.is_share:
        return share(given.count(1), len(given), confidence)
    low, high = measure.low, measure.high
    if _is_bounded_count(given, measure):
        possible = [low, high]
    elif measure.cut_at is None:
        possible = []
    elif all_same(given):
        possible = [low] if given[0] == measure.cut_at and isfinite(low) else []
    else:
        possible = [measure.cut_at]
    return _mean(given, possible, (low, high), confidence)


def pairs(values: Sequence[float | None], baseline: Sequence[float | None]) -> list[tuple[float, float]]:
    """Returns the pairs of values from the trials that have a value on both sides."""
    return [(a, b) for a, b in zip(values, baseline, strict=True) if a is not None and b is not None]


def difference(
    values: Sequence[float | None],
    baseline: Sequence[float | None],
    measure: Measure,
    confidence: float = CONFIDENCE,
) -> Estimate:
    """Returns the mean of `values` less `baseline`, which come from the same seeds in the same order.

    A pair with a None is left out. So for `time_to_hit` this compares the casts that hit on both sides.
    """
    both = pairs(values, baseline)
    steps = [a - b for a, b in both]
    if measure.is_share:
        return _share_difference(steps.count(1), steps.count(-1), len(steps), confidence)
    low, high = measure.low, measure.high
    seen = [value for pair in both for value in pair]
    if _is_bounded_count(seen, measure):
        possible = [low - high, high - low]
    elif measure.cut_at is not None and seen and (measure.cut_at in seen or not all_same(steps)):
        gap = measure.cut_at - (low if all_same(seen) and isfinite(low) else min(seen))
        possible = [-gap, gap]  # Either side may be cut short while the other is quick.
    elif 0 in steps and len(steps) - steps.count(0) < _FEW_DISAGREEMENTS and not all_same(seen):
        gap = max(seen) - min(seen)  # So few do not show how far apart a pair can be.
        possible = [-gap, gap]
    elif len(steps) < 2 or all_same(steps):
        possible = []
    else:  # Chance can part a pair in either direction, even if it has so far gone only one way.
        centre = fsum(steps) / len(steps)
        possible = [2 * centre - max(steps), 2 * centre - min(steps)]
    return _mean(steps, possible, (low - high, high - low), confidence)


def _share_difference(gains: int, losses: int, trials: int, confidence: float) -> Estimate:
    """Combines the intervals of the two kinds of disagreement (the MOVER method of Zou and Donner)."""
    if not trials:
        return Estimate()
    # A trial cannot be both a gain and a loss, so the two shares err in opposite directions.
    opposed = sqrt(gains * losses / ((trials - gains) * (trials - losses))) if gains and losses else 0.0

    def side(falling: int, rising: int) -> float:
        down = falling / trials - _least_share(falling, trials, confidence)
        up = 1 - _least_share(trials - rising, trials, confidence) - rising / trials
        return sqrt(down * down + up * up + 2 * opposed * down * up)

    centre = (gains - losses) / trials
    return Estimate(centre, max(centre - side(gains, losses), -1.0), min(centre + side(losses, gains), 1.0))


def _is_bounded_count(values: Sequence[float], measure: Measure) -> bool:
    return isfinite(measure.high - measure.low) and all(isinstance(value, int) for value in values)


def _mean(
    values: Sequence[float], possible: Sequence[float], bounds: tuple[float, float], confidence: float
) -> Estimate:
    """Returns Student's interval, widened on each side for one more trial that is worse than any so far.

    That trial lies at the farthest of the `possible` values, or farther if the values have a long tail.
    """
    if len(values) < 2:
        return Estimate(*map(float, values))
    if all_same(values) and not possible:
        return Estimate(*[float(values[0])] * 3)
    count = len(values)
    centre = float(values[0]) if all_same(values) else fsum(values) / count
    offsets = [value - centre for value in values]
    squares = fsum(offset * offset for offset in offsets)
    if not isfinite(squares * squares):  # Only a user's own measure can be so large.
        return Estimate(centre)
    student = student_factor(confidence, count - 1) * sqrt(squares / (count - 1) / count)

    def side(sign: int, bound: float) -> float:
        ahead, behind = (max(0.0, *(way * offset for offset in offsets)) for way in (sign, -sign))
        tail = ahead * min(max(ahead / behind, 1), _MOST_STRETCH) if behind else ahead
        if not isfinite(bound) and any(map(isfinite, bounds)):
            tail = _OPEN_SIDE * max(tail, behind)
        room = max(sign * (bound - centre), ahead)
        unseen = min(max([tail, *(sign * (value - centre) for value in possible)]), room)
        return min(max(student, _reach(count, squares, behind, unseen, confidence)), room)

    low, high = centre - side(-1, bounds[0]), centre + side(1, bounds[1])
    return Estimate(centre, float(max(low, min(bounds[0], centre))), float(min(high, max(bounds[1], centre))))


def _reach(count: int, squares: float, behind: float, unseen: float, confidence: float) -> float:
    """Returns how far the true mean may lie ahead of the sample's, by Gaffke's bound.

    The bound is a quantile of the mean of the values and one `unseen` value, under random weights. It is read
    from the beta distribution with the same range, mean and variance, so no random numbers are needed.
    """
    if unseen <= 0:
        return 0.0
    span, shift = behind + unseen, unseen / (count + 1)
    variance = ((squares + unseen * unseen) / (count + 1) - shift * shift) / (count + 2)
    middle = (behind + shift) / span
    weight = middle * (1 - middle) * span * span / variance - 1
    return span * beta_quantile((1 + confidence) / 2, middle * weight, (1 - middle) * weight) - behind
