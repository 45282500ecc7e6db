"""`World`: the state of one fight, and the order of a tick."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, assert_never

from game.content.catalog import Content
from game.sim.core import events
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.core.timers import BattleDue, BurstDue, EffectDue, Timer, WindupDue
from game.sim.dispatch import dispatch
from game.sim.io.commands import Command
from game.sim.io.snapshot import Snapshot
from game.sim.observing import take_snapshot
from game.sim.requests import serve_backlog, serve_requests
from game.sim.rules import abilities, ability_kinds, battle, effects, flags, party, relics
from game.sim.saved import layout, validation
from game.sim.state.state import State

# Raise it when a corrected rule changes what `hash` gives. A new column or field with a default changes none.
# A recording names this version, and its hashes are compared only under the same one.
RULES_VERSION = 6


class World(State):
    """Commands go in through `step`, and snapshots come out."""

    def __init__(
        self,
        content: Content,
        size: Sequence[float],
        walls: Iterable[Sequence[float]] = (),
        seed: int = 0,
        setup: Iterable[Command] = (),
    ) -> None:
        """`setup` is carried out at once, so that tick 0 already shows the scene."""
        super().__init__(content, size, walls, seed)
        for command in setup:
            dispatch(self, command)
        self._settle()
        self.log.begin_tick()

    def step(self, commands: Iterable[Command] = (), lap: Callable[[str], None] | None = None) -> None:
        """Runs one tick. `lap`, if given, is told the name of each system as it finishes."""
        self.next_move = self.tick = tick = self.tick + 1
        self.log.begin_tick()
        backlog = self.backlog
        if backlog.jobs:
            backlog.begin_stage()
            serve_backlog(self)
        backlog.begin_stage()
        for timer in self.timers.due(tick, lambda: backlog.is_spent):
            self._fire(timer)
        backlog.put_off = self.timers.left_over(tick)
        backlog.begin_stage()
        if lap:
            lap("timers")
        self.players.regain_mana()
        for command in commands:
            dispatch(self, command)
        self.players.move(self.terrain, tick)
        if lap:
            lap("commands")
        if self.enemies.kinds.any_phases:
            abilities.wake_for_phases(self)
        self.enemies.move(tick)
        self.next_move = tick + 1
        serve_requests(self)
        if lap:
            lap("enemies")
        self.bullets.launch_queued(tick)
        backlog.put_off += self.bullets.fly(self.enemies, self.grid.grid, self.players.as_targets, tick)
        if lap:
            lap("bullets")
        serve_requests(self)
        relics.trigger_from_events(self)
        if self.flags.effects:
            flags.move_flags(self)
        if self.content.rules.party.revive_time and self.players.pool.count > 1:
            party.revive_fallen(self)
        self._settle()
        if waiting := backlog.waiting:
            self.log.emit(events.OVERLOAD, 0.0, 0.0, detail=waiting)
        if lap:
            lap("settling")

    @property
    def events(self) -> Records:
        """The last tick's events, until the next one."""
        return self.log.events

    def snapshot(self) -> Snapshot:
        return take_snapshot(self)

    def hash(self) -> str:
        """A digest of everything that `save` stores."""
        return layout.hash_of(self)

    def checksum(self) -> int:
        """A digest that is quick enough for every tick: of the pools, mana, gold and random generator.

        A difference in the rest, such as a cooldown, shows here on the tick that it first changes anything.
        """
        return layout.checksum_of(self)

    def become(self, other: "World") -> None:
        """Copies the state of a world that has the same content and arena. Online play rewinds with this."""
        self.tick, self.next_move, self.random.state = other.tick, other.next_move, other.random.state
        self.log.begin_tick()
        self.timers.become(other.timers)
        self.backlog.jobs = other.backlog.jobs.copy()
        self.players.become(other.players)
        self.enemies.become(other.enemies, self.players.as_targets)
        self.bullets.become(other.bullets)
        self.flags.become(other.flags)
        self.battle = other.battle.copy()

    def save(self) -> dict[str, Any]:
        """The state between two ticks as plain data. The content is not part of it."""
        return self.freeze()()

    def freeze(self) -> Callable[[], dict[str, Any]]:
        """Copies the state quickly. The returned function finishes `save`, later or on another thread."""
        return layout.freeze(self)

    @staticmethod
    def restore(content: Content, data: Any) -> "World":
        """Takes a world saved by any release. Raises `ValueError` with the reason if it cannot be trusted."""
        saved = layout.read(data, content)
        world = World(content, saved.size, saved.walls, saved.random)
        world.tick, world.next_move = saved.tick, saved.tick + 1
        world.timers.restore(saved.timers)
        world.backlog.jobs = deque(saved.backlog)
        world.players.restore(saved.players)
        world.enemies.restore(saved.enemies)
        world.bullets.restore(saved.bullets)
        world.flags.restore(saved.flags)
        world.battle = saved.battle
        validation.check(world, saved)
        world.enemies.set_players(world.players.as_targets)
        return world

    def _fire(self, timer: Timer) -> None:
        self.backlog.spend(1)
        match timer:
            case EffectDue():
                effects.on_timer(self, timer)
            case WindupDue():
                abilities.on_timer(self, timer)
            case BurstDue():
                ability_kinds.on_burst(self, timer)
            case BattleDue():
                battle.on_timer(self, timer)
            case _:
                assert_never(timer)

    def _settle(self) -> None:
        serve_requests(self)
        self.bullets.launch_queued(self.next_move)
        self.enemies.clear_the_dead()
        battle.settle(self)
        if self.tick % TICK_RATE == 0:
            self.bullets.drop_unused_shots()
