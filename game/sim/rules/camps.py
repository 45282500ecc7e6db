"""Enemies that share a home fight as one."""

import numpy as np

from game.sim.core.columns import RETURNING
from game.sim.state.state import State

_ROUSED = 1e-9  # The threat of a blow to a camp-mate. Any blow to the enemy itself outweighs it.


def rally(state: State, player: int, hurt: list[int]) -> None:
    """Turns the camp-mates and the escorts of the enemies at those slots on the player who hurt them."""
    enemies, count = state.enemies.pool.columns, state.enemies.pool.count
    threat = enemies.threat[player, :count]
    calm = (enemies.leash[:count] > 0) & (threat == 0) & (enemies.tags[:count] & RETURNING == 0)
    if state.content.rules.camps.fight_as_one and calm.any():
        homes = set(zip(enemies.home_x[hurt].tolist(), enemies.home_y[hurt].tolist(), strict=True))
        leaders = set(enemies.id[hurt].tolist())
        for slot in np.flatnonzero(calm).tolist():
            home = (enemies.home_x.item(slot), enemies.home_y.item(slot))
            if home in homes or enemies.follows.item(slot) in leaders:
                threat[slot] = _ROUSED
