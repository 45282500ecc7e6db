"""A fight as a watcher sees it: buffered for about 0.1 s, and interpolated between the server's frames."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from game.match.clock import TickClock
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.io.beam_paths import is_corner
from game.sim.io.casters import along_ring, caster_places, is_on_ring, places_of
from game.sim.io.snapshot import Snapshot

_TARGET_BUFFER = 6  # Ticks that playback tries to keep in the buffer.
_MOST_BUFFERED = 90  # With more ticks than this in the buffer, playback skips to the newest frames.
_LONGEST_GAP = 12  # Two frames that are more ticks apart than this are not interpolated.
_SPEED_GAIN, _SLOWEST, _FASTEST = 0.03, 0.8, 1.5  # The change of speed per surplus tick, and its range.


def _interpolate(earlier: Records, later: Records, share: float, seconds: float) -> Records:
    """Moves `earlier` rows towards `later` by `share`. A row missing from `later` keeps its velocity."""
    rows = earlier.copy()
    places = np.searchsorted(later["id"], rows["id"]).clip(max=max(len(later) - 1, 0))
    stays = later["id"][places] == rows["id"] if len(later) else np.zeros(len(rows), bool)
    for axis in "xy":
        rows[axis][stays] += (later[axis][places[stays]] - rows[axis][stays]) * share
        if f"v{axis}" in (rows.dtype.names or ()):
            rows[axis][~stays] += rows[f"v{axis}"][~stays] * seconds
    return rows


def _stop_at_corners(rows: Records, earlier: Records, events: Records, seconds: float) -> None:
    """Moves each bullet that is about to bounce, ricochet or end towards that place, and no further."""
    corners = events[is_corner(events["type"])]
    _ids, places, firsts = np.intersect1d(earlier["id"], corners["bullet"], return_indices=True)
    bullets, corners = earlier[places], corners[firsts]
    distance = np.hypot(corners["x"] - bullets["x"], corners["y"] - bullets["y"])
    share = np.minimum(np.hypot(bullets["vx"], bullets["vy"]) * seconds / np.maximum(distance, 1e-9), 1)
    for axis in "xy":
        rows[axis][places] = bullets[axis] + (corners[axis] - bullets[axis]) * share


def _keep_on_rings(rows: Records, earlier: Snapshot, later: Snapshot, share: float) -> None:
    """Moves each circling bullet along its ring. Between two frames it may go half of the way around."""
    old_ids, new_ids = [frame.bullets["id"][frame.bullets["orbit"] > 0] for frame in (earlier, later)]
    if not len(ids := np.intersect1d(old_ids, new_ids, assume_unique=True)):
        return
    centres, offsets, is_circling = [], [], np.ones(len(ids), np.bool_)
    for frame in (earlier, later):
        bullets = frame.bullets[np.searchsorted(frame.bullets["id"], ids)]
        centres.append(caster_places(bullets, frame.players, frame.enemies))
        offsets.append(places_of(bullets) - centres[-1])
        is_circling &= is_on_ring(bullets, offsets[-1])
    places = centres[0] + (centres[1] - centres[0]) * share + along_ring(offsets[0], offsets[1], share)
    circling = np.searchsorted(rows["id"], ids[is_circling])
    rows["x"][circling], rows["y"][circling] = places[is_circling].real, places[is_circling].imag


class WatchedMatch:
    """Yields a snapshot for every tick, like a `Match`. After a stall it plays faster to catch up."""

    def __init__(self, first: Snapshot) -> None:
        self.snapshot = self._earlier = first
        self.clock = TickClock()
        self._frames = deque[Snapshot](maxlen=_MOST_BUFFERED)

    def add(self, frame: Snapshot) -> None:
        if frame.tick > (self._frames[-1] if self._frames else self.snapshot).tick:
            self._frames.append(frame)

    @property
    def buffered_ticks(self) -> int:
        return self._frames[-1].tick - self.snapshot.tick if self._frames else 0

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        while self.buffered_ticks > _MOST_BUFFERED and len(self._frames) > 2:
            self._frames.popleft()
        if not self._frames:
            return
        speed = min(max(1 + _SPEED_GAIN * (self.buffered_ticks - _TARGET_BUFFER), _SLOWEST), _FASTEST)
        for _ in range(self.clock.ticks_in(seconds, speed)):
            if self._frames:
                self.snapshot = self._next()
                yield self.snapshot

    def _next(self) -> Snapshot:
        earlier, later, tick = self._earlier, self._frames[0], self.snapshot.tick + 1
        if tick >= later.tick or later.tick - earlier.tick > _LONGEST_GAP:
            self._earlier = self._frames.popleft()
            return later
        elapsed = tick - earlier.tick
        share, seconds = elapsed / (later.tick - earlier.tick), elapsed / TICK_RATE
        moved: dict[str, Any] = {
            name: _interpolate(getattr(earlier, name), getattr(later, name), share, seconds)
            for name in ("players", "enemies", "bullets", "flags")
        }
        _keep_on_rings(moved["bullets"], earlier, later, share)
        _stop_at_corners(moved["bullets"], earlier.bullets, later.events, seconds)
        return replace(earlier, tick=tick, events=earlier.events[:0], **moved)
