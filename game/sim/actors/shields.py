"""What stands between a bullet and an enemy: a shield in front, and armour all round."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.core.columns import RETURNING, STUNNED, Enemies
from game.sim.core.pool import Record

_PAST_ARMOUR = 0.1  # The least share of a hit.


@inlined
def turn_shield(enemies: Enemies, i: int, kind: Record, to_x: float, to_y: float) -> None:
    """Toward that direction, the shorter way, and slowly enough to be outflanked."""
    distance = sqrt(to_x * to_x + to_y * to_y)
    if kind["shield_cos"] > 1 or distance < 1e-9:
        return
    x, y = enemies.face_x[i], enemies.face_y[i]
    # A shield that points nowhere yet is raised at once.
    if x * to_x + y * to_y >= kind["turn_cos"] * distance or x * x + y * y < 0.5:
        enemies.face_x[i], enemies.face_y[i] = to_x / distance, to_y / distance
    else:
        cos, sin = kind["turn_cos"], kind["turn_sin"] if x * to_y - y * to_x >= 0 else -kind["turn_sin"]
        enemies.face_x[i], enemies.face_y[i] = x * cos - y * sin, x * sin + y * cos


@inlined
def meets_shield(enemies: Enemies, i: int, kind: Record, dx: float, dy: float) -> bool:
    """Whether a bullet with this heading is stopped. It is the heading that counts, so an arc gets round."""
    if kind["shield_cos"] > 1 or enemies.tags[i] & (STUNNED | RETURNING):  # It is lowered then.
        return False
    return bool(-(dx * enemies.face_x[i] + dy * enemies.face_y[i]) >= kind["shield_cos"])


@inlined
def past_armour(kind: Record, damage: float) -> float:
    return max(damage - float(kind["armour"]), _PAST_ARMOUR * damage)
