"""Effects: instant, lasting or periodic changes, and the tags and attributes that follow from them."""

from game.content.schema.combat import Effect
from game.sim.actors.roster import ActiveEffect, Actor, Roster
from game.sim.core.columns import ABSENT, GHOSTLY, NOBODY, RETURNING, SHOVED, STUNNED, TAG_BITS
from game.sim.core.maths import NEVER, ticks
from game.sim.core.timers import NO_TIMER, EffectDue
from game.sim.state import State

_MOST_FACTOR = 1000.0


def apply(state: State, roster: Roster, slot: int, id_: str, source: int = NOBODY) -> None:
    """An instant effect is over at once, so what follows it comes at once too: once, even in a circle."""
    coming, followed = [id_], set[str]()
    while coming:
        id_ = coming.pop()
        effect = state.content.effects.get(id_)
        if effect is None or id_ in followed or not _takes_hold(roster, slot, effect):
            continue
        _begin(state, roster, slot, id_, source)
        if effect.then and not effect.duration:
            followed.add(id_)
            coming += reversed(effect.then)


def _takes_hold(roster: Roster, slot: int, effect: Effect) -> bool:
    if roster.bodies.hp.item(slot) <= 0 or (effect.hinders and roster.is_returning(slot)):
        return False
    return not (effect.blocked_by and roster.has_any_tag(slot, effect.blocked_by))


def _begin(state: State, roster: Roster, slot: int, id_: str, source: int) -> None:
    effect = state.content.effects[id_]
    actor, duration = roster.actor(slot), ticks(effect.duration)
    active = actor.effects.get(id_)
    if active and effect.stacking == "ignore":
        return
    if not (duration and effect.period):
        _pulse(roster, slot, effect, 1, source)
    if active:
        # Its timer may now come early. It then finds nothing due, and waits again.
        active.expires = (active.expires if effect.stacking == "extend" else state.tick) + duration
        active.source = source
        if effect.stacking == "stack" and active.stacks < effect.max_stacks:
            active.stacks += 1
            recompute(state, roster, slot)
    elif duration:
        next_pulse = state.tick + ticks(effect.period) if effect.period else NEVER
        actor.effects[id_] = ActiveEffect(1, source, state.tick + duration, next_pulse, NO_TIMER)
        _wait(state, roster, actor, id_)
        recompute(state, roster, slot)


def on_timer(state: State, due: EffectDue) -> None:
    roster, id_ = state.rosters[due.side], due.effect
    if (slot := roster.living(due.actor)) is None:
        return
    actor, effect = roster.actor(slot), state.content.effects[id_]
    active = actor.effects[id_]
    if state.tick >= active.next_pulse:
        active.next_pulse = state.tick + ticks(effect.period) if effect.period else NEVER
        _pulse(roster, slot, effect, active.stacks, active.source)
    if state.tick < active.expires:
        _wait(state, roster, actor, id_)
        return
    del actor.effects[id_]
    recompute(state, roster, slot)
    for follower in effect.then:
        apply(state, roster, slot, follower, active.source)


def shed(state: State, roster: Roster, slot: int) -> None:
    """Ends the effects that cannot stay: those gone from the data, and stuns and slows during a return."""
    actor, known = roster.actor(slot), state.content.effects
    for id_ in list(actor.effects):
        if id_ not in known or (known[id_].hinders and roster.is_returning(slot)):
            state.timers.cancel(actor.effects.pop(id_).timer)
    recompute(state, roster, slot)


def recompute(state: State, roster: Roster, slot: int) -> None:
    """Derives attributes and tags from the base values afresh, so that no rounding outlives an effect."""
    actor, bodies = roster.actor(slot), roster.bodies
    speed = damage_taken = 1.0
    tags: list[str] = []
    for id_, active in actor.effects.items():
        effect = state.content.effects[id_]
        tags += effect.tags
        for _ in range(active.stacks):
            speed = min(speed * effect.speed_mult, _MOST_FACTOR)
            damage_taken = min(damage_taken * effect.damage_taken_mult, _MOST_FACTOR)
    bits = bodies.tags.item(slot) & (RETURNING | GHOSTLY | SHOVED | ABSENT)  # No effect gives these.
    for tag in tags:
        bits |= TAG_BITS.get(tag, 0)
    actor.tags = tuple(tags)
    bodies.speed[slot], bodies.damage_taken[slot] = roster.base_speed(slot) * speed, damage_taken
    bodies.tags[slot] = bits
    if bits & (STUNNED | RETURNING):
        break_windup(state, roster, slot)


def break_windup(state: State, roster: Roster, slot: int) -> None:
    actor = roster.actor(slot)
    if actor.windup:
        state.timers.cancel(actor.windup.timer)
        actor.windup, actor.busy_until = None, 0
        roster.bodies.rooted_until[slot] = 0


def _pulse(roster: Roster, slot: int, effect: Effect, stacks: int, source: int) -> None:
    if effect.heal:
        roster.heal(slot, effect.heal * stacks)
    if effect.damage:
        roster.hurt(slot, effect.damage * stacks, source)


def _wait(state: State, roster: Roster, actor: Actor, id_: str) -> None:
    active = actor.effects[id_]
    active.timer = state.timers.add(
        min(active.expires, active.next_pulse), EffectDue(roster.side, actor.id, id_)
    )
