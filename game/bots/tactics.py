"""The tactics against a leashed enemy. Each decides only where to stand, and whether to fire."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.bots.navigation import Navigator, distance, toward
from game.bots.perception import SeenEnemy
from game.sim.core.maths import unit
from game.sim.io.commands import Point

_NEAR_HOME = 60.0  # An enemy this near its home counts as at home, and the bot starts to lure it out.
_MARGIN = 50.0  # The distance that the bot keeps from the limit of an enemy's attacks or leash.
_CLOSE = 110.0  # The distance from the body of a returning enemy, which does not attack.
_NEAR_LEASH_END = 0.9  # From this share of the leash on, the bot gets ready for the enemy's return.
_ASIDE = (0.55, 0.83)  # A unit vector, along and across the enemy's path: about 56 degrees to its side.
_FINISHING = 0.35  # Below this share of the enemy's health, `finish` stops sniping.
_ORBIT = 0.9  # The radius of the `circle` tactic, as a share of the leash.
_ORBIT_STEP = 0.3  # How far ahead on that circle the goal lies, roughly in radians.
_FARTHEST = 300.0  # From farther away the bot kills more slowly, and takes as much damage.


class Patience(NamedTuple):
    """Below this share of its health, an enemy is spared if it can be intercepted within these seconds."""

    health: float
    seconds: float


FOR_NOTHING, FOR_GOLD, FOR_A_RELIC = Patience(0.0, 0.0), Patience(0.2, 3.0), Patience(0.35, 10.0)


@dataclass(slots=True)
class Situation:
    me: Point
    enemy: SeenEnemy
    navigator: Navigator
    wand_range: float  # The farthest distance at which the wand still deals most of its damage.
    patience: Patience = FOR_GOLD  # It depends on what an interception would earn.


@dataclass(slots=True)
class Stance:
    goal: Point
    fire: bool = True


Tactic = Callable[[Situation], Stance]


def _at_range(situation: Situation, side: Point) -> Point:
    """Returns a place toward `side`, outside the leash ring, as far away as the bot's hits still count."""
    enemy = situation.enemy
    wanted = min(situation.wand_range, enemy.kind.reach - _MARGIN, _FARTHEST)
    wanted = max(wanted, enemy.kind.close_reach + _MARGIN)
    goal = situation.navigator.clear_spot(enemy.at, toward(enemy.at, side, wanted))
    return toward(enemy.home, goal, max(distance(enemy.home, goal), enemy.leash + _MARGIN))


def _lure(situation: Situation) -> Point:
    """Lures the enemy toward the bot's current side. Keeping to one line would lead back into volleys."""
    enemy, side = situation.enemy, situation.me
    if distance(enemy.at, enemy.home) < _NEAR_HOME:
        beyond = toward(enemy.home, side, enemy.leash + enemy.kind.close_reach)
        if (in_the_open := situation.navigator.clear_spot(enemy.home, beyond)) != beyond:
            side = in_the_open
    return _at_range(situation, side)


def _beside(situation: Situation) -> Point:
    """Returns a place ahead of the enemy and to one side, so that the bot is near when the enemy turns."""
    me, enemy = situation.me, situation.enemy
    (x, y), gap = enemy.at, enemy.kind.close_reach + _MARGIN
    dx, dy = unit(x - enemy.home[0], y - enemy.home[1])
    ahead, aside = _ASIDE
    if dx * (me[1] - y) < dy * (me[0] - x):
        aside = -aside
    goal = (x + (dx * ahead - dy * aside) * gap, y + (dy * ahead + dx * aside) * gap)
    return situation.navigator.clear_spot(enemy.at, goal)


def head_off(situation: Situation) -> Stance:
    """Lures the enemy straight out from its home, then runs round it to meet its return head-on."""
    me, enemy = situation.me, situation.enemy
    least_health, worth_waiting = situation.patience
    nearly_dead, out = enemy.health < least_health, distance(enemy.at, enemy.home)
    if enemy.returning and out < _NEAR_HOME:
        return Stance(_lure(situation))
    if enemy.returning:
        in_its_way = (me[0] - enemy.at[0]) * enemy.velocity[0] + (me[1] - enemy.at[1]) * enemy.velocity[1] > 0
        goal = situation.navigator.clear_spot(
            enemy.at, toward(enemy.at, enemy.home, enemy.kind.radius + _CLOSE)
        )
        return Stance(goal, fire=in_its_way or not nearly_dead)
    turns_soon = enemy.leash - out < worth_waiting * enemy.kind.speed
    goal = _beside(situation) if out > _NEAR_LEASH_END * enemy.leash else _lure(situation)
    return Stance(goal, fire=not (nearly_dead and turns_soon))


def trail(situation: Situation) -> Stance:
    """Lures the enemy out, then follows it home and fires at its back."""
    enemy = situation.enemy
    if enemy.returning:
        behind = toward(enemy.at, enemy.home, -enemy.kind.radius - _CLOSE)
        return Stance(situation.navigator.clear_spot(enemy.at, behind))
    return Stance(_lure(situation))


def let_go(situation: Situation) -> Stance:
    """Lures the enemy out, then holds fire until it is home."""
    enemy = situation.enemy
    if enemy.returning:
        waiting = toward(enemy.home, situation.me, enemy.kind.close_reach + _MARGIN)
        return Stance(situation.navigator.clear_spot(enemy.home, waiting), fire=False)
    return Stance(_lure(situation))


def circle(situation: Situation) -> Stance:
    """Walks in a circle inside the leash ring, so that the enemy never reaches the end of its leash."""
    me, enemy = situation.me, situation.enemy
    (x, y), radius = enemy.home, _ORBIT * enemy.leash
    dx, dy = unit(me[0] - x, me[1] - y, (1.0, 0.0))
    return Stance(toward(enemy.home, (x + dx - _ORBIT_STEP * dy, y + dy + _ORBIT_STEP * dx), radius))


def snipe(situation: Situation) -> Stance:
    """Stays outside the ring, and fires from there whatever the enemy does."""
    return Stance(_at_range(situation, situation.me))


def finish(situation: Situation) -> Stance:
    """Snipes until the enemy is weak, then heads it off for the kill."""
    return head_off(situation) if situation.enemy.health < _FINISHING else snipe(situation)


TACTICS: dict[str, Tactic] = {
    "head-off": head_off,
    "circle": circle,
    "trail": trail,
    "let-go": let_go,
    "snipe": snipe,
    "finish": finish,
}
