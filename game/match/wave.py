"""A run's next wave, fought in this process."""

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.match.local import LocalMatch


class WaveMatch(LocalMatch):
    """The run is settled by the time that a snapshot shows the battle to be over."""

    def __init__(self, run: Run, seat: int) -> None:
        self.fight = Fight(run)
        super().__init__(self.fight.world, seat)

    def step(self) -> None:
        super().step()
        self.fight.after_tick()
