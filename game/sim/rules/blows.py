"""Blows that players and enemies land on each other."""

from game.sim.core.columns import NOBODY
from game.sim.core.maths import ticks
from game.sim.io.cause import Cause
from game.sim.rules import effects
from game.sim.state.state import State

_TOUCH_AGAIN = 4  # Ticks until an enemy tries again to touch a player who could not be hurt.


def strike_player(
    state: State, player: int, damage: float, cause: Cause, afflictions: tuple[str, ...]
) -> bool:
    """A blow, as against damage over time: it brings a moment's mercy."""
    if state.battle.is_over or not state.players.can_be_hurt(player):
        return False
    state.players.casters[player].hurt_by = cause
    state.players.hurt(player, damage, NOBODY)
    for id_ in (*afflictions, *state.content.rules.player.when_hurt):
        effects.apply(state, state.players, player, id_)
    return True


def touch(state: State, slot: int, player: int) -> None:
    enemies, kind = state.enemies, state.enemies.kind(slot)
    damage, cause = kind.touch_damage * enemies.power(slot), Cause(enemies.kind_id(slot))
    landed = strike_player(state, player, damage, cause, kind.touch_effects)
    enemies.pool.columns.touch_at[slot] = state.tick + (
        ticks(state.content.rules.battle.touch_interval) if landed else _TOUCH_AGAIN
    )


def afflict(
    state: State, slot: int, player: int, way: tuple[float, float], knockback: float, ids: tuple[str, ...]
) -> None:
    """What a player's blow does to an enemy besides its damage."""
    if push := knockback / state.enemies.kind(slot).weight:
        knock(state, slot, way[0] * push, way[1] * push, player)
    for id_ in ids:
        effects.apply(state, state.enemies, slot, id_, player)


def knock(state: State, slot: int, dx: float, dy: float, player: int) -> None:
    enemies, rules = state.enemies, state.content.rules
    if enemies.kind(slot).passive or enemies.is_returning(slot):
        return
    until = state.next_move + ticks(rules.battle.knockback_time)
    enemies.push(slot, dx, dy, until)
    if player != NOBODY and not rules.camps.shoves_intercept:
        enemies.pool.columns.shoved_until[slot] = until
