"""Plays batches of bot runs on the same seeds. Each batch is played once, however many tables use it."""

from dataclasses import replace
from typing import Any, NamedTuple

from tqdm import tqdm

from game.bots.fighter import play_tick
from game.bots.names import DEFAULT_TACTIC, TACTIC_NAMES
from game.bots.pilot import Pilot
from game.bots.policies import play_run
from game.bots.tactics import TACTICS
from game.campaign.run import Run
from game.campaign.state import NORMAL
from game.content.catalog import Content
from game.match.local import LocalMatch
from game.sim.core.events import HURT, KILL, LEASH_BREAK
from game.sim.core.maths import TICK_RATE, cos_sin
from game.sim.rules.arrivals import camp_guard
from game.sim.world import World
from game.workers import SentContent, Workers

LONGEST_SECONDS = 90
_HOME = (2000.0, 2000.0)
_APPROACH = 400.0


class CampFight(NamedTuple):
    seconds: float  # This is `LONGEST_SECONDS` if the enemy survived, even if the player died earlier.
    damage_taken: float
    returns: int
    intercepted: bool


def fight_camp(run: Run, kind: str, tactic: str, angle: float) -> CampFight:
    """The first seat fights one leashed enemy on open ground. The enemy is as strong as in the next wave."""
    cos, sin = cos_sin(angle)
    player = run.player(0, (_HOME[0] + _APPROACH * cos, _HOME[1] + _APPROACH * sin))
    world = World(run.content, (4000, 4000), setup=[player, camp_guard(run.wave, kind, _HOME, _HOME, 0)])
    match = LocalMatch(world)
    pilot, taken, returns, intercepted = Pilot(match, TACTICS[tactic]), 0.0, 0, False
    while world.enemies.pool.count and world.tick < LONGEST_SECONDS * TICK_RATE:
        play_tick(match, pilot)
        for type_, amount, flag in world.events[["type", "amount", "flag"]].tolist():
            taken += amount if type_ == HURT else 0.0
            returns += type_ == LEASH_BREAK
            intercepted |= type_ == KILL and flag
    return CampFight(world.tick / TICK_RATE, taken, returns, intercepted)


class Batch(NamedTuple):
    """How a batch's runs are played."""

    bot: str = "skilled"
    tactic: str = DEFAULT_TACTIC
    start: str | None = None
    difficulty: str = NORMAL
    relics: bool = True


WITHOUT_RELICS = Batch(relics=False)


class Played(NamedTuple):
    result: dict[str, Any]  # As `simulate --bot --json` gives it.
    crowds: list[list[int]]
    camp_fights: dict[str, CampFight]  # By tactic. It is empty except in the batch `WITHOUT_RELICS`.


def without_relics(content: Content) -> Content:
    """Returns the content changed so that no relic is offered or sold, and no start has one."""
    shop = content.rules.shop.model_copy(update={"relic_choices": 0})
    starts = {id_: start.model_copy(update={"relics": ()}) for id_, start in content.starts.items()}
    return replace(content, starts=starts, rules=content.rules.model_copy(update={"shop": shop}))


def _play(task: tuple[SentContent, Batch, int]) -> Played:
    sent, batch, seed = task
    played = play_run(sent.content, batch.bot, seed, batch.tactic, 1, batch.start, batch.difficulty)
    fights = {}
    if batch == WITHOUT_RELICS:  # The seed picks a wave, and the fights use the wand from that wave.
        run = Run(sent.content, played.before_waves[seed % len(played.before_waves)])
        fights = {tactic: fight_camp(run, "guardian", tactic, angle=seed) for tactic in TACTIC_NAMES}
    return Played(played.to_data(), played.crowds, fights)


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
