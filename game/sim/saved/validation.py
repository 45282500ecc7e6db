"""Checks that the parts of a restored world agree with each other.

Kernels have no bounds checks, so every index is checked here before the first of them runs. Each number's
own range is declared with its column or field.
"""

from collections import Counter

import numpy as np

from game.sim.actors.roster import Roster
from game.sim.bullets.hits.hit_lists import EMPTY, FREE, USED
from game.sim.core.backlog import AbilityJob, DeathJob, EffectsJob, OccasionJob, SpreadJob
from game.sim.core.columns import ABSENT, CARRIED, CIRCLING, HOMEWARD, NOBODY, OPENING
from game.sim.core.maths import are_unit
from game.sim.core.pool import Ints
from game.sim.core.timers import BattleDue, EffectDue
from game.sim.io.snapshot import Phase
from game.sim.saved.layout import SavedWorld
from game.sim.state.state import State


def check(state: State, saved: SavedWorld) -> None:
    """Raises `ValueError` with the first fault that it finds."""
    _check_bodies(state)
    _check_bullets(state, saved)
    _check_hit_lists(state)
    _check_flags(state)
    for roster in state.rosters:
        _check_actors(state, roster)
    _check_timers(state, saved)
    _check_backlog(state)
    _check_battle(state, saved)


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _below(indexes: Ints, count: int, limit: int) -> bool:
    return bool((indexes[:count] < limit).all())


def _check_bodies(state: State) -> None:
    players, enemies, count = state.players, state.enemies.pool.columns, state.enemies.pool.count
    seats = players.pool.count
    _require(seats == len(players.casters) == players.pool.next_id, "its seats are miscounted")
    _require(all(are_unit(*np.array(c.aim)) for c in players.casters), "a player faces no way")
    _require(len(enemies.threat) >= seats, "its enemies know of too few players")
    _require(_below(enemies.kind, count, len(state.enemies.kinds.entries)), "an enemy is of no kind")
    _require(_below(enemies.target, count, seats), "an enemy hunts no player")
    dead = enemies.id[:count][enemies.hp[:count] <= 0].tolist()
    _require(dead == sorted(state.backlog.dead_enemies()), "a dead enemy is still there")


def _check_bullets(state: State, saved: SavedWorld) -> None:
    bullets, count = state.bullets.pool.columns, state.bullets.pool.count
    _require(len(state.bullets.shots) == len(saved.bullets.shots), "a shot is listed twice")
    _require(_below(bullets.shot, count, len(state.bullets.shots)), "a bullet is of no shot")
    _require(_below(bullets.owner, count, state.players.pool.count), "a bullet belongs to no player")
    _require(are_unit(bullets.dx[:count], bullets.dy[:count]), "a bullet flies no way")
    for key, modes in (("orbit", (OPENING, CIRCLING)), ("turn_back", (HOMEWARD,))):
        rows = bullets.shot[:count][np.isin(bullets.mode[:count], modes)]
        _require(state.bullets.table[key][rows].all(), f"a bullet's mode needs {key}, which its shot lacks")


def _check_hit_lists(state: State) -> None:
    """No node is pointed to twice, so no list joins another or runs in a circle."""
    enemy, following, marks = state.bullets.hit_lists
    shaped = marks.shape == (2,) and enemy.shape == following.shape == (marks[USED],)
    _require(shaped, "its hit lists have the wrong size")
    heads = state.bullets.pool.columns.hit_list[: state.bullets.pool.count]
    links = np.concatenate((heads, following, [marks[FREE]]))
    links = links[links != EMPTY]
    _require(((links >= 0) & (links < len(following))).all(), "a hit list leads nowhere")
    _require(len(np.unique(links)) == len(links), "its hit lists are tangled")


def _check_flags(state: State) -> None:
    flags, count = state.flags.pool.columns, state.flags.pool.count
    _require(count == len(state.flags.effects) == state.flags.pool.next_id, "its flags are miscounted")
    _require(_below(flags.carrier, count, state.players.pool.count), "a flag is carried by no player")
    carried = flags.state[:count] == CARRIED
    _require((carried == (flags.carrier[:count] != NOBODY)).all(), "a flag is both carried and not")


def _check_actors(state: State, roster: Roster) -> None:
    content = state.content
    for actor in roster.actors.values():
        _require(actor.id < roster.pool.next_id, "it remembers someone who never was")
        for id_, active in actor.effects.items():
            _require(id_ in content.effects, "an effect is not in its data")
            _require(active.source < state.players.pool.count, "an effect comes from no player")
        if actor.windup:
            ability = content.abilities.get(actor.windup.ability)
            _require(ability and ability.windup, "a wind-up is not in its data")


def _check_timers(state: State, saved: SavedWorld) -> None:
    serials = [serial for _, serial, _ in saved.timers.pending]
    _require(len(set(serials)) == len(serials), "a timer is listed twice")
    _require(max(serials, default=0) <= saved.timers.serial, "its timers are miscounted")
    for tick, serial, timer in saved.timers.pending:
        if isinstance(timer, EffectDue):
            roster = state.rosters[timer.side]
            _require(timer.actor < roster.pool.next_id, "a timer waits for someone who never was")
            if (slot := roster.slot_of(timer.actor)) is not None:  # A fallen or absent player may come back.
                active = timer.actor in roster.actors and roster.actors[timer.actor].effects.get(timer.effect)
                is_awaited = active and active.timer == (tick, serial)
                _require(is_awaited and not roster.bodies.tags[slot] & ABSENT, "a timer waits for no effect")


def _check_backlog(state: State) -> None:
    for job in state.backlog.jobs:
        match job:
            case (
                DeathJob(killer=player)
                | EffectsJob(source=player)
                | SpreadJob(source=player)
                | OccasionJob(player=player)
                | AbilityJob(player=player)
            ):
                _require(player < state.players.pool.count, "a waiting job belongs to no player")


def _check_battle(state: State, saved: SavedWorld) -> None:
    """The battle's timers must lead through its phases in order, and wait only for groups that exist."""
    phase, plan = state.battle.phase, state.battle.plan
    due = [(timer.step, (tick, n)) for tick, n, timer in saved.timers.pending if isinstance(timer, BattleDue)]
    steps = Counter(step for step, _ in due)
    if plan is None:
        _require(phase == Phase.PREPARE and not due, "its battle has no plan")
        return
    in_order = steps["start"] == (phase == Phase.PREPARE) and steps["finish"] == (phase == Phase.SETTLEMENT)
    _require(in_order and steps["late"] <= 1, "its battle's phases are out of order")
    for step, handle in due:
        if step == "group":
            awaited = plan.groups and handle == plan.group_timer and phase != Phase.PREPARE
            _require(awaited, "its battle waits for no group")
