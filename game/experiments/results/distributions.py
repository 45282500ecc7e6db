"""The quantiles that `statistics` needs. They all follow from the beta distribution."""

from functools import lru_cache
from math import exp, lgamma, log, log1p, sqrt
from statistics import NormalDist

_CLOSE_ENOUGH = 1e-13  # How exactly a quantile is found.


def beta_cdf(x: float, a: float, b: float) -> float:
    """Returns the chance that a Beta(a, b) number is below `x`, from the usual continued fraction."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):  # The fraction converges quickly only below the mean.
        return 1 - _beta_tail(1 - x, b, a)
    return _beta_tail(x, a, b)


def _beta_tail(x: float, a: float, b: float) -> float:
    # Lentz's method: `upper` and `lower` are the ratios of successive numerators and denominators.
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 100_000):
        half = step // 2
        top = -(a + half) * (a + b + half) if step % 2 else half * (b - half)
        term = top * x / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper or 1e-300, 1 / (1 + term * lower or 1e-300)
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-13:
            break
    return _weight(x, a, b) / (a * fraction)


def _weight(x: float, a: float, b: float) -> float:
    """Returns the density at `x`, times x(1 - x)."""
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x))


@lru_cache(maxsize=4096)
def beta_quantile(chance: float, a: float, b: float) -> float:
    """Uses Newton's method, but halves the range if a step would leave it or is not getting shorter."""
    low, high, x, step = 0.0, 1.0, 0.5, 1.0
    while abs(step) > _CLOSE_ENOUGH:
        excess, density = beta_cdf(x, a, b) - chance, _weight(x, a, b) / (x * (1 - x))
        low, high = (x, high) if excess < 0 else (low, x)
        is_shorter = abs(excess) < 0.9 * abs(step) * density
        is_sound = is_shorter and low <= (ahead := x - excess / density) <= high and 0 < ahead < 1
        step = (ahead if is_sound else (low + high) / 2) - x
        x += step
    return x


def normal_factor(confidence: float) -> float:
    """Returns how many standard errors an interval reaches to each side: 1.96 for 0.95."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def student_factor(confidence: float, freedom: int) -> float:
    """As `normal_factor`, for a standard error that was estimated with so many degrees of freedom."""
    x = beta_quantile(1 - confidence, freedom / 2, 0.5)
    return sqrt(freedom * (1 - x) / x)
