"""The ways of flying, a file for each.

To add one, declare its keys in `Meta` and `Shot`, write a file with the two functions of `Flight`, and name
that file in `FLIGHTS`.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Protocol

from game.jit.decorators import inlined
from game.sim.bullets.flights import curve, homing
from game.sim.bullets.flights.steering import Bullet
from game.spells.shot import Shot


class Flight(Protocol):
    def per_tick(self, shot: Shot) -> Mapping[str, float]:
        """Extra columns for the table of shots, such as a rate turned into one tick's angle."""

    def steer(self, bullet: Bullet) -> bool:
        """Runs in a kernel, before the bullet moves. Returns True if this flight has set its direction."""


FLIGHTS: tuple[Flight, ...] = (homing, curve)  # The first one that steers a bullet wins.


def _either(first: Callable[[Bullet], bool], second: Callable[[Bullet], bool]) -> Callable[[Bullet], bool]:
    """A kernel cannot loop over functions, so the list is joined into one function."""

    @inlined
    def steer(bullet: Bullet) -> bool:
        return first(bullet) or second(bullet)

    return steer


_steers: list[Callable[[Bullet], bool]] = [flight.steer for flight in FLIGHTS]
steer = reduce(_either, _steers)
