"""What every experiment has."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import isfinite
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from game.content.catalog import Content
from game.errors import BadInputError, printable, suggestion
from game.experiments.trials.flags import FLAGS
from game.experiments.trials.measures import Measure, MeasureFunction, Snapshots
from game.sim.world import World
from game.spells.evaluator import evaluate

Values = list[float | None]  # The result of one trial, in the order of the experiment's measures.


@dataclass(frozen=True, kw_only=True)
class Experiment(ABC):
    """The fields of a subclass are its flags. A sweep's folder stores them, so never rename one."""

    kind: ClassVar[str]
    measures: ClassVar[tuple[Measure, ...]]  # With only the bounds that hold for any content.
    default_trials: ClassVar[int] = 20
    trials_per_task: ClassVar[int] = 1

    @property
    def arguments(self) -> list[str]:
        """The words that name this experiment on a command line."""
        words = [self.kind]
        for name, flag in FLAGS.items():
            value = getattr(self, name, None)
            if value is not None and value != "" and (value != () or flag.nargs == "*"):
                words += [f"--{name}", *map(str, value if flag.nargs else [value])]
        return words

    def measures_for(self, content: Content) -> tuple[Measure, ...]:
        """Returns `measures` with the bounds and `cut_at` that they have under this content."""
        return self.measures

    @property
    def has_shopping(self) -> bool:
        """Whether bots shop in a trial, and so need the measured worth of the data."""
        return False

    @property
    def has_walls(self) -> bool:
        """False if no bullet can meet a wall or the arena's edge."""
        return True

    def cards(self, content: Content) -> frozenset[str] | None:
        """Returns the cards that take part in a trial, or None if any card may."""
        return None

    @abstractmethod
    def title(self, varied: Container[str]) -> str:
        """Returns a plot's title. It leaves out the flags in `varied`."""

    @abstractmethod
    def check(self, content: Content) -> None:
        """Raises `BadInputError` unless a trial can run with this content."""

    @abstractmethod
    def play(self, content: Content, seed: int) -> Iterator[World]:
        """Plays one trial, and yields its world after each tick."""

    def hurry(self, content: Content, seed: int) -> Iterator[World]:
        """As `play`, but it may run several ticks before it yields. The world then holds all their events."""
        return self.play(content, seed)

    @abstractmethod
    def values(self, content: Content, seed: int) -> Values:
        """Plays one trial, and returns a value for each of `measures`."""

    def snapshots(self, content: Content, seed: int) -> Snapshots:
        return Snapshots(partial(self.play, content, seed), partial(self.hurry, content, seed))

    def trial(self, content: Content, seed: int, extra_measures: Sequence[MeasureFunction] = ()) -> Values:
        """Returns the values of `measures`, and then one for each of a user's own functions."""
        snapshots = self.snapshots(content, seed)
        return self.values(content, seed) + [_as_value(function(snapshots)) for function in extra_measures]


def _as_value(result: Any) -> float | None:
    if result is None:
        return None
    if isinstance(result, Real | np.bool_) and isfinite(result):
        return float(result)
    raise ValueError(f"a measure should return a finite number or None, but returned {repr(result)[:80]}")


def require_one_of(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = suggestion(name, known) or f"; try {', '.join(list(known)[:16])}"
        raise BadInputError(printable(f'there is no {what} "{name[:80]}"{hint}'))


def require_a_cast(cards: Sequence[str], content: Content, relics: tuple[str, ...] = ()) -> None:
    if not evaluate(cards, content, relics).volley:
        raise BadInputError("that wand casts nothing: it needs an action card")
