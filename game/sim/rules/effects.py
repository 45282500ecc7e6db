"""Effects: instant, lasting or periodic changes, and the tags and attributes that follow from them."""

from dataclasses import replace

from game.content.schema.combat import Ability, Effect
from game.sim.actors.roster import PLAYER, ActiveEffect, Actor, Roster
from game.sim.core import events
from game.sim.core.backlog import BODIES_A_STEP, ITEMS_A_STEP, EffectsJob, SpreadJob
from game.sim.core.columns import NOBODY, RETURNING, STUNNED, TAG_BITS
from game.sim.core.maths import NEVER, ticks
from game.sim.core.timers import NO_TIMER, EffectDue
from game.sim.io.cause import Cause
from game.sim.io.looks import status_icons
from game.sim.space.queries import is_in_view
from game.sim.state.state import State

_MOST_FACTOR = 1000.0
_FROM_EFFECTS = sum(TAG_BITS.values())


def apply(state: State, roster: Roster, slot: int, id_: str, source: int = NOBODY) -> None:
    """Applies an effect, and those that it triggers at once: its reactions, and `then` if it is instant."""
    apply_all(state, roster, slot, (id_,), source)


def apply_all(state: State, roster: Roster, slot: int, ids: tuple[str, ...], source: int = NOBODY) -> None:
    if len(ids) == 1 and not state.backlog.is_spent:  # The usual case needs no job.
        state.backlog.spend(1)
        if triggered := _apply_one(state, roster, slot, ids[0], source, False):
            _follow(state, roster, slot, ids[0], source, triggered)
    elif ids:
        _run_chains(state, slot, EffectsJob(roster.side, roster.ids[slot], ids, source))


def resume(state: State, job: EffectsJob) -> None:
    if (slot := state.rosters[job.side].living(job.actor)) is not None:
        _run_chains(state, slot, job)


def _run_chains(state: State, slot: int, job: EffectsJob) -> None:
    """Within one chain each effect triggers others only once, so a cycle in the data ends."""
    roster, begun = state.rosters[job.side], 0
    pending, followed = list(job.pending), set(job.followed)
    while pending or begun < len(job.effects):
        if state.backlog.is_spent:
            rest = job.effects[begun:]
            state.backlog.add(
                replace(job, effects=rest, pending=tuple(pending), followed=tuple(sorted(followed)))
            )
            return
        if not pending:
            pending, followed, begun = [job.effects[begun]], set(), begun + 1
        state.backlog.spend(1)
        if (id_ := pending.pop()) not in followed and (
            triggered := _apply_one(state, roster, slot, id_, job.source, job.spreading)
        ):
            followed.add(id_)
            pending += reversed(triggered)


def _follow(
    state: State, roster: Roster, slot: int, id_: str, source: int, triggered: tuple[str, ...]
) -> None:
    """Applies the effects that one has triggered. Unlike that one, they may have to wait."""
    chain = EffectsJob(roster.side, roster.ids[slot], (), source, pending=triggered[::-1], followed=(id_,))
    _run_chains(state, slot, chain)


def _apply_one(
    state: State, roster: Roster, slot: int, id_: str, source: int, spreading: bool
) -> tuple[str, ...]:
    """Applies one effect, and returns the ids of those that it triggers."""
    if (effect := state.content.effects.get(id_)) is None:
        return ()
    if (actor := roster.actors.get(roster.ids[slot])) and len(actor.tags) >= ITEMS_A_STEP:
        state.backlog.spend(len(actor.tags) // ITEMS_A_STEP)
    if _is_immune(roster, slot, effect):
        return ()
    actor = actor or roster.actor(slot)
    if effect.blocked_by and roster.has_any_tag(slot, actor, effect.blocked_by):
        return ()
    reacts = effect.reacts_to and roster.has_any_tag(slot, actor, effect.reacts_to)
    reactions = _reactions(state, roster, slot, actor, effect) if reacts else ()
    if effect.spread and effect.spread_on == "start" and not spreading:
        _spread_from(state, roster, slot, id_, source)
    _begin(state, roster, slot, actor, id_, effect, source)
    return reactions if effect.duration else reactions + effect.then


def hold(state: State, roster: Roster, slot: int, id_: str) -> None:
    """Applies an effect that lasts until `end` is called, whatever its duration. It never has to wait."""
    if triggered := _apply_one(state, roster, slot, id_, NOBODY, False):
        _follow(state, roster, slot, id_, NOBODY, triggered)
    if active := roster.actor(slot).effects.get(id_):
        active.expires = NEVER


def end(state: State, roster: Roster, slot: int, id_: str) -> None:
    """Removes an effect, without applying its `then` effects."""
    if active := roster.actor(slot).effects.pop(id_, None):
        state.timers.cancel(active.timer)
        recompute(state, roster, slot)


def end_all(state: State, roster: Roster, slot: int) -> None:
    pause(state, roster, slot)
    roster.actor(slot).effects.clear()
    recompute(state, roster, slot)


def pause(state: State, roster: Roster, slot: int) -> None:
    """Stops a body's effects from pulsing or running out, until `unpause`."""
    for active in roster.actor(slot).effects.values():
        state.timers.cancel(active.timer)


def unpause(state: State, roster: Roster, slot: int, paused_for: int) -> None:
    """Each effect goes on with the time that it had left `paused_for` ticks ago."""
    actor = roster.actor(slot)
    for id_, active in actor.effects.items():
        active.expires = min(active.expires + paused_for, NEVER)
        active.next_pulse = min(active.next_pulse + paused_for, NEVER)
        _schedule(state, roster, actor, id_)
    recompute(state, roster, slot)


def spread_on_death(state: State, roster: Roster, slot: int) -> None:
    """Spreads the effects that have `spread_on` "death" from a body that has just died."""
    actor = roster.actors.get(roster.ids[slot])
    for id_, active in list(actor.effects.items()) if actor and actor.effects else ():
        if (effect := state.content.effects[id_]).spread and effect.spread_on == "death":
            _spread_from(state, roster, slot, id_, active.source)


def _is_immune(roster: Roster, slot: int, effect: Effect) -> bool:
    return bool(roster.bodies.hp[slot] <= 0 or (roster.bodies.tags[slot] & RETURNING and effect.hinders))


def _reactions(state: State, roster: Roster, slot: int, actor: Actor, effect: Effect) -> tuple[str, ...]:
    found: tuple[str, ...] = ()
    for id_ in effect.reaction:
        reaction = state.content.effects[id_]
        if not (_is_immune(roster, slot, reaction) or roster.has_any_tag(slot, actor, reaction.blocked_by)):
            found += (id_,)
    if found:
        icon = status_icons(state.content).index_of.get(found[0], -1)
        state.log.emit(events.REACTION, *roster.position(slot), detail=icon, **roster.who(slot))
    return found


def _spread_from(state: State, roster: Roster, slot: int, id_: str, source: int) -> None:
    job = SpreadJob(roster.side, roster.ids[slot], roster.position(slot), id_, source)
    if state.backlog.is_spent:
        state.backlog.add(job)
    else:
        spread(state, job)


def spread(state: State, job: SpreadJob) -> None:
    """Passes an effect to the nearest other bodies that are in sight."""
    if (effect := state.content.effects.get(job.effect)) is None:
        return
    roster, (x, y), caught = state.rosters[job.side], job.at, 0
    state.backlog.spend(1 + roster.pool.count // BODIES_A_STEP)
    for other in roster.near(x, y, effect.spread):
        state.backlog.spend(1)
        at, radius = roster.position(other), roster.bodies.radius[other]
        if roster.ids[other] != job.actor and is_in_view(state.terrain, x, y, *at, radius):
            passed = EffectsJob(job.side, roster.ids[other], (job.effect,), job.source, spreading=True)
            _run_chains(state, other, passed)
            if (caught := caught + 1) == effect.spread_most:
                break
    if caught:
        icon = status_icons(state.content).index_of.get(job.effect, -1)
        state.log.emit(events.SPREAD, x, y, amount=effect.spread, detail=icon)


def _begin(
    state: State, roster: Roster, slot: int, actor: Actor, id_: str, effect: Effect, source: int
) -> None:
    duration, stacking = ticks(effect.duration), effect.stacking
    active = actor.effects.get(id_)
    if active and stacking == "ignore":
        return
    if not (duration and effect.period) and (effect.damage or effect.heal or effect.mana):
        _pulse(state, roster, slot, id_, 1, source)
    if active:
        # The timer is left alone. If it fires too early, `on_timer` schedules it again.
        if active.expires != NEVER:
            active.expires = (active.expires if stacking == "extend" else state.tick) + duration
        active.source = source
        if stacking == "stack" and active.stacks < effect.max_stacks:
            active.stacks += 1
            recompute(state, roster, slot)
    elif duration:
        next_pulse = state.tick + ticks(effect.period) if effect.period else NEVER
        actor.effects[id_] = ActiveEffect(1, source, state.tick + duration, next_pulse, NO_TIMER)
        _schedule(state, roster, actor, id_)
        recompute(state, roster, slot)


def on_timer(state: State, due: EffectDue) -> None:
    roster, id_ = state.rosters[due.side], due.effect
    if (slot := roster.living(due.actor)) is None:
        return
    actor, effect = roster.actor(slot), state.content.effects[id_]
    active = actor.effects[id_]
    if state.tick >= active.next_pulse:
        active.next_pulse = state.tick + ticks(effect.period) if effect.period else NEVER
        _pulse(state, roster, slot, id_, active.stacks, active.source)
        if effect.spread and effect.spread_on == "pulse":
            _spread_from(state, roster, slot, id_, active.source)
    if state.tick < active.expires:
        _schedule(state, roster, actor, id_)
        return
    del actor.effects[id_]
    recompute(state, roster, slot)
    apply_all(state, roster, slot, effect.then, active.source)


def remove_invalid(state: State, roster: Roster, slot: int) -> None:
    """Ends the effects that are no longer in the data, and any stuns and slows on a returning enemy."""
    actor, known = roster.actor(slot), state.content.effects
    for id_ in list(actor.effects):
        if id_ not in known or (known[id_].hinders and roster.is_returning(slot)):
            state.timers.cancel(actor.effects.pop(id_).timer)
    recompute(state, roster, slot)


def recompute(state: State, roster: Roster, slot: int) -> None:
    """Recomputes attributes and tags from the base values, so no rounding error remains after an effect."""
    actor, bodies = roster.actor(slot), roster.bodies
    speed = damage_taken = damage_mult = haste = 1.0
    tags: tuple[str, ...] = ()
    stacks = 0
    for id_, active in actor.effects.items():
        effect = state.content.effects[id_]
        tags += effect.tags
        stacks += active.stacks
        if effect.speed_mult != 1:
            speed = _stacked(speed, effect.speed_mult, active.stacks)
        if effect.damage_taken_mult != 1:
            damage_taken = _stacked(damage_taken, effect.damage_taken_mult, active.stacks)
        if effect.damage_mult != 1:
            damage_mult = _stacked(damage_mult, effect.damage_mult, active.stacks)
        if effect.haste != 1:
            haste = max(_stacked(haste, effect.haste, active.stacks), 1 / _MOST_FACTOR)
    state.backlog.spend(stacks // ITEMS_A_STEP)
    bits = bodies.tags[slot] & ~_FROM_EFFECTS
    for tag in tags:
        bits |= TAG_BITS.get(tag, 0)
    actor.tags, actor.damage_mult, actor.haste = tags, damage_mult, haste
    if roster.side == PLAYER:
        state.players.bodies.power[slot] = damage_mult * (1 + state.players.casters[slot].extra_power)
    bodies.speed[slot], bodies.damage_taken[slot] = roster.base_speed(slot) * speed, damage_taken
    bodies.tags[slot] = bits
    if actor.windup and is_interrupted(bits, state.content.abilities.get(actor.windup.ability)):
        break_windup(state, roster, slot)


def _stacked(total: float, factor: float, stacks: int) -> float:
    for _ in range(stacks):  # A power would round differently on different machines.
        total *= factor
    return total if total < _MOST_FACTOR else _MOST_FACTOR


def is_interrupted(tags: int, ability: Ability | None) -> bool:
    """Whether a user with these tags loses the wind-up and the later bursts of the ability."""
    return bool(tags & (STUNNED if ability and ability.in_return else STUNNED | RETURNING))


def break_windup(state: State, roster: Roster, slot: int) -> None:
    actor = roster.actor(slot)
    if actor.windup:
        state.timers.cancel(actor.windup.timer)
        actor.windup, actor.busy_until = None, 0
        roster.bodies.rooted_until[slot] = 0


def _pulse(state: State, roster: Roster, slot: int, id_: str, stacks: int, source: int) -> None:
    effect = state.content.effects[id_]
    if roster.side == PLAYER:
        state.players.give_mana(slot, effect.mana * stacks)
        if effect.damage and state.players.can_be_hurt(slot):
            state.players.casters[slot].hurt_by = Cause(effect=id_)
    if effect.heal:
        roster.heal(slot, effect.heal * stacks)
    if effect.damage and (dealt := roster.hurt(slot, effect.damage * stacks, source)) and state.ledger:
        state.ledger.add(source, ("effects", id_), dealt)


def _schedule(state: State, roster: Roster, actor: Actor, id_: str) -> None:
    active = actor.effects[id_]
    due = active.expires if active.expires < active.next_pulse else active.next_pulse
    active.timer = state.timers.add(
        due if due > state.tick else state.tick + 1, EffectDue(roster.side, actor.id, id_)
    )
