"""How far ahead a player runs: just far enough for each input to reach the server before its tick."""

from collections import deque

from game.match.clock import TickClock
from game.sim.core.maths import TICK_RATE

_MARGIN = 4  # Ticks: two since inputs go in pairs, and two for a datagram that is lost.
_SLIP = 6  # Farther out than this it jumps or waits. Nearer, it only runs a little fast or slow.
_PULL, _MOST_PULL = 0.03, 0.12


class Pace:
    def __init__(self) -> None:
        self.clock = TickClock()
        self._offsets = deque[float](maxlen=30)  # From this clock, in ticks, to the server's on arrival.
        self._stamp = 0.0

    def note(self, stamp: float, server_tick: int) -> None:
        """What was sent at `stamp` arrived on that tick. A stamp of 0 says that the fight stands still."""
        if not stamp or stamp > self._stamp + 1:
            self._offsets.clear()
        if stamp > self._stamp:
            self._stamp = stamp
            self._offsets.append(server_tick - stamp * TICK_RATE)

    def ticks_in(self, seconds: float, now: float, tick: int) -> int:
        if not self._offsets:
            return 0
        slow = sorted(self._offsets)[len(self._offsets) * 9 // 10]
        behind = now * TICK_RATE + slow + _MARGIN - tick - self.clock.share
        if abs(behind - seconds * TICK_RATE) > _SLIP:
            return max(int(behind), 0)
        pull = _PULL * (behind - seconds * TICK_RATE)
        return self.clock.ticks_in(seconds, 1 + min(max(pull, -_MOST_PULL), _MOST_PULL))
