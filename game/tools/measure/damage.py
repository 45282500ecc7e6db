"""A wand fired without pause at a dummy, with two more behind it for what bounces, pierces or bursts."""

from dataclasses import replace

from game.content.catalog import Content
from game.sim import commands as c
from game.sim.core.events import DAMAGE, HIT
from game.sim.core.maths import TICK_RATE
from game.sim.world import World
from game.tools.measure.turning import TARGET, UNKILLABLE, with_target

STAND, MARK = (2000.0, 2000.0), (2280.0, 2000.0)
_BYSTANDERS = ((2350.0, 2012.0), (2330.0, 1925.0))
# The first half is not counted: bolts are still on their way, and a full pool of mana flatters a hungry wand.
_SETTLING_TICKS = _COUNTED_TICKS = 10 * TICK_RATE


class DamageTest:
    def __init__(self, content: Content, player: c.AddPlayer) -> None:
        dummies = (c.Spawn(TARGET, at, UNKILLABLE) for at in (MARK, *_BYSTANDERS))
        self.world = World(with_target(content), (4000, 4000), setup=[replace(player, at=STAND), *dummies])
        self.on_target = self.on_all = 0.0  # Damage a second, once `done`.

    @property
    def done(self) -> bool:
        return self.world.tick >= _SETTLING_TICKS + _COUNTED_TICKS

    def next_commands(self) -> list[c.Command]:
        return [c.Cast(0, MARK)]

    def step(self) -> None:
        self.world.step(self.next_commands())
        if self.world.tick > _SETTLING_TICKS and len(events := self.world.events):
            blows = events[(events["type"] == HIT) | (events["type"] == DAMAGE)]
            self.on_all += float(blows["amount"].sum()) * TICK_RATE / _COUNTED_TICKS
            self.on_target += float(blows["amount"][blows["enemy"] == 0].sum()) * TICK_RATE / _COUNTED_TICKS

    def finish(self) -> float:
        while not self.done:
            self.step()
        return self.on_target
