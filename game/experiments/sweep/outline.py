"""What a report must know of a sweep besides its trials. It needs neither the data nor the experiment."""

from dataclasses import dataclass
from itertools import product

from game.experiments.trials.measures import Measure

Value = str | float
MOST_POINTS = 1_000
MOST_MEASURES = 32
MOST_TRIALS = 1_000_000  # The limit for all points together.


@dataclass(frozen=True)
class Outline:
    """The points are ordered so that the last axis changes fastest. Every point gets the same seeds."""

    kind: str  # Of the experiment.
    title: str
    axes: dict[str, list[Value]]
    measures: list[tuple[Measure, ...]]  # For each point, because the bounds depend on its data.
    seeds: range  # With a `precision`, only as many of them are run as that needs.
    precision: float | None = None

    def values(self) -> list[dict[str, Value]]:
        """Returns the value of each axis at each point."""
        return [dict(zip(self.axes, each, strict=True)) for each in product(*self.axes.values())]


def varied(axes: dict[str, list[Value]]) -> dict[str, list[Value]]:
    """Returns the axes that have several values."""
    return {path: values for path, values in axes.items() if len(values) > 1}


def value_label(value: Value) -> str:
    """Returns a value as text. An empty folder name stands for the unchanged data."""
    return str(value) or "(as it is)"
