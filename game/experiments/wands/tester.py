"""Screens and measures wands on the workers, and remembers every result."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.content.catalog import Content
from game.dps.estimating import MOST_AT_ONCE, screen
from game.dps.firing import STAND
from game.dps.measuring import Against, sustained_dps
from game.sim.io import commands as c
from game.spells.evaluator import usable_part
from game.spells.rows import Row
from game.workers import SentContent, Workers


class _Batch(NamedTuple):
    data: SentContent
    against: Against
    rows: list[Row]


def _screen(batch: _Batch) -> list[float]:
    return screen(batch.rows, batch.data.content, batch.against)


def _measure(batch: _Batch) -> list[float]:
    content = batch.data.content
    return [
        sustained_dps(content, c.AddPlayer(STAND, row), batch.against)
        if usable_part(row, content).cards == row
        else 0.0
        for row in batch.rows
    ]


class Tester:
    """Calls `progress` with the size of each finished batch. The batches do not depend on the workers."""

    def __init__(self, content: Content, workers: Workers, progress: Callable[[int], object]) -> None:
        self._data, self._workers, self._progress = SentContent(content), workers, progress
        self.screened: dict[Against, dict[Row, float]] = {against: {(): 0.0} for against in Against}
        self.measured: dict[Against, dict[Row, float]] = {against: {(): 0.0} for against in Against}

    def screen(self, rows: Iterable[Row], against: Against) -> None:
        self._run(_screen, MOST_AT_ONCE, rows, against, self.screened[against])

    def measure(self, rows: Iterable[Row], against: Against) -> None:
        self._run(_measure, 1, rows, against, self.measured[against])

    def learn_from(self, other: "Tester") -> None:
        for against in Against:
            self.screened[against].update(other.screened[against])
            self.measured[against].update(other.measured[against])

    def _run(
        self,
        test: Callable[[_Batch], list[float]],
        size: int,
        rows: Iterable[Row],
        against: Against,
        known: dict[Row, float],
    ) -> None:
        new = [row for row in dict.fromkeys(rows) if row not in known]
        batches = [_Batch(self._data, against, new[at : at + size]) for at in range(0, len(new), size)]
        for index, results in self._workers.map(test, batches):
            known.update(zip(batches[index].rows, results, strict=True))
            self._progress(len(results))
