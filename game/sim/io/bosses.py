"""Finds the bosses in a snapshot, for the camera and the picture."""

from typing import NamedTuple

import numpy as np

from game.sim.core import events
from game.sim.core.columns import NOBODY
from game.sim.core.pool import Ints, Record, Records
from game.sim.io.snapshot import Snapshot

_NO_ROWS = np.zeros(0, np.int64)


def boss_rows(snapshot: Snapshot) -> Ints:
    """Returns the rows of `snapshot.enemies` that hold a boss."""
    is_boss = [look.boss for look in snapshot.scenery.looks]
    return np.flatnonzero(np.array(is_boss)[snapshot.enemies["kind"]]) if any(is_boss) else _NO_ROWS


def arriving_bosses(snapshot: Snapshot) -> Records:
    """Returns the bosses that have spawned on this tick outside any camp: hunters, and summoned ones."""
    rows, enemies = boss_rows(snapshot), snapshot.enemies
    if len(rows := rows[enemies["camp"][rows] == NOBODY]):
        spawned = snapshot.events["enemy"][snapshot.events["type"] == events.SPAWN]
        rows = rows[np.isin(enemies["id"][rows], spawned)]
    arriving: Records = enemies[rows]
    return arriving


class Entrance(NamedTuple):
    boss: Record
    progress: float  # From 0 to 1.


def entrance_in(snapshot: Snapshot) -> Entrance | None:
    """Returns the boss that is being shown, if any. Several bosses share the entrance's time, in turn."""
    rows = boss_rows(snapshot)
    if not len(rows := rows[snapshot.enemies["entrance"][rows] > 0]):
        return None
    turn, progress = divmod((1 - float(snapshot.enemies["entrance"][rows[0]])) * len(rows), 1)
    return Entrance(snapshot.enemies[rows[min(int(turn), len(rows) - 1)]], progress)
