"""Blows that players and enemies land on each other."""

from game.sim.actors import effects
from game.sim.core.columns import NOBODY
from game.sim.core.maths import ticks
from game.sim.state import State

_TOUCH_AGAIN = 4  # Ticks until an enemy tries again to touch a player who could not be hurt.


def strike_player(state: State, player: int, damage: float) -> bool:
    """A blow, as against damage over time: it brings a moment's mercy."""
    if state.battle.is_over or not state.players.can_be_hurt(player):
        return False
    state.players.hurt(player, damage, NOBODY)
    for id_ in state.content.rules.player.when_hurt:
        effects.apply(state, state.players, player, id_)
    return True


def touch(state: State, slot: int, player: int) -> None:
    columns = state.enemies.pool.columns
    landed = strike_player(state, player, state.enemies.kind(slot).touch_damage * columns.power.item(slot))
    columns.touch_at[slot] = state.tick + (
        ticks(state.content.rules.battle.touch_interval) if landed else _TOUCH_AGAIN
    )


def knock(state: State, slot: int, dx: float, dy: float, player: int) -> None:
    enemies, rules = state.enemies, state.content.rules
    if enemies.kind(slot).passive or enemies.is_returning(slot):
        return
    until = state.next_move + ticks(rules.battle.knockback_time)
    enemies.push(slot, dx, dy, until)
    if player != NOBODY and not rules.camps.shoves_intercept:
        enemies.pool.columns.shoved_until[slot] = until
