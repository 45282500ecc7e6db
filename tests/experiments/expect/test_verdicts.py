"""The verdicts are checked by simulation, on numbers whose true mean is known."""

import os
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from game.experiments.expect.running import decide
from game.experiments.expect.verdicts import Expectation
from game.experiments.results.sample import Sample
from game.experiments.trials.measures import Measure, share

WON, AMOUNT = share("won", ""), Measure("damage", "", low=0)
SOAK = bool(os.environ.get("SPELLFORGE_SOAK"))


class Drawn:
    """Stands for a point whose trials give these values. A text stands for an error."""

    experiment = SimpleNamespace(default_trials=20)

    def __init__(self, measure, values):
        self.measure, self.values = measure, values

    def content(self):
        return None

    def sample(self, seeds):
        trials = {seed: [self.values[seed]] for seed in seeds if not isinstance(self.values[seed], str)}
        return Sample([self.measure], trials, {seed: "error" for seed in seeds if seed not in trials})


def outcome(measure, *sides, **keys):
    runner = SimpleNamespace(run_each=lambda requests: [point.sample(seeds) for point, seeds in requests])
    points = tuple(Drawn(measure, np.asarray(side, object).tolist()) for side in sides)
    return decide([Expectation("e", points, measure, **keys)], runner)[0]


def coins(random, chance):
    return (random.random(320) < chance).astype(int)


def paired_amounts(random):
    shared = random.gamma(4, 5, 320)
    return shared + random.exponential(3, 320), shared + random.exponential(1, 320)


# The measure, its true mean, and a function that draws each side's values.
CASES = {
    "even share": (WON, 0.5, lambda r: [coins(r, 0.5)]),
    "high share": (WON, 0.9, lambda r: [coins(r, 0.9)]),
    "difference of shares": (WON, 0.2, lambda r: [coins(r, 0.6), coins(r, 0.4)]),
    "normal": (AMOUNT, 10, lambda r: [r.normal(10, 1, 320)]),
    "skewed": (AMOUNT, np.exp(0.5), lambda r: [r.lognormal(0, 1, 320)]),
    "rare event": (AMOUNT, 2, lambda r: [100.0 * coins(r, 0.02)]),
    "difference of amounts": (AMOUNT, 2, paired_amounts),
}


@pytest.mark.parametrize("case", CASES if SOAK else ["even share", "rare event"])
def test_with_the_true_mean_on_the_bound_it_is_seldom_decided_either_way(case):
    (measure, mean, draw), random, repeats = CASES[case], np.random.default_rng(0), 1000 if SOAK else 150
    verdicts = Counter(outcome(measure, *draw(random), at_most=mean).verdict for _ in range(repeats))
    print(case, dict(verdicts))
    assert verdicts["undecided"] >= 0.95 * repeats


def test_trials_are_added_only_until_the_verdict_is_clear():
    wins = [1, 1, 1, 0] * 80
    outcomes = [outcome(WON, wins, at_least=bound) for bound in (0.3, 0.6, 0.75, 0.88)]
    assert [(each.verdict, len(each.seeds)) for each in outcomes] == [
        ("holds", 20), ("holds", 80), ("undecided", 320), ("fails", 80),
    ]  # fmt: skip


def test_it_holds_only_once_both_bounds_are_cleared():
    assert outcome(WON, [0, 1] * 160, at_least=0.1, at_most=0.51).verdict == "undecided"


def test_random_trials_that_all_agree_count_only_when_there_are_many():
    assert outcome(AMOUNT, [0.0] * 320, at_most=1, trials=100).verdict == "undecided"
    assert outcome(AMOUNT, [0.0] * 320, at_least=1, trials=100).verdict == "undecided"
    assert outcome(AMOUNT, [0.0] * 320, at_most=1).verdict == "holds"


@pytest.mark.parametrize("values", [[1] * 19 + ["error"], [None] * 20])
def test_an_error_in_a_trial_or_no_value_at_all_never_passes(values):
    assert outcome(WON, values, at_least=0.1, trials=20).verdict == "undecided"
