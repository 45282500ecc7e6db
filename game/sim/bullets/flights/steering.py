"""The turns that the ways of flying share."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import Bullet, Vector, weaves
from game.sim.core.columns import NOBODY, Bullets


@inlined
def on_course(bullet: Bullet) -> Vector:
    """Where the bullet would be without its weave. It is steered from there."""
    bullets, i = bullet.pool, bullet.slot
    if not weaves(bullet):
        return bullets.x[i], bullets.y[i]
    return bullets.x[i] - bullets.swing_x[i], bullets.y[i] - bullets.swing_y[i]


@inlined
def drop_lock(bullets: Bullets, i: int) -> None:
    """One that has never locked still prefers its cone."""
    bullets.target[i] = min(bullets.target[i], NOBODY)


@inlined
def turn_along(chord: float, radius: float) -> Vector:
    """The cosine and sine of the turn from one chord of a circle to the next. It is at most half a turn."""
    half_sin = min(chord / (2 * radius), 1.0)
    return 1 - 2 * half_sin * half_sin, 2 * half_sin * sqrt(1 - half_sin * half_sin)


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
