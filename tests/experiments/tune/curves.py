"""Cheap stand-ins for an experiment, whose true means are known."""

from math import exp

import numpy as np

from game.experiments.results.sample import Sample
from game.experiments.trials.measures import Measure, share
from game.experiments.tune.problem import Goal, Question, Unknown
from game.experiments.tune.solving import solve

RATE, TIME = share("rate", "rate"), Measure("time", "time", low=0)
HALF = Goal(RATE, 0.5, 0.03)
X = Unknown("x", 2, 9)


def rising(x, middle=4.3, width=0.5):
    return 1 / (1 + exp((middle - x) / width))


def solved(
    rate=None, time=None, spread=0.0, unknowns=(X,), goals=(HALF,), seed=0, trials=(33, 4000), log=None
):
    """`rate` gives the chance of a success, and `time` a mean or None. `spread` is the noise of `time`."""

    def run(requests):
        samples = []
        for values, seeds in requests:
            random, count = np.random.default_rng(seeds.start), len(seeds)
            wins = (random.random(count) < (rate(*values) if rate else 0)).astype(int).tolist()
            mean = time(*values) if time else None
            times = [None] * count if mean is None else random.normal(mean, spread, count).tolist()
            samples.append(Sample((RATE, TIME), dict(zip(seeds, zip(wins, times, strict=True), strict=True))))
            if log is not None:
                log.append((values, seeds))
        return samples

    return solve(Question(tuple(unknowns), tuple(goals), *trials, seed * 10**6), run)
