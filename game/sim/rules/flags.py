"""Flags. A player picks one up by touching it. Carried past its leash, the flag drops and goes home."""

from math import dist, inf

from game.sim.actors.leash import distance_home, is_past_leash, step_home
from game.sim.core import events
from game.sim.core.columns import AT_HOME, CARRIED, GOING_HOME, NOBODY
from game.sim.rules import effects
from game.sim.state.state import State

RADIUS = 16.0


def move_flags(state: State) -> None:
    """Runs late in a tick, after the players have moved and taken their damage."""
    flags = state.flags.pool.cells
    for i in range(state.flags.pool.count):
        if flags.state[i] == GOING_HOME:
            _return(state, i)
            continue
        if flags.state[i] == AT_HOME:
            _pick_up(state, i)
        if flags.state[i] == CARRIED:
            _carry(state, i)


def room_to_roam(state: State) -> float:
    """How far every player can walk from here before a flag is taken or dropped."""
    flags, players, room = state.flags.pool.cells, state.players, inf
    for i, flag_state in enumerate(flags.state[: state.flags.pool.count].tolist()):
        if flag_state == GOING_HOME:
            return 0.0
        home = (flags.home_x[i], flags.home_y[i])
        if flag_state == CARRIED:
            room = min(room, flags.leash[i] - dist(home, players.position(flags.carrier[i])))
        for player in players.ids if flag_state == AT_HOME else ():
            reach = RADIUS + players.bodies.radius[player]
            room = min(room, dist((flags.x[i], flags.y[i]), players.position(player)) - reach)
    return room - 1  # The margin is for rounding.


def _pick_up(state: State, i: int) -> None:
    flags = state.flags.pool.cells
    for player in state.players.near(flags.x[i], flags.y[i], RADIUS)[:1]:
        flags.state[i], flags.carrier[i] = CARRIED, player
        state.log.emit(events.FLAG_TAKEN, flags.x[i], flags.y[i], player=player, detail=i)
        _give_flag_effects(state, player)


def _carry(state: State, i: int) -> None:
    flags, players = state.flags.pool.cells, state.players
    player = flags.carrier[i]
    flags.x[i], flags.y[i] = players.position(player)
    if is_past_leash(flags, i) or players.living(player) is None:
        flags.state[i], flags.carrier[i] = GOING_HOME, NOBODY
        state.log.emit(events.FLAG_DROPPED, flags.x[i], flags.y[i], player=player, detail=i)
        for id_ in state.flags.effects[i]:
            effects.end(state, players, player, id_)
        _give_flag_effects(state, player)


def _return(state: State, i: int) -> None:
    flags = state.flags.pool.cells
    step_home(flags, i, flags.speed[i])
    if distance_home(flags, i) < 1e-6:
        flags.x[i], flags.y[i], flags.state[i] = flags.home_x[i], flags.home_y[i], AT_HOME
        flags.vx[i] = flags.vy[i] = 0.0
        state.log.emit(events.FLAG_HOME, flags.x[i], flags.y[i], detail=i)


def _give_flag_effects(state: State, player: int) -> None:
    """Gives the player any missing effects of the flags that the player carries."""
    for i, ids in enumerate(state.flags.effects):
        for id_ in ids if state.flags.pool.cells.carrier[i] == player else ():
            if id_ not in state.players.actor(player).effects:
                effects.hold(state, state.players, player, id_)
