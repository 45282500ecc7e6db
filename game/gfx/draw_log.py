"""A record of what painters drew, from which a test can tell whether every text fits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame import Rect


class Drawn(NamedTuple):
    """A text that was drawn, or a panel if it has no words. Its rectangles are in screen pixels."""

    surface: pygame.Surface
    ink: Rect
    words: str = ""
    box: Rect | None = None  # The box that the text had to fit in, if any.
    cut: bool = False


@dataclass
class DrawLog:
    """What was drawn, in order. A layer, such as a menu or a tooltip, may cover the layers before it."""

    layers: list[list[Drawn]] = field(default_factory=lambda: [[]])


_open_logs: list[DrawLog] = []


@contextmanager
def capture() -> Iterator[DrawLog]:
    """Logs what every painter draws inside the `with` block."""
    _open_logs.append(DrawLog())
    try:
        yield _open_logs[-1]
    finally:
        _open_logs.pop()


def is_capturing() -> bool:
    return bool(_open_logs)


def note(mark: Drawn) -> None:
    for log in _open_logs:
        log.layers[-1].append(mark)


def begin_layer() -> None:
    for log in _open_logs:
        log.layers.append([])
