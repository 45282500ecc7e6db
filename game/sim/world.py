"""`World`: the state of one fight, and the order of a tick."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from game.content.catalog import Content
from game.jit.references import room_for_words
from game.sim import motion, quiet
from game.sim.actors.roster import ENEMY
from game.sim.core import events
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.core.timers import BurstDue, EffectDue, WindupDue
from game.sim.dispatch import dispatch
from game.sim.io.commands import Command
from game.sim.io.snapshot import Snapshot
from game.sim.motion import (
    BEFORE_BULLETS,
    COMMANDS_DUE,
    DONE,
    OUT_OF_ROOM,
    REQUESTS_DUE,
    RULES_DUE,
    TIMERS_DUE,
)
from game.sim.observing import take_snapshot
from game.sim.requests import serve_backlog, serve_requests
from game.sim.rules import abilities, ability_kinds, battle, effects, flags, party, relics
from game.sim.saved import layout, validation
from game.sim.state.state import State

# Raise it when a corrected rule changes what `hash` gives. A new column or field with a default changes none.
# A recording names this version, and its hashes are compared only under the same one.
RULES_VERSION = 7

_Lap = Callable[[str], None] | None
_ONLY_ENEMIES, _ANY_BODY, _THE_BATTLE = 0, 1, 2  # What jobs and timers may have changed, as bits.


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
        self._hurry = quiet.Hurry()
        for command in setup:
            dispatch(self, command)
        self._settle()
        self.log.begin_tick()

    def step(self, commands: Iterable[Command] = (), lap: _Lap = None) -> None:
        """Runs one tick. `lap`, if given, is told the name of each system as it finishes."""
        self.log.begin_tick()
        self.tick += 1
        self._begin_tick(lap)
        self._apply_commands(commands, lap)
        self._move_bodies(motion.AFTER_COMMANDS, motion.ONE_TICK, lap)
        self._end_tick(lap)

    def step_until(self, last: int, commands: Sequence[Command] = (), stop_at: int = 0) -> None:
        """Does what `step(commands)` does, and repeats that up to the tick `last`, but more quickly.

        It stops after a tick that has an event of the types in `stop_at` (see `events.bits_of`), or on which
        the battle changes phase or reaches its time limit. It may stop after any other tick too.
        `events` then holds the events of all the ticks that it ran.
        """
        self.log.begin_tick()
        self.tick += 1
        hurry, stop = self._hurry, COMMANDS_DUE
        hurry.begin(self, commands, last, stop_at)
        while stop != DONE:
            if stop >= COMMANDS_DUE:
                resume = self._begin_in_a_hurry(commands, stop)
            elif stop == REQUESTS_DUE and self._serve_quietly():
                resume = motion.AFTER_REQUESTS
            else:
                self._end_tick(None)
                if hurry.is_over(self):
                    return
                hurry.plan(self)
                resume = motion.BETWEEN_TICKS
            stop = self._move_bodies(resume, hurry.stretch, None)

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

    def _begin_tick(self, lap: _Lap) -> int:
        """Does the jobs and the timers that are due. Returns the most that they may have changed."""
        self.next_move = self.tick
        backlog, reach = self.backlog, _ONLY_ENEMIES
        backlog.put_off = 0
        if backlog.jobs:
            reach = _THE_BATTLE
            backlog.begin_stage()
            serve_backlog(self)
        if self.timers.soonest <= self.tick:
            reach |= self._fire_timers()
        if lap:
            lap("timers")
        return reach

    def _apply_commands(self, commands: Iterable[Command], lap: _Lap) -> None:
        self.backlog.begin_stage()
        self.players.regain_mana()
        for command in commands:
            dispatch(self, command)
        if self.enemies.with_phases:
            abilities.wake_for_phases(self)
        if lap:
            lap("commands")

    def _begin_in_a_hurry(self, commands: Iterable[Command], stop: int) -> int:
        """Returns where the kernel resumes. If the tick stays quiet, the kernel repeats the commands."""
        hurry, reach = self._hurry, self._begin_tick(None)
        if stop == TIMERS_DUE and reach == _ONLY_ENEMIES and not hurry.is_upset(self):
            return motion.AFTER_TIMERS
        self._apply_commands(commands, None)
        if reach & _THE_BATTLE:
            hurry.stretch = motion.ONE_TICK
        else:
            hurry.plan(self)
        return motion.AFTER_COMMANDS

    def _serve_quietly(self) -> bool:
        """Serves the bullets' requests. Returns whether the rules have nothing else to do on this tick."""
        serve_requests(self)
        if self._hurry.is_upset(self):
            return False
        if self.bullets.queued:
            self.bullets.launch_queued(self.next_move)
        return True

    def _move_bodies(self, flown: int, stretch: motion.Stretch, lap: _Lap) -> int:
        """Calls the kernel, and does what it asks for in mid-tick. Returns why it stopped in the end."""
        bullets, first, early_owner = self.bullets, self.tick, None
        # Bullets get their ids batch by batch, and a request may add to a batch. So only a lone batch can be
        # launched before the enemies move, which saves the kernel a pause.
        if len(bullets.queued) == 1:
            (early_owner,) = bullets.queued
            bullets.launch_queued(first)
        while True:
            scene, pauses = self.log.arguments.value or self._gather_scene(), bool(lap or bullets.queued)
            stop, went_on, self.tick, flown, bullets.pool.count = motion.move_bodies(
                scene, stretch, self.timers.soonest, pauses, self.tick, flown, bullets.pool.count
            )
            self.next_move = self.tick + 1
            if went_on:
                self._hurry.catch_up(self)
            if stop > BEFORE_BULLETS:
                break
            if stop == OUT_OF_ROOM:
                bullets.make_room(self.enemies.pool.count)
                continue
            if early_owner is not None and self.tick == first:
                bullets.queued.setdefault(early_owner, [])  # Its batch stays the first.
            serve_requests(self)
            if self.backlog.is_spent:
                stretch = motion.ONE_TICK
            if lap:
                lap("enemies")
            bullets.launch_queued(self.tick)
        if stop == RULES_DUE:
            self.backlog.put_off += bullets.pool.count - flown
        if lap:
            lap("bullets")
        return stop

    def _gather_scene(self) -> motion.Scene:
        chase = self.enemies.for_moving()
        flight = self.bullets.for_flying(chase, self.players.as_targets, self.enemies.kinds.dodge_range)
        scene = motion.Scene(self.players.pool.columns, chase, flight, room_for_words())
        self.log.arguments.value = scene
        return scene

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

    def _fire_timers(self) -> int:
        backlog, reach = self.backlog, _ONLY_ENEMIES
        backlog.begin_stage()
        for timer in self.timers.due(self.tick, lambda: backlog.is_spent):
            backlog.spend(1)
            if isinstance(timer, EffectDue):  # `match` is slower.
                effects.on_timer(self, timer)
                reach |= _ONLY_ENEMIES if timer.side == ENEMY else _ANY_BODY
            elif isinstance(timer, WindupDue):
                abilities.on_timer(self, timer)
                reach |= _ANY_BODY
            elif isinstance(timer, BurstDue):
                ability_kinds.on_burst(self, timer)
                reach |= _ANY_BODY
            else:
                battle.on_timer(self, timer)
                reach |= _THE_BATTLE
        if backlog.is_spent:
            backlog.put_off = self.timers.left_over(self.tick)
        return reach

    def _settle(self) -> None:
        serve_requests(self)
        if self.bullets.queued:
            self.bullets.launch_queued(self.next_move)
        if self.enemies.to_remove:
            self.enemies.clear_the_dead()
        battle.settle(self)
        if self.tick % TICK_RATE == 0:
            self.bullets.drop_unused_shots()
