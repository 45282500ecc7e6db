"""The functions behind the public API that `game/__init__.py` lists."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from game.bots.policies import play_run
from game.content.catalog import Content, load_content
from game.dps import measuring
from game.errors import Fault
from game.experiments.sweep.experiments import experiment_for
from game.experiments.sweep.grid import make_grid
from game.experiments.sweep.running import run_sweep
from game.scenario.checks import check_scenario, read_scenario
from game.scenario.runner import ScenarioRunner
from game.sim.io.snapshot import Snapshot
from game.workers import Workers


def _warn(doubts: Iterable[Fault]) -> None:
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=3)


def run_scenario(path: str | Path | dict[str, Any], content: Content | None = None) -> Iterator[Snapshot]:
    """The snapshot after each tick of a scenario file or dict. A bad one raises `BadInputError` at once."""
    content = content or load_content()
    if isinstance(path, dict):
        scenario, doubts = check_scenario(path, content)
    else:
        scenario, doubts = read_scenario(Path(path), content)
    _warn(doubts)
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
    """One whole run, as `simulate --bot --json` prints it."""
    return play_run(content or load_content(), policy, seed, tactic, players, start, difficulty).to_data()


def measure_wand(cards: Sequence[str], content: Content | None = None) -> dict[str, Any]:
    """Its price, the mana of a cast, and its sustained damage a second on one target and on a crowd."""
    return measuring.measure_wand(
        cards.split() if isinstance(cards, str) else cards, content or load_content()
    )


def sweep(
    experiment: str | Path | dict[str, Any],
    vary: Mapping[str, Sequence[Any]] | None = None,
    content: Content | None = None,
    *,
    trials: int | None = None,
    seed: int = 0,
    wand: Sequence[str] | None = None,
    target: str | None = None,
    distance: tuple[float, float] | None = None,
    aim: float | None = None,
    bot: str | None = None,
    tactic: str | None = None,
    players: int | None = None,
    start: str | None = None,
    difficulty: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | Path | None = None,
    progress: bool = False,
) -> list[dict[str, Any]]:
    """The command `sweep`, with a flat row for each point: the rows of its summary.csv."""
    content = content or load_content()
    duel = {
        "wand": wand.split() if isinstance(wand, str) else wand,
        "target": target,
        "distance": distance,
        "aim": aim,
    }
    run = {"bot": bot, "tactic": tactic, "players": players, "start": start, "difficulty": difficulty}
    chosen = experiment_for(experiment, content, duel | run)
    grid = make_grid(chosen, content, vary or {}, trials, seed)
    _warn(grid.warnings)
    report = run_sweep(grid, Workers(jobs, scheduler), Path(out) if out else None, progress)
    report.raise_failures()
    return [row.flat() for row in report.rows]
