"""Spellforge. The names in `__all__` are the public API; everything else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from game.api import measure_wand, run_bot, run_scenario, sweep, tune
    from game.content.catalog import load_content
    from game.errors import BadInputError
    from game.sim.io.snapshot import Snapshot

__all__ = [
    "BadInputError",
    "Snapshot",
    "load_content",
    "measure_wand",
    "run_bot",
    "run_scenario",
    "sweep",
    "tune",
]

_HOMES = {
    "BadInputError": "errors",
    "Snapshot": "sim.io.snapshot",
    "load_content": "content.catalog",
    "measure_wand": "api",
    "run_bot": "api",
    "run_scenario": "api",
    "sweep": "api",
    "tune": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(f"game.{_HOMES[name]}"), name)
