"""Adds a player or an enemy to the world, with its permanent effects."""

from game import limits
from game.sim.actors.leash import follow
from game.sim.core.columns import NOBODY
from game.sim.io.commands import AddPlayer, Spawn
from game.sim.rules import effects
from game.sim.state.state import State


def add_player(state: State, order: AddPlayer) -> None:
    if (slot := state.players.pool.count) < limits.PLAYERS:
        state.players.add(order)
        state.enemies.set_players(state.players.as_targets)
        hold_relics(state, slot)


def hold_relics(state: State, slot: int) -> None:
    for relic in filter(None, map(state.content.relics.get, state.players.casters[slot].relics)):
        for id_ in relic.holds:
            effects.hold(state, state.players, slot, id_)


def spawn(state: State, order: Spawn, awake_at: int | None = None) -> int | None:
    """Returns the new enemy's slot, if any. Its wait to attack starts now, or at the tick `awake_at`."""
    enemies = state.enemies
    if (slot := enemies.add(order, state.tick if awake_at is None else awake_at)) is not None:
        if enemies.bodies.follows[slot] != NOBODY:
            follow(enemies.pool.columns, slot, enemies.pool.count)
        for id_ in order.effects:
            effects.hold(state, enemies, slot, id_)
    return slot
