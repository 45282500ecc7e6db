"""Time, angles and random numbers, built from + − × ÷ √ so that every machine gets the same bits."""

from functools import lru_cache
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray

from game.jit.decorators import inlined

TICK_RATE = 60
NEVER = 2**62
_MASK = 2**64 - 1
# Of Taylor's series for the cosine and the sine, innermost term first. They are exact to rounding within 45°.
_DIVISORS = tuple((n * (n - 1.0), n * (n + 1.0)) for n in range(18, 0, -2))


@lru_cache(maxsize=1024)  # The rules ask for the same few times over and over.
def ticks(seconds: float) -> int:
    """The time in whole ticks. Any time above zero is at least one tick."""
    return (round(seconds * TICK_RATE) or 1) if seconds > 0 else 0


@inlined
def cos_sin(angle: float) -> tuple[float, float]:
    quarters = round(angle / (pi / 2))
    x = angle - quarters * (pi / 2)
    cos = sin = 1.0
    for of_cos, of_sin in _DIVISORS:
        cos = 1.0 - cos * x * x / of_cos
        sin = 1.0 - sin * x * x / of_sin
    sin *= x
    return ((cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos))[quarters % 4]


def cos_sin_degrees(degrees: float) -> tuple[float, float]:
    return cos_sin(degrees * pi / 180)


def turn_of(rate: float) -> tuple[float, float]:
    """The cosine and sine of one tick's turn. Past half a turn the cosine is -2, which allows any turn."""
    return (-2.0, 0.0) if rate / TICK_RATE >= pi else cos_sin(rate / TICK_RATE)


def turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    cos, sin = cos_sin_degrees(degrees)
    return x * cos - y * sin, x * sin + y * cos


@inlined
def unit(x: float, y: float, fallback: tuple[float, float] = (0.0, 0.0)) -> tuple[float, float]:
    length = sqrt(x * x + y * y)
    return (x / length, y / length) if length > 1e-9 else fallback


def are_unit(dx: NDArray[np.float64], dy: NDArray[np.float64]) -> bool:
    """Whether every vector has length 1, allowing for hours of rounding."""
    return bool((np.abs(dx * dx + dy * dy - 1) < 1e-6).all())


class Generator:
    """SplitMix64. Its whole state is one number, which is saved and hashed with the world."""

    def __init__(self, state: int) -> None:
        self.state = state & _MASK

    def bits(self) -> int:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        return z ^ (z >> 31)

    def below(self, count: int) -> int:
        return self.bits() % count

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * (self.bits() >> 11) / 2**53

    def direction(self) -> tuple[float, float]:
        return cos_sin(self.between(-pi, pi))
