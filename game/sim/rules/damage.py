"""What follows when a player or an enemy is hit: effects, knockback, and help from the enemy's camp."""

import numpy as np

from game.jit.decorators import tick_kernel
from game.sim.actors.health import is_calm
from game.sim.core.columns import NOBODY, Enemies
from game.sim.core.maths import ticks
from game.sim.core.pool import Ints
from game.sim.io.cause import Cause
from game.sim.rules import effects
from game.sim.state.state import State

_RALLY_THREAT = 1e-9  # The threat from a hit on a camp-mate. It is tiny, so any direct hit outweighs it.
_TOUCH_RETRY_TICKS = 4  # How long an enemy waits after it touches a player who cannot be hurt.


def hit_player(state: State, player: int, damage: float, cause: Cause, hit_effects: tuple[str, ...]) -> bool:
    """Returns whether the hit landed. Unlike damage over time, a hit also applies the `when_hurt` effects."""
    if state.battle.is_over or not state.players.can_be_hurt(player):
        return False
    state.players.casters[player].hurt_by = cause
    state.players.hurt(player, damage, NOBODY)
    effects.apply_all(state, state.players, player, (*hit_effects, *state.content.rules.player.when_hurt))
    return True


def touch(state: State, slot: int, player: int) -> None:
    enemies, kind = state.enemies, state.enemies.kind(slot)
    damage, cause = kind.touch_damage * enemies.power(slot), Cause(enemies.kind_id(slot))
    landed = hit_player(state, player, damage, cause, kind.touch_effects)
    wait = ticks(state.content.rules.battle.touch_interval) if landed else _TOUCH_RETRY_TICKS
    enemies.bodies.touch_at[slot] = state.tick + wait


def apply_hit_effects(
    state: State, slot: int, player: int, way: tuple[float, float], knockback: float, ids: tuple[str, ...]
) -> None:
    """Applies the knockback and the effects of a player's hit to an enemy."""
    if knockback and (push := knockback / state.enemies.kind(slot).weight):
        knock_back(state, slot, way[0] * push, way[1] * push, player)
    if ids:
        effects.apply_all(state, state.enemies, slot, ids, player)


def knock_back(state: State, slot: int, dx: float, dy: float, player: int) -> None:
    enemies, rules = state.enemies, state.content.rules
    if enemies.kind(slot).passive or enemies.is_returning(slot):
        return
    until = state.next_move + ticks(rules.battle.knockback_time)
    enemies.push(slot, dx, dy, until)
    if player != NOBODY and not rules.camps.shoves_intercept:
        enemies.bodies.shoved_until[slot] = until


@tick_kernel
def _find_calm(enemies: Enemies, player: int, slots: Ints) -> int:
    """Writes the slots of the leashed enemies that the player could anger, and returns how many."""
    found = 0
    for i in range(len(slots)):
        if is_calm(enemies, i, player):
            slots[found], found = i, found + 1
    return found


def rally(state: State, player: int, hurt: list[int]) -> None:
    """Makes the camp-mates and the escorts of the enemies in the slots `hurt` target the player."""
    pool, enemies = state.enemies.pool, state.enemies.bodies
    calm = np.empty(pool.count, np.int64)
    if (found := _find_calm(pool.columns, player, calm)) and state.content.rules.camps.fight_as_one:
        homes = {(enemies.home_x[slot], enemies.home_y[slot]) for slot in hurt}
        leaders = {enemies.id[slot] for slot in hurt}
        for slot in calm[:found].tolist():
            home = (enemies.home_x[slot], enemies.home_y[slot])
            if home in homes or enemies.follows[slot] in leaders:
                enemies.threat[player, slot] = _RALLY_THREAT
