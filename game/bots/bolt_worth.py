"""Measures what bolts are worth, in drills.

1. A plain bolt is compared with the same bolt under each effect that a hit can give.
2. Bolts from random wands are tried, and trees are fitted to their scores.
3. More bolts are tried, from the wands that those trees rate well, since a bot will have to choose between
   such wands. The trees are then fitted again to all the scores.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import fsum
from typing import NamedTuple, TypeVar

import numpy as np

from game.bots.appraisal import Appraiser, Mana
from game.bots.fitting import Tree, fit_trees
from game.bots.lanes import LANES, drill_bolts
from game.bots.worth import Bolt, Worth, feature_names, features_of
from game.content.catalog import Content
from game.content.schema.builds import Relic
from game.content.schema.spell import ACTION, CIRCUIT, MODIFIER, Meta
from game.sim.core.maths import Generator
from game.spells.evaluator import WandRefusedError, evaluate
from game.spells.rows import Row
from game.spells.shot import Shot
from game.workers import SentContent, Workers

T = TypeVar("T")

_MOST_MODIFIERS = 4  # On one action of a random wand.
_CIRCUIT_EVERY, _RELIC_EVERY = (
    8,
    5,
)  # One random wand in so many has a circuit, or a relic that changes bolts.
_TREES = 100
_RIVALS = 3  # A later drill takes the best of this many random wands.


class _Drill(NamedTuple):
    data: SentContent
    bolts: Sequence[Bolt]
    seed: int


class _Sample(NamedTuple):
    bolt: Bolt
    score: float
    seed: int


def _run_drill(task: _Drill) -> list[float]:
    return drill_bolts(task.data.content, task.bolts, task.seed)


def _shuffled(items: Iterable[T], random: Generator) -> list[T]:
    return sorted(items, key=lambda _item: random.bits())


def _metas(content: Content) -> list[Meta]:
    return [entry.meta for entry in content.spells.values()] + [
        entry.meta for entry in content.relics.values()
    ]


def _hit_effects(data: SentContent, workers: Workers, drills: int) -> dict[str, float]:
    rules = data.content.rules.projectile
    ids = sorted({id_ for meta in _metas(data.content) for id_ in meta.effects})[: LANES - 1]
    plain = Shot(rules.speed, max(rules.damage, 1.0), rules.radius, rules.lifetime)
    bolts = [(0.0, shot) for shot in (plain, *(replace(plain, effects=(id_,)) for id_ in ids))]
    results = workers.results(_run_drill, (_Drill(data, bolts, seed) for seed in range(drills * bool(ids))))
    without, *totals = [fsum(scores) for scores in zip(*results, strict=True)] or [0.0]
    gains = (max(total / without - 1, 0.0) if without else 0.0 for total in totals)
    return {id_: gain * plain.damage for id_, gain in zip(ids, gains, strict=False)}


class _RandomWands:
    """Deals short wands. It goes through the cards of each type in turn, so all are tried equally often."""

    def __init__(self, content: Content) -> None:
        self._content, self._random = content, Generator(0)
        self._cards = {type_: self._dealt(type_) for type_ in (ACTION, MODIFIER, CIRCUIT)}
        self._relics = sorted(id_ for id_, relic in content.relics.items() if _changes_bolts(relic))

    def _dealt(self, type_: int) -> Iterator[str]:
        ids = sorted(id_ for id_, spell in self._content.spells.items() if spell.type == type_)
        while ids:
            yield from _shuffled(ids, self._random)

    def _branch(self, most_modifiers: int) -> Row:
        modifiers = islice(self._cards[MODIFIER], self._random.below(most_modifiers + 1))
        return (*modifiers, *islice(self._cards[ACTION], 1))

    def row(self) -> Row:
        *modifiers, action = self._branch(_MOST_MODIFIERS)
        if self._random.below(_CIRCUIT_EVERY) == 0 and (circuit := next(self._cards[CIRCUIT], None)):
            return *modifiers, circuit, action, action, action
        has_payload = self._content.spells[action].meta.trigger and self._random.below(4)
        return *modifiers, action, *(self._branch(1) if has_payload else ())

    def bolts(self, rows: Iterable[Row]) -> Iterator[Bolt]:
        """Yields one bolt of each wand that has any."""
        random = self._random
        for row in rows:
            has_relic = self._relics and random.below(_RELIC_EVERY) == 0
            relics = [self._relics[random.below(len(self._relics))]] if has_relic else []
            try:
                volley = evaluate(row, self._content, relics).volley
            except WandRefusedError:
                continue
            if volley:
                yield volley[random.below(len(volley))]


def _changes_bolts(relic: Relic) -> bool:
    return relic.meta.model_dump() != Meta.model_construct().model_dump()


def _drilled(data: SentContent, workers: Workers, bolts: list[Bolt], first_seed: int) -> list[_Sample]:
    starts = enumerate(range(0, len(bolts), LANES), first_seed)
    tasks = [_Drill(data, bolts[at : at + LANES], seed) for seed, at in starts]
    results = zip(tasks, workers.results(_run_drill, tasks), strict=True)
    return [
        _Sample(*pair, task.seed) for task, scores in results for pair in zip(task.bolts, scores, strict=True)
    ]


def _trees(
    worth: Worth, bolts: list[Bolt], targets: list[float], with_payload: bool, count: int
) -> tuple[Tree, ...]:
    if not bolts:
        return ()
    table = np.array([features_of(bolt, worth.hit_effects, with_payload) for bolt in bolts])
    names = feature_names(worth.hit_effects, with_payload)
    return fit_trees(dict(zip(names, table.T, strict=True)), np.array(targets), count)


def _fitted(hit_effects: dict[str, float], samples: list[_Sample], trees: int) -> Worth:
    worth = Worth(hit_effects=hit_effects)
    strength, yields = worth.model.strength, dict[int, list[float]]()
    plain = [each for each in samples if not each.bolt[1].payload and strength(each.bolt[1]) > 0]
    for each in plain:
        yields.setdefault(each.seed, []).append(each.score / strength(each.bolt[1]))
    # Some drills are far harder than others, so a score counts in relation to the mean of its own drill.
    means = {seed: fsum(found) / len(found) or 1.0 for seed, found in yields.items()}
    targets = [each.score / means[each.seed] / strength(each.bolt[1]) for each in plain]
    bolts = _trees(worth, [each.bolt for each in plain], targets, False, trees)
    model = Worth(hit_effects=hit_effects, bolts=bolts).model
    loaded = [each for each in samples if each.bolt[1].payload and each.seed in means]
    carriers = [each.bolt for each in loaded]
    shares = [
        (each.bolt, max(each.score / means[each.seed] - alone, 0.0) / carried)
        for each, alone, carried in zip(loaded, model.alone(carriers), model.carried(carriers), strict=True)
        if carried > alone / 4  # The part of a weaker payload is lost in the noise.
    ]
    payloads = _trees(worth, [bolt for bolt, _ in shares], [share for _, share in shares], True, trees // 5)
    return Worth(hit_effects=hit_effects, bolts=bolts, payloads=payloads)


def measure_bolts(data: SentContent, workers: Workers, drills: int) -> Worth:
    """Steps 2 and 3 have `drills` drills each."""
    content, hit_effects = data.content, _hit_effects(data, workers, -(-drills // 2))
    wands, player = _RandomWands(content), content.rules.player
    rows = [wands.row() for _ in range(drills * LANES)]
    samples = _drilled(data, workers, list(wands.bolts(rows)), 0)
    appraiser = Appraiser(content, _fitted(hit_effects, samples, _TREES // 3))
    mana = Mana(2 * player.mana, 2 * player.mana_regen)
    rivals = [[wands.row() for _ in range(_RIVALS)] for _ in range(drills * LANES)]
    rows = [appraiser.best(each, mana).cards for each in rivals]
    samples += _drilled(data, workers, list(wands.bolts(rows)), drills)
    return _fitted(hit_effects, samples, _TREES)
