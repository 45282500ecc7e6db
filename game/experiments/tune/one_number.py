"""The search for one number that meets one goal.

It scans the bounds for the places where the measure crosses the goal. The nearest readings that are surely
on opposite sides of the goal form a bracket, and a line through the readings inside it gives the next guess.
Each guess that proves to be off narrows the bracket, so a curve or a step is found as surely as a line.
"""

from itertools import pairwise

import numpy as np

from game.experiments.results.distributions import normal_factor
from game.experiments.tune.fit import Fit
from game.experiments.tune.probe import Probe, Reading
from game.experiments.tune.problem import Values

Span = tuple[float, float]

_SCAN = 9  # The number of values in the first scan.
_WIDE = 30  # Bounds whose ratio is larger than this are scanned in equal ratios, not in equal steps.
_DOUBLINGS = 2
_ZOOMS = 3  # How often to look on both sides of the nearest value, if nothing crosses the goal.
_CONTENDERS = 3
# The search stops when the trials agree with its guess, which makes a plain 95% interval cover too seldom.
_INTERVAL_CONFIDENCE = 0.98
_FINEST = 1e-3  # The search stops at about four significant digits.


def _x(reading: Reading) -> float:
    return reading.values[0]


def _away(pair: tuple[Reading, Reading], value: float) -> float:
    return max(_x(pair[0]) - value, value - _x(pair[1]), 0)


class OneNumber:
    safety = 1.0  # The standard errors by which a confirmed value must be inside the precision.

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        (self._unknown,) = probe.question.unknowns
        self._latest = self._unknown.now or self._unknown.low  # Of several places, it takes the nearest.
        self._guesses: list[Values] = []
        self._scanned: list[float] = []

    def survey(self) -> None:
        probe, (_, low, high, is_whole, _) = self._probe, self._unknown
        spaced = (np.geomspace if low > 0 and high > _WIDE * low else np.linspace)(low, high, _SCAN)
        inner = (self._unknown.rounded(b, (b - a) / 3) for a, b in pairwise(spaced[:-1].tolist()))
        self._scanned = sorted({low, high, *inner})
        if is_whole and high - low < _SCAN:
            self._scanned = list(range(int(low), int(high) + 1))
        self._add(self._scanned)
        for _ in range(_DOUBLINGS):  # A reading that is on no side may hide a crossing.
            crossings = self._crossings()
            unsure = (each for each in probe.measured() if not each.sides[0] and each.margin > 1)
            probe.double([each for each in unsure if all(_away(pair, _x(each)) for pair in crossings)])
        for _ in range(_ZOOMS):  # So may the gap beside the nearest reading.
            if probe.measured() and not self._straddles():
                best = _x(min(probe.measured(), key=lambda each: each.distance))
                beside = (pair for pair in pairwise(sorted(x for (x,) in probe.readings)) if best in pair)
                self._add([self._unknown.rounded((a + b) / 2, (b - a) / 4) for a, b in beside])

    def guess(self) -> Values | None:
        """Returns the values to try next, or None if there is nothing left to try."""
        if not (straddles := self._straddles()):
            unsure = [each for each in self._probe.measured() if not each.sides[0]]
            return min(unsure, key=lambda each: each.distance).values if unsure else None
        if crossing := self._crossing():
            straddles = [pair for pair in straddles if not any(_away(crossing, _x(each)) for each in pair)]
        left, right = min(straddles, key=lambda pair: _away(pair, self._latest))
        part = left.gaps[0] / (left.gaps[0] - right.gaps[0]) if left.gaps[0] else 0.0
        wanted = _x(left) + part * (_x(right) - _x(left))
        (low, high), fit = self._bracket(wanted), self.fit((wanted,))
        slope, last_two = float(fit.slopes[0, 0]), [self._probe.readings[v] for v in self._guesses[-2:]]
        if abs(sum(each.sides[0] for each in last_two)) == 2:  # The line misleads, as it does at a step.
            wanted = (low + high) / 2
        elif slope and low < (root := wanted - float(fit.gaps([(wanted,)])[0, 0]) / slope) < high:
            wanted = root
        step = fit.steps()[0]
        value = self._untried(wanted, step, low, high) or self._untried((low + high) / 2, step, low, high)
        if value:
            self._latest = value[0]
            self._guesses.append(value)
        return value

    def fit(self, values: Values) -> Fit:
        low, high = self._bracket(values[0])
        spacing = max(b - a for a, b in pairwise(self._scanned) if a <= values[0] <= b)
        inside = [each for each in self._probe.measured() if low <= _x(each) <= high]
        return Fit(inside, values, [max(spacing, (high - low) / 3)])

    def nearest(self) -> Values:
        """Returns the values that come nearest to the goal, when no guess has met it."""
        probe, unknown = self._probe, self._unknown
        if not probe.measured():
            return (min(max(self._latest, unknown.low), unknown.high),)
        if crossing := self._crossing():
            inside = (each for each in probe.measured() if not _away(crossing, _x(each)))
            return min(inside, key=lambda each: each.distance + each.errors[0]).values
        for _ in range(_DOUBLINGS):
            probe.double([each for each in self._contenders()[:_CONTENDERS] if each.margin > 1])
        contenders = self._contenders()
        # A measure that only rises or only falls is nearest at a bound, even if chance favoured a neighbour.
        ends = [each for each in contenders if _x(each) in (unknown.low, unknown.high)]
        return (ends or contenders)[0].values

    def interval(self, values: Values) -> Span | None:
        """Returns a 95% interval for where the mean equals the goal, or None if chance plays no part."""
        (low, high), fit, (value,) = self._bracket(values[0]), self.fit(values), values
        if self._unknown.is_whole or not self._probe.readings[values].errors[0]:
            return None
        places = np.linspace(low, high, 2001)[:, None]
        fitting = places[np.abs(fit.gaps(places)) <= normal_factor(_INTERVAL_CONFIDENCE) * fit.errors(places)]
        low, high = float(fitting.min(initial=value)), float(fitting.max(initial=value))
        step, rounded = (high - low) / 4, self._unknown.rounded
        return (min(rounded(low, step), value), max(rounded(high, step), value)) if step else None

    def places(self) -> list[Span]:
        """Returns the two ends of each stretch in which the measure surely crosses the goal."""
        return [(_x(left), _x(right)) for left, right in self._crossings()]

    def _add(self, values: list[float]) -> None:
        new = [(value,) for value in values if (value,) not in self._probe.readings]
        self._probe.batch([(each, self._probe.question.least_trials) for each in new])

    def _crossings(self) -> list[tuple[Reading, Reading]]:
        sure = (each for each in self._probe.measured() if each.sides[0])
        return [(left, right) for left, right in pairwise(sure) if left.sides != right.sides]

    def _straddles(self) -> list[tuple[Reading, Reading]]:
        """Returns the neighbours whose means lie on both sides of the goal, surely or not."""
        return [(a, b) for a, b in pairwise(self._probe.measured()) if a.gaps[0] * b.gaps[0] <= 0]

    def _crossing(self) -> tuple[Reading, Reading] | None:
        return min(self._crossings(), key=lambda pair: _away(pair, self._latest), default=None)

    def _bracket(self, value: float) -> Span:
        """Returns the nearest sure readings around a value, or else the bounds."""
        sure = [_x(each) for each in self._probe.measured() if each.sides[0]]
        low = max((x for x in sure if x < value), default=self._unknown.low)
        return low, min((x for x in sure if x > value), default=self._unknown.high)

    def _untried(self, wanted: float, step: float, low: float, high: float) -> Values | None:
        """Rounds a value, with more digits if it would otherwise be one that is known to be off."""
        finest = _FINEST * max(abs(wanted), _FINEST * (self._unknown.high - self._unknown.low))
        while True:
            value = self._unknown.rounded(wanted, max(step, finest))
            known = self._probe.readings.get((value,))
            if low <= value <= high and (not known or (known.is_measured and not known.sides[0])):
                return (value,)
            if step <= finest:
                return None
            step /= 10

    def _contenders(self) -> list[Reading]:
        """Returns the readings that may be the nearest to the goal, the likeliest first."""
        ranked = sorted(
            self._probe.measured(), key=lambda each: (each.distance, abs(_x(each) - self._latest))
        )
        low, high = ranked[0].spans[0]
        return [each for each in ranked if each.spans[0][0] <= high and low <= each.spans[0][1]]
