"""Players who leave and rejoin a fight, and players who fall and are revived."""

from game.sim.core import events
from game.sim.core.columns import ABSENT
from game.sim.core.maths import ticks
from game.sim.rules import effects, spawning
from game.sim.space.queries import is_in_view
from game.sim.state.state import State


def leave(state: State, slot: int, for_good: bool) -> None:
    """Takes a player out of the fight. Rules treat the player as dead, but there is no death and no body.

    Effects stand still meanwhile, so leaving neither loses a good one nor escapes a bad one.
    """
    players = state.players
    if not 0 <= slot < players.pool.count:
        return
    caster = players.casters[slot]
    if not players.bodies.tags[slot] & ABSENT:
        caster.left_with, caster.left_at = players.bodies.hp[slot], state.tick
        players.bodies.hp[slot] = 0.0
        _stop_player(state, slot)
        effects.pause(state, players, slot)
        players.bodies.tags[slot] = ABSENT
        state.log.emit(events.LEAVE, *players.position(slot), player=slot)
    if for_good:
        caster.left_with = 0.0


def rejoin(state: State, slot: int) -> None:
    players = state.players
    if 0 <= slot < players.pool.count and players.bodies.tags[slot] & ABSENT:
        caster = players.casters[slot]
        players.bodies.tags[slot] = 0
        players.bodies.hp[slot] = min(caster.left_with, players.bodies.max_hp[slot])
        if caster.left_at is None:  # In a world from an earlier release, leaving ended every effect.
            spawning.hold_relics(state, slot)
        elif caster.left_with:
            effects.unpause(state, players, slot, max(state.tick - caster.left_at, 0))
        caster.left_at = None
        state.log.emit(events.REJOIN, *players.position(slot), player=slot)


def revive_fallen(state: State) -> None:
    """Revives fallen players who have a teammate nearby. Without one, progress falls at the same rate."""
    players, rules = state.players, state.content.rules.party
    bodies = players.bodies
    for slot, hp in enumerate(bodies.hp[: players.pool.count].tolist()):
        if hp > 0 or bodies.tags[slot] & ABSENT:
            continue
        caster, at = players.casters[slot], players.position(slot)
        near = players.near(*at, rules.revive_reach)
        helped = any(is_in_view(state.terrain, *players.position(other), *at, 0.0) for other in near)
        caster.revival = caster.revival + 1 if helped else max(caster.revival - 1, 0)
        if helped and caster.revival >= ticks(rules.revive_time):
            _stop_player(state, slot)
            effects.end_all(state, players, slot)
            bodies.hp[slot] = rules.revive_health * bodies.max_hp[slot]
            spawning.hold_relics(state, slot)
            for id_ in (*state.content.rules.battle.start_effects, *state.content.rules.player.when_hurt):
                effects.apply(state, players, slot, id_)
            state.log.emit(events.REVIVE, *at, player=slot)


def _stop_player(state: State, slot: int) -> None:
    """Clears wind-up and movement. Cooldowns stay, so leaving and rejoining gains nothing."""
    players, columns = state.players, state.players.bodies
    effects.break_windup(state, players, slot)
    caster = players.casters[slot]
    caster.revival, caster.last_move, caster.moving_on = 0, (0.0, 0.0), False
    columns.move_x[slot] = columns.move_y[slot] = columns.push_x[slot] = columns.push_y[slot] = 0.0
