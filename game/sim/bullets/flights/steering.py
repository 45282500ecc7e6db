"""What every way of flying is given, and the turns that they share."""

from math import sqrt
from typing import NamedTuple

from game.jit.decorators import inlined
from game.sim.bullets.hits.damage import Crowd
from game.sim.bullets.hits.targets import Targets
from game.sim.core.columns import Bullets
from game.sim.core.pool import Record


class Bullet(NamedTuple):
    """One bullet on one tick, with all that it can see."""

    pool: Bullets
    slot: int
    shot: Record  # Its row in the table of shots.
    age: int  # In ticks. It is 1 on the tick of its first move.
    crowd: Crowd
    targets: Targets


@inlined
def rotate(bullets: Bullets, i: int, cos: float, sin: float) -> None:
    dx, dy = bullets.dx[i], bullets.dy[i]
    bullets.dx[i], bullets.dy[i] = dx * cos - dy * sin, dx * sin + dy * cos


@inlined
def turn_toward(bullets: Bullets, i: int, to_x: float, to_y: float, cos: float, sin: float) -> None:
    """Turns the shorter way toward (to_x, to_y), by at most the angle that has this cosine and sine."""
    distance = sqrt(to_x * to_x + to_y * to_y)
    if distance < 1e-9:
        return
    if bullets.dx[i] * to_x + bullets.dy[i] * to_y >= cos * distance:
        bullets.dx[i], bullets.dy[i] = to_x / distance, to_y / distance  # It lies within this tick's turn.
    else:
        clockwise = bullets.dx[i] * to_y - bullets.dy[i] * to_x >= 0
        rotate(bullets, i, cos, sin if clockwise else -sin)
