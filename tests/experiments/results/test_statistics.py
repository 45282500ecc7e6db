from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.experiments.results.statistics import Estimate, alike, mean, share


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    [(0, 10, 0, 0.27753), (5, 10, 0.23659, 0.76341), (1000, 1000, 0.99617, 1)],
)
def test_a_share_has_wilsons_interval(hits, trials, low, high):
    assert share(hits, trials) == pytest.approx((hits / trials, low, high), abs=1e-5)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (12, 2.201), (20, 2.093), (1000, 1.962)])
def test_a_mean_has_students_interval(count, t):
    error = (1 / (count - 1)) ** 0.5  # Of the mean of as many 4s as 6s.
    assert mean([4, 6] * (count // 2)) == pytest.approx((5, 5 - t * error, 5 + t * error), abs=5e-4)


def test_what_cannot_be_computed_is_none_and_what_never_varies_is_exact():
    assert (mean([]), mean([3]), share(0, 0)) == ((None,) * 3, (3, None, None), (None,) * 3)
    assert mean([0.1] * 3) == (0.1, 0.1, 0.1)


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 3)), max_size=8))
def test_two_rows_share_a_group_just_when_their_intervals_overlap(rows):
    groups = alike([Estimate(middle, middle - half, middle + half) for middle, half in rows])
    for (one, (a, a_half)), (other, (b, b_half)) in combinations(enumerate(rows), 2):
        assert any({one, other} <= set(group) for group in groups) == (abs(a - b) <= a_half + b_half)
