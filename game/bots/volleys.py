"""How far a cast reaches, and so where a bot must stand to use it."""

from math import fsum, inf
from typing import NamedTuple

from game.sim.core.maths import cos_sin_degrees
from game.spells.shot import Shot, Volley

_CONE = 45.0  # A homing bolt within this many degrees of the aim passes near enough to lock on.
_LARGE_BODY = 26.0  # The guardian's radius.
_CLOSE_RANGE = 150.0  # Bolts that land only nearer than this are ignored when choosing a range.
_LOST_TO_RANGE = 0.2  # The share of its damage that the bot gives up in order to stand farther away.
_INSIDE_ITS_REACH = 0.8  # The bot stands at this share of the reach of a beam or a boomerang.


class Standoff(NamedTuple):
    """How far from its target a bot may stand. With a ring, it may not stand nearer either."""

    distance: float = inf
    is_ring: bool = False


def reach(shot: Shot) -> float:
    """Returns how far from its caster the bolt gets if it hits nothing."""
    if shot.orbit:
        return shot.orbit
    if shot.turn_back:
        seconds = shot.turn_back if shot.beam else min(shot.turn_back, shot.lifetime)
        if shot.acceleration < 0:
            seconds = min(seconds, shot.speed / -shot.acceleration)
        return min((shot.speed + shot.acceleration * seconds / 2) * seconds, shot.beam or inf)
    if shot.beam:
        return shot.beam
    if shot.acceleration < 0:
        return shot.speed * shot.speed / (-2 * shot.acceleration)
    return shot.speed * shot.lifetime


def _damage_of(shot: Shot) -> float:
    """Returns the damage of one hit by the bolt, and of one by each bolt that it carries."""
    return shot.damage + fsum(_damage_of(carried) for _, carried in shot.payload)


def _lands_within(shot: Shot, angle: float) -> float:
    """Returns the farthest distance at which a bolt, `angle` degrees off the aim, hits a large enemy."""
    if shot.homing:
        return reach(shot) if abs(angle) < _CONE else min(reach(shot), shot.homing_range)
    cos, sin = cos_sin_degrees(angle)
    return min(reach(shot), (shot.radius + _LARGE_BODY) / max(abs(sin), 1e-9)) if cos > 0 else 0.0


def effective_range(volley: Volley) -> float:
    """Returns the farthest distance at which the volley still deals most of its ranged damage."""
    ranged = sorted((_lands_within(shot, angle), _damage_of(shot)) for angle, shot in volley)
    ranged = [(within, damage) for within, damage in ranged if within >= _CLOSE_RANGE]
    may_lose = _LOST_TO_RANGE * fsum(damage for _, damage in ranged)
    for within, damage in ranged:
        if (may_lose := may_lose - damage) < 0:
            return within
    return _CLOSE_RANGE


def _standoff_of(shot: Shot) -> Standoff:
    if shot.orbit:
        return Standoff(shot.orbit, is_ring=True)
    return Standoff(_INSIDE_ITS_REACH * reach(shot)) if shot.beam or shot.turn_back else Standoff()


def standoff(volley: Volley) -> Standoff:
    """Returns the limit that rings, beams and boomerangs set, if they deal at least half of the damage."""
    limits = sorted((_standoff_of(shot), _damage_of(shot)) for _, shot in volley)
    may_lose = fsum(damage for _, damage in limits) / 2
    for limit, damage in limits:
        if (may_lose := may_lose - damage) <= 0:
            return limit
    return Standoff()
