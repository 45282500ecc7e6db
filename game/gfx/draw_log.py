"""A record of what painters drew, from which a test can tell whether every text fits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame import Rect


class Mark(NamedTuple):
    """A text, or with no words a plate. Its rectangles are in real pixels."""

    surface: pygame.Surface
    ink: Rect
    words: str = ""
    box: Rect | None = None  # The room that it was given, if any.
    cut: bool = False


@dataclass
class Proof:
    """Marks in the order of drawing. A layer, such as a menu or a tip, may cover those before it."""

    layers: list[list[Mark]] = field(default_factory=lambda: [[]])


_taking: list[Proof] = []


@contextmanager
def take() -> Iterator[Proof]:
    """Collects the marks of every painter, whoever made it."""
    _taking.append(Proof())
    try:
        yield _taking[-1]
    finally:
        _taking.pop()


def is_wanted() -> bool:
    return bool(_taking)


def note(mark: Mark) -> None:
    for proof in _taking:
        proof.layers[-1].append(mark)


def begin_layer() -> None:
    for proof in _taking:
        proof.layers.append([])
