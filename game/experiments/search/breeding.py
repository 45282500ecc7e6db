"""Makes new wands by mutating good ones. The parents come from several groups, because breeding only the
strongest would miss a combination whose first steps are weak."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from game.experiments.search.deck import Deck
from game.sim.core.maths import Generator
from game.spells.rows import Row, Rows

T = TypeVar("T")
_ANOTHER_CHANGE = 0.4  # After each mutation, this is the chance of one more.
_LONGEST_COPY = 3


def best_of_each(ranked: Iterable[T], group_of: Callable[[T], Hashable], count: int = 1) -> list[T]:
    """Returns the first `count` candidates of each group, in their order."""
    seen, kept = Counter[Hashable](), []
    for each in ranked:
        seen[key := group_of(each)] += 1
        if seen[key] <= count:
            kept.append(each)
    return kept


class Breeder:
    """Its random numbers are seeded, so a search can be repeated exactly."""

    def __init__(self, deck: Deck, rows: Rows, seed: int) -> None:
        self._deck, self._rows, self.random = deck, rows, Generator(seed)

    def pick(self, among: Sequence[T]) -> T:
        return among[self.random.below(len(among))]

    def chance(self, share: float) -> bool:
        return self.random.between(0, 1) < share

    def mutate(self, row: Row, cards: Sequence[str], donors: Sequence[Sequence[Row]]) -> Row:
        """Returns a legal row that is one or a few changes away. `donors` are groups of good wands."""
        row = self._change(row, cards, donors)
        while self.chance(_ANOTHER_CHANGE):
            row = self._change(row, cards, donors)
        while not self._deck.allows(row):
            row = self.shorten(row)
        return row

    def shorten(self, row: Row) -> Row:
        at = self.random.below(len(row))
        return self._rows.tidy(row[:at] + row[at + 1 :])

    def _change(self, row: Row, cards: Sequence[str], donors: Sequence[Sequence[Row]]) -> Row:
        """Inserts one or two random cards, or a slice of this or another wand, over up to as many cards."""
        source = self.random.below(4)
        if source == 0:
            inserted: Row = (self.pick(cards),)
        elif source == 1:
            inserted = (self.pick(cards), self.pick(cards))
        else:
            donor = row if source == 2 else self.pick(self.pick(donors))
            start = self.random.below(max(len(donor), 1))
            inserted = donor[start : start + 1 + self.random.below(_LONGEST_COPY)]
        at = self.random.below(len(row) + 1)
        return self._rows.tidy((*row[:at], *inserted, *row[at + self.random.below(len(inserted) + 1) :]))
