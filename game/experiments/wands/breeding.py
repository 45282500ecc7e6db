"""Makes new wands by mutating good ones. The parents come from several groups, because breeding only the
strongest wands would miss a combination whose first steps are weak."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from game.experiments.wands.deck import Deck
from game.experiments.wands.ranking import Ranking
from game.sim.core.maths import Generator
from game.spells.rows import Row, Rows

T = TypeVar("T")
_ANOTHER_CHANGE = 0.4  # After each mutation, this is the chance of one more.
_LONGEST_COPY = 3


def _best_of_each(ranking: Ranking, group_of: Callable[[Row], Hashable], count: int) -> list[Row]:
    seen, kept = Counter[Hashable](), []
    for row in ranking.best:
        seen[key := group_of(row)] += 1
        if seen[key] <= count and ranking.dps[row] > 0:
            kept.append(row)
    return kept


class Breeder:
    """Its random numbers are seeded, so a search can be repeated exactly."""

    def __init__(self, deck: Deck, rows: Rows, cards: Sequence[str], seed: int) -> None:
        self._deck, self._rows, self._cards, self._random = deck, rows, cards, Generator(seed)

    def offspring(self, ranking: Ranking) -> Iterator[Row]:
        """Yields legal rows without end. Some of them will have been tested already."""
        groups = [group for group in self._parent_groups(ranking) if group]
        while True:
            row = self._change(self._pick(self._pick(groups)), groups)
            while self._random.between(0, 1) < _ANOTHER_CHANGE:
                row = self._change(row, groups)
            while not self._deck.allows(row):
                at = self._random.below(len(row))
                row = self._rows.tidy(row[:at] + row[at + 1 :])
            yield row

    def _parent_groups(self, ranking: Ranking) -> list[list[Row]]:
        """Returns groups of good wands. Each group is equally likely to supply a parent."""
        rows = self._rows

        def non_modifiers(row: Row) -> Row:
            return tuple(card for card in row if not rows.is_modifier(card))

        return [
            ranking.best[:8],
            _best_of_each(ranking, len, 3),
            _best_of_each(ranking, lambda row: (len(row), non_modifiers(row)[:1]), 1),
            _best_of_each(ranking, non_modifiers, 1)[:40],
            [row for card in self._cards if (row := ranking.best_use(card))],
            [row for card in dict.fromkeys(ranking.best[0]) for row in islice(ranking.lacking(card), 3)],
        ]

    def _change(self, row: Row, groups: list[list[Row]]) -> Row:
        """Inserts one or two random cards, or a slice of this or another wand, over up to as many cards."""
        source = self._random.below(4)
        if source == 0:
            inserted: Row = (self._pick(self._cards),)
        elif source == 1:
            inserted = (self._pick(self._cards), self._pick(self._cards))
        else:
            donor = row if source == 2 else self._pick(self._pick(groups))
            start = self._random.below(max(len(donor), 1))
            inserted = donor[start : start + 1 + self._random.below(_LONGEST_COPY)]
        at = self._random.below(len(row) + 1)
        return self._rows.tidy((*row[:at], *inserted, *row[at + self._random.below(len(inserted) + 1) :]))

    def _pick(self, among: Sequence[T]) -> T:
        return among[self._random.below(len(among))]
