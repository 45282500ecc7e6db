"""Sets up a single wave: a run that is about to start it, with what a bot would have bought by then."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from game.bots.policies import POLICIES, fight_wave, shoppers_for
from game.bots.worth import Worth
from game.bots.worth_cache import adopt_worth, worth_of
from game.campaign.run import Run
from game.campaign.state import NORMAL, Seat
from game.content.catalog import Content
from game.content.schema.campaign import Camp, Group, Wave
from game.match.wave import WaveMatch
from game.workers import SentContent

_MOST_VISITS = 12  # The bot visits only the last shops before the wave, so that a long run stays quick.
_BUILDS_KEPT = 256


def _gold_from(content: Content, wave: Wave) -> int:
    enemies: list[Group | Camp] = [*wave.hunters, *wave.camps]
    kills = sum(content.enemies[each.kind].gold * each.count for each in enemies)
    return wave.reward + int(kills * wave.bounty)


@dataclass(frozen=True)
class _Shopping:
    """All that decides a build. Builds are cached under it, so a sweep of a leash shops once for a seed."""

    content: Content = field(compare=False)  # Without enemies and arenas, so no build can depend on them.
    data: tuple[Any, ...]  # The parts of `content` that a shop can read.
    earnings: tuple[tuple[int, int], ...]  # The gold and the loot from each earlier wave.
    seed: int
    players: int
    start: str | None
    policy: str
    worth: Worth | None  # None for a bot that buys nothing.


@lru_cache(maxsize=_BUILDS_KEPT)
def _seats_after(shopping: _Shopping) -> list[Seat]:
    run = Run.begin(shopping.content, shopping.seed, shopping.players, shopping.start)
    shoppers = shoppers_for(run, shopping.policy, shopping.worth)
    for shopper in shoppers:
        shopper.visit()
    for number, (gold, loot) in enumerate(shopping.earnings):
        run.state.waves_cleared = number + 1
        for seat, shopper in enumerate(shoppers):
            run.state.seats[seat].gold += gold
            if len(shopping.earnings) - number <= _MOST_VISITS:
                run.state.seats[seat].rerolls = 0
                run.shop(seat).give_loot(loot)
                run.shop(seat).restock()
                if number % 2:
                    run.shop(seat).offer_relics()
                shopper.visit()
    return run.state.seats


@lru_cache(maxsize=2)  # With one `Content` for all the seeds, they share the evaluator's caches.
def _for_shops(content: Content) -> tuple[Content, tuple[Any, ...]]:
    tables = (content.spells, content.relics, content.effects, content.abilities, content.starts)
    data = (content.rules, len(content.waves), *(tuple(table.items()) for table in tables))
    return replace(content, enemies={}, arenas={}), data


def equipped_run(
    content: Content,
    wave_id: str,
    seed: int,
    players: int = 1,
    start: str | None = None,
    difficulty: str = NORMAL,
    policy: str = "skilled",
) -> Run:
    """Gives each seat the gold and loot of the earlier waves, and one relic for every two of them."""
    run, earnings = Run.begin(content, seed, players, start, difficulty), []
    for _ in range(run.wave_ids.index(wave_id)):
        earnings.append((_gold_from(content, run.wave), len(run.wave.camps)))
        run.state.waves_cleared += 1
    worth = worth_of(content) if POLICIES[policy].preference else None
    seats = _seats_after(
        _Shopping(*_for_shops(content), tuple(earnings), seed, players, start, policy, worth)
    )
    run.state.seats = [seat.draft() for seat in seats]
    return run


def try_wave(task: tuple[SentContent, Worth, str, int]) -> tuple[bool, float]:
    """Returns whether the skilled bot wins the wave with that seed, and the damage that it takes."""
    sent, worth, wave_id, seed = task
    adopt_worth(sent.content, worth)
    run = equipped_run(sent.content, wave_id, seed)
    for _ in fight_wave(WaveMatch(run, 0), "skilled", hurry=0):
        pass
    return run.state.outcome != "lost", run.state.figures.damage_taken
