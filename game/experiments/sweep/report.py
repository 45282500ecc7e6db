"""A sweep's results as a table, JSON and files. They do not depend on where or how fast the trials ran."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.errors import RunError, printable
from game.experiments.results import statistics
from game.experiments.results.statistics import Estimate
from game.experiments.results.tables import aligned, write_csv
from game.experiments.sweep.grid import Grid, Value, value_label
from game.experiments.sweep.journal import PLOT, SUMMARY, TRIALS, Trials
from game.experiments.trials.measures import Measure

_GROUPS_SHOWN = 6
_FAILURES_SHOWN = 5


class Failure(NamedTuple):
    point: int
    seed: int
    error: str


class Row(NamedTuple):
    """The results at one point. `trials` does not count the trials that failed."""

    values: dict[str, Value]
    trials: int
    estimates: dict[str, Estimate]

    def flat(self) -> dict[str, Any]:
        row: dict[str, Any] = {**self.values, "trials": self.trials}
        for name, estimate in self.estimates.items():
            row |= {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
        return row


def _estimate(measure: Measure, values: list[float]) -> Estimate:
    return statistics.share(values.count(1), len(values)) if measure.is_share else statistics.mean(values)


def _figure(measure: Measure, value: float) -> str:
    if measure.is_share:
        return f"{value:.1%}"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.1f}" if abs(value) >= 100 else f"{value:.2f}"


def _cell(measure: Measure, estimate: Estimate) -> str:
    if estimate.mean is None:
        return "-"
    if estimate.low is None or estimate.high is None:
        return _figure(measure, estimate.mean)
    return "{} ({} to {})".format(*(_figure(measure, value or 0.0) for value in estimate))


class Report:
    """The trials of one grid, summed up point by point."""

    def __init__(self, grid: Grid, trials: Trials, failures: list[Failure]) -> None:
        self.grid, self.failures, self._trials = grid, failures, trials
        self.rows = [self._row(number) for number in range(len(grid.points))]

    def to_data(self) -> list[dict[str, Any]]:
        data = []
        for values, trials, estimates in self.rows:
            measures = {name: estimate._asdict() for name, estimate in estimates.items()}
            data.append({"values": values, "trials": trials, "measures": measures})
        return data

    def text(self) -> str:
        measures = self.grid.experiment.measures
        table = [["row", *self.grid.axes, "trials", *(measure.name for measure in measures)]]
        for number, row in enumerate(self.rows, 1):
            cells = (_cell(measure, row.estimates[measure.name]) for measure in measures)
            table.append([str(number), *map(value_label, row.values.values()), str(row.trials), *cells])
        return "\n".join([aligned(table), "", "In brackets: 95% intervals.", *self._verdicts()])

    def raise_failures(self, data: Sequence[Path] = ()) -> None:
        """Raises `RunError` if a trial failed, with commands that repeat it. `data` is the --data folders."""
        lines = []
        for number, seed, error in self.failures[:_FAILURES_SHOWN]:
            point = self.grid.points[number]
            words = ["spellforge", "sweep", *point.experiment.arguments, *(f"--data={each}" for each in data)]
            words += [f"--vary={path}={value}" for path, value in point.values.items()]
            words += [f"--seed={seed}", "--trials=1", "--jobs=1"]
            lines.append(f"row {number + 1}, seed {seed}: {error}. This repeats it:")
            lines.append(f"  {printable(shlex.join(words))}")
        if lines:
            count = f"{len(self.failures):,} of {len(self.rows) * len(self.grid.seeds):,}"
            raise RunError("\n".join([f"{count} trials failed, and are left out of the results", *lines]))

    def write(self, folder: Path) -> None:
        from game.experiments.sweep.plot import write_plot  # Matplotlib is slow to import.

        grid, flat = self.grid, [row.flat() for row in self.rows]
        trials = (
            [*point.values.values(), seed, *self._trials[number, seed]]
            for number, point in enumerate(grid.points)
            for seed in grid.seeds
            if (number, seed) in self._trials
        )
        names = [measure.name for measure in grid.experiment.measures]
        write_csv(folder / TRIALS, [*grid.axes, "seed", *names], trials)
        write_csv(folder / SUMMARY, list(flat[0]), (list(row.values()) for row in flat))
        write_plot(folder / PLOT, grid, [row.estimates for row in self.rows])

    def _row(self, number: int) -> Row:
        trials = [self._trials[number, seed] for seed in self.grid.seeds if (number, seed) in self._trials]
        estimates = {}
        for column, measure in enumerate(self.grid.experiment.measures):
            values = [value for trial in trials if (value := trial[column]) is not None]
            estimates[measure.name] = _estimate(measure, values)
        return Row(self.grid.points[number].values, len(trials), estimates)

    def _verdicts(self) -> Iterator[str]:
        for measure in self.grid.experiment.measures:
            estimates = [row.estimates[measure.name] for row in self.rows]
            groups = statistics.alike(estimates)
            for group in groups[:_GROUPS_SHOWN]:
                *others, last = (str(index + 1) for index in group)
                is_all = len(group) == len(estimates) > 2
                rows = "the rows" if is_all else f"rows {', '.join(others)} and {last}"
                yield f"By {measure.name}, {rows} cannot be told apart."
            if len(groups) > _GROUPS_SHOWN:
                yield f"By {measure.name}, nor can the rows of {len(groups) - _GROUPS_SHOWN} more groups."
            if not groups and sum(estimate.mean is not None for estimate in estimates) > 1:
                yield f"By {measure.name}, every row differs from the others."
