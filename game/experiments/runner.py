"""Runs trials for `sweep`, `tune` and `expect`: these seeds, at these points, on these workers.

    base = SentContent(content)
    points = [Point(experiment, base, ((resolve(path, content), rate),)) for rate in (4, 4.25)]
    with Runner(Workers(jobs, scheduler), "tuning") as runner:
        slow, fast = runner.run(points, range(200))
        slow, fast = runner.run(points, range(400))  # Runs only the 200 seeds that are new.
    fast.estimate("hit_rate"), fast.difference(slow, "hit_rate", confidence=0.99)

A trial depends only on its point and its seed, and a `Sample` is in the order of the seeds. So the results
are the same on any number of cores. A trial that raises an exception is listed in its sample's `failures`.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Never, Self

from tqdm import tqdm

from game.bots.worth import Worth
from game.bots.worth_cache import adopt_worth, known_worth, share_worth, worth_of
from game.content.catalog import Content
from game.content.paths import Change, with_changes
from game.errors import BadInputError, printable
from game.experiments.own_measures import OwnMeasures
from game.experiments.results.sample import Sample
from game.experiments.trials.experiments import Experiment, Values
from game.experiments.trials.measures import Measure
from game.workers import SentContent, Workers

_SEEDS = range(-(2**63), 2**64)  # Any 64-bit integer, signed or not.


def seeds_from(seed: int, count: int) -> range:
    """Returns `count` seeds, counting up from `seed`. Raises `BadInputError` unless they fit in 64 bits."""
    if not _SEEDS.start <= seed <= (most := _SEEDS.stop - count):
        raise BadInputError(f"with {count:,} trials, the seed should be from {_SEEDS.start:,} to {most:,}")
    return range(seed, seed + count)


@dataclass(frozen=True, eq=False)
class Point:
    """An experiment on some data: all that a worker needs to run a trial. Call `check` before running it.

    A runner knows a point by its identity, so keep the object to add trials to it. Points should share
    their `base`, which is slow to make.
    """

    experiment: Experiment
    base: SentContent
    changes: tuple[Change, ...] = ()
    own: OwnMeasures = field(default_factory=OwnMeasures)

    def content(self) -> Content:
        """Bots shop in it by the worth of `base`, so the points of a sweep need only one measurement."""
        return share_worth(with_changes(self.base.content, self.changes), self.base.content)

    def check(self) -> None:
        """Raises `BadInputError` if a change or a setting is wrong."""
        self.experiment.check(self.content())

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        return self.experiment.measures_for(self.content()) + self.own.measures


class _Task(NamedTuple):
    point: Point
    seeds: list[int]
    worth: Worth | None = None


def _run_task(task: _Task) -> list[Values | str]:
    """Runs one trial for each seed. An exception is returned as text, so the other trials go on."""
    if task.worth:
        adopt_worth(task.point.base.content, task.worth)
    point, content, results = task.point, task.point.content(), list[Values | str]()
    for seed in task.seeds:
        try:
            results.append(point.experiment.trial(content, seed, point.own.functions()))
        except Exception as error:
            results.append(printable(repr(error)[:200]))
    return results


@dataclass
class Runner:
    """Use it in a `with` statement. It starts the workers when the first trial is needed, and stops them."""

    workers: Workers
    label: str = "running"  # Names the progress bar on standard error. It may be changed between runs.
    progress: bool = True
    on_finished: Callable[[Point, dict[int, Values]], None] | None = None  # Gets each task's new trials.
    trials_run: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self._results: dict[Point, dict[int, Values | str]] = {}
        self._stack = ExitStack()
        self._bar: tqdm[Never] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._bar = None
        self._stack.close()

    def remember(self, point: Point, trials: Mapping[int, Values]) -> None:
        """Takes trials that were run earlier, by seed, so that they are not run again."""
        self._results.setdefault(point, {}).update(trials)

    def run(self, points: Sequence[Point], seeds: Sequence[int]) -> list[Sample]:
        """Returns a sample of exactly these seeds for each point. It runs only the trials that are new."""
        return self.run_each([(point, seeds) for point in points])

    def run_each(self, requests: Sequence[tuple[Point, Sequence[int]]]) -> list[Sample]:
        """As `run`, with its own seeds for each point. One large call keeps more cores busy than many."""
        if tasks := self._tasks(requests):
            total = self.trials_run + sum(len(task.seeds) for task in tasks)
            bar = self._start(total)
            bar.total = total
            tasks = [self._with_worth(task, bar) for task in tasks]
            bar.set_description_str(self.label, refresh=False)
            for index, results in self.workers.map(_run_task, tasks):
                point, seeds, _worth = tasks[index]
                new = dict(zip(seeds, results, strict=True))
                self._results[point] |= new
                if self.on_finished:
                    self.on_finished(point, {seed: v for seed, v in new.items() if not isinstance(v, str)})
                self.trials_run += len(new)
                bar.update(len(new))
        return [self._sample(point, seeds) for point, seeds in requests]

    def _with_worth(self, task: _Task, bar: "tqdm[Never]") -> _Task:
        if not task.point.experiment.has_shopping:
            return task
        if not known_worth(base := task.point.base.content):
            bar.set_description_str("measuring cards and relics")
        return task._replace(worth=worth_of(base, self.workers))

    def _start(self, total: int) -> "tqdm[Never]":
        if self._bar is None:
            self._stack.enter_context(self.workers)
            self._bar = tqdm(
                desc=self.label,
                total=total,
                unit="trial",
                disable=not self.progress,
                leave=False,
                smoothing=0.05,
                mininterval=0.2 if sys.stderr and sys.stderr.isatty() else 2,
            )
            self._stack.enter_context(self._bar)
        return self._bar

    def _tasks(self, requests: Sequence[tuple[Point, Sequence[int]]]) -> list[_Task]:
        """Takes the points in turn, so that the time left is estimated from all of them."""
        wanted: dict[Point, dict[int, None]] = {}
        for point, seeds in requests:
            done = self._results.setdefault(point, {})
            wanted.setdefault(point, {}).update((seed, None) for seed in seeds if seed not in done)
        turns = []
        for point, missing in wanted.items():
            size, new = point.experiment.trials_per_task, list(missing)
            turns += [(at / len(new), _Task(point, new[at : at + size])) for at in range(0, len(new), size)]
        return [task for _, task in sorted(turns, key=lambda turn: turn[0])]

    def _sample(self, point: Point, seeds: Sequence[int]) -> Sample:
        results = [(seed, self._results[point][seed]) for seed in seeds]
        trials = {seed: result for seed, result in results if not isinstance(result, str)}
        return Sample(point.measures, trials, {seed: r for seed, r in results if isinstance(r, str)})
