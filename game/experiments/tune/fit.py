"""A straight line, or a plane, through the readings near one place. It pools trials from many values."""

from collections.abc import Sequence

import numpy as np

from game.experiments.tune.probe import Reading
from game.experiments.tune.problem import Values
from game.sim.core.pool import Floats


class Fit:
    """Predicts each goal's gap, in units of its precision.

    A reading counts by its trials, and counts less the farther it is from `centre`. `reach` gives, for each
    unknown, the distance at which it counts a quarter.
    """

    def __init__(self, readings: Sequence[Reading], centre: Values, reach: Sequence[float]) -> None:
        self._centre, self._reach = np.array(centre, float), np.array(reach, float)
        rows = self._rows([reading.values for reading in readings])
        trials = np.array([reading.trials for reading in readings], float)
        weights = trials / np.square(np.square(rows).sum(axis=1))
        roots = np.sqrt(weights)
        self._solver = np.linalg.pinv(rows * roots[:, None]) * roots
        self._terms = self._solver @ np.array([reading.gaps for reading in readings])
        # A small reading misjudges its own error, so all of them share one variance of a single trial.
        variances = np.square([reading.errors for reading in readings]) * trials[:, None]
        self._variances = np.outer(1 / trials, weights @ variances / weights.sum())

    @property
    def slopes(self) -> Floats:
        """A row for each unknown, with the change of each gap when that unknown grows by 1."""
        return np.asarray(self._terms[1:] / self._reach[:, None])

    def gaps(self, places: Sequence[Values] | Floats) -> Floats:
        """Returns a row for each place, with a column for each goal."""
        return np.asarray(self._rows(places) @ self._terms)

    def errors(self, places: Sequence[Values] | Floats) -> Floats:
        """Returns the standard errors of `gaps`."""
        return np.asarray(np.sqrt(np.square(self._rows(places) @ self._solver) @ self._variances))

    def steps(self) -> list[float]:
        """Returns, for each unknown, a step so small that rounding to it changes no measure noticeably."""
        return [1 / (3 * max(float(np.abs(row).max()), 1e-12)) for row in self.slopes]

    def _rows(self, places: Sequence[Values] | Floats) -> Floats:
        offsets = (np.array(places, float) - self._centre) / self._reach
        return np.column_stack((np.ones(len(offsets)), offsets))
