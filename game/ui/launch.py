"""From the command line to the first screen."""

import gc
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.ui.window import load_behind_screen, open_window

if TYPE_CHECKING:
    from game.content.catalog import Content


def _load(report: Callable[[float], None]) -> None:
    from game.tools import warmup

    done: list[str] = []

    def step(name: str) -> None:
        done.append(name)
        report(len(done) / warmup.STEPS)

    warmup.warm_up(step)


def launch(content: "Content", data: Path | None, screen: str, *arguments: object) -> None:
    """`screen` is a module and a class in `screens`, by name so that the window can open first."""
    surface = open_window()
    gc.disable()  # Loading makes a million lasting objects, and collecting among them is wasted time.
    if load_behind_screen(surface, _load):
        from game.ui.app import App

        module, name = screen.rsplit(".", 1)
        app = App(surface, content, data)
        app.open(getattr(import_module(f"game.ui.{module}"), name)(app, *arguments))
        gc.freeze()  # Nor should a collection in mid-fight look at them.
        gc.enable()
        app.run()
        pygame.quit()
