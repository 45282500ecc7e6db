"""Which wands are legal: the cards that a player can own, within a number of slots and a sum of gold."""

from collections import Counter
from collections.abc import Iterable
from math import inf

from game.content.catalog import Content
from game.content.schema.spell import ACTION
from game.errors import BadInputError, suggestion
from game.spells.rows import Row


class Deck:
    """A card with a price can be bought many times. Other cards come only from the starting wand."""

    def __init__(self, content: Content, slots: int, gold: int | None, without: Iterable[str] = ()) -> None:
        """Raises `BadInputError` if no wand that fires is legal."""
        self.slots, self.gold, self.without = slots, gold, sorted(set(without))
        spells, starting = content.spells, Counter(content.rules.wand.cards)
        for card in self.without:
            if card not in spells:
                raise BadInputError(f"there is no card {card[:80]!r}{suggestion(card, spells)}")
        self._budget = inf if gold is None else gold
        self._prices = {card: spell.meta.shop_cost for card, spell in spells.items()}
        self._copies_owned = {card: starting[card] for card, price in self._prices.items() if not price}
        self.not_for_sale = sorted(card for card, copies in self._copies_owned.items() if not copies)
        self.cards = sorted(set(spells) - {*self.not_for_sale, *self.without})
        actions = [card for card in self.cards if spells[card].type == ACTION]
        if not actions:
            raise BadInputError(
                "no wand can fire: no action card that is left has a price or is in the starting wand"
            )
        self.actions = [card for card in actions if self.allows((card,))]
        if not self.actions:
            cheapest = min(actions, key=self.price)
            raise BadInputError(
                f"{gold} gold buys no action card: the cheapest, {cheapest!r}, costs {self.price(cheapest)}"
            )

    def price(self, card: str) -> int:
        return self._prices[card]

    def cost(self, row: Row) -> int:
        return sum(self._prices[card] for card in row)

    def allows(self, row: Row) -> bool:
        if len(row) > self.slots or self.cost(row) > self._budget:
            return False
        return all(row.count(card) <= self._copies_owned[card] for card in row if card in self._copies_owned)
