"""Times the trial that designers repeat most: one homing spark against a dodger."""

from dataclasses import dataclass
from time import process_time
from typing import Any

from game.content.catalog import Content
from game.experiments.trials.duel import Duels

DUELS = 1000  # At scale 1.


@dataclass(frozen=True)
class DuelCost:
    duels: int
    hit_rate: float
    mean_ms: float  # Processor time, with the making of each world.

    def text(self) -> str:
        return f"{self.duels:,} duels with a dodger, {self.hit_rate:.0%} hit: {self.mean_ms:.3f} ms each"

    def to_data(self) -> dict[str, Any]:
        return {"scene": "duel", **vars(self)}


def time_duels(content: Content, scale: int) -> DuelCost:
    experiment, count = Duels(wand=("modifier_homing", "spark_bolt"), target="dodger"), DUELS * scale
    experiment.check(content)
    experiment.values(content, -1)  # This loads the kernels before the timing starts.
    began = process_time()
    hits = sum(experiment.values(content, seed)[0] or 0 for seed in range(count))
    return DuelCost(count, hits / count, round((process_time() - began) * 1000 / count, 4))
