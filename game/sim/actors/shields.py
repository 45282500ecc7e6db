"""An enemy's defences against bullets: a shield in front, and armour on all sides."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.core.columns import RETURNING, STUNNED, Enemies
from game.sim.core.pool import Record

_LEAST_PAST_ARMOUR = 0.1  # This share of a hit's damage always gets through.


@inlined
def turn_shield(enemies: Enemies, i: int, kind: Record, to_x: float, to_y: float) -> None:
    """Turns the shield toward a direction, the shorter way. It turns slowly, so players can flank it."""
    distance = sqrt(to_x * to_x + to_y * to_y)
    if kind["shield_cos"] > 1 or distance < 1e-9:
        return
    x, y = enemies.face_x[i], enemies.face_y[i]
    # A new shield has no direction yet, and faces the target at once.
    if x * to_x + y * to_y >= kind["turn_cos"] * distance or x * x + y * y < 0.5:
        enemies.face_x[i], enemies.face_y[i] = to_x / distance, to_y / distance
    else:
        cos, sin = kind["turn_cos"], kind["turn_sin"] if x * to_y - y * to_x >= 0 else -kind["turn_sin"]
        enemies.face_x[i], enemies.face_y[i] = x * cos - y * sin, x * sin + y * cos


@inlined
def meets_shield(enemies: Enemies, i: int, kind: Record, dx: float, dy: float) -> bool:
    """Whether the shield stops a bullet with this heading. Only the heading counts, not where it hits."""
    if kind["shield_cos"] > 1 or enemies.tags[i] & (STUNNED | RETURNING):  # These lower the shield.
        return False
    return bool(-(dx * enemies.face_x[i] + dy * enemies.face_y[i]) >= kind["shield_cos"])


@inlined
def past_armour(kind: Record, damage: float) -> float:
    return max(damage - float(kind["armour"]), _LEAST_PAST_ARMOUR * damage)
