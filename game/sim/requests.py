"""Handles requests: the rare work that a kernel leaves to Python, such as applying an effect."""

from game.sim.core import event_log as asked
from game.sim.core.columns import INVADED
from game.sim.io.cause import Cause
from game.sim.rules import abilities, battle, damage, effects, relics
from game.sim.state.state import State


def serve_requests(state: State) -> None:
    """Handles requests until none is left. One request can add another, as when an effect kills."""
    enemies, bullets = state.enemies, state.bullets
    hurt_by: dict[int, list[int]] = {}
    while requests := state.log.take_requests():
        for type_, slot, player, value, x, y, dx, dy in requests:
            if type_ == asked.TRIGGER:
                bullets.queue_payload(bullets.shots[value], (x, y, dx, dy), player, victim=slot)
            elif type_ == asked.SHOT_PLAYER:
                shot = bullets.shots[value]
                damage.hit_player(state, player, shot.damage, Cause(*shot.source), shot.effects)
            elif type_ == asked.RALLY:
                hurt_by.setdefault(player, []).append(slot)
            elif type_ == asked.BURY:
                _handle_death(state, slot, player, intercepted=bool(value))
            elif enemies.bodies.hp.item(slot) <= 0:
                continue
            elif type_ == asked.AFFLICT:
                shot = bullets.shots[value]
                damage.apply_hit_effects(state, slot, player, (dx, dy), shot.knockback, shot.effects)
            elif type_ == asked.TURN_HOME:
                effects.remove_invalid(state, enemies, slot)
            elif type_ == asked.INVASION:
                change = effects.hold if enemies.bodies.tags[slot] & INVADED else effects.end
                change(state, enemies, slot, enemies.actor(slot).home_ground)
            elif enemies.is_returning(slot):  # It crossed its leash later in the tick of its request.
                continue
            elif type_ == asked.ATTACK:
                abilities.attack(state, slot, player)
            elif type_ == asked.DODGE:
                abilities.dodge(state, slot, dx, dy)
            elif type_ == asked.TOUCH:
                damage.touch(state, slot, player)
    for player, slots in hurt_by.items():
        damage.rally(state, player, slots)


def _handle_death(state: State, slot: int, killer: int, intercepted: bool) -> None:
    enemies = state.enemies
    enemies.mark_for_removal(slot)
    battle.score_kill(state, slot, intercepted)
    effects.spread_on_death(state, enemies, slot)
    for id_ in enemies.kind(slot).on_death:
        abilities.resolve(state, enemies, slot, id_, *enemies.position(slot))
    relics.trigger(state, "kill", killer, slot)
    if intercepted:
        relics.trigger(state, "intercept", killer, slot)
