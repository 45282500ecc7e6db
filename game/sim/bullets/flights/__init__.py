"""The ways of flying, a file for each.

To add one, declare its keys in `Meta` and `Shot`, write a file, and name that file in `FLIGHTS`. The file has
whichever of these functions it needs:

- `per_tick(shot)` returns extra columns for the table of shots, such as a time turned into steps.
- `prepare(bullet)` runs first in each step. It may change the bullet's mode, or what it remembers.
- `steer(bullet, targets)` may turn the bullet. It returns True if so, and then no later flight steers.
- `bend(bullet, move)` takes the step's move along the heading, and returns the move to make instead.

A shot that is not plain (see `is_plain`) gets all of them. A plain one is only steered, which is quicker.
Three flights also decide where a step ends, so `movement.py` calls them by name: `ricochet` at a wall,
`turn_back` at the caster, and `beam`, which makes all of its steps in one tick.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from game.jit.decorators import inlined
from game.sim.bullets.flights import (
    beam,
    caster,
    curve,
    homing,
    homing_delay,
    orbit,
    rehit,
    ricochet,
    turn_back,
    weave,
)
from game.sim.bullets.hits.bullet import Bullet, Vector
from game.sim.bullets.hits.targets import Targets
from game.spells.shot import Shot

FLIGHTS = (caster, turn_back, orbit, homing_delay, homing, curve, weave, rehit, ricochet, beam)

_Prepare = Callable[[Bullet], None]
_Steer = Callable[[Bullet, Targets], bool]
_Bend = Callable[[Bullet, Vector], Vector]


def is_plain(shot: Shot) -> bool:
    """Whether its bullets need no `prepare`, no `bend`, and no column from `mode` on."""
    return not (shot.needs_caster or shot.weave or shot.rehit or shot.ricochet or shot.beam)


def functions_named(name: str) -> list[Any]:
    return [getattr(flight, name) for flight in FLIGHTS if hasattr(flight, name)]


# A kernel cannot loop over functions, so each list is joined into one function.


def _prepare_both(first: _Prepare, second: _Prepare) -> _Prepare:
    @inlined
    def prepare(bullet: Bullet) -> None:
        first(bullet)
        second(bullet)

    return prepare


def _steer_either(first: _Steer, second: _Steer) -> _Steer:
    @inlined
    def steer(bullet: Bullet, targets: Targets) -> bool:
        return first(bullet, targets) or second(bullet, targets)

    return steer


def _bend_both(first: _Bend, second: _Bend) -> _Bend:
    @inlined
    def bend(bullet: Bullet, move: Vector) -> Vector:
        return second(bullet, first(bullet, move))

    return bend


prepare: _Prepare = reduce(_prepare_both, functions_named("prepare"))
steer: _Steer = reduce(_steer_either, functions_named("steer"))
bend: _Bend = reduce(_bend_both, functions_named("bend"))
