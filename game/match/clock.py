"""The fixed timestep: real time goes in, whole ticks come out."""

from game.sim.core.maths import TICK_RATE

_MOST_BACKLOG = 0.25  # Seconds. After a longer stall the game resumes instead of racing to catch up.


class TickClock:
    """Carries the part of a tick that is left over from one frame to the next."""

    def __init__(self) -> None:
        self.share = 0.0  # How far the picture stands between the last two ticks.

    def ticks_in(self, seconds: float, speed: float = 1.0) -> int:
        self.share += min(seconds, _MOST_BACKLOG) * speed * TICK_RATE
        whole = int(self.share + 1e-9)
        self.share = max(self.share - whole, 0.0)
        return whole
