"""Ricochet: at a wall or the arena's edge, be mirrored and fly the rest of the step."""

from math import sqrt

from game import limits
from game.jit.decorators import inlined
from game.sim.bullets.flights.steering import drop_lock
from game.sim.bullets.hits.bullet import Bullet, Vector
from game.sim.bullets.hits.collision import Path
from game.sim.core.event_log import emit
from game.sim.core.events import RICOCHET
from game.sim.space.terrain import CLEAR, Terrain, first_obstacle
from game.spells.shot import Shot

_BACK = 0.001  # px. It sets off from this far before the wall, so that rounding cannot put it inside.


def per_tick(shot: Shot) -> dict[str, float]:
    return {"ricochets": min(shot.ricochet, limits.BEAM_RICOCHETS) if shot.beam else shot.ricochet}


@inlined
def _is_blocked(terrain: Terrain, x: float, y: float, dx: float, dy: float) -> bool:
    return first_obstacle(terrain, x, y, dx, dy) != CLEAR


@inlined
def _probe(step: float) -> float:
    """A move on one axis that is just long enough to find the wall that the bullet has stopped before."""
    return 0.0 if step == 0 else 2 * _BACK if step > 0 else -2 * _BACK


@inlined
def _mirrored_move(start: float, wall: float, end: float, step: float) -> float:
    """On one axis, the move from `start` to the mirror image of `end`. It never leads toward the wall."""
    move = 2 * wall - end - start
    return 0.0 if move * step > 0 else move


@inlined
def rebound(bullet: Bullet, path: Path, share: float) -> tuple[bool, Vector]:
    """Mirrors a bullet that met a wall at `share` of a path. Returns whether it could, and its next move."""
    bullets, i, terrain = bullet.pool, bullet.slot, bullet.crowd.terrain
    if bullet.is_plain or bullets.ricochets[i] <= 0:
        return False, (0.0, 0.0)
    wall_x, wall_y = bullets.x[i], bullets.y[i]
    back = share - _BACK / max(sqrt(path.dx * path.dx + path.dy * path.dy), 1e-12)
    x, y = path.x + path.dx * back, path.y + path.dy * back
    if _is_blocked(terrain, x, y, 0.0, 0.0):  # Another wall is close behind it.
        x, y = path.x, path.y
        if _is_blocked(terrain, x, y, 0.0, 0.0):  # It was cast from inside a wall.
            return False, (0.0, 0.0)
    # Probing each axis treats walls that touch as one wall. An inner corner blocks both axes, and the very
    # tip of an outer corner blocks neither. Both send the bullet straight back.
    flips_x = _is_blocked(terrain, x, y, _probe(path.dx), 0.0)
    flips_y = _is_blocked(terrain, x, y, 0.0, _probe(path.dy))
    if flips_x == flips_y:
        flips_x = flips_y = True
    end_x, end_y = path.x + path.dx, path.y + path.dy
    move_x = _mirrored_move(x, wall_x, end_x, path.dx) if flips_x else end_x - x
    move_y = _mirrored_move(y, wall_y, end_y, path.dy) if flips_y else end_y - y
    if flips_x:
        bullets.dx[i], bullets.swing_x[i] = -bullets.dx[i], 0.0 - bullets.swing_x[i]
    if flips_y:
        bullets.dy[i], bullets.swing_y[i] = -bullets.dy[i], 0.0 - bullets.swing_y[i]
    if flips_x != flips_y:
        bullets.is_mirrored[i] = 1 - bullets.is_mirrored[i]
    bullets.x[i], bullets.y[i] = x, y
    bullets.ricochets[i] -= 1
    drop_lock(bullets, i)
    event = emit(bullet.crowd.log, RICOCHET, wall_x, wall_y)
    event["bullet"], event["detail"] = bullets.id[i], bullet.shot["element"]
    return True, (move_x, move_y)
