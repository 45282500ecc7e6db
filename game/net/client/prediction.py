"""Rollback: one world that the server has confirmed, and one that runs ahead of it on guesses."""

from collections import deque
from dataclasses import replace
from math import exp

import numpy as np

from game.match.match import TickObserver
from game.net.client.seen_events import Echoes
from game.net.protocol.inputs import IDLE, Keys, Row, commands_of
from game.sim.core.events import END
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Records
from game.sim.io.snapshot import Snapshot
from game.sim.world import World

_EASING = exp(-3 / (0.1 * TICK_RATE))  # Of a correction, each tick: a twentieth is left after 100 ms.
_TOO_FAR_TO_EASE = 200.0
_LATE_TICKS = 30  # Events from farther back than this are stale news.


class Prediction:
    """Teammates are guessed to keep doing what they did. A wrong guess is mended at the next `advance`."""

    def __init__(self, confirmed: World, ahead: World, seat: int) -> None:
        """The two worlds are alike."""
        self.confirmed, self._ahead, self._seat = confirmed, ahead, seat
        self.rewinds = 0
        self.snapshot = ahead.snapshot()
        self._last: Row = (IDLE,) * confirmed.players.pool.count
        self._guessed: dict[int, Row] = {}  # By each tick that is not confirmed yet.
        self._is_wrong = False
        self._echoes, self._late = Echoes(), deque[Records](maxlen=_LATE_TICKS)
        self._offsets: Floats = np.zeros((2, len(self._last)))  # From each player to where it is drawn.

    @property
    def tick(self) -> int:
        return max(self._ahead.tick, self.confirmed.tick)

    def unconfirmed(self) -> list[Keys]:
        """This seat's, from the tick after the confirmed one."""
        return [row[self._seat] for row in self._guessed.values()]

    def confirm(self, row: Row, observer: TickObserver | None = None) -> None:
        """Steps the confirmed world. An observer sees only that one, so what it records verifies."""
        world, commands = self.confirmed, commands_of(row, self.confirmed)
        if self._guessed.pop(world.tick + 1, None) != row and not self._is_wrong:
            self._is_wrong = True
            self._echoes.rewind(world.tick)
        if observer:
            observer.before_tick(world, commands)
            world.step(commands, observer.lap)
            observer.after_tick(world, commands, world.snapshot())
        else:
            world.step(commands)
        if self._is_wrong:
            self._keep_news(world)
        self._echoes.settle(world.tick)
        self._last = tuple(keys.held() for keys in row)

    def advance(self, keys: Keys) -> Snapshot:
        """One more tick, on which this seat does that."""
        world, before = self._ahead, None
        if self._is_wrong:
            shown_tick = world.tick
            self.rewind()
            corrected = world.snapshot()
            before = corrected.bullets
            if world.tick == shown_tick:
                self._ease_from(corrected)
        self._guess(keys)
        snapshot, events = world.snapshot(), world.events
        shown = events["type"] == END
        shown[self._echoes.news(world.tick, events)] = True
        if self._offsets.any():
            self._offsets *= _EASING * (abs(self._offsets) > 0.1)
            snapshot.players["x"] += self._offsets[0]
            snapshot.players["y"] += self._offsets[1]
        # Nobody is told of a victory or a defeat that was only a guess.
        true, battle = self.confirmed.battle, snapshot.battle
        battle = battle and battle._replace(phase=true.phase, won=true.score.won)
        events = np.concatenate((*self._late, events[shown]), dtype=events.dtype)
        self._late.clear()
        self.snapshot = replace(snapshot, events=events, battle=battle, bullets_before=before)
        return self.snapshot

    def rewind(self) -> None:
        """Goes back to the confirmed world in place, and steps again to where it was."""
        own, self._guessed = self.unconfirmed(), {}
        self._ahead.become(self.confirmed)
        self._echoes.rewind(self.confirmed.tick)
        for keys in own:
            self._guess(keys)
            self._keep_news(self._ahead)
        self._is_wrong, self.rewinds = False, self.rewinds + 1

    def _guess(self, keys: Keys) -> None:
        row = (*self._last[: self._seat], keys, *self._last[self._seat + 1 :])
        self._ahead.step(commands_of(row, self._ahead))
        self._guessed[self._ahead.tick] = row

    def _keep_news(self, world: World) -> None:
        if world.log.event_count and (rows := self._echoes.news(world.tick, world.events)):
            self._late.append(world.events[rows])

    def _ease_from(self, corrected: Snapshot) -> None:
        offsets = np.array([self.snapshot.players[axis] - corrected.players[axis] for axis in "xy"])
        self._offsets = offsets * (np.hypot(*offsets) < _TOO_FAR_TO_EASE)
