"""Finds the paths of beams in a list of events. No snapshot holds a beam, since it flies within one tick.

A beam flies from its start to its end before the next bullet moves. So its corners follow each other in the
events, and the first is a `BEAM` event. That also holds where the events of several ticks are joined.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.sim.core.events import BEAM, BOUNCE, END, RICOCHET
from game.sim.core.pool import Ints, Records


class BeamPaths(NamedTuple):
    """The corners of all beams, in order. Whoever drops some of a beam's corners changes its path."""

    rows: Ints  # Each corner's row in the events.
    starts: Ints  # For each corner, the row of its beam's first corner.


_NO_BEAMS = BeamPaths(np.zeros(0, np.int64), np.zeros(0, np.int64))


def is_corner(types: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Returns which of these event types make a bullet turn sharply or end."""
    corners: NDArray[np.bool_] = (types == BOUNCE) | (types == RICOCHET) | (types == END)
    return corners


def beam_paths(events: Records) -> BeamPaths:
    types = events["type"]
    if not (is_beam := types == BEAM).any():
        return _NO_BEAMS
    rows = np.flatnonzero(is_beam | is_corner(types))
    ids = events["bullet"][rows]
    # After a rollback two beams may have one id, so an end separates paths too.
    is_first = np.append(True, (ids[1:] != ids[:-1]) | (types[rows[:-1]] == END))
    starts = rows[is_first][np.cumsum(is_first) - 1]
    return BeamPaths(rows[is_beam[starts]], starts[is_beam[starts]])
