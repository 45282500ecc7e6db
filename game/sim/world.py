"""`World`: the state of one fight, and the order of a tick."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, assert_never

from game.content.catalog import Content
from game.sim import motion, quiet
from game.sim.core import events
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.core.timers import BattleDue, BurstDue, EffectDue, WindupDue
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
RULES_VERSION = 7

_Lap = Callable[[str], None] | None


class World(State):
    """Commands go in through `step`, and snapshots come out."""

    def __init__(
        self,
        content: Content,
        size: Sequence[float],
        walls: Iterable[Sequence[float]] = (),
        seed: int = 0,
        setup: Iterable[Command] = (),
        *,
        look: str | None = None,
    ) -> None:
        """`setup` is carried out at once, so that tick 0 already shows the scene."""
        super().__init__(content, size, walls, seed, look)
        for command in setup:
            dispatch(self, command)
        self._settle()
        self.log.begin_tick()

    def step(self, commands: Iterable[Command] = (), lap: _Lap = None) -> None:
        """Runs one tick. `lap`, if given, is told the name of each system as it finishes."""
        self.log.begin_tick()
        self._begin_tick(commands, lap)
        self._move_bodies(motion.NOT_BEGUN, None, lap)
        self._end_tick(lap)

    def step_until(self, last: int, commands: Sequence[Command] = (), stop_at: int = 0) -> None:
        """Does what `step(commands)` does, and repeats that up to the tick `last`, but more quickly.

        It stops after a tick that has an event of the types in `stop_at` (see `events.bits_of`), or on which
        the battle changes phase or reaches its time limit. It may stop after any other tick too.
        `events` then holds the events of all the ticks that it ran.
        """
        hurry = quiet.Hurry(self, commands, last, stop_at)
        self.log.begin_tick()
        while True:
            if self._begin_tick(commands, None):
                hurry.busy_tick = self.tick
            flown = motion.NOT_BEGUN
            while self._move_bodies(flown, hurry, None):
                self._end_tick(None)
                if hurry.is_over():
                    return
                flown = motion.BETWEEN_TICKS
            if self.tick >= hurry.last:
                return
            self.log.continue_in_next_tick()

    @property
    def events(self) -> Records:
        """The last tick's events, until the next one."""
        return self.log.events

    def snapshot(self) -> Snapshot:
        return take_snapshot(self)

    def hash(self) -> str:
        """A digest of everything that `save` stores, except the look."""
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
        world = World(content, saved.size, saved.walls, saved.random, look=saved.look)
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

    def _begin_tick(self, commands: Iterable[Command], lap: _Lap) -> bool:
        """Returns whether a job or a timer may have moved the battle on."""
        self.next_move = self.tick = self.tick + 1
        backlog, may_have = self.backlog, False
        backlog.put_off = 0
        if backlog.jobs:
            may_have = True
            backlog.begin_stage()
            serve_backlog(self)
        if self.timers.soonest <= self.tick:
            may_have |= self._fire_timers()
        backlog.begin_stage()
        if lap:
            lap("timers")
        self.players.regain_mana()
        for command in commands:
            dispatch(self, command)
        if self.enemies.with_phases:
            abilities.wake_for_phases(self)
        if lap:
            lap("commands")
        return may_have

    def _move_bodies(self, flown: int, hurry: quiet.Hurry | None, lap: _Lap) -> bool:
        """Calls the kernel, and does what it asks for, until the bullets of its last tick have flown.

        Returns whether that tick still needs the rules at its end.
        """
        players, enemies, bullets = self.players, self.enemies, self.bullets
        # Bullets get their ids batch by batch, and a request may add to a batch. So only a lone batch can be
        # launched before the enemies move, which saves the kernel a pause.
        first, early_owner = self.tick, None
        if len(bullets.queued) == 1:
            (early_owner,) = bullets.queued
            bullets.launch_queued(first)
        while True:
            stretch, begun = hurry.stretch() if hurry else motion.ONE_TICK, self.tick
            if flown == motion.BETWEEN_TICKS and begun >= stretch.last:
                return False
            chase, pauses = enemies.for_moving(), bool(lap or bullets.queued)
            flight = bullets.for_flying(chase, players.as_targets, enemies.kinds.dodge_range)
            stop, self.tick, flown, bullets.pool.count = motion.move_bodies(
                players.pool.columns, chase, flight, stretch, pauses, begun, flown, bullets.pool.count
            )
            self.next_move = self.tick + 1
            if hurry and stretch is not motion.ONE_TICK:
                hurry.catch_up(begun)
            if stop == motion.QUIET:
                return False
            if stop == motion.FINISHED:
                break
            if stop == motion.OUT_OF_ROOM:
                bullets.make_room(enemies.pool.count)
            else:
                if early_owner is not None and self.tick == first:
                    bullets.queued.setdefault(early_owner, [])  # Its batch stays the first.
                serve_requests(self)
                if lap:
                    lap("enemies")
                bullets.launch_queued(self.tick)
        self.backlog.put_off += bullets.pool.count - flown
        if lap:
            lap("bullets")
        return True

    def _end_tick(self, lap: _Lap) -> None:
        serve_requests(self)
        if self.players.listeners:
            relics.trigger_from_events(self)
        if self.flags.effects:
            flags.move_flags(self)
        if self.players.pool.count > 1 and self.content.rules.party.revive_time:
            party.revive_fallen(self)
        self._settle()
        if self.backlog.jobs or self.backlog.put_off:
            self.log.emit(events.OVERLOAD, 0.0, 0.0, detail=self.backlog.waiting)
        if lap:
            lap("settling")

    def _fire_timers(self) -> bool:
        """Returns whether one of them was the battle's."""
        backlog, was_the_battles = self.backlog, False
        backlog.begin_stage()
        for timer in self.timers.due(self.tick, lambda: backlog.is_spent):
            backlog.spend(1)
            match timer:
                case EffectDue():
                    effects.on_timer(self, timer)
                case WindupDue():
                    abilities.on_timer(self, timer)
                case BurstDue():
                    ability_kinds.on_burst(self, timer)
                case BattleDue():
                    battle.on_timer(self, timer)
                    was_the_battles = True
                case _:
                    assert_never(timer)
        if backlog.is_spent:
            backlog.put_off = self.timers.left_over(self.tick)
        return was_the_battles

    def _settle(self) -> None:
        serve_requests(self)
        if self.bullets.queued:
            self.bullets.launch_queued(self.next_move)
        if self.enemies.to_remove:
            self.enemies.clear_the_dead()
        battle.settle(self)
        if self.tick % TICK_RATE == 0:
            self.bullets.drop_unused_shots()
