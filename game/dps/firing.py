"""Fires a wand without pause at a dummy. Two more dummies behind it catch bounces, pierces and blasts."""

from collections.abc import Sequence
from dataclasses import replace

from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.sim.core.events import DAMAGE, HIT
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.world import World

STAND = (2000.0, 2000.0)
RANGES = (280.0, 160.0, 80.0)  # From the player to the dummy, in pixels.
POINT_BLANK = 24.0  # The wand's tip is inside the dummy, so every bolt hits.
_BYSTANDERS = ((70.0, 12.0), (50.0, -75.0))  # The offsets of the other dummies from the target.
# The first half is not counted: bolts are still in flight, and the full mana pool favours costly wands.
SETTLING_TICKS = COUNTED_TICKS = 10 * TICK_RATE
_WORTH_CLOSING_IN = 1.05  # A smaller gain may be only one more bolt within the counted time.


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
        self._aim = x, y = (STAND[0] + distance, STAND[1])
        dummies = (c.Spawn(TARGET, (x + dx, y + dy), UNKILLABLE) for dx, dy in ((0, 0), *bystanders))
        self.world = World(with_target(content), (4000, 4000), setup=[replace(player, at=STAND), *dummies])
        self.on_target = self.on_all = 0.0  # These are the damage per second, once the test is `done`.
        self.opening_damage = 0.0  # The total damage to the target in the half that is not counted.

    @property
    def done(self) -> bool:
        return self.world.tick >= SETTLING_TICKS + COUNTED_TICKS

    def next_commands(self) -> list[c.Command]:
        return [c.Cast(0, self._aim)]

    def step(self) -> None:
        self.world.step(self.next_commands())
        if len(events := self.world.events):
            hits = events[(events["type"] == HIT) | (events["type"] == DAMAGE)]
            on_target = float(hits["amount"][hits["enemy"] == 0].sum())
            if self.world.tick > SETTLING_TICKS:
                self.on_all += float(hits["amount"].sum()) * TICK_RATE / COUNTED_TICKS
                self.on_target += on_target * TICK_RATE / COUNTED_TICKS
            else:
                self.opening_damage += on_target

    def finish(self) -> float:
        while not self.done:
            self.step()
        return self.on_target


class BestRange:
    """Measures at each of `RANGES`, and keeps the best test in `best`, which is final once `done`.

    `POINT_BLANK` is tried only if the wand deals no sustained damage at any other range.
    """

    def __init__(self, content: Content, player: c.AddPlayer) -> None:
        self._content, self._player = content, player
        self.best = self._test = DamageTest(content, player)
        self._untried = [*RANGES[1:], POINT_BLANK]
        self.done = False

    def step(self) -> None:
        test = self._test
        test.step()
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
            self.step()
        return self.best
