"""The ways to fight a leashed enemy. Each says only where to stand, and whether to fire at it."""

from collections.abc import Callable
from typing import NamedTuple

from game.sim.commands import Point
from game.sim.core.maths import unit
from game.tools.bot.ground import Ground, distance, toward
from game.tools.bot.sight import Foe


class Standoff(NamedTuple):
    """What a tactic decides from."""

    me: Point
    foe: Foe
    wand_range: float  # How far off the wand still does most of its damage.
    ground: Ground


class Stance(NamedTuple):
    """What a tactic decides."""

    goal: Point
    fire: bool = True


Tactic = Callable[[Standoff], Stance]


def _pull(standoff: Standoff, aside: bool) -> Point:
    me, foe = standoff.me, standoff.foe
    at, home, leash = foe.at, foe.home, foe.leash
    out = distance(at, home)
    lead = at if out > 60 else me
    dx, dy = unit(lead[0] - home[0], lead[1] - home[1])
    side = (
        0.0
        if out < 0.9 * leash or not aside
        else 0.6
        if dx * (me[1] - at[1]) >= dy * (me[0] - at[0])
        else -0.6
    )
    ahead = 0.4 if side else 0.8
    return (at[0] + (dx * ahead - dy * side) * leash, at[1] + (dy * ahead + dx * side) * leash)


def head_off(standoff: Standoff) -> Stance:
    """Draws it straight out from its home, then runs round it to meet it head-on."""
    foe = standoff.foe
    return Stance(toward(foe.at, foe.home, 0.55 * foe.leash) if foe.returning else _pull(standoff, True))


def trail(standoff: Standoff) -> Stance:
    """Draws it out, and follows it home, firing at its back."""
    foe = standoff.foe
    return Stance(toward(foe.at, foe.home, -0.55 * foe.leash) if foe.returning else _pull(standoff, False))


def let_go(standoff: Standoff) -> Stance:
    """Draws it out, and leaves it in peace until it is home."""
    foe = standoff.foe
    if foe.returning:
        return Stance(toward(foe.home, standoff.me, foe.leash), fire=False)
    return Stance(_pull(standoff, False))


def circle(standoff: Standoff) -> Stance:
    """Walks round inside the ring, so that it never reaches the line."""
    me, home = standoff.me, standoff.foe.home
    dx, dy = unit(me[0] - home[0], me[1] - home[1], (1.0, 0.0))
    return Stance(toward(home, (home[0] + dx - 0.6 * dy, home[1] + dy + 0.6 * dx), 0.9 * standoff.foe.leash))


def snipe(standoff: Standoff) -> Stance:
    """Stays outside the ring."""
    return Stance(toward(standoff.foe.home, standoff.me, 1.75 * standoff.foe.leash))


TACTICS: dict[str, Tactic] = {
    "head-off": head_off,
    "circle": circle,
    "trail": trail,
    "let-go": let_go,
    "snipe": snipe,
}
