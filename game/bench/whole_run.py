"""Times whole runs by a bot. The cost of a tick includes the bot's shopping and decisions."""

import gc
from dataclasses import dataclass
from time import process_time
from typing import Any

from game.bots.policies import play_run
from game.content.catalog import Content

RUNS = 5  # The number of runs at scale 1. Each run has another wand, and so another cost.


@dataclass(frozen=True)
class RunCost:
    """`mean_ms` is processor time, which other programs disturb less than wall time."""

    scale: int
    runs: int
    ticks: int
    mean_ms: float

    def text(self) -> str:
        played = f"{self.runs} runs by the skilled bot, {self.ticks:,} ticks"
        return f"{played}: {self.mean_ms:.4f} ms a tick, shopping included"

    def to_data(self) -> dict[str, Any]:
        return {"scene": "run", **vars(self)}


def time_runs(content: Content, scale: int) -> RunCost:
    play_run(content, "skilled", -1)  # This run loads the kernels before the timing starts.
    gc.freeze()  # A sweep's worker does the same after its first task.
    runs, began = RUNS * scale, process_time()
    ticks = sum(play_run(content, "skilled", seed).run.state.figures.ticks for seed in range(runs))
    return RunCost(scale, runs, ticks, round((process_time() - began) * 1000 / ticks, 4))
