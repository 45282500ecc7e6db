"""Fills in the lab's column of hit rates, a few milliseconds a frame."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from game.content.catalog import Content
from game.experiments.results.statistics import Estimate, share
from game.experiments.trials.duel import Duel
from game.lab.turning import Setup

TRIALS = 200
_SECONDS_A_FRAME = 0.005


class HitRates:
    """Each lane fights the duels of `sweep duel`, on the same seeds, wherever the target was put."""

    def __init__(self) -> None:
        self._question: tuple[Content, Setup] | None = None
        self._work: Iterator[None] = iter(())
        self._hits: list[int] = []
        self.trials = 0  # That every lane has had.

    def of_lane(self, lane: int) -> Estimate:
        return share(self._hits[lane], self.trials) if lane < len(self._hits) else Estimate()

    def follow(self, content: Content, setup: Setup, work: bool) -> None:
        question = (content, replace(setup, target=(0.0, 0.0)))
        if question != self._question:
            self._question, self._work = question, self._duels(content, setup)
            self._hits, self.trials = [0] * len(setup.lanes()), 0
        until = perf_counter() + _SECONDS_A_FRAME
        for _ in self._work if work else ():
            if perf_counter() > until:
                break

    def _duels(self, content: Content, setup: Setup) -> Iterator[None]:
        duel, lanes = Duel(target=setup.kind or setup.motion, target_speed=setup.target_speed), setup.lanes()
        for seed in range(TRIALS):
            hits = []
            for shot, before in zip(lanes, self._hits, strict=True):
                hits.append(before + (duel.time_to_hit(content, shot, seed) is not None))
                yield
            self._hits, self.trials = hits, seed + 1
