"""Applies each command to the state, by calling the rule or the manager that handles it."""

from contextlib import suppress
from typing import assert_never

import numpy as np

from game.content.catalog import Content
from game.sim.core.columns import NOBODY
from game.sim.core.maths import unit
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.rules import abilities, battle, damage, effects, party, spawning
from game.sim.state.state import State
from game.spells.evaluator import WandRefusedError, evaluate

_ForPlayer = c.Cast | c.Move | c.Dash | c.SetWand | c.SetCheats
_ForEnemy = c.Damage | c.ApplyEffect | c.Knockback | c.Kill | c.MoveHome | c.SetLeash
_AIM_DISTANCE = 100.0  # A direction is turned into an aim point this many pixels away.


def dispatch(state: State, command: c.Command) -> None:
    if isinstance(command, c.Play):  # Every seat sends one on every tick, and `match` is slower.
        if state.players.living(command.player) is not None:
            _play(state, command.player, command.input)
        return
    match command:
        case c.Launch():
            shot, rays, caster = command.shot, command.rays, command.caster
            if caster != NOBODY and not shot.hostile:
                caster = _source(state, caster)
            state.bullets.launch(shot, np.ascontiguousarray(rays, np.float64), caster, state.next_move)
        case c.Cast() | c.Move() | c.Dash() | c.SetWand() | c.SetCheats():
            if state.players.living(command.player) is not None:
                _command_player(state, command, command.player)
        case c.Damage() | c.ApplyEffect() | c.Knockback() | c.Kill() | c.MoveHome() | c.SetLeash():
            if (slot := state.enemies.living(command.enemy)) is not None:
                _command_enemy(state, command, slot)
        case c.Steer(ids, velocities):
            state.enemies.steer(ids, velocities)
        case c.Spawn():
            spawning.spawn(state, command)
        case c.PlantFlag():
            state.flags.plant(command)
        case c.AddPlayer():
            spawning.add_player(state, command)
        case c.Leave(player, for_good):
            party.leave(state, player, for_good)
        case c.Rejoin(player):
            party.rejoin(state, player)
        case c.Clear():
            _clear(state)
        case c.BeginBattle():
            battle.begin(state, command)
        case c.ReplaceContent(content):
            _replace_content(state, content)
        case _:
            assert_never(command)


def _command_player(state: State, command: _ForPlayer, slot: int) -> None:
    caster = state.players.casters[slot]
    match command:
        case c.Cast():
            _cast(state, slot, command.at)
        case c.Move():
            _move(state, slot, command.direction)
        case c.Dash():
            _dash(state, slot, command.direction)
        case c.SetWand():
            with suppress(WandRefusedError):
                caster.wand = evaluate(command.cards, state.content, caster.relics)
        case c.SetCheats():
            caster.invulnerable, caster.infinite_mana = command.invulnerable, command.infinite_mana
        case _:
            assert_never(command)


def _play(state: State, slot: int, given: Input) -> None:
    caster, (x, y) = state.players.casters[slot], state.players.position(slot)
    if given.move != caster.last_move:  # Only on a change, so idle keys do not undo a script's `Move`.
        caster.last_move = given.move
        _move(state, slot, given.move)
    caster.moving_on = given.move_on
    if given.aim:
        caster.aim = unit(given.aim[0] - x, given.aim[1] - y, caster.aim)
    if given.dash:
        _dash(state, slot, given.move)
    if given.cast:
        _cast(state, slot, given.aim or _point_ahead(state, slot, caster.aim))


def _move(state: State, slot: int, direction: c.Point) -> None:
    columns = state.players.bodies
    columns.move_x[slot], columns.move_y[slot] = unit(*direction)


def _point_ahead(state: State, slot: int, direction: c.Point) -> c.Point:
    x, y = state.players.position(slot)
    return x + _AIM_DISTANCE * direction[0], y + _AIM_DISTANCE * direction[1]


def _dash(state: State, slot: int, direction: c.Point) -> None:
    at = _point_ahead(state, slot, unit(*direction, state.players.casters[slot].aim))
    abilities.start(state, state.players, slot, state.players.dash, at[0], at[1])


def _cast(state: State, slot: int, at: c.Point) -> None:
    abilities.start(state, state.players, slot, state.players.cast, at[0], at[1])


def _command_enemy(state: State, command: _ForEnemy, slot: int) -> None:
    enemies = state.enemies
    match command:
        case c.Damage(amount=amount, player=player):
            enemies.hurt(slot, amount, _source(state, player))
        case c.ApplyEffect(effect=effect, player=player):
            effects.apply(state, enemies, slot, effect, _source(state, player))
        case c.Knockback():
            damage.knock_back(state, slot, *command.push, _source(state, command.player))
        case c.Kill():
            enemies.kill(slot)
        case c.MoveHome():
            enemies.move_home(slot, command.to)
        case c.SetLeash():
            enemies.set_leash(slot, command.length)
        case _:
            assert_never(command)


def _source(state: State, player: int) -> int:
    return player if 0 <= player < state.players.pool.count else NOBODY


def _clear(state: State) -> None:
    state.bullets.clear()
    state.enemies.withdraw_all()
    for id_ in state.backlog.dead_enemies():
        if (slot := state.enemies.slot_of(id_)) is not None:
            state.enemies.mark_for_removal(slot)
    state.backlog.jobs.clear()


def _replace_content(state: State, content: Content) -> None:
    state.content = content
    state.players.adopt(content)
    state.enemies.adopt(content)
    for roster in state.rosters:
        for slot in range(roster.pool.count):
            effects.break_windup(state, roster, slot)
            effects.remove_invalid(state, roster, slot)
