"""`Bullet`: one bullet during one step, with all that it can see. Flights and hits both take it."""

from math import sqrt
from typing import NamedTuple

from game.jit.decorators import inlined
from game.sim.bullets.hits.hit_lists import HitLists
from game.sim.core.columns import CIRCLING, FREE_FLIGHT, HOMEWARD, OPENING, Bullets, Enemies, PlayerBodies
from game.sim.core.event_log import TRIGGER, Log, request
from game.sim.core.pool import Record, Records
from game.sim.space.spatial_grid import Grid
from game.sim.space.terrain import CLEAR, Terrain, first_obstacle, reaches

Vector = tuple[float, float]

# A bullet's fate after a step. It flies on, has made its last hit, has met a wall, or has reached its caster.
FLYING, SPENT, WALLED, CAUGHT = range(4)
OFF_THE_WALL = 0.01  # px.


class Crowd(NamedTuple):
    """The enemies, the players and the walls as bullets see them, and the log in which hits are written."""

    enemies: Enemies
    kinds: Records
    grid: Grid
    hit_lists: HitLists
    players: PlayerBodies
    terrain: Terrain
    log: Log
    dodge_range: float  # The longest of any enemy.


class Bullet(NamedTuple):
    pool: Bullets
    slot: int
    shot: Record  # Its row in the table of shots.
    age: int  # In steps. It is 1 during the first. A beam makes many steps in a tick, and others make one.
    crowd: Crowd
    # These repeat the shot's columns. For the commonest bullets they are constants, so tests of them vanish.
    is_plain: bool
    is_hostile: bool


@inlined
def mode_of(bullet: Bullet) -> int:
    return FREE_FLIGHT if bullet.is_plain else int(bullet.pool.mode[bullet.slot])


@inlined
def weaves(bullet: Bullet) -> bool:
    return not bullet.is_plain and bullet.shot["weave"] != 0


@inlined
def is_orbiting(mode: int) -> bool:
    return OPENING <= mode <= CIRCLING


@inlined
def is_tied(mode: int) -> bool:
    """Whether its caster decides its path, because it circles them or flies back to them."""
    return OPENING <= mode <= HOMEWARD


@inlined
def can_harm(bullet: Bullet, x: float, y: float, radius: float) -> bool:
    """Whether it has a clear line to a body. An orbit passes through walls, so its caster's line counts."""
    bullets, i = bullet.pool, bullet.slot
    from_x, from_y = bullets.x[i], bullets.y[i]
    if is_orbiting(mode_of(bullet)):
        from_x, from_y = bullets.caster_x[i], bullets.caster_y[i]
    return reaches(bullet.crowd.terrain, from_x, from_y, x, y, radius)


@inlined
def place_in_view(bullet: Bullet) -> Vector:
    """Where the bullet is. If its orbit has taken it behind a wall, the point on its caster's side."""
    bullets, i = bullet.pool, bullet.slot
    if is_orbiting(mode_of(bullet)):
        x, y = bullets.caster_x[i], bullets.caster_y[i]
        dx, dy = bullets.x[i] - x, bullets.y[i] - y
        share = first_obstacle(bullet.crowd.terrain, x, y, dx, dy)
        if share != CLEAR:
            share = max(share - OFF_THE_WALL / max(sqrt(dx * dx + dy * dy), OFF_THE_WALL), 0.0)
            return x + dx * share, y + dy * share
    return bullets.x[i], bullets.y[i]


@inlined
def fire_trigger(bullet: Bullet, sense: float, victim: int) -> None:
    """Asks Python to cast the bullet's payload, on the enemy with the id `victim` if there is one.

    `sense` is 1, or -1 at a wall, where the payload flies back the way that its carrier came.
    """
    bullets, i = bullet.pool, bullet.slot
    bullets.trigger[i] = 0
    row = request(bullet.crowd.log, TRIGGER, victim, bullets.owner[i], bullets.shot[i])
    row["x"], row["y"] = place_in_view(bullet)
    row["dx"], row["dy"] = sense * bullets.dx[i], sense * bullets.dy[i]
