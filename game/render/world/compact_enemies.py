"""What all the frames of one tick need to know of its enemies, found in one pass over the snapshot."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.jit.decorators import parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster.pixels import AHEAD
from game.render.world.interpolation import MOVE, Moves, note_move, sort_for_drawing, strip_counters
from game.sim.core.columns import ELITE, INVADED, RETURNING
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io.looks import Look
from game.sim.io.snapshot import Snapshot

MARKED_TAGS = ELITE | INVADED | RETURNING
_ROW = np.dtype(MOVE)
_KIND = np.dtype([("radius", "f8"), ("shield", "f8")])
_NO_MOVES = Moves.empty(0, _ROW)


class CompactEnemies(NamedTuple):
    moves: Moves
    radii: Floats  # In world pixels.
    order: Ints  # The rows of a crowd from the top down.
    notable: Ints  # The rows of those with a camp, a leash, a phase, a shield or one of the `MARKED_TAGS`.

    @staticmethod
    def of(snapshot: Snapshot, before: Moves = _NO_MOVES) -> "CompactEnemies":
        count = len(snapshot.enemies)
        made = CompactEnemies(Moves.empty(count, _ROW), np.empty(count), *np.empty((2, count), np.int64))
        notable = _fill(before, snapshot.enemies, _kinds(snapshot.scenery.looks), strip_counters(), *made)
        return CompactEnemies(made.moves, made.radii, made.order, made.notable[:notable])


@lru_cache(maxsize=16)
def _kinds(looks: tuple[Look, ...]) -> Records:
    return np.array([(look.radius, look.shield) for look in looks], _KIND)


@parallel_kernel
def _fill(
    before: Moves,
    enemies: Records,
    kinds: Records,
    counters: Ints,
    moves: Moves,
    radii: Floats,
    order: Ints,
    notable: Ints,
) -> int:
    """Returns how many enemies are notable."""
    start = count = 0
    for i in range(np.uint64(len(enemies))):
        prefetch(enemies, i + AHEAD)
        enemy = enemies[i]
        kind = kinds[enemy["kind"]]
        moves.ids[i], radii[i] = enemy["id"], kind["radius"]
        start = note_move(before, start, enemy, moves.rows[i], counters)
        has_home = enemy["leash"] > 0 or enemy["camp"] >= 0
        if has_home or enemy["tags"] & MARKED_TAGS or enemy["phase"] or kind["shield"]:
            notable[count] = i
            count += 1
    sort_for_drawing(moves.rows, counters, order)
    return count
