"""Solves a problem with real trials, on the shared runner."""

from collections.abc import Callable, Sequence
from functools import cache

from game.errors import RunError, printable
from game.experiments.results.sample import Sample
from game.experiments.runner import Runner
from game.experiments.tune.problem import Problem, Values
from game.experiments.tune.solving import Solution, solve
from game.workers import Workers

SEARCHING, CONFIRMING = "searching", "confirming"


def run_tuning(
    problem: Problem,
    workers: Workers,
    progress: bool = True,
    watch: Callable[[str, int], None] = lambda stage, trials: None,
) -> Solution:
    """Raises `RunError` if a trial fails.

    `watch` gets the stage and the number of trials so far, after each task. It may raise to stop the search.
    """
    point_at, runner = cache(problem.point), Runner(workers, SEARCHING, progress)
    runner.on_finished = lambda _point, new: watch(runner.label, runner.trials_run + len(new))

    def run(requests: Sequence[tuple[Values, range]]) -> list[Sample]:
        samples = runner.run_each([(point_at(values), seeds) for values, seeds in requests])
        for (values, _), sample in zip(requests, samples, strict=True):
            for seed, error in sample.failures.items():
                pairs = zip(problem.question.unknowns, values, strict=True)
                where = ", ".join(f"{unknown.path}={value}" for unknown, value in pairs)
                raise RunError(printable(f"the trial with seed {seed} failed at {where}: {error}"))
        return samples

    def on_stage(is_confirming: bool) -> None:
        runner.label = CONFIRMING if is_confirming else SEARCHING

    with runner:
        return solve(problem.question, run, on_stage)
