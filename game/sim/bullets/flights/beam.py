"""Beam: fly a set length within one tick.

A beam makes the same steps as any other bullet, one after another while the rest of the world stands still.
So every other key acts on it as usual, and its age counts the steps. Only its lifetime is not used.
"""

from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import Bullet, Vector, weaves
from game.sim.core.event_log import emit
from game.sim.core.events import BEAM

_SHORTEST_STEP = 1.0  # px. It bounds the steps of a slow beam.
_UNSEEN = 1e-6  # A length in px, or a turn in radians, that is only rounding.


@inlined
def step_length(bullet: Bullet, at_own_speed: float) -> float:
    return min(max(at_own_speed, _SHORTEST_STEP), float(bullet.pool.beam_left[bullet.slot]))


@inlined
def show(bullet: Bullet, old_heading: Vector) -> None:
    """No snapshot holds a beam, so events report where it starts and bends. It runs before a move."""
    bullets, i, shot = bullet.pool, bullet.slot, bullet.shot
    turn = abs(bullets.dx[i] - old_heading[0]) + abs(bullets.dy[i] - old_heading[1])
    if bullet.age == 1 or turn > _UNSEEN or weaves(bullet):
        event = emit(bullet.crowd.log, BEAM, bullets.x[i], bullets.y[i])
        event["bullet"], event["player"], event["detail"] = bullets.id[i], bullets.owner[i], shot["element"]
        event["amount"], event["flag"] = shot["radius"], shot["bounce"] > 0


@inlined
def spend(bullet: Bullet, length: float) -> bool:
    """Counts a step of this length. Returns whether the beam has flown all of its own."""
    bullets, i = bullet.pool, bullet.slot
    bullet.crowd.log.tally[0]["beam_steps"] += 1
    bullets.beam_steps[i] += 1
    bullets.beam_left[i] -= length
    return bool(bullets.beam_left[i] < _UNSEEN)
