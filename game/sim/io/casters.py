"""Finds the casters of the bullets that circle them or fly back to them.

A place is a complex number, x + iy, because a turn around a caster is then a multiplication.
"""

from math import pi, tau

import numpy as np
from numpy.typing import NDArray

from game.sim.core.pool import Records

Places = NDArray[np.complex128]

_ON_RING = 0.9  # The share of its orbit from which a bullet counts as circling, and no longer as moving out.


def places_of(rows: Records) -> Places:
    places: Places = rows["x"] + 1j * rows["y"]
    return places


def caster_places(bullets: Records, players: Records, enemies: Records) -> Places:
    """Returns where each bullet's caster is, or NaN if that caster is not in the tables."""
    places = np.full(len(bullets), np.nan, np.complex128)
    for is_hostile, casters in enumerate((players, enemies)):
        rows = np.flatnonzero(bullets["hostile"] == is_hostile)
        if len(rows) and len(casters):
            ids = bullets["caster"][rows]
            found = np.searchsorted(casters["id"], ids).clip(max=len(casters) - 1)
            at = casters["x"][found] + 1j * casters["y"][found]
            places[rows] = np.where(casters["id"][found] == ids, at, np.nan)
    return places


def is_on_ring(bullets: Records, offsets: Places) -> NDArray[np.bool_]:
    """Returns which orbiting bullets have reached their ring. `offsets` lead from caster to bullet."""
    has_reached: NDArray[np.bool_] = abs(offsets) >= _ON_RING * bullets["orbit"]
    return has_reached


def along_ring(start: Places, end: Places, share: float) -> Places:
    """Returns the offsets at `share` of the way from `start` to `end`, going clockwise around the caster."""
    turn = (
        np.angle(end) - np.angle(start) + pi / 2
    ) % tau - pi / 2  # A weave can make it slip back a little.
    offsets: Places = (abs(start) + (abs(end) - abs(start)) * share) * np.exp(
        1j * (np.angle(start) + turn * share)
    )
    return offsets
