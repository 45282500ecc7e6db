"""Serves the requests that kernels leave for Python."""

from game.sim.actors import abilities, blows, camps, effects
from game.sim.battle import battle
from game.sim.core import event_log as asked
from game.sim.state import State


def serve_requests(state: State) -> None:
    """Serving one may leave another: an effect that kills asks for a burial."""
    enemies, bullets = state.enemies, state.bullets
    hurt_by: dict[int, list[int]] = {}
    while requests := state.log.take_requests():
        for type_, slot, player, value, x, y, dx, dy in requests:
            if type_ == asked.TRIGGER:
                bullets.queue(bullets.shots[value].payload, x, y, dx, dy, player)
            elif type_ == asked.SHOT_PLAYER:
                blows.strike_player(state, player, bullets.shots[value].damage)
            elif type_ == asked.RALLY:
                hurt_by.setdefault(player, []).append(slot)
            elif type_ == asked.BURY:
                enemies.bury(slot)
                battle.note_kill(state, slot, intercepted=bool(value))
            elif enemies.bodies.hp.item(slot) <= 0:
                continue
            elif type_ == asked.AFFLICT:
                shot = bullets.shots[value]
                if push := shot.knockback / enemies.kind(slot).weight:
                    blows.knock(state, slot, dx * push, dy * push, player)
                for effect in shot.effects:
                    effects.apply(state, enemies, slot, effect, player)
            elif type_ == asked.TURN_HOME:
                effects.shed(state, enemies, slot)
            elif enemies.is_returning(slot):  # It asked, and then crossed the line on the same tick.
                continue
            elif type_ == asked.ATTACK:
                abilities.attack(state, slot, player)
            elif type_ == asked.DODGE:
                abilities.dodge(state, slot, dx, dy)
            elif type_ == asked.TOUCH:
                blows.touch(state, slot, player)
    for player, slots in hurt_by.items():
        camps.rally(state, player, slots)
