"""Wands sorted by their damage, with the queries that the search and its report need."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from game.experiments.search.deck import Deck
from game.spells.rows import Row, Rows

ADDS_SOMETHING = 0.05  # A card is of use in a wand that loses more than this share of its damage without it.


class Ranking:
    """`best` lists the wands, strongest first. In a tie, the cheaper wand comes first."""

    def __init__(self, dps: Mapping[Row, float], deck: Deck, rows: Rows) -> None:
        self.dps, self._rows = dps, rows
        self.best = sorted(dps, key=lambda row: (-dps[row], deck.cost(row), len(row), row))

    @cached_property
    def _holding(self) -> dict[str, list[Row]]:
        holding: dict[str, list[Row]] = {}
        for row in self.best:
            for card in dict.fromkeys(row):
                holding.setdefault(card, []).append(row)
        return holding

    def holding(self, card: str) -> list[Row]:
        return self._holding.get(card, [])

    def lacking(self, card: str) -> Iterator[Row]:
        return (row for row in self.best if card not in row)

    def gain(self, row: Row, card: str) -> float | None:
        """Returns the damage lost by removing every copy of the card, or None if that wand is untested."""
        rest = self.dps.get(self._rows.without(row, card))
        return None if rest is None else self.dps[row] - rest

    def is_of_use(self, row: Row, card: str) -> bool:
        return (self.gain(row, card) or 0.0) > ADDS_SOMETHING * self.dps[row]

    def best_use(self, card: str) -> Row | None:
        """Returns the strongest wand in which the card is of use, or else the strongest that holds it."""
        holding = self.holding(card)
        return next((row for row in holding if self.is_of_use(row, card)), holding[0] if holding else None)

    def untested_without(self, card: str) -> Iterator[Row]:
        """Yields the wands that are stronger than `best_use` and have not been tested without the card."""
        for row in self.holding(card):
            if self.is_of_use(row, card):
                return
            if self.gain(row, card) is None:
                yield row

    def minimal(self) -> Iterator[Row]:
        """Yields `best`, except wands that deal no damage or are known to deal as much with a card fewer."""
        for row in self.best:
            shorter = self._rows.dropping(row)
            if row and all(self.dps.get(each, 0.0) < self.dps[row] for each in shorter):
                yield row
