"""The fixed timestep: real time goes in, whole ticks come out."""

from game.sim.core.maths import TICK_RATE

_MOST_BACKLOG = 0.25  # Seconds. After a longer stall, the lost time is dropped instead of caught up.


class TickClock:
    """Carries the part of a tick that is left over from one frame to the next."""

    def __init__(self) -> None:
        self.share = 0.0  # The leftover fraction of a tick, used to draw between the last two ticks.

    def ticks_in(self, seconds: float, speed: float = 1.0) -> int:
        self.share += min(seconds, _MOST_BACKLOG) * speed * TICK_RATE
        whole = int(self.share + 1e-9)  # So that rounding error does not lose a tick.
        self.share = max(self.share - whole, 0.0)
        return whole
