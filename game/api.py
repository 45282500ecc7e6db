"""The functions behind the public API that `game/__init__.py` lists."""

import warnings
from collections.abc import Iterator
from pathlib import Path

from game.content.catalog import Content, load_content
from game.scenario.checks import read_scenario
from game.scenario.runner import ScenarioRunner
from game.sim.snapshot import Snapshot


def run_scenario(path: str | Path, content: Content | None = None) -> Iterator[Snapshot]:
    """Yields the snapshot after each tick of a scenario file. A bad file raises `BadInputError` at once."""
    content = content or load_content()
    scenario, doubts = read_scenario(Path(path), content)
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=2)
    runner = ScenarioRunner(scenario, content)
    return (runner.world.snapshot() for _ in runner.play())
