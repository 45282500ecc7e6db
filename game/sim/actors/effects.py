"""Effects: instant, lasting or periodic changes, and the tags and attributes that follow from them."""

from typing import TYPE_CHECKING

from game.content.schema.combat import Effect
from game.sim.actors.roster import ActiveEffect, Actor, Roster
from game.sim.core.columns import GHOSTLY, NOBODY, RETURNING, STUNNED, TAG_BITS
from game.sim.core.maths import NEVER, ticks

if TYPE_CHECKING:
    from game.sim.world import World

_MOST_FACTOR = 1000.0


def apply(world: "World", roster: Roster, slot: int, id_: str, source: int = NOBODY) -> None:
    effect = world.content.effects.get(id_)
    if effect is None or roster.bodies.hp.item(slot) <= 0:
        return
    if (effect.blocked_by and roster.has_any_tag(slot, effect.blocked_by)) or (
        effect.hinders and roster.is_returning(slot)
    ):
        return
    actor, duration = roster.actor(slot), ticks(effect.duration)
    active = actor.effects.get(id_)
    if active and effect.stacking == "ignore":
        return
    if not (duration and effect.period):
        _pulse(roster, slot, effect, 1, source)
    if active:
        # Its timer may now come early. It then finds nothing due, and waits again.
        active.expires = (active.expires if effect.stacking == "extend" else world.tick) + duration
        active.source = source
        if effect.stacking == "stack" and active.stacks < effect.max_stacks:
            active.stacks += 1
            recompute(world, roster, slot)
    elif duration:
        next_pulse = world.tick + ticks(effect.period) if effect.period else NEVER
        actor.effects[id_] = ActiveEffect(1, source, world.tick + duration, next_pulse, ())
        _wait(world, actor, id_)
        recompute(world, roster, slot)


def on_timer(world: "World", side: int, actor_id: int, id_: str) -> None:
    roster = world.rosters[side]
    if (slot := roster.living(actor_id)) is None:
        return
    actor, effect = roster.actor(slot), world.content.effects[id_]
    active = actor.effects[id_]
    if world.tick >= active.next_pulse:
        active.next_pulse = world.tick + ticks(effect.period) if effect.period else NEVER
        _pulse(roster, slot, effect, active.stacks, active.source)
    if world.tick < active.expires:
        _wait(world, actor, id_)
        return
    del actor.effects[id_]
    recompute(world, roster, slot)
    for follower in effect.then:
        apply(world, roster, slot, follower, active.source)


def shed(world: "World", roster: Roster, slot: int) -> None:
    """Ends the effects that cannot stay: those gone from the data, and stuns and slows during a return."""
    actor, known = roster.actor(slot), world.content.effects
    for id_ in list(actor.effects):
        if id_ not in known or (known[id_].hinders and roster.is_returning(slot)):
            world.timers.cancel(actor.effects.pop(id_).timer)
    recompute(world, roster, slot)


def recompute(world: "World", roster: Roster, slot: int) -> None:
    """Derives attributes and tags from the base values afresh, so that no rounding outlives an effect."""
    actor, bodies = roster.actor(slot), roster.bodies
    speed = damage_taken = 1.0
    tags: list[str] = []
    for id_, active in actor.effects.items():
        effect = world.content.effects[id_]
        tags += effect.tags
        for _ in range(active.stacks):
            speed = min(speed * effect.speed_mult, _MOST_FACTOR)
            damage_taken = min(damage_taken * effect.damage_taken_mult, _MOST_FACTOR)
    bits = bodies.tags.item(slot) & (RETURNING | GHOSTLY)  # The leash owns these.
    for tag in tags:
        bits |= TAG_BITS.get(tag, 0)
    actor.tags = tuple(tags)
    bodies.speed[slot], bodies.damage_taken[slot] = roster.base_speed(slot) * speed, damage_taken
    bodies.tags[slot] = bits
    if bits & (STUNNED | RETURNING):
        break_windup(world, roster, slot)


def break_windup(world: "World", roster: Roster, slot: int) -> None:
    actor = roster.actor(slot)
    if actor.windup:
        world.timers.cancel(actor.windup.timer)
        actor.windup, actor.busy_until = None, 0
        roster.bodies.rooted_until[slot] = 0


def _pulse(roster: Roster, slot: int, effect: Effect, stacks: int, source: int) -> None:
    if effect.heal:
        roster.heal(slot, effect.heal * stacks)
    if effect.damage:
        roster.hurt(slot, effect.damage * stacks, source)


def _wait(world: "World", actor: Actor, id_: str) -> None:
    active = actor.effects[id_]
    active.timer = world.timers.add(
        min(active.expires, active.next_pulse), "effect", actor.side, actor.id, id_
    )
