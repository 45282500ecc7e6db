"""A sweep's results as data and as files. They do not depend on where or how fast the trials ran."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from game.errors import Fault
from game.experiments.results.sample import Sample
from game.experiments.results.statistics import Estimate
from game.experiments.results.tables import write_csv
from game.experiments.sweep.journal import PLOT, SUMMARY, TRIALS
from game.experiments.sweep.outline import Outline, Value

FILES = (TRIALS, SUMMARY, PLOT)


def widest_margin(samples: Sequence[Sample]) -> float:
    """Returns the longest side of the first measure's interval at any point."""
    return max(sample.estimate(sample.measures[0].name).margin for sample in samples)


class Row(NamedTuple):
    """The results at one point. `differences` are from the first row, which itself has none."""

    values: dict[str, Value]
    sample: Sample
    estimates: dict[str, Estimate]
    differences: dict[str, Estimate]

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"values": self.values, "trials": len(self.sample.trials)}
        for key, estimates in (("measures", self.estimates), ("difference", self.differences)):
            if estimates:
                data[key] = {name: estimate._asdict() for name, estimate in estimates.items()}
        data["left_out"] = {name: self.sample.left_out(name) for name in self.estimates}
        data["cut_short"] = {name: self.sample.cut_short(name) for name in self.estimates}
        return data


def _columns(name: str, estimate: Estimate) -> dict[str, float | None]:
    return {name: estimate.mean, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


class Report:
    """The trials of one sweep, summed up point by point."""

    def __init__(self, outline: Outline, samples: Sequence[Sample]) -> None:
        self.outline, self.samples = outline, samples
        self.names = [measure.name for measure in samples[0].measures]
        self.rows = [
            Row(
                values,
                sample,
                {name: sample.estimate(name) for name in self.names},
                {name: sample.difference(samples[0], name) for name in self.names} if number else {},
            )
            for number, (values, sample) in enumerate(zip(outline.values(), samples, strict=True))
        ]

    def to_data(self) -> list[dict[str, Any]]:
        return [row.to_data() for row in self.rows]

    def flat(self) -> list[dict[str, Any]]:
        """Returns the rows of summary.csv."""
        rows = []
        for row in self.rows:
            flat: dict[str, Any] = {**row.values, "trials": len(row.sample.trials)}
            for name in self.names:
                flat |= _columns(name, row.estimates[name])
            for name in self.names if len(self.rows) > 1 else ():
                flat |= _columns(f"{name}_difference", row.differences.get(name, Estimate()))
            rows.append(flat)
        return rows

    def warnings(self) -> list[Fault]:
        """Returns a warning if the precision that was asked for has not been reached."""
        precision, name = self.outline.precision, self.names[0]
        rough = [row for row in self.rows if precision and row.estimates[name].margin > precision]
        if not rough:
            return []
        trials = max(len(row.sample.trials) for row in rough)
        cause = f"after {trials:,} trials, {name} is not within ± {precision:g} in {len(rough):,} of the rows"
        return [Fault("precision", cause)]

    def write(self, folder: Path, files: Container[str] = FILES) -> None:
        if TRIALS in files:
            trials = (
                [*row.values.values(), seed, *values]
                for row in self.rows
                for seed, values in row.sample.trials.items()
            )
            write_csv(folder / TRIALS, [*self.outline.axes, "seed", *self.names], trials)
        if SUMMARY in files:
            flat = self.flat()
            write_csv(folder / SUMMARY, list(flat[0]), (list(row.values()) for row in flat))
        if PLOT in files:
            from game.experiments.sweep.plot import write_plot  # Matplotlib is slow to import.

            write_plot(folder / PLOT, self.outline, self.samples, [row.estimates for row in self.rows])
