"""Runs the trials of a grid that are not yet done, and sums them up."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from game.errors import printable
from game.experiments.sweep.grid import Grid, Point
from game.experiments.sweep.journal import Trials, journal_in
from game.experiments.sweep.report import Failure, Report
from game.experiments.trials.experiments import Values
from game.workers import Workers


class _Task(NamedTuple):
    number: int  # The point's index in the grid.
    point: Point
    seeds: list[int]


def _run_task(task: _Task) -> list[Values | str]:
    """Runs one trial for each seed. An exception is returned as text, so the other trials go on."""
    content, results = task.point.content(), list[Values | str]()
    for seed in task.seeds:
        try:
            results.append(task.point.experiment.trial(content, seed))
        except Exception as error:
            results.append(printable(repr(error)[:200]))
    return results


def _tasks(grid: Grid, finished: Trials) -> list[_Task]:
    """Orders the tasks by seed and then by point, so that the time left is estimated from all points."""
    size, tasks = grid.experiment.trials_per_task, []
    for first in range(0, len(grid.seeds), size):
        for number, point in enumerate(grid.points):
            if seeds := [seed for seed in grid.seeds[first : first + size] if (number, seed) not in finished]:
                tasks.append(_Task(number, point, seeds))
    return tasks


def run_sweep(grid: Grid, workers: Workers, out: Path | None = None, progress: bool = True) -> Report:
    with ExitStack() as stack:
        journal = stack.enter_context(journal_in(out, grid)) if out else None
        finished, failures = dict(journal.finished) if journal else {}, []
        if tasks := _tasks(grid, finished):
            stack.enter_context(workers)
            bar = tqdm(
                desc="sweeping",
                total=len(grid.points) * len(grid.seeds),
                initial=len(finished),
                unit="trial",
                disable=not progress,
                leave=False,
                smoothing=0.05,
                mininterval=0.2 if sys.stderr.isatty() else 2,
            )
            stack.enter_context(bar)
            for index, results in workers.map(_run_task, tasks):
                task, done = tasks[index], {}
                for seed, result in zip(task.seeds, results, strict=True):
                    if isinstance(result, str):
                        failures.append(Failure(task.number, seed, result))
                    else:
                        done[task.number, seed] = result
                finished |= done
                if journal:
                    journal.add(done)
                bar.update(len(results))
        report = Report(grid, finished, sorted(failures))
        if out:
            report.write(out)
    return report
