"""The search for several numbers, or for several goals.

CMA-ES finds the region where the measures are nearest to their goals. It only ranks its candidates, so it
stalls once chance hides their differences. From there on, a plane through the nearby readings gives each
guess.
"""

from math import inf

import numpy as np

from game.experiments.tune.fit import Fit
from game.experiments.tune.probe import Probe, Reading
from game.experiments.tune.problem import Values
from game.sim.core.pool import Floats

_POPULATION, _FIRST_SPREAD, _LEAST_REACH = 8, 0.3, 0.02  # The last two are parts of the bounds' width.
_GENERATIONS, _GENERATIONS_FOR_EACH_UNKNOWN = 4, 4
_LEAST_GENERATIONS = 3
_MOST_GUESSES = 10
_DESCENT_ROUNDS = 200
_STAY = 0.05  # Among values that meet the goals equally well, this prefers those near the last guess.


def _loss(reading: Reading) -> float:
    """Returns the squared distance from the goals, less the part that chance adds to it on average."""
    if not reading.is_measured:
        return float(np.finfo(float).max)
    columns = ([v for v in reading.sample.values(goal.name) if v is not None] for goal in reading.goals)
    pairs = zip(columns, reading.goals, strict=True)
    noise = (float(np.var(values, ddof=1)) / len(values) / goal.precision**2 for values, goal in pairs)
    return reading.distance**2 - sum(noise)


class Several:
    safety = 1.8  # More than for one number: each goal can err, and a generation shares its seeds.

    def __init__(self, probe: Probe) -> None:
        self._probe, self._unknowns = probe, probe.question.unknowns
        self._low, self._high = np.array([(each.low, each.high) for each in self._unknowns], float).T
        self._width = self._high - self._low
        self._latest: Floats = (self._low + self._high) / 2
        self._reach: Floats = _FIRST_SPREAD * self._width
        self._guesses: list[Values] = []

    def survey(self) -> None:
        from cmaes import CMA

        question, count = self._probe.question, len(self._unknowns)
        # CMA-ES works in a unit cube. It needs two dimensions, so a single unknown gets an idle partner.
        size = max(count, 2)
        cube, seed = np.tile([0.0, 1.0], (size, 1)), question.seed % 2**32
        strategy = CMA(
            np.full(size, 0.5), _FIRST_SPREAD, cube, seed=seed, population_size=_POPULATION + count
        )
        for generation in range(1, _GENERATIONS + _GENERATIONS_FOR_EACH_UNKNOWN * count + 1):
            candidates = [strategy.ask() for _ in range(strategy.population_size)]
            places = self._low + self._width * np.array(candidates)[:, :count]
            values = [self._rounded(place, self._width / 1000) for place in places]
            batch = [(each, question.least_trials // 2) for each in dict.fromkeys(values)]
            readings = {each.values: each for each in self._probe.batch(batch, same_seeds=True)}
            strategy.tell([(c, _loss(readings[v])) for c, v in zip(candidates, values, strict=True)])
            self._latest = self._low + self._width * strategy.mean[:count]
            self._reach = np.maximum(places.std(axis=0), self._least_reach())
            is_hidden = sum(each.is_measured and not each.is_surely_far for each in readings.values())
            if generation >= _LEAST_GENERATIONS and is_hidden > 0.75 * len(readings):
                return

    def guess(self) -> Values | None:
        if len(self._guesses) == _MOST_GUESSES or not self._probe.measured():
            return None
        fit, start = self.fit(tuple(self._latest)), self._latest
        # The plane is trusted only near the last guess. Each round moves one unknown at a time to its best.
        low, high = (
            np.maximum(start - 2 * self._reach, self._low),
            np.minimum(start + 2 * self._reach, self._high),
        )
        place, gaps, stay = start.copy(), fit.gaps([tuple(start)])[0], _STAY / np.square(self._reach)
        for _ in range(_DESCENT_ROUNDS):
            for n, slopes in enumerate(fit.slopes):
                move = -(slopes @ gaps + stay[n] * (place[n] - start[n])) / (slopes @ slopes + stay[n])
                move = min(max(place[n] + move, low[n]), high[n]) - place[n]
                place[n], gaps = place[n] + move, gaps + move * slopes
        values = self._rounded(place, np.array(fit.steps()))
        if values in self._guesses and any(self._probe.readings[values].sides):
            return None
        self._latest = np.array(values, float)
        self._guesses.append(values)
        return values

    def fit(self, values: Values) -> Fit:
        return Fit(self._probe.measured(), values, self._reach.tolist())

    def nearest(self) -> Values:
        def worst_distance(reading: Reading) -> float:
            return float(np.hypot.reduce(np.abs(reading.spans).max(axis=1))) if reading.is_measured else inf

        return min(self._probe.readings.values(), key=worst_distance).values

    def interval(self, values: Values) -> None:
        """One number can make up for another, so none has an interval of its own."""

    def places(self) -> list[tuple[float, float]]:
        return []

    def _least_reach(self) -> Floats:
        return np.asarray(np.maximum(_LEAST_REACH * self._width, [each.is_whole for each in self._unknowns]))

    def _rounded(self, place: Floats, steps: Floats) -> Values:
        return tuple(u.rounded(x, step) for u, x, step in zip(self._unknowns, place, steps, strict=True))
