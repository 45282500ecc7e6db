"""From the command line to the first screen."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.ui.window import load_behind_screen, open_window

if TYPE_CHECKING:
    from game.content.library import Content
    from game.ui.app import App


def _load(report: Callable[[float], None]) -> None:
    from game.tools import warmup

    done: list[str] = []

    def step(name: str) -> None:
        done.append(name)
        report(len(done) / warmup.STEPS)

    warmup.warm_up(step)


def launch(content: "Content", folders: Sequence[Path], first_screens: Callable[["App"], None]) -> None:
    surface = open_window()
    if load_behind_screen(surface, _load):
        from game.ui.app import App

        app = App(surface, content, folders)
        first_screens(app)
        app.run()
        pygame.quit()
