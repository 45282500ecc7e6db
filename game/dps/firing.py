"""Fires a wand without pause at a dummy. Two more dummies behind it catch bounces, pierces and blasts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import fsum

import numpy as np

from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.sim.core.events import DAMAGE, HIT, bits_of
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import Wand

STAND = (2000.0, 2000.0)
RANGES = (280.0, 160.0, 80.0)  # From the player to the dummy, in pixels.
POINT_BLANK = 24.0  # The wand's tip is inside the dummy, so every bolt hits.
_MOST_RINGS = 3  # Of a wand's different orbits, only this many are tried as ranges.
_BYSTANDERS = ((70.0, 12.0), (50.0, -75.0))  # The offsets of the other dummies from the target.
# The first half is not counted: bolts are still in flight, and the full mana pool favours costly wands.
SETTLING_TICKS = COUNTED_TICKS = 10 * TICK_RATE
_ALL_TICKS = SETTLING_TICKS + COUNTED_TICKS
_WORTH_CLOSING_IN = 1.05  # A smaller gain may be only one more bolt within the counted time.
_HARM, _READ = bits_of(HIT, DAMAGE), ("type", "enemy", "amount")


def _total(amounts: list[float]) -> float:
    """NumPy adds in the same order under every Python. Up to two amounts have only one possible sum."""
    return fsum(amounts) if len(amounts) <= 2 else float(np.add.reduce(amounts))


class DamageTest:
    """Measures a wand's damage at one distance."""

    def __init__(
        self,
        content: Content,
        player: c.AddPlayer,
        distance: float = RANGES[0],
        bystanders: Sequence[c.Point] = _BYSTANDERS,
    ) -> None:
        self.distance = distance
        x, y = STAND[0] + distance, STAND[1]
        self._cast = [c.Cast(0, (x, y))]
        dummies = (c.Spawn(TARGET, (x + dx, y + dy), UNKILLABLE) for dx, dy in ((0, 0), *bystanders))
        self.world = World(with_target(content), (4000, 4000), setup=[replace(player, at=STAND), *dummies])
        self.on_target = self.on_all = 0.0  # These are the damage per second, once the test is `done`.
        self.opening_damage = 0.0  # The total damage to the target in the half that is not counted.

    @property
    def done(self) -> bool:
        return self.world.tick >= _ALL_TICKS

    def step(self, most_ticks: int = 1) -> None:
        world = self.world
        first = world.tick + 1
        world.step_until(min(world.tick + most_ticks, _ALL_TICKS), self._cast)
        if not world.log.has_any(_HARM):
            return
        events = list(zip(*(world.events[name].tolist() for name in _READ), strict=True))
        for tick, (begin, end) in enumerate(pairwise([0, *world.log.counts_by_tick()]), first):
            if begin < end:
                self._count(tick, events[begin:end])

    def finish(self) -> float:
        while not self.done:
            self.step(_ALL_TICKS)
        return self.on_target

    def _count(self, tick: int, events: list[tuple[int, int, float]]) -> None:
        hits = [(enemy, amount) for type_, enemy, amount in events if type_ in (HIT, DAMAGE)]
        on_target = _total([amount for enemy, amount in hits if enemy == 0])
        if tick > SETTLING_TICKS:
            self.on_all += _total([amount for _enemy, amount in hits]) * TICK_RATE / COUNTED_TICKS
            self.on_target += on_target * TICK_RATE / COUNTED_TICKS
        else:
            self.opening_damage += on_target


def rings_of(wand: Wand) -> list[float]:
    """Returns the radii of the wand's orbits. A ring can pass between all of `RANGES`."""
    radii = dict.fromkeys(node.shot.orbit for _, node in wand.nodes() if node.shot)
    return [radius for radius in radii if radius > POINT_BLANK][:_MOST_RINGS]


class BestRange:
    """Measures at each of `RANGES` and on the wand's rings. The `best` test is final once `done`.

    `POINT_BLANK` is tried only if the wand deals no sustained damage at any other range.
    """

    def __init__(self, content: Content, player: c.AddPlayer) -> None:
        self._content, self._player = content, player
        self.best = self._test = DamageTest(content, player)
        ranges = {*RANGES, *rings_of(self.best.world.players.casters[0].wand)} - {self.best.distance}
        self._untried = [*sorted(ranges, reverse=True), POINT_BLANK]
        self.done = False

    def step(self, most_ticks: int = 1) -> None:
        test = self._test
        test.step(most_ticks)
        if not test.done:
            return
        best = self.best
        is_first_to_hurt = test.opening_damage and not best.on_target and not best.opening_damage
        if test.on_target > _WORTH_CLOSING_IN * best.on_target or is_first_to_hurt:
            self.best = test
        if not self._untried or (self._untried == [POINT_BLANK] and self.best.on_target):
            self.done = True
        else:
            self._test = DamageTest(self._content, self._player, self._untried.pop(0))

    def finish(self) -> DamageTest:
        while not self.done:
            self.step(_ALL_TICKS)
        return self.best
