"""Plays batches of bot runs on the same seeds. Each batch is played once, however many tables use it."""

from dataclasses import replace
from typing import Any, NamedTuple

from tqdm import tqdm

from game.bots.names import DEFAULT_TACTIC
from game.bots.policies import play_run
from game.campaign.state import NORMAL
from game.content.catalog import Content
from game.experiments.results.sample import Sample
from game.experiments.trials.experiments import Experiment, Values, experiment_for
from game.workers import SentContent, Workers


class Batch(NamedTuple):
    """How a batch's runs are played."""

    bot: str = "skilled"
    tactic: str = DEFAULT_TACTIC
    start: str | None = None
    difficulty: str = NORMAL
    relics: bool = True


class Played(NamedTuple):
    result: dict[str, Any]  # As `simulate --bot --json` gives it.
    crowds: list[list[int]]


def without_relics(content: Content) -> Content:
    """Returns the content changed so that no relic is offered or sold, and no start has one."""
    shop = content.rules.shop.model_copy(update={"relic_choices": 0})
    starts = {id_: start.model_copy(update={"relics": ()}) for id_, start in content.starts.items()}
    return replace(content, starts=starts, rules=content.rules.model_copy(update={"shop": shop}))


def _play(task: tuple[SentContent, Batch, int]) -> Played:
    sent, batch, seed = task
    played = play_run(sent.content, batch.bot, seed, batch.tactic, 1, batch.start, batch.difficulty)
    return Played(played.to_data(), played.crowds)


def _fight(task: tuple[SentContent, Experiment, int]) -> Values:
    sent, experiment, seed = task
    return experiment.trial(sent.content, seed)


class Study:
    """Plays seeds 0 to `runs` - 1."""

    def __init__(self, content: Content, runs: int, workers: Workers) -> None:
        self.content, self.runs, self._workers = content, runs, workers
        self._sent = {True: SentContent(content), False: SentContent(without_relics(content))}
        self._batches: dict[Batch, list[Played]] = {}

    def play(self, batch: Batch) -> list[Played]:
        if batch not in self._batches:
            tasks = [(self._sent[batch.relics], batch, seed) for seed in range(self.runs)]
            done = tqdm(
                self._workers.map(_play, tasks), batch.bot, self.runs, leave=False, unit="run", delay=1
            )
            self._batches[batch] = sorted((run for _, run in done), key=lambda run: run.result["seed"])
        return self._batches[batch]

    def fight_camp(self, wave: str, tactic: str) -> Sample:
        """Fights the camps of one wave alone, with no relics."""
        camp = experiment_for("camp", self.content, {"wave": wave, "tactic": tactic, "relics": []})
        tasks = [(self._sent[True], camp, seed) for seed in range(self.runs)]
        return Sample(camp.measures_for(self.content), dict(sorted(self._workers.map(_fight, tasks))), {})
