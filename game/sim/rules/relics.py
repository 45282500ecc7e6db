"""Relics apply an effect or an ability when an event occurs. One relic can trigger another only by a kill."""

from functools import cache
from typing import Any

from game.content.schema.builds import Occasion, Relic
from game.sim.actors.player_manager import RelicCharge
from game.sim.core import events
from game.sim.core.backlog import ITEMS_A_STEP, AbilityJob, OccasionJob
from game.sim.core.maths import NEVER, ticks
from game.sim.rules import abilities, effects
from game.sim.state.state import State

_AIM_DISTANCE = 100.0
_OCCASIONS: dict[int, Occasion] = {
    events.CAST: "cast",
    events.DASH: "dash",
    events.HURT: "hurt",
    events.NO_MANA: "no_mana",
    events.HIT: "hit",
    events.LEASH_BREAK: "leash_break",
}


@cache
def heard_events(*occasions: str) -> int:
    """The types of event, as bits, that can be one of these occasions."""
    heard = {"hit" if occasion == "head_on" else occasion for occasion in occasions}
    return events.bits_of(*(type_ for type_, occasion in _OCCASIONS.items() if occasion in heard))


def trigger_from_events(state: State) -> None:
    """Triggers relics from this tick's events. It runs once a tick, before dead enemies are removed."""
    listeners, log = state.players.listeners, state.log
    if not (listeners and log.has_on_this_tick(heard_events(*listeners))):
        return
    for type_, _, _, enemy, player, flag, _, _, _ in log.rows(log.earlier_count, log.event_count):
        if (occasion := _OCCASIONS.get(type_)) is None:
            continue
        if occasion in listeners:
            _trigger_or_wait(state, occasion, player, enemy)
        if flag and "head_on" in listeners:
            _trigger_or_wait(state, "head_on", player, enemy)


def spare_events(state: State, type_: int, last: int) -> tuple[int, int]:
    """Returns how many events of this type can only add to relics' counts, and up to which tick.

    That tick is at most `last`.
    """
    listeners = state.players.listeners[_OCCASIONS[type_]]
    spare = NEVER if len(listeners) < ITEMS_A_STEP else 0  # More relics would spend the tick's steps.
    for owner, place in listeners:
        caster = state.players.casters[owner]
        relic, charge = state.content.relics[id_ := caster.relics[place]], caster.charges.get(id_)
        if charge is None or relic.enemy_tags:
            spare = 0
        elif state.tick < charge.ready_at:
            last = min(last, charge.ready_at - 1)
        else:
            spare = min(spare, (relic.every - 1 - charge.count) // caster.relics.count(id_))
    return max(spare, 0), last


def count_spare_events(state: State, types: list[int], happened: list[Any]) -> None:
    """Counts the events of these types, which `spare_events` has said can trigger nothing."""
    pairs = [(type_, player) for type_, _, _, _, player, _, _, _, _ in happened]
    for type_ in types:
        for owner, place in state.players.listeners[_OCCASIONS[type_]]:
            if number := pairs.count((type_, owner)):
                caster = state.players.casters[owner]
                if _applies(state, state.content.relics[id_ := caster.relics[place]], owner, None):
                    caster.charges[id_].count += number


def _trigger_or_wait(state: State, occasion: Occasion, player: int, enemy_id: int) -> None:
    if state.backlog.is_spent:
        state.backlog.add(OccasionJob(occasion, player, enemy_id))
    else:
        trigger(state, occasion, player, state.enemies.slot_of(enemy_id))


def trigger(state: State, occasion: Occasion, player: int, enemy: int | None) -> None:
    """Counts an occasion for the player's relics, or everyone's for a leash break. `enemy` is a slot."""
    players = state.players
    listeners = players.listeners.get(occasion, ())
    state.backlog.spend(len(listeners) // ITEMS_A_STEP)
    for owner, place in listeners:
        if owner != player and occasion != "leash_break":
            continue
        caster = players.casters[owner]
        relic = state.content.relics[id_ := caster.relics[place]]
        if not _applies(state, relic, owner, enemy):
            continue
        charge = caster.charges.get(id_) or caster.charges.setdefault(id_, RelicCharge())
        charge.count += 1
        if charge.count >= relic.every and state.tick >= charge.ready_at:
            charge.count, charge.ready_at = 0, state.tick + max(ticks(relic.cooldown), 1)
            state.log.emit(events.RELIC, *players.position(owner), player=owner, detail=place)
            _activate(state, relic, owner, enemy)


def _applies(state: State, relic: Relic, owner: int, enemy: int | None) -> bool:
    body = state.players.bodies
    if not 0 < body.hp.item(owner) <= relic.below_health * body.max_hp.item(owner):
        return False
    return not relic.enemy_tags or (enemy is not None and state.enemies.has_any_tag(enemy, relic.enemy_tags))


def _activate(state: State, relic: Relic, owner: int, enemy: int | None) -> None:
    players = state.players
    effects.apply_all(state, players, owner, relic.effects)
    if enemy is not None:
        effects.apply_all(state, state.enemies, enemy, relic.enemy_effects, owner)
    if relic.ability:
        (x, y), (dx, dy) = players.position(owner), players.casters[owner].aim
        at = (x + _AIM_DISTANCE * dx, y + _AIM_DISTANCE * dy)
        if state.content.abilities[relic.ability].at_target:
            at = (x, y) if enemy is None else state.enemies.position(enemy)
        job = AbilityJob(owner, relic.ability, at)
        if state.backlog.is_spent:
            state.backlog.add(job)
        else:
            use_ability(state, job)


def use_ability(state: State, job: AbilityJob) -> None:
    if job.ability in state.content.abilities:  # A reload may have removed it while the job waited.
        abilities.resolve(state, state.players, job.player, job.ability, *job.at)
