"""New wands to try, made from the good ones of many sorts. Keeping to the very best would miss a combination
whose first steps are weak."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from game.experiments.wands.deck import Deck
from game.experiments.wands.ranking import Ranking
from game.sim.core.maths import Generator
from game.spells.rows import Row, Rows

T = TypeVar("T")
_ANOTHER_CHANGE = 0.4  # The chance of it, after each.
_LONGEST_GRAFT = 3


def _best_of_each(ranking: Ranking, sort: Callable[[Row], Hashable], count: int) -> list[Row]:
    seen, kept = Counter[Hashable](), []
    for row in ranking.best:
        seen[key := sort(row)] += 1
        if seen[key] <= count and ranking.dps[row] > 0:
            kept.append(row)
    return kept


class Breeder:
    """Its chance is seeded, so a search repeats."""

    def __init__(self, deck: Deck, rows: Rows, cards: Sequence[str], seed: int) -> None:
        self._deck, self._rows, self._cards, self._random = deck, rows, cards, Generator(seed)

    def offspring(self, ranking: Ranking) -> Iterator[Row]:
        """Legal rows without end, some of them known already."""
        families = [family for family in self._families(ranking) if family]
        while True:
            row = self._change(self._pick(self._pick(families)), families)
            while self._random.between(0, 1) < _ANOTHER_CHANGE:
                row = self._change(row, families)
            while not self._deck.allows(row):
                row = self._rows.tidy(self._cut(row))
            yield row

    def _families(self, ranking: Ranking) -> list[list[Row]]:
        """Each is as likely as another to give a parent."""
        rows = self._rows

        def frame(row: Row) -> Row:
            return tuple(card for card in row if not rows.is_modifier(card))

        return [
            ranking.best[:8],
            _best_of_each(ranking, len, 3),
            _best_of_each(ranking, lambda row: (len(row), frame(row)[:1]), 1),
            _best_of_each(ranking, frame, 1)[:40],
            [row for card in self._cards if (row := ranking.showcase(card))],
            [row for card in dict.fromkeys(ranking.best[0]) for row in islice(ranking.lacking(card), 3)],
        ]

    def _change(self, row: Row, families: list[list[Row]]) -> Row:
        """Puts in new cards, or a stretch of this or another wand, in the place of up to as many."""
        source = self._random.below(4)
        if source == 0:
            graft: Row = (self._pick(self._cards),)
        elif source == 1:
            graft = (self._pick(self._cards), self._pick(self._cards))
        else:
            donor = row if source == 2 else self._pick(self._pick(families))
            start = self._random.below(max(len(donor), 1))
            graft = donor[start : start + 1 + self._random.below(_LONGEST_GRAFT)]
        at = self._random.below(len(row) + 1)
        return self._rows.tidy((*row[:at], *graft, *row[at + self._random.below(len(graft) + 1) :]))

    def _cut(self, row: Row) -> Row:
        at = self._random.below(len(row))
        return row[:at] + row[at + 1 :]

    def _pick(self, among: Sequence[T]) -> T:
        return among[self._random.below(len(among))]
