"""Each interval is checked by simulation: at 95% it must hold the true value at least 93% of the time."""

from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.experiments.results.distributions import beta_cdf, student_factor
from game.experiments.results.statistics import Estimate, difference, estimate, looks, share
from game.experiments.trials.measures import Measure

WON = Measure("won", "", True, low=0, high=1)
AMOUNT = Measure("damage", "", low=0)
WAVE = Measure("wave", "", low=1, high=10)
SECONDS = Measure("seconds", "", low=0, high=120, cut_at=120)
REPEATS = 400


def sometimes(random, chance, rare, usual):
    return np.where(random.random(np.shape(rare + usual)) < chance, rare, usual)


# Each draws an array of the given shape. NaN is a trial with no value.
SHAPES = {
    "normal": (AMOUNT, lambda r, n: r.normal(10, 1, n)),
    "skewed": (AMOUNT, lambda r, n: r.lognormal(0, 1, n)),
    "half are zero": (AMOUNT, lambda r, n: sometimes(r, 0.5, r.exponential(30, n), 0)),
    "most are zero": (AMOUNT, lambda r, n: sometimes(r, 0.25, r.gamma(2, 10, n), 0)),
    "few kills": (AMOUNT, lambda r, n: r.poisson(0.3, n)),
    "most reach the last wave": (WAVE, lambda r, n: sometimes(r, 0.1, r.integers(2, 10, n), 10)),
    "a rare early fall": (WAVE, lambda r, n: sometimes(r, 0.05, 1, r.integers(9, 11, n))),
    "a few are cut short": (SECONDS, lambda r, n: sometimes(r, 0.05, 120, r.gamma(9, 1.2, n))),
    "most are cut short": (SECONDS, lambda r, n: sometimes(r, 0.9, 120, r.gamma(9, 1.2, n))),
    "half have no value": (AMOUNT, lambda r, n: sometimes(r, 0.5, np.nan, 0.5 + r.exponential(0.3, n))),
}


def trials(array):
    return [None if np.isnan(value) else value for value in array.tolist()]


def coverage(estimates, truth):
    return np.mean([each.low <= truth <= each.high for each in estimates if each.low is not None])


def binomial(count, chances):
    """Returns the probability of each number of successes, with a row for each chance."""
    hits, chances = np.arange(count + 1), np.asarray(chances)[:, None]
    return np.array([float(comb(count, k)) for k in hits]) * chances**hits * (1 - chances) ** (count - hits)


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (11, 2.201), (19, 2.093), (999_999, 1.960)])
def test_students_factor_matches_the_published_table(freedom, t):
    assert student_factor(0.95, freedom) == pytest.approx(t, abs=5e-4)


def test_the_beta_distribution_gives_the_binomial_tail():
    for chance in (0.01, 0.3, 0.9):
        assert beta_cdf(chance, 7, 14) == pytest.approx(binomial(20, [chance])[0, 7:].sum())


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"),
    [(0, 20, 0, 0.16113), (100, 200, 0.43136, 0.56864), (1000, 1000, 0.99617, 1)],
)
def test_a_share_has_wilsons_interval_where_that_is_sound(hits, count, low, high):
    assert share(hits, count) == pytest.approx((hits / count, low, high), abs=1e-5)


@pytest.mark.parametrize(
    ("count", "confidence", "least"), [(20, 0.95, 0.93), (200, 0.95, 0.93), (20, 0.995, 0.993)]
)
def test_a_share_is_covered_however_rare_it_is(count, confidence, least):
    chances = np.linspace(0.0005, 0.9995, 1999)
    _, low, high = np.array([share(hits, count, confidence) for hits in range(count + 1)]).T
    holds = (low <= chances[:, None]) & (chances[:, None] <= high)
    assert (binomial(count, chances) * holds).sum(axis=1).min() >= least


@pytest.mark.parametrize("count", [20, 200])
@pytest.mark.parametrize(
    ("gain", "loss"), [(0.008, 0), (0.02, 0.002), (0.14, 0), (0.15, 0.05), (0.4, 0.4), (0.9, 0.05)]
)
def test_a_paired_share_is_covered_however_few_pairs_disagree(count, gain, loss):
    drawn = np.random.default_rng(1).multinomial(count, [gain, loss, 1 - gain - loss], 4000)
    covered = 0
    for (up, down, same), times in zip(*np.unique(drawn, axis=0, return_counts=True), strict=True):
        found = difference([1] * up + [0] * (down + same), [0] * up + [1] * down + [0] * same, WON)
        covered += times * (found.low <= gain - loss <= found.high)
    assert covered / len(drawn) >= 0.93


@pytest.mark.parametrize("shape", SHAPES)
def test_a_mean_of_twenty_trials_is_covered_and_stays_within_its_bounds(shape):
    (measure, draw), random = SHAPES[shape], np.random.default_rng(2)
    found = [estimate(trials(row), measure) for row in draw(random, (REPEATS, 20))]
    assert coverage(found, np.nanmean(draw(random, 200_000))) >= 0.93
    assert all(measure.low <= each.low <= each.mean <= each.high <= measure.high for each in found)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_paired_mean_of_twenty_trials_is_covered(shape):
    """The change makes half of the trials as bad as the worse of two."""
    (measure, draw), random = SHAPES[shape], np.random.default_rng(3)

    def changed(before):
        return sometimes(random, 0.5, np.maximum(before, draw(random, before.shape)), before)

    before, many = draw(random, (REPEATS, 20)), draw(random, 200_000)
    found = [difference(trials(a), trials(b), measure) for a, b in zip(changed(before), before, strict=True)]
    assert coverage(found, np.nanmean(changed(many) - many)) >= 0.93


def test_an_interval_is_not_much_wider_than_students_where_that_is_sound():
    rows = np.random.default_rng(4).normal(10, 1, (100, 20))
    widths = [found.high - found.low for found in (estimate(row.tolist(), AMOUNT) for row in rows)]
    assert 1 <= np.mean(widths / (2 * 2.093 * rows.std(axis=1, ddof=1) / 20**0.5)) < 1.5


def test_pairing_tells_apart_what_two_separate_intervals_cannot():
    before, after = [0] * 22 + [1] * 7 + [1, 0] * 60, [1] * 22 + [0] * 7 + [1, 0] * 60
    assert estimate(after, WON).low < estimate(before, WON).high and difference(after, before, WON).low > 0.02


def test_all_the_looks_hold_together():
    plan, random = looks(20, 500), np.random.default_rng(5)
    assert [count for count, _ in plan] == [20, 40, 80, 160, 320, 500]
    hits, always = (random.random((1000, 500)) < 0.3).cumsum(axis=1), np.ones(1000, bool)
    for count, confidence in plan:
        _, low, high = np.array([share(k, count, confidence) for k in hits[:, count - 1].tolist()]).T
        always &= (low <= 0.3) & (high >= 0.3)
    assert always.mean() >= 0.93


def test_what_cannot_be_computed_is_none():
    assert (estimate([None], AMOUNT), share(0, 0), difference([1], [None], WON)) == (Estimate(),) * 3
    assert estimate([3, None], AMOUNT) == (3, None, None)


def test_a_scene_with_no_chance_in_it_is_exact_but_runs_that_all_win_are_not():
    assert (
        estimate([0.1] * 3, SECONDS) == (0.1, 0.1, 0.1)
        and difference([3.5] * 3, [1] * 3, SECONDS) == (2.5,) * 3
    )
    assert estimate([10] * 20, WAVE) == pytest.approx((10, 10 - 9 * 0.16843, 10), abs=1e-3)


@given(st.lists(st.floats(0, 120), min_size=2, max_size=9))
def test_an_interval_holds_its_mean_and_grows_with_the_confidence(values):
    usual, sure = estimate(values, SECONDS), estimate(values, SECONDS, 0.999)
    assert 0 <= sure.low <= usual.low <= usual.mean <= usual.high <= sure.high <= 120
