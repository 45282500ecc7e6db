"""Learns the logarithm of a build's score from its traits, by Bayesian linear regression."""

import numpy as np

from game.sim.core.pool import Floats

# Standard deviations of the logarithm: between one build's fights, and of what its traits do not explain.
FIGHT_NOISE, _UNEXPLAINED = 0.35, 0.2
_FLOOR = 0.02  # This share of a top score is added to each score, so that a useless build is not an outlier.
_TOP = 0.95  # The quantile that counts as a top score.
_LEAST_WEIGHT = 0.1
_DIGITS = 6  # Results are rounded, because the last bits of a matrix product depend on the number of threads.


class Model:
    """`estimates` has the expected logarithm for each build that has fought, and `doubts` its error."""

    def __init__(self, traits: Floats, seeds: Floats, scores: Floats) -> None:
        """Each argument has a row for a build: its traits, its fights on each seed, and its mean score."""
        fights, top = seeds.sum(axis=1), max(float(np.quantile(scores, _TOP)), 1e-9)
        logs = np.log(scores / top + _FLOOR)
        self._centre, self._count = traits.mean(axis=0), traits.shape[1]
        inputs = np.hstack([traits - self._centre, _UNEXPLAINED * seeds / fights[:, None]])
        inputs = np.hstack([inputs, np.full((len(logs), 1), 10.0)])  # The intercept, which is almost free.
        noise = FIGHT_NOISE * FIGHT_NOISE / fights
        precision = 1 / (noise + _UNEXPLAINED * _UNEXPLAINED)
        # The second fit cares most for the builds that the first expects to be strong.
        self._fit(inputs, logs, precision)
        self._fit(inputs, logs, precision * np.clip(np.exp(inputs @ self._weights), _LEAST_WEIGHT, 1))
        trust = 1 - noise * precision  # How far a build's own fights outweigh the model.
        usual = inputs[:, : self._count] @ self._weights[: self._count] + inputs[:, -1] * self._weights[-1]
        self.estimates: Floats = np.round(usual + trust * (logs - inputs @ self._weights), _DIGITS)
        self.doubts: Floats = np.sqrt(trust * noise)

    def _fit(self, inputs: Floats, logs: Floats, precision: Floats) -> None:
        scaled = inputs * np.sqrt(precision)[:, None]
        self._precision = scaled.T @ scaled + np.eye(inputs.shape[1])
        self._weights = np.linalg.solve(self._precision, inputs.T @ (precision * logs))

    def guesses(self, count: int, boldness: float, seed: int) -> Floats:
        """Returns rows of weights for the traits that the fights so far allow (Thompson sampling).

        They differ most where the model knows least, so a search that follows each in turn also explores.
        """
        draws = np.random.RandomState(seed % 2**32).standard_normal((len(self._weights), count))
        errors = np.linalg.solve(np.linalg.cholesky(self._precision).T, draws)
        guesses: Floats = (self._weights + boldness * errors.T)[:, : self._count].astype(float).round(_DIGITS)
        return guesses
