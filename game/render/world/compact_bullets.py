"""A tick's bullets in drawing order, with only the columns that every bullet needs to be drawn.

A crowd's time goes into waiting for memory, and these rows are less than a third of the size of a snapshot's.
"""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from game.jit.cores import start_beside
from game.jit.decorators import parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster.pixels import AHEAD, CROWD
from game.render.world.interpolation import MOVE, Moves, note_move, sort_for_drawing, strip_counters
from game.sim.core.pool import Ints, Records

# What a bullet is tied to. `body` is the id of the foe that it has locked, or else of its caster.
FREE, LOCKED, HOMEWARD, ORBITING = range(4)
_ROW = np.dtype(
    [
        *MOVE,
        *((name, "i4") for name in ("id", "body")),
        ("radius", "f4"),
        ("element", "i2"),
        *((name, "i1") for name in ("hostile", "tie")),
    ]
)
_NO_MOVES = Moves.empty(0, _ROW)


@parallel_kernel
def _fill(
    before: Moves, bullets: Records, counters: Ints, moves: Moves, order: Ints
) -> tuple[float, bool, bool]:
    """Returns the largest radius, whether any bullet is hostile, and whether any orbits."""
    start, widest, has_hostile, has_orbiting = 0, 0.0, False, False
    for i in range(np.uint64(len(bullets))):
        bullet, row = bullets[i], moves.rows[i]
        prefetch(bullets, i + AHEAD)
        moves.ids[i] = row["id"] = bullet["id"]
        start = note_move(before, start, bullet, row, counters)
        row["element"], row["hostile"] = bullet["element"], bullet["hostile"] != 0
        row["radius"], row["body"] = bullet["radius"], bullet["target"]
        row["tie"] = LOCKED if (bullet["target"] >= 0) & (bullet["homing"] > 0) else FREE
        if bullet["orbit"] > 0 or bullet["caster"] >= 0:
            row["body"], row["tie"] = bullet["caster"], ORBITING if bullet["orbit"] > 0 else HOMEWARD
        widest = max(widest, row["radius"])
        has_hostile |= row["hostile"] != 0
        has_orbiting |= row["tie"] == ORBITING
    sort_for_drawing(moves.rows, counters, order)
    return widest, has_hostile, has_orbiting


@parallel_kernel
def _take(rows: Records, order: Ints, taken: Records) -> float:
    """Does what NumPy's `take` does, but asks for each row early. Returns the longest move up or down."""
    longest = 0.0
    for i in range(len(order)):
        prefetch(rows, order[min(i + AHEAD, len(order) - 1)])
        taken[i] = rows[np.uint64(order[i])]
        longest = max(longest, abs(taken[i]["y1"] - taken[i]["y0"]))
    return longest


class CompactBullets(NamedTuple):
    rows: Records
    whole: Records  # The snapshot's table.
    order: Ints  # For each of `rows`, its row in `whole`.
    hostile: Ints  # Which of `rows` are hostile.
    orbiting: Ints
    widest: float  # The largest radius.
    # At most how far above or below its place in the order a bullet is drawn, in world pixels.
    disorder: float


class Packed(NamedTuple):
    """The compact rows in the snapshot's order, in which their moves can still be corrected."""

    moves: Moves
    whole: Records
    order: Ints
    widest: float
    has_hostile: bool
    has_orbiting: bool

    def in_drawing_order(self) -> CompactBullets:
        rows = np.empty_like(self.moves.rows)
        half = len(rows) // 2
        finish = start_beside(len(rows), partial(_take, self.moves.rows, self.order[half:], rows[half:]))
        longest = max(_take(self.moves.rows, self.order[:half], rows[:half]), finish())
        is_sorted = len(rows) >= CROWD and not self.has_orbiting
        hostile = rows["hostile"].nonzero()[0] if self.has_hostile else self.order[:0]
        orbiting = (rows["tie"] == ORBITING).nonzero()[0] if self.has_orbiting else self.order[:0]
        return CompactBullets(
            rows, self.whole, self.order, hostile, orbiting, self.widest, longest if is_sorted else inf
        )


def start_packing(bullets: Records, before: Moves = _NO_MOVES) -> Callable[[], Packed]:
    """A crowd is packed on another core, in one call that needs no GIL. The returned function finishes it."""
    moves, order = Moves.empty(len(bullets), _ROW), np.empty(len(bullets), np.int64)
    finish = start_beside(len(bullets), partial(_fill, before, bullets, strip_counters(), moves, order))
    return lambda: Packed(moves, bullets, order, *finish())
