"""Opens the window before anything slow is imported, and loads the game behind it."""

import gc
from collections.abc import Callable

import pygame

from game.ui.window import load_behind_screen, open_window


def _load(report: Callable[[float], None]) -> None:
    from game.tools import warmup  # Brings in Numba, which is the slow import.

    done: list[str] = []

    def step(name: str) -> None:
        done.append(name)
        report(len(done) / warmup.STEPS)

    warmup.warm_up(step)


def open_loaded_window() -> pygame.Surface | None:
    """None if the window was closed meanwhile. Import a screen only after this, and give it to `run_app`."""
    surface = open_window()
    gc.disable()  # Loading makes a million lasting objects, and collecting among them is wasted time.
    return surface if load_behind_screen(surface, _load) else None
