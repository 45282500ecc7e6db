"""Fills in the lab's column of hit rates, working a few milliseconds each frame."""

from collections.abc import Iterator
from dataclasses import replace

from game.content.catalog import Content
from game.experiments.results.statistics import Estimate, share
from game.experiments.trials.duel import Duel
from game.lab.turning import ROOM_HALF_HEIGHT, Setup
from game.ui.kit.frame_budget import run_for

TRIALS = 200
_BUDGET = 0.005  # Seconds of each frame.


class HitRates:
    """Runs the duels of `sweep duel` for each lane, on the same seeds. The target's position is ignored."""

    def __init__(self) -> None:
        self._inputs: tuple[Content, Setup] | None = None
        self._work: Iterator[None] = iter(())
        self._hits: list[int] = []
        self.trials = 0  # The number of trials that every lane has finished.

    def of_lane(self, lane: int) -> Estimate:
        return share(self._hits[lane], self.trials) if lane < len(self._hits) else Estimate()

    def update(self, content: Content, setup: Setup, work: bool) -> None:
        inputs = (content, replace(setup, target=(0.0, 0.0)))
        if inputs != self._inputs:
            self._inputs, self._work = inputs, self._duels(content, setup)
            self._hits, self.trials = [0] * len(setup.lanes()), 0
        if work:
            run_for(_BUDGET, self._work)

    def _duels(self, content: Content, setup: Setup) -> Iterator[None]:
        room, lanes = ROOM_HALF_HEIGHT if setup.has_room else None, setup.lanes()
        duel = Duel(target=setup.kind or setup.motion, target_speed=setup.target_speed, room=room)
        for seed in range(TRIALS):
            hits = []
            for shot, before in zip(lanes, self._hits, strict=True):
                hits.append(before + (duel.time_to_hit(content, shot, seed) is not None))
                yield
            self._hits, self.trials = hits, seed + 1
