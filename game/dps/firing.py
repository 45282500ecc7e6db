"""A wand fired without pause at a dummy, with two more behind it for what bounces, pierces or bursts."""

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
POINT_BLANK = 24.0  # The wand's tip is inside the dummy, so that whatever it casts lands.
_BYSTANDERS = ((70.0, 12.0), (50.0, -75.0))  # From the dummy.
# The first half is not counted: bolts are still on their way, and a full pool of mana flatters a hungry wand.
SETTLING_TICKS = COUNTED_TICKS = 10 * TICK_RATE
_WORTH_CLOSING_IN = 1.05  # A smaller gain is only a bolt more or less in the time counted.


class DamageTest:
    """Measures at one distance."""

    def __init__(
        self,
        content: Content,
        player: c.AddPlayer,
        distance: float = RANGES[0],
        bystanders: Sequence[c.Point] = _BYSTANDERS,
    ) -> None:
        self.distance = distance
        self._mark = x, y = (STAND[0] + distance, STAND[1])
        dummies = (c.Spawn(TARGET, (x + dx, y + dy), UNKILLABLE) for dx, dy in ((0, 0), *bystanders))
        self.world = World(with_target(content), (4000, 4000), setup=[replace(player, at=STAND), *dummies])
        self.on_target = self.on_all = 0.0  # Damage a second, once `done`.
        self.opening = 0.0  # All that the dummy took in the half that is not counted.

    @property
    def done(self) -> bool:
        return self.world.tick >= SETTLING_TICKS + COUNTED_TICKS

    def next_commands(self) -> list[c.Command]:
        return [c.Cast(0, self._mark)]

    def step(self) -> None:
        self.world.step(self.next_commands())
        if len(events := self.world.events):
            blows = events[(events["type"] == HIT) | (events["type"] == DAMAGE)]
            on_target = float(blows["amount"][blows["enemy"] == 0].sum())
            if self.world.tick > SETTLING_TICKS:
                self.on_all += float(blows["amount"].sum()) * TICK_RATE / COUNTED_TICKS
                self.on_target += on_target * TICK_RATE / COUNTED_TICKS
            else:
                self.opening += on_target

    def finish(self) -> float:
        while not self.done:
            self.step()
        return self.on_target


class BestRange:
    """Measures at each of `RANGES`, as a player would find where a wand works, and keeps the best.

    Point blank is tried only if nothing else hurts. `best` holds once it is `done`.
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
        if test.on_target > _WORTH_CLOSING_IN * best.on_target or (
            test.opening and not best.on_target and not best.opening
        ):
            self.best = test
        if not self._untried or (self._untried == [POINT_BLANK] and self.best.on_target):
            self.done = True
        else:
            self._test = DamageTest(self._content, self._player, self._untried.pop(0))

    def finish(self) -> DamageTest:
        while not self.done:
            self.step()
        return self.best
