"""Runs fights on the workers, and remembers every result. The `Judge` gives the figures that are reported."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import fsum
from typing import NamedTuple

from game.bots.trial_fight import Build, Outcome, trial_fight
from game.content.catalog import Content
from game.sim.io.ledger import Source
from game.workers import SentContent, Workers

FIRST_FRESH_SEED = 10_000  # The search uses only seeds far below this.


class _Fight(NamedTuple):
    data: SentContent
    waves: tuple[str, ...]
    build: Build
    seed: int


def _fight(task: _Fight) -> Outcome:
    return trial_fight(task.data.content, task.build, task.seed, task.waves)


class Fights:
    def __init__(
        self, content: Content, waves: Sequence[str], workers: Workers, progress: Callable[[int], object]
    ) -> None:
        self._data, self._waves, self._workers = SentContent(content), tuple(waves), workers
        self._progress = progress
        self.outcomes: dict[tuple[Build, int], Outcome] = {}  # By build and seed.

    def run(self, wanted: Iterable[tuple[Build, int]]) -> None:
        new = [each for each in dict.fromkeys(wanted) if each not in self.outcomes]
        for index, outcome in self._workers.map(_fight, [_Fight(self._data, self._waves, *e) for e in new]):
            self.outcomes[new[index]] = outcome
            self._progress(1)

    def mean(self, build: Build, seeds: Sequence[int]) -> float:
        return fsum(self.outcomes[build, seed].score for seed in seeds) / len(seeds)

    def main_card(self, build: Build, seeds: Sequence[int]) -> tuple[str, float]:
        """Returns the card whose bolts dealt the most, and their share of all the damage."""
        dealt = Counter[Source]()
        for seed in seeds:
            dealt.update(self.outcomes[build, seed].dealt)
        card = max(build.cards[::-1], key=lambda id_: dealt[Source("spells", id_)])
        return card, dealt[Source("spells", card)] / max(fsum(dealt.values()), 1e-9)


class Judge:
    """Scores all builds on the same fresh seeds. `scores` has those that fought on every one."""

    def __init__(self, fights: Fights, count: int) -> None:
        self.fights, self.seeds = fights, range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + count)
        self.scores: dict[Build, float] = {}

    def confirm(self, builds: Iterable[Build | None]) -> None:
        wanted = [build for build in builds if build]
        self.fights.run((build, seed) for build in wanted for seed in self.seeds)
        self.scores |= {build: self.fights.mean(build, self.seeds) for build in wanted}

    def ranked(self) -> list[Build]:
        return sorted(self.scores, key=lambda build: (-self.scores[build], build))

    def typical_seed(self, build: Build) -> int:
        """Returns the seed on which the build's score was nearest to its mean."""
        outcomes, mean = self.fights.outcomes, self.scores[build]
        return min(self.seeds, key=lambda seed: abs(outcomes[build, seed].score - mean))
