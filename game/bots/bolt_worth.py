"""Measures what bolts are worth, in drills.

1. A plain bolt is compared with the same bolt under each effect that a hit can give.
2. Bolts from random wands are tried, and trees are fitted to their scores.
3. More bolts are tried, from the wands that those trees rate well, since a bot will have to choose between
   such wands. The trees are then fitted again to all the scores.

If an earlier measurement is given, its trees are kept, and the scores only add corrections to them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import fsum
from statistics import fmean
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np

from game.bots.appraisal import Appraiser, Mana
from game.bots.fitting import Tree, corrected, corrections, fit_trees, standard_error
from game.bots.lanes import LANES, drill_bolts
from game.bots.worth import Bolt, Worth, feature_names, features_of
from game.content.catalog import Content
from game.content.schema.builds import Relic
from game.content.schema.spell import ACTION, CIRCUIT, MODIFIER, Meta, Spell
from game.sim.core.maths import Generator
from game.spells.evaluator import WandRefusedError, evaluate
from game.spells.rows import Row
from game.spells.shot import Shot
from game.workers import SentContent, Workers

T = TypeVar("T")

_MOST_MODIFIERS = 4  # On one action of a random wand.
# One random wand in so many has a circuit, or a relic that changes bolts.
_CIRCUIT_EVERY, _RELIC_EVERY = 8, 5
_TREES = 100
_MOST_REPEATS = 6  # More of a new modifier, and it would seldom be tried without a copy of itself.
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


def _checksum(spell: Spell) -> int:
    return crc32(
        spell.meta.model_dump_json(exclude_defaults=True, exclude={"mana_cost", "shop_cost"}).encode()
    )


def _metas(content: Content) -> list[Meta]:
    return [entry.meta for entry in content.spells.values()] + [
        entry.meta for entry in content.relics.values()
    ]


def _hit_effects(data: SentContent, workers: Workers, known: Worth, drills: int) -> dict[str, float]:
    rules = data.content.rules.projectile
    ids = sorted({id_ for meta in _metas(data.content) for id_ in meta.effects})[: LANES - 1]
    plain = Shot(rules.speed, max(rules.damage, 1.0), rules.radius, rules.lifetime)
    bolts = [(0.0, shot) for shot in (plain, *(replace(plain, effects=(id_,)) for id_ in ids))]
    results = workers.results(_run_drill, (_Drill(data, bolts, seed) for seed in range(drills * bool(ids))))
    usual, found = fsum(scores[0] for scores in results) / drills or 1.0, {}
    for lane, id_ in enumerate(ids, start=1):
        gains = [(scores[lane] - scores[0]) / usual for scores in results]
        old = known.hit_effects[id_] / plain.damage if id_ in known.hit_effects else None
        gain = corrected(old, max(fmean(gains), 0.0), standard_error(gains))
        found[id_] = known.hit_effects[id_] if gain == old else gain * plain.damage
    return found


class _RandomWands:
    """Deals short wands. It goes through the cards of each type in turn, so all are tried equally often.

    Cards that are not among the `known` get up to half of the turns, since least is known of them.
    """

    def __init__(self, content: Content, known: Worth) -> None:
        self._content, self._random = content, Generator(0)
        self._cards = {type_: self._dealt(type_, known) for type_ in (ACTION, MODIFIER, CIRCUIT)}
        self._relics = sorted(id_ for id_, relic in content.relics.items() if _changes_bolts(relic))

    def _dealt(self, type_: int, known: Worth) -> Iterator[str]:
        spells = {id_: spell for id_, spell in self._content.spells.items() if spell.type == type_}
        new = [id_ for id_, spell in spells.items() if _checksum(spell) not in known.cards]
        repeats = min(len(spells) // max(len(new), 1) - 1, _MOST_REPEATS)
        ids = sorted([*spells, *new * repeats])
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


def _fitted(known: Worth, samples: list[_Sample], trees: int) -> Worth:
    """Fits that many trees to the samples, or only corrects those that `known` has."""

    def forest(pairs: list[tuple[_Sample, float]], old: tuple[Tree, ...], count: int) -> tuple[Tree, ...]:
        if not pairs:
            return old
        bolts, targets = [each.bolt for each, _ in pairs], np.array([target for _, target in pairs])
        with_payload = bool(bolts[0][1].payload)
        table = np.array([features_of(bolt, tuple(known.hit_effects), with_payload) for bolt in bolts])
        features = dict(zip(feature_names(known.hit_effects, with_payload), table.T, strict=True))
        if not old:
            return fit_trees(features, targets, count)
        predicted, drills = known.model.factors(bolts, with_payload), [each.seed for each, _ in pairs]
        return old + corrections(features, targets, np.array(predicted), np.array(drills))

    strength, yields = known.model.strength, dict[int, list[tuple[float, float]]]()
    plain = [each for each in samples if not each.bolt[1].payload and strength(each.bolt[1]) > 0]
    for each, factor in zip(plain, known.model.factors([each.bolt for each in plain], False), strict=True):
        yields.setdefault(each.seed, []).append((each.score / strength(each.bolt[1]), factor))
    # Some drills are far harder than others, so a score counts in relation to the others of its own drill.
    sums = {seed: [*map(fsum, zip(*found, strict=True))] for seed, found in yields.items()}
    ease = {seed: got / expected if got and expected else 1.0 for seed, (got, expected) in sums.items()}
    factors = [(each, each.score / ease[each.seed] / strength(each.bolt[1])) for each in plain]
    worth = known.model_copy(update={"bolts": forest(factors, known.bolts, trees)})
    loaded = [each for each in samples if each.bolt[1].payload and each.seed in ease]
    carriers, model = [each.bolt for each in loaded], worth.model
    shares = [
        (each, max(each.score / ease[each.seed] - alone, 0.0) / carried)
        for each, alone, carried in zip(loaded, model.alone(carriers), model.carried(carriers), strict=True)
        if carried > alone / 4  # The part of a weaker payload is lost in the noise.
    ]
    return worth.model_copy(update={"payloads": forest(shares, known.payloads, trees // 5)})


def measure_bolts(data: SentContent, workers: Workers, known: Worth, drills: int) -> Worth:
    """Returns `known` with what the drills add to it. Steps 2 and 3 have `drills` drills each."""
    content, hit_effects = data.content, _hit_effects(data, workers, known, -(-drills // 2))
    known = known.model_copy(update={"hit_effects": hit_effects})
    wands, player = _RandomWands(content, known), content.rules.player
    rows = [wands.row() for _ in range(drills * LANES)]
    samples = _drilled(data, workers, list(wands.bolts(rows)), 0)
    appraiser = Appraiser(content, _fitted(known, samples, _TREES // 3))
    mana = Mana(2 * player.mana, 2 * player.mana_regen)
    rivals = [[wands.row() for _ in range(_RIVALS)] for _ in range(drills * LANES)]
    rows = [appraiser.best(each, mana).cards for each in rivals]
    samples += _drilled(data, workers, list(wands.bolts(rows)), drills)
    cards = tuple(sorted(map(_checksum, content.spells.values())))
    return _fitted(known, samples, _TREES).model_copy(update={"cards": cards})
