"""The trials at one point, and the estimates that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.experiments.results import statistics
from game.experiments.results.statistics import CONFIDENCE, Estimate
from game.experiments.trials.measures import Measure


@dataclass(frozen=True)
class Sample:
    """Both mappings are keyed by seed, in the order of the seeds. A trial has a value for each measure."""

    measures: Sequence[Measure]
    trials: Mapping[int, Sequence[float | None]]
    failures: Mapping[int, str] = field(default_factory=dict)  # The error of each trial that failed.

    def measure(self, name: str) -> Measure:
        return next(measure for measure in self.measures if measure.name == name)

    def values(self, name: str) -> list[float | None]:
        column = self.measures.index(self.measure(name))
        return [trial[column] for trial in self.trials.values()]

    def paired(self, baseline: "Sample", name: str) -> tuple[list[float | None], list[float | None]]:
        """Returns this sample's values and the baseline's, for the seeds that both have finished."""
        ours, theirs = (dict(zip(each.trials, each.values(name), strict=True)) for each in (self, baseline))
        seeds = [seed for seed in ours if seed in theirs]
        return [ours[seed] for seed in seeds], [theirs[seed] for seed in seeds]

    def estimate(self, name: str, confidence: float = CONFIDENCE) -> Estimate:
        return statistics.estimate(self.values(name), self.measure(name), confidence)

    def difference(self, baseline: "Sample", name: str, confidence: float = CONFIDENCE) -> Estimate:
        """Returns this sample less the baseline, paired by seed."""
        ours, theirs = self.measure(name), baseline.measure(name)
        # The data may differ between the two, and with them the bounds, such as the number of waves.
        measure = ours._replace(low=min(ours.low, theirs.low), high=max(ours.high, theirs.high))
        return statistics.difference(*self.paired(baseline, name), measure, confidence)

    def left_out(self, name: str) -> int:
        """Returns how many trials have no value, such as the misses for `time_to_hit`."""
        return self.values(name).count(None)

    def cut_short(self, name: str) -> int:
        """Returns how many trials report a limit in place of their own value."""
        limit = self.measure(name).cut_at
        return 0 if limit is None else self.values(name).count(limit)
