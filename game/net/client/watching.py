"""A fight as a watcher sees it: drawn from a buffer, between two glimpses, about a tenth of a second late."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.match.clock import TickClock
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.io.snapshot import Snapshot

_BEHIND = 6  # Ticks that it likes to have in hand.
_TOO_FAR_BEHIND = 90
_LONGEST_GAP = 12  # Ticks between two glimpses. Across a longer one it cuts.


def _between(earlier: Records, later: Records, share: float, seconds: float) -> Records:
    """The earlier rows, moved on. One that is about to go keeps its course."""
    rows = earlier.copy()
    places = np.searchsorted(later["id"], rows["id"]).clip(max=max(len(later) - 1, 0))
    stays = later["id"][places] == rows["id"] if len(later) else np.zeros(len(rows), bool)
    for axis in "xy":
        rows[axis][stays] += (later[axis][places[stays]] - rows[axis][stays]) * share
        if f"v{axis}" in (rows.dtype.names or ()):
            rows[axis][~stays] += rows[f"v{axis}"][~stays] * seconds
    return rows


class WatchedMatch:
    """Yields a snapshot for every tick, as a match does. After a stall it runs a little fast."""

    def __init__(self, first: Snapshot) -> None:
        self.snapshot = self._earlier = first
        self.clock = TickClock()
        self._coming = deque[Snapshot](maxlen=_TOO_FAR_BEHIND)

    def add(self, glimpse: Snapshot) -> None:
        if glimpse.tick > (self._coming[-1] if self._coming else self.snapshot).tick:
            self._coming.append(glimpse)

    @property
    def ticks_in_hand(self) -> int:
        return self._coming[-1].tick - self.snapshot.tick if self._coming else 0

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        while self.ticks_in_hand > _TOO_FAR_BEHIND and len(self._coming) > 2:
            self._coming.popleft()
        if not self._coming:
            return
        speed = min(max(1 + 0.03 * (self.ticks_in_hand - _BEHIND), 0.8), 1.5)
        for _ in range(self.clock.ticks_in(seconds, speed)):
            if self._coming:
                self.snapshot = self._next()
                yield self.snapshot

    def _next(self) -> Snapshot:
        earlier, later, tick = self._earlier, self._coming[0], self.snapshot.tick + 1
        if tick >= later.tick or later.tick - earlier.tick > _LONGEST_GAP:
            self._earlier = self._coming.popleft()
            return later
        share, seconds = (
            (tick - earlier.tick) / (later.tick - earlier.tick),
            (tick - earlier.tick) / TICK_RATE,
        )
        players, enemies, bullets, flags = (
            _between(getattr(earlier, name), getattr(later, name), share, seconds)
            for name in ("players", "enemies", "bullets", "flags")
        )
        return replace(
            earlier,
            tick=tick,
            players=players,
            enemies=enemies,
            bullets=bullets,
            flags=flags,
            events=earlier.events[:0],
        )
