"""Estimates from trials, with their 95% intervals."""

from collections.abc import Sequence
from math import fsum, inf, sqrt
from typing import NamedTuple

_Z = 1.959963984540054  # The 97.5% quantile of the normal distribution.
# Student's t at 97.5%, for 1 to 10 degrees of freedom. For more, `_student` uses a series (four digits).
_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622, 2.2281)


class Estimate(NamedTuple):
    """With no trials, every field is None. With one trial, the interval of a mean is None."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None


def share(successes: int, trials: int) -> Estimate:
    """Returns a proportion with Wilson's interval, which is also valid at 0% and 100%."""
    if not trials:
        return Estimate()
    middle, scale = successes + _Z * _Z / 2, trials + _Z * _Z
    half = _Z * sqrt(successes * (trials - successes) / trials + _Z * _Z / 4)
    low = 0.0 if successes == 0 else (middle - half) / scale
    high = 1.0 if successes == trials else (middle + half) / scale
    return Estimate(successes / trials, low, high)


def _student(freedom: int) -> float:
    if freedom <= len(_T):
        return _T[freedom - 1]
    return _Z + (2.372271 + (2.822499 + 2.555850 / freedom) / freedom) / freedom


def mean(values: Sequence[float]) -> Estimate:
    if not values:
        return Estimate()
    if len(values) == 1:
        return Estimate(float(values[0]))
    centre = float(values[0]) if min(values) == max(values) else fsum(values) / len(values)
    variance = fsum((value - centre) * (value - centre) for value in values) / (len(values) - 1)
    half = _student(len(values) - 1) * sqrt(variance / len(values))
    return Estimate(centre, centre - half, centre + half)


def alike(estimates: Sequence[Estimate]) -> list[list[int]]:
    """Returns the largest groups of indices within which every two intervals overlap."""
    edges = []
    for index, (centre, low, high) in enumerate(estimates):
        if centre is not None:
            edges.append((-inf if low is None else low, False, index))
            edges.append((inf if high is None else high, True, index))
    groups, open_, grew = [], set[int](), False
    for _, closes, index in sorted(edges):
        if closes and grew and len(open_) > 1:
            groups.append(sorted(open_))
        open_ ^= {index}
        grew = not closes
    return groups
