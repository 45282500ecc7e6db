"""Random numbers that depend only on a place, and so are the same in every chunk and on every machine."""

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]  # Values on a grid, indexed by x and then y, as pygame's arrays are.

_MASK = 2**32 - 1
_LATTICE = 256  # Smooth noise repeats after this many wavelengths, which is farther than anyone can see.


def dice(column: int, row: int, salt: int) -> tuple[float, float, float, float]:
    """Returns four numbers from 0 up to 1 for one cell of a grid. Each `salt` gives other numbers."""
    bits = (column * 0x9E3779B1 + row * 0x85EBCA77 + salt * 0xC2B2AE3D) & _MASK
    bits = (bits ^ bits >> 16) * 0x7FEB352D & _MASK
    bits = (bits ^ bits >> 15) * 0x846CA68B & _MASK
    bits ^= bits >> 16
    return (bits & 255) / 256, (bits >> 8 & 255) / 256, (bits >> 16 & 255) / 256, (bits >> 24) / 256


# The frozen legacy generator, because its numbers never change between versions of NumPy.
_VALUES = np.random.RandomState(1).random_sample((_LATTICE, _LATTICE)).astype(np.float32)


def smooth(xs: Field, ys: Field, wavelength: float, salt: int) -> Field:
    """Returns hills and valleys from 0 to 1. `xs` and `ys` are world coordinates, and broadcast together."""
    # The lattice is turned, so that its rows do not line up with the walls.
    across, down = (0.8 * xs + 0.6 * ys) / wavelength, (0.8 * ys - 0.6 * xs) / wavelength
    left, top = np.floor(across), np.floor(down)
    u, v = (share * share * (3 - 2 * share) for share in (across - left, down - top))
    i, j = (left.astype(int) + salt * 37) % _LATTICE - 1, (top.astype(int) + salt * 101) % _LATTICE - 1
    upper = _VALUES[i, j] + (_VALUES[i + 1, j] - _VALUES[i, j]) * u
    lower = _VALUES[i, j + 1] + (_VALUES[i + 1, j + 1] - _VALUES[i, j + 1]) * u
    hills: Field = upper + (lower - upper) * v
    return hills
