"""Wands with their damage, and the questions that a search and its report ask of them."""

from collections.abc import Iterator, Mapping

from game.experiments.wands.deck import Deck
from game.spells.rows import Row, Rows

ADDS_SOMETHING = 0.05  # The share of a wand's damage that must go with a card, for it to be of use there.


class Ranking:
    """`best` lists them strongest first. Of two as strong, the cheaper comes first."""

    def __init__(self, dps: Mapping[Row, float], deck: Deck, rows: Rows) -> None:
        self.dps, self._rows = dps, rows
        self.best = sorted(dps, key=lambda row: (-dps[row], deck.cost(row), len(row), row))
        self._holding: dict[str, list[Row]] = {}
        for row in self.best:
            for card in dict.fromkeys(row):
                self._holding.setdefault(card, []).append(row)

    def holding(self, card: str) -> list[Row]:
        return self._holding.get(card, [])

    def lacking(self, card: str) -> Iterator[Row]:
        return (row for row in self.best if card not in row)

    def gain(self, row: Row, card: str) -> float | None:
        """What the wand loses with every copy of the card taken out, or None if that has not been tried."""
        rest = self.dps.get(self._rows.without(row, card))
        return None if rest is None else self.dps[row] - rest

    def is_of_use(self, row: Row, card: str) -> bool:
        return (self.gain(row, card) or 0.0) > ADDS_SOMETHING * self.dps[row]

    def showcase(self, card: str) -> Row | None:
        """The strongest wand in which the card is known to be of use, or else the strongest that holds it."""
        holding = self.holding(card)
        return next((row for row in holding if self.is_of_use(row, card)), holding[0] if holding else None)

    def doubtful(self, card: str) -> Iterator[Row]:
        """The wands above its showcase that have not been tried without the card."""
        for row in self.holding(card):
            if self.is_of_use(row, card):
                return
            if self.gain(row, card) is None:
                yield row

    def lean(self) -> Iterator[Row]:
        """`best`, less the wands that do no damage, or are known to do as much with a card fewer."""
        for row in self.best:
            if row and all(
                self.dps.get(shorter, 0.0) < self.dps[row] for shorter in self._rows.dropping(row)
            ):
                yield row
