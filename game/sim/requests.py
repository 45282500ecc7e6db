"""Handles requests: the rare work that a kernel leaves to Python, such as applying an effect.

It also handles the jobs that an overloaded tick left in the backlog.
"""

from typing import assert_never

from game.sim.core.backlog import AbilityJob, DeathJob, EffectsJob, OccasionJob, SpreadJob
from game.sim.core.columns import INVADED, NOBODY
from game.sim.core.event_log import (
    AFFLICT,
    ATTACK,
    BURY,
    DODGE,
    INVASION,
    RALLY,
    SHOT_PLAYER,
    TOUCH,
    TRIGGER,
    TURN_HOME,
)
from game.sim.io.cause import Cause
from game.sim.rules import abilities, battle, damage, effects, relics
from game.sim.state.state import State


def serve_backlog(state: State) -> None:
    """Does the oldest jobs, until none is left or the stage's steps are spent."""
    backlog = state.backlog
    while backlog.jobs and not backlog.is_spent:
        backlog.spend(1)
        match job := backlog.jobs.popleft():
            case DeathJob():
                slot = state.enemies.slot_of(job.enemy)
                assert slot is not None
                _handle_death(state, slot, job.killer, job.intercepted)
            case EffectsJob():
                effects.resume(state, job)
            case SpreadJob():
                effects.spread(state, job)
            case OccasionJob():
                relics.trigger(state, job.occasion, job.player, job.enemy)
            case AbilityJob():
                relics.use_ability(state, job)
            case _:
                assert_never(job)
    serve_requests(state)  # Now, so that a chain which goes on does not spend the steps of a later stage.


def serve_requests(state: State) -> None:
    """Handles requests until none is left. One request can add another, as when an effect kills."""
    hurt_by: dict[int, list[int]] = {}
    while requests := state.log.take_requests():
        enemies, backlog = state.enemies, state.backlog
        for type_, slot, player, value, x, y, dx, dy in requests:
            if type_ == AFFLICT:  # The most common come first.
                if enemies.bodies.hp[slot] > 0:
                    shot = state.bullets.shots[value]
                    damage.apply_hit_effects(state, slot, player, (dx, dy), shot.knockback, shot.effects)
            elif type_ == BURY and backlog.is_spent:
                backlog.add(DeathJob(enemies.ids[slot], player, bool(value)))
            elif type_ == BURY:
                _handle_death(state, slot, player, intercepted=bool(value))
            elif type_ == TRIGGER:
                shot = state.bullets.shots[value]
                victim = slot if shot.lands_one else NOBODY
                state.bullets.queue(shot.payload, (x, y, dx, dy, 0.0), player, victim)
            elif type_ == RALLY:
                hurt_by.setdefault(player, []).append(slot)
            elif type_ == SHOT_PLAYER:
                shot = state.bullets.shots[value]
                damage.hit_player(state, player, shot.damage, Cause(*shot.source), shot.effects)
            elif enemies.bodies.hp[slot] <= 0:
                continue
            elif type_ == TURN_HOME:
                effects.remove_invalid(state, enemies, slot)
            elif type_ == INVASION:
                change = effects.hold if enemies.bodies.tags[slot] & INVADED else effects.end
                change(state, enemies, slot, enemies.actor(slot).home_ground)
            elif enemies.is_returning(slot):  # It crossed its leash later in the tick of its request.
                continue
            elif backlog.is_spent:  # The kernel asks for an attack, a dodge or a touch again next tick.
                backlog.put_off += 1
            elif type_ == ATTACK:
                abilities.attack(state, slot, player)
            elif type_ == DODGE:
                abilities.dodge(state, slot, dx, dy)
            elif type_ == TOUCH:
                damage.touch(state, slot, player)
    for player in hurt_by:
        damage.rally(state, player, hurt_by[player])


def _handle_death(state: State, slot: int, killer: int, intercepted: bool) -> None:
    enemies = state.enemies
    state.backlog.spend(1)
    enemies.mark_for_removal(slot)
    battle.score_kill(state, slot, intercepted)
    effects.spread_on_death(state, enemies, slot)
    for id_ in enemies.kind(slot).on_death:
        abilities.resolve(state, enemies, slot, id_, *enemies.position(slot))
    relics.trigger(state, "kill", killer, enemies.ids[slot])
    if intercepted:
        relics.trigger(state, "intercept", killer, enemies.ids[slot])
