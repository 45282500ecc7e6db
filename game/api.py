"""The functions behind the public API that `game/__init__.py` lists."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from game.bots.policies import play_run
from game.content.catalog import Content, load_content
from game.dps import measuring
from game.errors import Fault
from game.experiments.own_measures import OwnMeasures
from game.experiments.sweep.grid import make_grid
from game.experiments.sweep.running import run_sweep
from game.experiments.sweep.stored import read_sweep
from game.experiments.trials.experiments import experiment_for
from game.experiments.trials.flags import names_a_folder
from game.experiments.trials.measures import MeasureFunction
from game.experiments.tune import folder as tune_folder
from game.experiments.tune.problem import make_problem
from game.experiments.tune.running import run_tuning
from game.scenario.checks import check_scenario, read_scenario
from game.scenario.runner import ScenarioRunner
from game.sim.io.snapshot import Snapshot
from game.workers import Workers


def _warn(faults: Iterable[Fault]) -> None:
    for fault in faults:
        warnings.warn(str(fault), stacklevel=3)


def run_scenario(path: str | Path | dict[str, Any], content: Content | None = None) -> Iterator[Snapshot]:
    """Returns a snapshot for each tick of a scenario file or dict. Raises `BadInputError` before any tick."""
    content = content or load_content()
    if isinstance(path, dict):
        scenario, faults = check_scenario(path, content)
    else:
        scenario, faults = read_scenario(Path(path), content)
    _warn(faults)
    runner = ScenarioRunner(scenario, content)
    return (runner.world.snapshot() for _ in runner.play())


def run_bot(
    policy: str = "skilled",
    content: Content | None = None,
    *,
    seed: int = 0,
    tactic: str = "head-off",
    players: int = 1,
    start: str | None = None,
    difficulty: str = "normal",
) -> dict[str, Any]:
    """Lets bots play one whole run. Returns the data that `simulate --bot --json` prints."""
    return play_run(content or load_content(), policy, seed, tactic, players, start, difficulty).to_data()


def measure_wand(cards: Sequence[str], content: Content | None = None) -> dict[str, Any]:
    """Returns a wand's price, mana per cast, and sustained damage per second on one target and on a crowd."""
    cards = cards.split() if isinstance(cards, str) else cards
    return measuring.measure_wand(cards, content or load_content())


def sweep(
    experiment: str | Path | dict[str, Any],
    vary: Mapping[str, Sequence[Any]] | None = None,
    content: Content | None = None,
    *,
    trials: int | None = None,
    seed: int = 0,
    precision: float | None = None,
    measures: Mapping[str, MeasureFunction] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: bool = False,
    **flags: Any,
) -> list[dict[str, Any]]:
    """Runs a sweep, like the `sweep` command. Returns the rows of summary.csv, one for each grid point.

    `flags` are those of the experiment, such as `wand=[...]` or `wave="wave_02"`. Each of `measures` is a
    function of one trial's snapshots that returns a number or None. A folder in place of the experiment is a
    stored sweep, which is only read.
    """
    if names_a_folder(experiment):
        others = {"vary": vary, "trials": trials, "seed": seed, "precision": precision, "measures": measures}
        stored = read_sweep(Path(str(experiment)), flags | {key: v or None for key, v in others.items()})
        _warn(stored.warnings)
        if out:
            stored.write(Path(out))
        return stored.report.flat()
    content, own = content or load_content(), OwnMeasures(measures)
    if jobs != 1:
        own.pack()  # Before any trial, since it may fail.
    grid = make_grid(
        experiment_for(experiment, content, flags), content, vary or {}, trials, seed, precision, own
    )
    _warn(grid.warnings)
    report = run_sweep(grid, Workers(jobs, scheduler), Path(out) if out else None, progress)
    _warn(report.warnings())
    grid.raise_failures(report.samples)
    return report.flat()


def tune(
    experiment: str | Path | dict[str, Any],
    find: Mapping[str, Sequence[float]],
    goal: Mapping[str, float],
    content: Content | None = None,
    *,
    precision: float | Mapping[str, float] | None = None,
    trials: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: bool = False,
    **flags: Any,
) -> dict[str, Any]:
    """Finds values that meet the goals, like the `tune` command. Returns the data that `--json` prints.

    `find` gives each path's low and high bound. A goal that is out of reach is no error: see "reached".
    """
    content, workers = content or load_content(), Workers(jobs, scheduler)
    named = experiment_for(experiment, content, flags)
    problem = make_problem(named, content, find, goal, precision, trials, seed)
    if out:
        tune_folder.prepare(Path(out), problem)
    _warn(problem.warnings())
    solution = run_tuning(problem, workers, progress)
    if out:
        tune_folder.write(Path(out), problem, solution)
    return solution.to_data()
