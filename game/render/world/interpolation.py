"""Where things were a tick ago, so that a frame can be drawn between two snapshots."""

from typing import NamedTuple

import numpy as np

from game.jit.decorators import kernel
from game.render.raster.pixels import CROWD
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Ints, Records

_BAND = 32  # In world pixels. Things are sorted into horizontal bands of this height.


def drawing_order(y: Floats) -> Ints:
    """Returns the rows in drawing order. A crowd goes from the top down, so that `prefetch` can run ahead."""
    if len(y) < CROWD:
        return np.arange(len(y), dtype=np.int64)
    bands = np.clip(y * (1 / _BAND), 0, 2**16 - 1).astype(np.uint16)  # NumPy radix-sorts 16-bit keys.
    return np.argsort(bands, kind="stable").astype(np.int64)


@kernel
def _find_previous(before: Records, now: Records, was: Floats) -> None:
    """Fills `was` from `before`, or from the velocity for a new row. Both tables are sorted by id."""
    j = 0
    for i in range(len(now)):
        while j < len(before) and before[j]["id"] < now[i]["id"]:
            j += 1
        if j < len(before) and before[j]["id"] == now[i]["id"]:
            was[0, i], was[1, i] = before[j]["x"], before[j]["y"]
        else:
            was[0, i] = now[i]["x"] - now[i]["vx"] / TICK_RATE
            was[1, i] = now[i]["y"] - now[i]["vy"] / TICK_RATE


class Motion(NamedTuple):
    """Where each row of a table was a tick ago, and where it is now."""

    was: Floats  # [x or y, row]
    now: Floats

    @staticmethod
    def between(before: Records, now: Records) -> "Motion":
        was = np.empty((2, len(now)))
        _find_previous(before, now, was)
        return Motion(was, np.array((now["x"], now["y"])))

    def take(self, order: Ints) -> "Motion":
        return Motion(self.was.take(order, axis=1), self.now.take(order, axis=1))

    def at(self, share: float) -> Floats:
        return self.was + (self.now - self.was) * share
