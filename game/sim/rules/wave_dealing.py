"""Turns a wave into a fixed list of enemies for a seed, a difficulty and a party, so a shop can show it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from game.content.catalog import Content
from game.content.schema.builds import Difficulty
from game.content.schema.campaign import Camp, Group, PartyRules, Wave
from game.sim.core.maths import Generator
from game.sim.rules.endless import grow

T = TypeVar("T")

_LARGEST_GROUP = 500
_UNEVEN = 0.25  # A group's share of the budget may differ from the average by this fraction.


@lru_cache(maxsize=4)  # The shop asks for the next wave on every frame, and then the battle asks.
def generate_wave(
    content: Content, id_: str, seed: int, difficulty_id: str = "", players: int = 1, depth: int = 0
) -> Wave:
    """Returns a copy of the wave with every random choice made and every multiplier applied."""
    wave, random = content.waves[id_], Generator(seed)
    if depth:
        wave = grow(content, wave, depth)
    difficulty = content.difficulties.get(difficulty_id) or Difficulty()
    camps = tuple(_camp(content, camp, random) for camp in wave.camps)
    groups = tuple(_groups(content, wave, wave.budget * difficulty.budget, random))
    for_one = wave.model_copy(
        update={
            "hunters": (*wave.hunters, *groups, *_elites(content, wave, random)),
            "camps": camps,
            "budget": 0.0,
            "elites": 0,
            "hunter_health": min(wave.hunter_health * difficulty.health, 1e4),
            "camp_health": wave.camp_health * difficulty.health,
            "camp_healing": wave.camp_healing * difficulty.health,
            "power": min(wave.power * difficulty.power, 1e3),
            "reward": round(wave.reward * difficulty.gold),
            "bounty": wave.bounty * difficulty.gold,
        }
    )
    return _for_party(for_one, content.rules.party, players - 1) if players > 1 else for_one


def _camp(content: Content, camp: Camp, random: Generator) -> Camp:
    """Picks the camp's guard. A camp with a boss never leaves."""
    kind = _pick((camp.kind, *camp.or_kinds), random)
    required = camp.required or any(content.enemies[id_].boss for id_ in (kind, *camp.escorts))
    return camp.model_copy(update={"kind": kind, "or_kinds": (), "required": required})


def _for_party(wave: Wave, rules: PartyRules, others: int) -> Wave:
    """Scales a wave for `others` extra players. Each player gets all the gold, so each kill pays less."""
    crowd, camps = 1 + rules.crowd * others, 1 + rules.camp_health * others
    hunters = tuple(
        group.model_copy(update={"count": min(round(group.count * crowd), _LARGEST_GROUP)})
        for group in wave.hunters
    )
    return wave.model_copy(
        update={
            "hunters": hunters,
            "hunter_health": min(wave.hunter_health * (1 + rules.hunter_health * others), 1e4),
            "camp_health": wave.camp_health * camps,
            "camp_healing": wave.camp_healing * camps,
            "bounty": wave.bounty / crowd,
        }
    )


def _pick(choices: Sequence[T], random: Generator) -> T:
    return choices[random.below(len(choices))]


def _groups(content: Content, wave: Wave, budget: float, random: Generator) -> Iterator[Group]:
    """Spends the budget on groups. No kind repeats until the whole pool is used, so every wave is varied."""
    deck: list[str] = []
    for number in range(wave.groups if budget and wave.pool else 0):
        deck = deck or list(wave.pool)
        kind = deck.pop(random.below(len(deck)))
        left = wave.groups - number
        share = budget / left * (random.between(1 - _UNEVEN, 1 + _UNEVEN) if left > 1 else 1)
        cost = content.enemies[kind].hp * content.enemies[kind].menace
        count = min(max(round(share / cost), 1), _LARGEST_GROUP)
        budget -= count * cost
        yield Group(kind=kind, count=count, time=wave.span * number / max(wave.groups - 1, 1))


def _elites(content: Content, wave: Wave, random: Generator) -> Iterator[Group]:
    """Picks elites from the half of the pool with more health, because a weak elite would go unnoticed."""
    kinds = sorted(dict.fromkeys(wave.pool), key=lambda kind: content.enemies[kind].hp)
    for number in range(wave.elites if kinds and wave.elite_effects else 0):
        yield Group(
            kind=_pick(kinds[len(kinds) // 2 :], random),
            time=wave.span * (number + 0.5) / wave.elites,
            elite=_pick(wave.elite_effects, random),
        )
