"""Warns the enemies that can dodge of a bullet that is coming at them."""

from game.jit.decorators import inlined
from game.sim.bullets.hits.collision import Path
from game.sim.core.columns import NOBODY, RETURNING, STUNNED, Enemies
from game.sim.core.event_log import DODGE, Log, request
from game.sim.core.pool import Records
from game.sim.space.spatial_grid import Grid, column_of, row_of, run_of, slot_of

_DODGE_MARGIN = 12.0  # A bullet that would pass this close is dodged too.


@inlined
def warn_dodgers(
    ahead: Path,
    radius: float,
    reach: float,
    enemies: Enemies,
    kinds: Records,
    grid: Grid,
    tick: int,
    log: Log,
) -> None:
    """Tells each enemy that is ready to dodge, and lies in this bullet's way, which side to leap to."""
    x, y = ahead.x + ahead.dx * reach, ahead.y + ahead.dy * reach
    margin = radius + grid.widest + _DODGE_MARGIN
    first, last = column_of(grid, min(x, ahead.x) - margin), column_of(grid, max(x, ahead.x) + margin)
    for row in range(row_of(grid, min(y, ahead.y) - margin), row_of(grid, max(y, ahead.y) + margin) + 1):
        begin, end = run_of(grid, row, first, last)
        for entry in range(begin, end):
            slot = slot_of(grid, entry)
            if enemies.dodge_at[slot] > tick or enemies.tags[slot] & (RETURNING | STUNNED):
                continue
            to_x, to_y = grid.bodies[entry]["x"] - ahead.x, grid.bodies[entry]["y"] - ahead.y
            along, across = to_x * ahead.dx + to_y * ahead.dy, ahead.dx * to_y - ahead.dy * to_x
            in_the_way = abs(across) <= radius + enemies.radius[slot] + _DODGE_MARGIN
            if in_the_way and 0 < along <= kinds[enemies.kind[slot]]["dodge_range"]:
                enemies.dodge_at[slot] = tick + 1
                side = 1.0 if across >= 0 else -1.0
                leap = request(log, DODGE, slot, NOBODY, 0)
                leap["dx"], leap["dy"] = -ahead.dy * side, ahead.dx * side
