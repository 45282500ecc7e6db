"""A run's next wave, fought in this process."""

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.match.local import LocalMatch


class WaveMatch(LocalMatch):
    """By the time a snapshot shows that the battle is over, its result has been applied to the run."""

    def __init__(self, run: Run, seat: int) -> None:
        self.run, self.fight = run, Fight(run)
        super().__init__(self.fight.world, seat)

    def _after_ticks(self) -> None:
        self.fight.after_tick()
