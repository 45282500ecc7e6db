"""Runs the trials of a grid that are not yet done, and sums them up."""

from collections.abc import Callable
from contextlib import ExitStack
from math import ceil
from pathlib import Path

from game.experiments.results.sample import Sample
from game.experiments.runner import Runner
from game.experiments.sweep.grid import Grid
from game.experiments.sweep.journal import journal_in
from game.experiments.sweep.report import Report, widest_margin
from game.experiments.sweep.stored import identity_of
from game.workers import Workers

# Each round of `--precision` multiplies the trials by at least the first and at most the second of these.
_LEAST_GROWTH, _MOST_GROWTH = 1.1, 4.0


def until_precise(
    run: Callable[[int], list[Sample]], first: int, most: int, precision: float
) -> list[Sample]:
    """Returns the samples once the first measure is that precise at every point, or after `most` trials.

    `run` gives the samples for a number of trials. This looks only at the intervals' widths, never at which
    side of a threshold they are on, so it needs no higher confidence to make up for looking several times.
    """
    count = min(first, most)
    while True:
        samples = run(count)
        margin = widest_margin(samples)
        if margin <= precision or count == most or not all(sample.trials for sample in samples):
            return samples
        needed = min(margin / precision, _MOST_GROWTH) ** 2  # A width falls with the root of the trials.
        count = min(ceil(count * min(max(needed, _LEAST_GROWTH), _MOST_GROWTH)), most)


def run_sweep(grid: Grid, workers: Workers, out: Path | None = None, progress: bool = True) -> Report:
    outline, points = grid.outline, grid.points
    with ExitStack() as stack:
        runner = Runner(workers, "sweeping", progress)
        if out:
            journal = stack.enter_context(journal_in(out, identity_of(grid), outline))
            numbers = {point: number for number, point in enumerate(points)}
            runner.on_finished = lambda point, trials: journal.add(numbers[point], trials)
            for point, trials in zip(points, journal.finished, strict=True):
                runner.remember(point, trials)
        most = len(outline.seeds)
        first = points[0].experiment.default_trials if outline.precision else most
        with runner:
            samples = until_precise(
                lambda count: runner.run(points, outline.seeds[:count]), first, most, outline.precision or 1.0
            )
        report = Report(outline, samples)
        if out:
            report.write(out)
    return report
