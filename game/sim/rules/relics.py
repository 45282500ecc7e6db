"""Relics apply an effect or an ability when an event occurs. One relic can trigger another only by a kill."""

from game.content.schema.builds import Occasion, Relic
from game.sim.actors.listeners import OCCASIONS, Listener
from game.sim.actors.player_manager import RelicCharge
from game.sim.core import events
from game.sim.core.backlog import ITEMS_A_STEP, AbilityJob, OccasionJob
from game.sim.core.columns import NOBODY
from game.sim.core.maths import NEVER, ticks
from game.sim.rules import abilities, effects
from game.sim.state.state import State

_AIM_DISTANCE = 100.0


def trigger_from_events(state: State) -> None:
    """Triggers relics from this tick's events. It runs once a tick, before dead enemies are removed."""
    listeners, backlog = state.players.listeners, state.backlog
    if not state.log.has_on_this_tick(listeners.events):
        return
    for type_, _, _, enemy, player, flag, _, _, _ in state.log.rows_of_this_tick():
        if listeners.events >> type_ & 1:
            for occasion in (OCCASIONS[type_], "head_on") if flag else (OCCASIONS[type_],):
                if occasion in listeners and backlog.is_spent:
                    backlog.add(OccasionJob(occasion, player, enemy))
                else:
                    trigger(state, occasion, player, enemy)


def spare_occasions(state: State, occasion: Occasion, last: int) -> tuple[int, int]:
    """Returns how many such occasions can only add to relics' counts, and up to which tick.

    That tick is at most `last`.
    """
    listeners = state.players.listeners[occasion]
    spare = NEVER if len(listeners) < ITEMS_A_STEP else 0  # More relics would spend the tick's steps.
    for each in listeners:
        charge = state.players.casters[each.owner].charges.get(each.id)
        if charge is None or each.relic.enemy_tags:
            return 0, last
        if state.tick < charge.ready_at:
            last = last if last < charge.ready_at else charge.ready_at - 1
        elif (left := (each.relic.every - 1 - charge.count) // each.copies) < spare:
            spare = left if left > 0 else 0
    return spare, last


def count_spare_occasions(state: State, occasion: Occasion, player: int, number: int) -> None:
    """Counts occasions that `spare_occasions` has said can trigger nothing."""
    for each in state.players.listeners[occasion]:
        if each.owner == player and _applies(state, each, NOBODY):
            state.players.casters[player].charges[each.id].count += number


def trigger(state: State, occasion: Occasion, player: int, enemy: int) -> None:
    """Counts an occasion for the player's relics, or everyone's for a leash break. `enemy` is an id."""
    players = state.players
    listeners = players.listeners.get(occasion, ())
    if len(listeners) >= ITEMS_A_STEP:
        state.backlog.spend(len(listeners) // ITEMS_A_STEP)
    for each in listeners:
        if (each.owner == player or occasion == "leash_break") and _applies(state, each, enemy):
            charges, relic = players.casters[each.owner].charges, each.relic
            charge = charges.get(each.id) or charges.setdefault(each.id, RelicCharge())
            charge.count += 1
            if state.tick >= charge.ready_at and charge.count >= relic.every:
                charge.count, charge.ready_at = 0, state.tick + (ticks(relic.cooldown) or 1)
                x, y = players.position(each.owner)
                state.log.emit(events.RELIC, x, y, player=each.owner, detail=each.place)
                _activate(state, relic, each.owner, state.enemies.slot_of(enemy))


def _applies(state: State, listener: Listener, enemy: int) -> bool:
    body, relic, owner = state.players.bodies, listener.relic, listener.owner
    if not 0 < body.hp[owner] <= relic.below_health * body.max_hp[owner]:
        return False
    if not relic.enemy_tags:
        return True
    slot = state.enemies.slot_of(enemy)
    return slot is not None and state.enemies.has_any_tag(slot, state.enemies.actor(slot), relic.enemy_tags)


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
