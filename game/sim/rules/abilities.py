"""Abilities of both players and enemies. Each use has a wind-up, then resolves, then has a recovery."""

from math import sqrt

import numpy as np

from game.sim.actors.roster import PLAYER, Roster, Windup
from game.sim.core import events
from game.sim.core.maths import ticks
from game.sim.core.timers import WindupDue
from game.sim.rules import effects
from game.sim.rules.ability_kinds import KINDS, Use
from game.sim.state.state import State

_RETRY_TICKS = 6  # How long an enemy waits before it tries again, if it could start no ability.


def start(state: State, roster: Roster, slot: int, id_: str, x: float, y: float) -> bool:
    """Starts an ability aimed at a point. Returns False if its cooldown, its cost or a tag prevents that."""
    ability, actor, tick = state.content.abilities[id_], roster.actor(slot), state.tick
    ready_at = max(actor.busy_until, actor.ready_at.get(id_, 0))
    if tick < ready_at or actor.windup or roster.has_any_tag(slot, ability.blocked_by):
        return False
    cost, cooldown = ability.mana_cost, ability.cooldown
    if roster.side == PLAYER:
        if KINDS[ability.kind].uses_wand:
            wand = state.players.casters[slot].wand
            if not wand.volley:
                return False
            cost, cooldown = cost + wand.mana_cost, cooldown + wand.wait
        if not state.players.pay(slot, cost):
            return False
    windup = ticks(ability.windup)
    actor.ready_at[id_] = tick + max(ticks(cooldown / actor.haste), 1)
    firing = (ability.bursts - 1) * ticks(ability.burst_interval) if ability.kind == "volley" else 0
    actor.busy_until = tick + windup + firing + ticks(ability.recovery)
    if ability.roots:
        roster.bodies.rooted_until[slot] = actor.busy_until
    if windup:
        timer = state.timers.add(tick + windup, WindupDue(roster.side, actor.id))
        actor.windup = Windup(id_, tick, x, y, timer)
        state.log.emit(events.WINDUP, *roster.position(slot), **roster.who(slot))
    else:
        resolve(state, roster, slot, id_, x, y)
    return True


def on_timer(state: State, due: WindupDue) -> None:
    roster = state.rosters[due.side]
    if (slot := roster.living(due.actor)) is not None and (windup := roster.actor(slot).windup):
        roster.actor(slot).windup = None
        resolve(state, roster, slot, windup.ability, windup.x, windup.y)


def attack(state: State, slot: int, player: int) -> None:
    """Starts the first usable ability of an enemy whose target is in range."""
    enemies, columns = state.enemies, state.enemies.pool.columns
    (x, y), (to_x, to_y) = enemies.position(slot), state.players.position(player)
    distance = sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
    health, actor = columns.hp.item(slot) / columns.max_hp.item(slot), enemies.actor(slot)
    state.backlog.spend(1)
    _advance_phase(state, slot, to_x, to_y)
    attacks = [id_ for id_ in enemies.kind(slot).abilities if not state.content.abilities[id_].is_reflex]
    for id_ in attacks:
        ability = state.content.abilities[id_]
        suits = distance <= ability.range and ability.above_health < health <= ability.below_health
        if suits and start(state, enemies, slot, id_, to_x, to_y):
            break
    soonest = min((actor.ready_at.get(id_, 0) for id_ in attacks), default=0)
    columns.attack_at[slot] = max(soonest, actor.busy_until, state.tick + _RETRY_TICKS)


def wake_for_phases(state: State) -> None:
    """An enemy whose phase is due waits only for the ability in progress, not for its attacks' cooldowns."""
    enemies, columns = state.enemies, state.enemies.pool.columns
    for slot in np.flatnonzero(enemies.kinds.has_phases[columns.kind[: enemies.pool.count]]).tolist():
        if (actor := enemies.actors.get(enemies.ids[slot])) and _due_phase(state, slot):
            columns.attack_at[slot] = min(columns.attack_at.item(slot), actor.busy_until)


def _due_phase(state: State, slot: int) -> str | None:
    """Returns the ability of the enemy's next phase, if its health is low enough."""
    enemies, begun = state.enemies, state.enemies.actor(slot).phase
    health = enemies.bodies.hp.item(slot) / enemies.bodies.max_hp.item(slot)
    for id_ in enemies.kind(slot).phases[begun : begun + 1]:
        if health <= state.content.abilities[id_].below_health:
            return id_
    return None


def _advance_phase(state: State, slot: int, x: float, y: float) -> None:
    """Begins the enemy's next phase if it is due. Healing never undoes a phase."""
    enemies, actor = state.enemies, state.enemies.actor(slot)
    if (id_ := _due_phase(state, slot)) and start(state, enemies, slot, id_, x, y):
        actor.phase += 1
        state.log.emit(events.PHASE, *enemies.position(slot), enemy=actor.id, detail=actor.phase + 1)


def dodge(state: State, slot: int, dx: float, dy: float) -> None:
    enemies = state.enemies
    x, y = enemies.position(slot)
    dodges = [id_ for id_ in enemies.kind(slot).abilities if state.content.abilities[id_].is_reflex]
    for id_ in dodges:
        if start(state, enemies, slot, id_, x + dx, y + dy):
            ready_at = enemies.actor(slot).ready_at
            enemies.pool.columns.dodge_at[slot] = min(ready_at.get(each, 0) for each in dodges)
            break


def resolve(state: State, roster: Roster, slot: int, id_: str, x: float, y: float) -> None:
    """Carries out the ability now, without checking its cooldown or its cost."""
    ability = state.content.abilities[id_]
    state.backlog.spend(1)
    KINDS[ability.kind].resolve(state, Use(roster, slot, id_, ability, x, y))
    effects.apply_all(state, roster, slot, ability.effects)
