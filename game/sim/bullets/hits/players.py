"""How an enemy's bullet finds and hits players. The rules are those of `enemies.py`, for a few targets."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import FLYING, SPENT, WALLED, Bullet, can_harm
from game.sim.bullets.hits.collision import Path, advance, closest_approach, contact
from game.sim.bullets.hits.hit_lists import has_hit, is_full
from game.sim.bullets.hits.passing import bounce_to, can_bounce, note_hit, pierce
from game.sim.bullets.hits.targets import ANY_DIRECTION
from game.sim.core.columns import INVULNERABLE, NOBODY
from game.sim.core.event_log import SHOT_PLAYER, request
from game.sim.space.terrain import CLEAR, reaches


@inlined
def _is_target(bullet: Bullet, player: int) -> bool:
    head = bullet.pool.hit_list[bullet.slot]
    return bullet.crowd.players.hp[player] > 0 and not has_hit(bullet.crowd.hit_lists, head, player)


@inlined
def _is_exposed(bullet: Bullet, player: int) -> bool:
    """A bullet flies through a player who is dashing, but it can lock on to them."""
    return not bullet.crowd.players.tags[player] & INVULNERABLE and _is_target(bullet, player)


@inlined
def nearest_player(bullet: Bullet, x: float, y: float, limit: float, cone: tuple[float, float, float]) -> int:
    """As `targets.nearest`, but among the players."""
    players, best, best_squared = bullet.crowd.players, NOBODY, limit * limit
    for player in range(players.number):
        at_x, at_y = players.x[player], players.y[player]
        dx, dy = at_x - x, at_y - y
        squared = dx * dx + dy * dy
        if squared > best_squared or (squared == best_squared and best != NOBODY):
            continue
        if cone[2] > -1 and dx * cone[0] + dy * cone[1] < cone[2] * sqrt(squared):
            continue
        if _is_target(bullet, player) and reaches(
            bullet.crowd.terrain, x, y, at_x, at_y, players.radius[player]
        ):
            best, best_squared = player, squared
    return best


@inlined
def _first_in_the_way(bullet: Bullet, path: Path, stop: float) -> tuple[int, float]:
    """The first player that the path hits before `stop`, and at what share. Otherwise NOBODY and `stop`."""
    players, victim, earliest = bullet.crowd.players, NOBODY, stop
    for player in range(players.number):
        x, y, radius = players.x[player], players.y[player], players.radius[player]
        touch = contact(path, x, y, bullet.shot["radius"] + radius)
        if touch < earliest and _is_exposed(bullet, player):
            for share in (touch, max(touch, closest_approach(path, x, y))):
                advance(bullet.pool, bullet.slot, path, share)
                if share < earliest and can_harm(bullet, x, y, radius):
                    victim, earliest = player, share
    return victim, earliest


@inlined
def sweep(bullet: Bullet, path: Path, stop: float) -> tuple[int, float]:
    """As `enemies.sweep`."""
    bullets, i, players = bullet.pool, bullet.slot, bullet.crowd.players
    while True:
        victim, share = _first_in_the_way(bullet, path, stop)
        advance(bullets, i, path, min(share, 1.0))
        if victim == NOBODY:
            return (FLYING, 1.0) if stop == CLEAR else (WALLED, stop)
        request(bullet.crowd.log, SHOT_PLAYER, NOBODY, victim, bullets.shot[i])
        if bullets.bounces[i] > 0 or bullets.pierces[i] > 0 or bullet.shot["blast"] > 0:
            note_hit(bullet, victim)
        if is_full(bullet.crowd.hit_lists):
            return SPENT, share
        if can_bounce(bullet):
            other = nearest_player(
                bullet, bullets.x[i], bullets.y[i], bullet.shot["bounce_range"], ANY_DIRECTION
            )
            if other != NOBODY:
                bounce_to(bullet, other, other, players.x[other], players.y[other])
                return FLYING, share
        if not pierce(bullet):
            return SPENT, share


@inlined
def explode(bullet: Bullet) -> None:
    """As `enemies.explode`."""
    bullets, i, players = bullet.pool, bullet.slot, bullet.crowd.players
    for player in range(players.number):
        x, y, radius = players.x[player], players.y[player], players.radius[player]
        dx, dy, reach = x - bullets.x[i], y - bullets.y[i], bullet.shot["blast"] + radius
        if dx * dx + dy * dy > reach * reach or not _is_exposed(bullet, player):
            continue
        if can_harm(bullet, x, y, radius) and reaches(
            bullet.crowd.terrain, bullets.x[i], bullets.y[i], x, y, radius
        ):
            request(bullet.crowd.log, SHOT_PLAYER, NOBODY, player, bullets.shot[i])
