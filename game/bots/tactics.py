"""The ways to fight a leashed enemy. Each says only where to stand, and whether to fire at it."""

from collections.abc import Callable
from typing import NamedTuple

from game.bots.ground import Ground, distance, toward
from game.bots.sight import Foe
from game.sim.core.maths import unit
from game.sim.io.commands import Point

_STIRRED = 60.0  # Until it is this far from home, the bot can choose which way to draw it.
_ROOM = 50.0  # Kept beyond a foe's blows at close quarters.
_CLOSE = 110.0  # From the body of a returning one, which strikes no blow.
_NEAR_THE_LINE = 0.9  # Of the leash.
_ASIDE = (0.55, 0.83)  # A direction: along the foe's walk, and across it.
# Below this share of its health the kill is saved for an interception, if that is only so many seconds off.
_SAVING_FOR_GOLD, _SAVING_FOR_A_RELIC = (0.2, 3.0), (0.35, 10.0)
_NEARLY_HOME = 60.0  # It is then time to get off its ground.
_ORBIT = 0.9  # Of the leash.
_ORBIT_STEP = 0.3  # About radians: how far ahead on the orbit the goal lies.
_FARTHEST = 300.0  # From farther it kills more slowly, and is hurt no less.


class Standoff(NamedTuple):
    """What a tactic decides from."""

    me: Point
    foe: Foe
    ground: Ground
    wand_range: float  # How far off the wand still does most of its damage.
    wants_relic: bool = False


class Stance(NamedTuple):
    """What a tactic decides."""

    goal: Point
    fire: bool = True


Tactic = Callable[[Standoff], Stance]


def _stand_off(standoff: Standoff, side: Point) -> Point:
    """On that side of it and outside its ring, as far off as the wand is good and no blow is shrugged."""
    foe = standoff.foe
    wanted = min(standoff.wand_range, foe.kind.reach - _ROOM, _FARTHEST)
    goal = standoff.ground.vantage(foe.at, toward(foe.at, side, max(wanted, foe.kind.close_reach + _ROOM)))
    return toward(foe.home, goal, max(distance(foe.home, goal), foe.leash + _ROOM))


def _draw_out(standoff: Standoff) -> Point:
    """On whichever side the bot is: to keep to one line would be to step back into each volley."""
    foe, side = standoff.foe, standoff.me
    if distance(foe.at, foe.home) < _STIRRED:
        beyond = toward(foe.home, side, foe.leash + foe.kind.close_reach)
        if (in_the_open := standoff.ground.vantage(foe.home, beyond)) != beyond:
            side = in_the_open
    return _stand_off(standoff, side)


def _beside(standoff: Standoff) -> Point:
    """Ahead of it and to the bot's side, so that the run is short when it turns."""
    me, foe = standoff.me, standoff.foe
    (x, y), gap = foe.at, foe.kind.close_reach + _ROOM
    dx, dy = unit(x - foe.home[0], y - foe.home[1])
    ahead, aside = _ASIDE
    if dx * (me[1] - y) < dy * (me[0] - x):
        aside = -aside
    return standoff.ground.vantage(
        foe.at, (x + (dx * ahead - dy * aside) * gap, y + (dy * ahead + dx * aside) * gap)
    )


def head_off(standoff: Standoff) -> Stance:
    """Draws it straight out from its home, then runs round it to meet it head-on."""
    me, foe = standoff.me, standoff.foe
    least_health, worth_waiting = _SAVING_FOR_A_RELIC if standoff.wants_relic else _SAVING_FOR_GOLD
    nearly_dead, out = foe.health < least_health, distance(foe.at, foe.home)
    if foe.returning and out < _NEARLY_HOME:
        return Stance(_draw_out(standoff))
    if foe.returning:
        in_its_way = (me[0] - foe.at[0]) * foe.velocity[0] + (me[1] - foe.at[1]) * foe.velocity[1] > 0
        goal = standoff.ground.vantage(foe.at, toward(foe.at, foe.home, foe.kind.radius + _CLOSE))
        return Stance(goal, fire=in_its_way or not nearly_dead)
    turns_soon = foe.leash - out < worth_waiting * foe.kind.speed
    goal = _beside(standoff) if out > _NEAR_THE_LINE * foe.leash else _draw_out(standoff)
    return Stance(goal, fire=not (nearly_dead and turns_soon))


def trail(standoff: Standoff) -> Stance:
    """Draws it out, and follows it home, firing at its back."""
    foe = standoff.foe
    if foe.returning:
        return Stance(standoff.ground.vantage(foe.at, toward(foe.at, foe.home, -foe.kind.radius - _CLOSE)))
    return Stance(_draw_out(standoff))


def let_go(standoff: Standoff) -> Stance:
    """Draws it out, and leaves it in peace until it is home."""
    foe = standoff.foe
    if foe.returning:
        waiting = toward(foe.home, standoff.me, foe.kind.close_reach + _ROOM)
        return Stance(standoff.ground.vantage(foe.home, waiting), fire=False)
    return Stance(_draw_out(standoff))


def circle(standoff: Standoff) -> Stance:
    """Walks round inside the ring, so that it never reaches the line."""
    me, foe = standoff.me, standoff.foe
    (x, y), radius = foe.home, _ORBIT * foe.leash
    dx, dy = unit(me[0] - x, me[1] - y, (1.0, 0.0))
    return Stance(toward(foe.home, (x + dx - _ORBIT_STEP * dy, y + dy + _ORBIT_STEP * dx), radius))


def snipe(standoff: Standoff) -> Stance:
    """Stays outside the ring, and fires from there whatever the foe does."""
    return Stance(_stand_off(standoff, standoff.me))


TACTICS: dict[str, Tactic] = {
    "head-off": head_off,
    "circle": circle,
    "trail": trail,
    "let-go": let_go,
    "snipe": snipe,
}
