"""Abilities of both players and enemies. Each use has a wind-up, then resolves, then has a recovery."""

from math import inf, sqrt

from game.content.schema.combat import RETURNING, Ability
from game.sim.actors.roster import PLAYER, Actor, Roster, Windup
from game.sim.core import events
from game.sim.core.maths import ticks
from game.sim.core.timers import WindupDue
from game.sim.rules import effects
from game.sim.rules.ability_kinds import KINDS, Use
from game.sim.state.state import State

_RETRY_TICKS = 6  # How long an enemy waits before it tries again, if it could start no ability.


def ready_at(actor: Actor, id_: str) -> int:
    """The first tick on which the ability's cooldown, and the one in progress, allow it."""
    cooled_at = actor.ready_at.get(id_, 0)
    return cooled_at if cooled_at > actor.busy_until else actor.busy_until


def price_of(
    state: State, roster: Roster, slot: int, actor: Actor, ability: Ability
) -> tuple[float, float] | None:
    """Returns the ability's mana and cooldown, or None if a wind-up, a tag or an empty wand prevents it."""
    blocked_by = ability.blocked_by
    if ability.in_return:
        blocked_by = tuple(tag for tag in blocked_by if tag != RETURNING)
    if actor.windup or roster.has_any_tag(slot, actor, blocked_by):
        return None
    if roster.side == PLAYER and KINDS[ability.kind].uses_wand:
        wand = state.players.casters[slot].wand
        return (ability.mana_cost + wand.mana_cost, ability.cooldown + wand.wait) if wand.volley else None
    return ability.mana_cost, ability.cooldown


def start(state: State, roster: Roster, slot: int, id_: str, x: float, y: float) -> bool:
    """Starts an ability aimed at a point. Returns False if its cooldown, its cost or a tag prevents that."""
    actor, tick = roster.actor(slot), state.tick
    if tick < ready_at(actor, id_):
        return False
    ability = state.content.abilities[id_]
    if not (price := price_of(state, roster, slot, actor, ability)):
        return False
    cost, cooldown = price
    if roster.side == PLAYER and not state.players.pay(slot, cost):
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
    enemies, columns = state.enemies, state.enemies.bodies
    (x, y), (to_x, to_y) = enemies.position(slot), state.players.position(player)
    distance = sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
    health, actor = columns.hp[slot] / columns.max_hp[slot], enemies.actor(slot)
    state.backlog.spend(1)
    if enemies.with_phases:
        _advance_phase(state, slot, to_x, to_y)
    attacks = enemies.abilities(slot).attacks
    for id_, reach, above, below in attacks:
        suits = distance <= reach and above < health <= below and state.tick >= ready_at(actor, id_)
        if suits and start(state, enemies, slot, id_, to_x, to_y):
            break
    soonest = min([actor.ready_at.get(each[0], 0) for each in attacks] or [0])
    columns.attack_at[slot] = max(soonest, actor.busy_until, state.tick + _RETRY_TICKS)


def wake_for_phases(state: State) -> None:
    """An enemy whose phase is due waits only for the ability in progress, not for its attacks' cooldowns."""
    enemies, columns = state.enemies, state.enemies.bodies
    for _kind, enemy in enemies.with_phases:
        slot = enemies.slot_of(enemy) if enemy in enemies.actors else None
        if slot is not None and (id_ := _due_phase(state, slot)):
            columns.attack_at[slot] = min(columns.attack_at[slot], enemies.actor(slot).busy_until)
            if state.content.abilities[id_].in_return and enemies.is_returning(slot):
                # A returning enemy has no target, so it aims toward its home.
                _advance_phase(state, slot, columns.home_x[slot], columns.home_y[slot])


def health_until_a_phase(state: State) -> float:
    """Returns an amount of damage below which no enemy's next phase can become due."""
    enemies, least = state.enemies, inf
    for _kind, enemy in enemies.with_phases:
        if (slot := enemies.slot_of(enemy)) is not None:
            for id_ in _next_phase(state, slot):
                share = state.content.abilities[id_].below_health + 1e-6  # The margin is for rounding.
                least = min(least, enemies.bodies.hp[slot] - share * enemies.bodies.max_hp[slot])
    return least


def _next_phase(state: State, slot: int) -> tuple[str, ...]:
    actor = state.enemies.actors.get(state.enemies.ids[slot])
    begun = actor.phase if actor else 0
    return state.enemies.kind(slot).phases[begun : begun + 1]


def _due_phase(state: State, slot: int) -> str | None:
    """Returns the ability of the enemy's next phase, if its health is low enough."""
    bodies = state.enemies.bodies
    for id_ in _next_phase(state, slot):
        if 0 < bodies.hp[slot] / bodies.max_hp[slot] <= state.content.abilities[id_].below_health:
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
    dodges = enemies.abilities(slot).dodges
    for id_ in dodges:
        if start(state, enemies, slot, id_, x + dx, y + dy):
            cooled_at = enemies.actor(slot).ready_at
            enemies.bodies.dodge_at[slot] = min([cooled_at.get(each, 0) for each in dodges])
            break


def resolve(state: State, roster: Roster, slot: int, id_: str, x: float, y: float) -> None:
    """Carries out the ability now, without checking its cooldown or its cost."""
    ability = state.content.abilities[id_]
    state.backlog.spend(1)
    KINDS[ability.kind].resolve(state, Use(roster, slot, id_, ability, x, y))
    if ability.effects:
        effects.apply_all(state, roster, slot, ability.effects)
