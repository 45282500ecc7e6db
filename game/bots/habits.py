"""A pilot with habits: ways of playing that suit some builds and not others."""

from dataclasses import replace
from typing import NamedTuple

from game.bots.pilot import Pilot
from game.bots.volleys import Standoff
from game.match.match import Match
from game.sim.core.maths import cos_sin_degrees
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot


class Habits(NamedTuple):
    """With the defaults, the pilot plays as the `skilled` bot does."""

    range: int = 0  # The distance to keep from the target, in px. With 0, the pilot chooses it.
    aim_wide: int = 0  # Degrees to aim to the side of the target.
    always_dash: bool = False  # Dashes whenever the dash is ready, and not only out of danger.


class HabitPilot(Pilot):
    def __init__(self, match: Match, habits: Habits) -> None:
        super().__init__(match)
        self._habits, self._turn = habits, cos_sin_degrees(habits.aim_wide)
        if habits.range:
            self._standoff = Standoff(float(habits.range), is_ring=True)

    def decide(self, now: Snapshot) -> Input:
        input_ = super().decide(now)
        if self._habits.aim_wide and input_.aim:
            x, y = now.players["x"].item(self.seat), now.players["y"].item(self.seat)
            dx, dy, (cos, sin) = input_.aim[0] - x, input_.aim[1] - y, self._turn
            input_ = replace(input_, aim=(x + dx * cos - dy * sin, y + dx * sin + dy * cos))
        return input_.with_dash(True) if self._habits.always_dash else input_
