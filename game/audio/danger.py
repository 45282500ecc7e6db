"""How dangerous a fight is for one player. The music follows this."""

from math import exp

import numpy as np

from game.sim.core.pool import Records
from game.sim.io.snapshot import Snapshot

_REACH = 640  # px. A threat counts fully when it touches the player, and not at all from this far away.
_ENEMIES, _BULLETS = 8, 16  # This many touching the player give a danger of 1 - 1/e.
_WOUNDS = 0.9  # What having no health left adds, on the same scale.


def danger_of(snapshot: Snapshot, seat: int) -> float:
    """Returns a number from 0 to 1. It rises with the enemies and bullets nearby, and with lost health."""
    if seat >= len(snapshot.players):
        return 0.0
    player, enemies, bullets = snapshot.players[seat], snapshot.enemies, snapshot.bullets

    def nearness(table: Records, is_a_threat: Records) -> float:
        distances = np.hypot(table["x"][is_a_threat] - player["x"], table["y"][is_a_threat] - player["y"])
        return float(np.maximum(1 - distances / _REACH, 0).sum())

    threat = nearness(enemies, enemies["target"] >= 0) / _ENEMIES
    threat += nearness(bullets, bullets["hostile"] != 0) / _BULLETS
    threat += _WOUNDS * min(max(1 - player["hp"] / max(player["max_hp"], 1), 0), 1)
    return 1 - exp(-threat)
