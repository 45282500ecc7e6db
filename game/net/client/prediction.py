"""Rollback: one world that the server has confirmed, and one that runs ahead of it on guesses."""

from collections import defaultdict, deque
from dataclasses import replace
from math import exp

import numpy as np

from game.match.match import TickObserver
from game.net.protocol.inputs import IDLE, Controls, Row, commands_of
from game.sim.core.events import END
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Records
from game.sim.io.beam_paths import beam_paths
from game.sim.io.snapshot import Snapshot
from game.sim.world import World

_Key = tuple[int, int, int]  # An event's type, enemy and player. Its bullet's id may change in a rewind.
_SAME_EVENT_TICKS = 20  # Two events with one key are the same event if at most this many ticks apart.
_EASING = exp(-3 / (0.1 * TICK_RATE))  # The share of a correction kept per tick: 5% after 100 ms.
_MOST_EASED = 36.0  # Pixels a tick. A large correction takes longer, so that it never looks like a jump.
_LATE_TICKS = 30  # Events that a correction reveals are shown late, but from at most this many ticks.


class SeenEvents:
    """A rewind makes events happen again. This remembers them, so that each is shown and heard only once."""

    def __init__(self) -> None:
        self._shown = deque[tuple[int, list[_Key]]]()  # The events of each tick that is not confirmed.
        self._undone = defaultdict[_Key, list[int]](list)  # Ticks of shown events that a rewind undid.

    def rewind(self, tick: int) -> None:
        """Marks the events after `tick` as undone, so that they are expected to happen again."""
        while self._shown and self._shown[-1][0] > tick:
            when, keys = self._shown.pop()
            for key in keys:
                self._undone[key].append(when)

    def settle(self, tick: int) -> None:
        """Forgets the events up to `tick`, which no rewind can undo any more."""
        while self._shown and self._shown[0][0] <= tick:
            self._shown.popleft()
        if tick % _SAME_EVENT_TICKS == 0:
            oldest = tick - _SAME_EVENT_TICKS
            recent = {key: times for key, times in self._undone.items() if times and max(times) > oldest}
            self._undone = defaultdict(list, recent)

    def unseen(self, tick: int, events: Records) -> list[int]:
        """Returns the indices of events not shown before. It skips END events, which only end trails.

        A beam counts as one event, however it bends: all its corners are returned, or none of them.
        """
        keys, rows, beams = [], list[int](), beam_paths(events)
        is_counted = events["type"] != END
        is_counted[beams.rows] = beams.rows == beams.starts
        counted = np.flatnonzero(is_counted)
        for row, (type_, _detail, _bullet, enemy, player, *_rest) in zip(
            counted.tolist(), events[counted].tolist(), strict=True
        ):
            keys.append(key := (type_, enemy, player))
            times = self._undone.get(key, [])
            if matches := [when for when in times if abs(when - tick) <= _SAME_EVENT_TICKS]:
                times.remove(matches[-1])
            else:
                rows.append(row)
        self._shown.append((tick, keys))
        if len(beams.rows):
            rows = sorted({*rows, *beams.rows[np.isin(beams.starts, rows)].tolist()})
        return rows


class Prediction:
    """Guesses that teammates repeat their last input. The next `advance` corrects a wrong guess."""

    def __init__(self, confirmed: World, ahead: World, seat: int) -> None:
        """`confirmed` and `ahead` must be two equal worlds."""
        self.confirmed, self._ahead, self._seat = confirmed, ahead, seat
        self.rewinds = 0
        self.snapshot = ahead.snapshot()
        self._last: Row = (IDLE,) * confirmed.players.pool.count
        self._guessed: dict[int, Row] = {}  # The guessed inputs of each unconfirmed tick.
        self._is_wrong = False
        self._seen, self._late_events = SeenEvents(), deque[Records](maxlen=_LATE_TICKS)
        self._offsets: Floats = np.zeros((2, len(self._last)))  # Drawn position minus actual position.

    @property
    def tick(self) -> int:
        return max(self._ahead.tick, self.confirmed.tick)

    @property
    def is_overloaded(self) -> bool:
        return bool(self._ahead.backlog.waiting)

    def unconfirmed(self) -> list[Controls]:
        """Returns this seat's inputs for the ticks after the confirmed one."""
        return [row[self._seat] for row in self._guessed.values()]

    def confirm(self, row: Row, observer: TickObserver | None = None) -> None:
        """Steps the confirmed world. The observer sees only this world, so its recording verifies."""
        world, commands = self.confirmed, commands_of(row, self.confirmed)
        if self._guessed.pop(world.tick + 1, None) != row and not self._is_wrong:
            self._is_wrong = True
            self._seen.rewind(world.tick)
        if observer:
            observer.before_tick(world, commands)
            world.step(commands, observer.lap)
            observer.after_tick(world, commands, world.snapshot())
        else:
            world.step(commands)
        if self._is_wrong:
            self._keep_unseen_events(world)
        self._seen.settle(world.tick)
        self._last = tuple(controls.held() for controls in row)

    def advance(self, controls: Controls) -> Snapshot:
        """Predicts one more tick, with `controls` as this seat's input, and returns what to draw."""
        world, before = self._ahead, None
        if self._is_wrong:
            shown_tick = world.tick
            self.rewind()
            corrected = world.snapshot()
            before = corrected.bullets
            if world.tick == shown_tick:
                self._ease_from(corrected)
        self._guess(controls)
        snapshot, events = world.snapshot(), world.events
        shown = events["type"] == END
        shown[beam_paths(events).rows] = False
        shown[self._seen.unseen(world.tick, events)] = True
        if self._offsets.any():
            sizes = np.hypot(*self._offsets)
            self._offsets *= np.maximum(_EASING, 1 - _MOST_EASED / np.maximum(sizes, 1)) * (sizes > 0.1)
            snapshot.players["x"] += self._offsets[0]
            snapshot.players["y"] += self._offsets[1]
        # The battle's result comes from the confirmed world: a guessed victory or defeat is never shown.
        actual, battle = self.confirmed.battle, snapshot.battle
        battle = battle and battle._replace(phase=actual.phase, won=actual.score.won)
        events = np.concatenate((*self._late_events, events[shown]), dtype=events.dtype)
        late = sum(map(len, self._late_events))
        self._late_events.clear()
        self.snapshot = replace(
            snapshot, events=events, late_events=late, battle=battle, bullets_before=before
        )
        return self.snapshot

    def rewind(self) -> None:
        """Resets the predicted world to the confirmed one, and simulates the unconfirmed ticks again."""
        own, self._guessed = self.unconfirmed(), {}
        self._ahead.become(self.confirmed)
        self._seen.rewind(self.confirmed.tick)
        for controls in own:
            self._guess(controls)
            self._keep_unseen_events(self._ahead)
        self._is_wrong, self.rewinds = False, self.rewinds + 1

    def _guess(self, controls: Controls) -> None:
        row = (*self._last[: self._seat], controls, *self._last[self._seat + 1 :])
        self._ahead.step(commands_of(row, self._ahead))
        self._guessed[self._ahead.tick] = row

    def _keep_unseen_events(self, world: World) -> None:
        if world.log.event_count and (rows := self._seen.unseen(world.tick, world.events)):
            self._late_events.append(world.events[rows])

    def _ease_from(self, corrected: Snapshot) -> None:
        self._offsets = np.array([self.snapshot.players[axis] - corrected.players[axis] for axis in "xy"])
