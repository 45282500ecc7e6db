"""Lists the wands that are one change away from a given wand, for searches and for the bots."""

from collections.abc import Iterable, Iterator

from game.content.catalog import Content
from game.content.schema.spell import MODIFIER

Row = tuple[str, ...]


class Rows:
    """Modifiers side by side cast the same in any order, so a search need try only one of those orders.

    Every row that these methods return has been through `tidy`, which picks that order.
    """

    def __init__(self, content: Content) -> None:
        self._modifiers = {id_ for id_, spell in content.spells.items() if spell.type == MODIFIER}

    def is_modifier(self, card: str) -> bool:
        return card in self._modifiers

    def tidy(self, cards: Iterable[str]) -> Row:
        """Sorts each run of modifiers, and drops one at the end, which would reach nothing."""
        row: list[str] = []
        run: list[str] = []
        for card in cards:
            if card in self._modifiers:
                run.append(card)
            elif run:
                run.sort()
                row += run
                row.append(card)
                run = []
            else:
                row.append(card)
        return tuple(row)

    def adding(self, row: Row, card: str) -> Iterator[Row]:
        for slot in range(len(row) + 1):
            in_a_run = slot > 0 and row[slot - 1] in self._modifiers
            if card not in self._modifiers or not (in_a_run or slot == len(row)):
                yield self.tidy((*row[:slot], card, *row[slot:]))

    def replacing(self, row: Row, card: str) -> Iterator[Row]:
        """With `card` in the place of each other card in turn."""
        for slot in range(len(row)):
            if row[slot] != card:
                yield self.tidy((*row[:slot], card, *row[slot + 1 :]))

    def dropping(self, row: Row) -> Iterator[Row]:
        for slot in range(len(row)):
            yield self.tidy(row[:slot] + row[slot + 1 :])

    def moving(self, row: Row) -> Iterator[Row]:
        for slot, card in enumerate(row):
            rest = row[:slot] + row[slot + 1 :]
            for to in range(len(row)):
                yield self.tidy((*rest[:to], card, *rest[to:]))

    def repeating(self, row: Row) -> Iterator[Row]:
        """Repeats each group of two or three cards, since a group that multiplies damage may do so twice."""
        for length in (2, 3):
            for slot in range(len(row) - length + 1):
                yield self.tidy(row[: slot + length] + row[slot:])

    def without(self, row: Row, card: str) -> Row:
        """With every copy of `card` taken out."""
        return self.tidy(each for each in row if each != card)
