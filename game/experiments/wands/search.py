"""The search against one kind of target. It tries each card and each pair, then grows, breeds and climbs."""

from collections.abc import Iterable, Iterator
from itertools import islice, product, zip_longest

from game.dps.estimating import MOST_AT_ONCE
from game.dps.measuring import Against
from game.experiments.wands.breeding import Breeder
from game.experiments.wands.deck import Deck
from game.experiments.wands.ranking import Ranking
from game.experiments.wands.tester import Tester
from game.spells.rows import Row, Rows

MOST_CARDS = 80  # The most cards that are tried together. The number of pairs grows with its square.
_TRIES = 12  # Wands bred for each card and slot, at an effort of 1.
_GENERATION = 4 * MOST_AT_ONCE  # The number of wands bred before they are ranked again.
_PATIENCE = 20  # Breeding stops when fewer than one in this many bred wands is new.
_GROWN = 3  # The number of wands of each length that `grow` lengthens.
_MOST_CLIMBS = 8
_ABLATIONS = 2  # For each card, the number of wands tested without it in each round.


class Search:
    """Stores its results in `tester.screened`. They are all estimates; nothing is measured in full here."""

    def __init__(self, deck: Deck, rows: Rows, tester: Tester, against: Against) -> None:
        self._deck, self._rows, self._tester = deck, rows, tester
        self._against = against
        self._known = tester.screened[against]
        self._partner = deck.actions[0]  # The action with which other cards are first tried.

    def ranking(self) -> Ranking:
        return Ranking(self._known, self._deck, self._rows)

    def try_each_card(self) -> list[list[str]]:
        """Returns two lists of the cards that fit some wand, best first: the actions, and the rest."""
        deck = self._deck
        self._try((action,) for action in deck.actions)
        self._partner = max(deck.actions, key=lambda card: self._known[card,] / (deck.price(card) + 1))
        cheapest = min(deck.actions, key=deck.price)
        partner = self._partner
        self._try((card, partner if deck.allows((card, partner)) else cheapest) for card in deck.cards)
        ranking = self.ranking()
        best = {card: ranking.dps[holding[0]] for card in deck.cards if (holding := ranking.holding(card))}
        order = sorted(best, key=lambda card: (card != self._partner, -best[card]))
        actions = set(deck.actions)
        return [[card for card in order if card in actions], [card for card in order if card not in actions]]

    def try_each_pair(self, cards: list[str]) -> None:
        endings = ((), (self._partner,))
        self._try(self._rows.tidy((*pair, *end)) for pair in product(cards, cards) for end in endings)

    def grow(self, cards: list[str]) -> None:
        """Lengthens the best short wands, by adding one card or by repeating some of their cards."""
        for length in range(2, self._deck.slots):
            rows = (row for row in self.ranking().minimal() if len(row) == length)
            for row in list(islice(rows, _GROWN)):
                longer = [grown for card in cards for grown in self._rows.adding(row, card)]
                self._try([*longer, *self._rows.repeating(row)])

    def breed(self, cards: list[str], effort: float, seed: int) -> None:
        breeder = Breeder(self._deck, self._rows, cards, seed)
        enough = len(self._known) + effort * _TRIES * self._deck.slots * len(cards)
        while (before := len(self._known)) < enough:
            ranking = self.ranking()
            generation = dict.fromkeys(self._ablations(ranking, cards))
            size = _GENERATION * (len(generation) // _GENERATION + 1)
            for row in islice(breeder.offspring(ranking), _PATIENCE * size):
                if row not in self._known:
                    generation[row] = None
                if len(generation) == size:
                    break
            self._try(generation)
            if len(self._known) - before < size // _PATIENCE:
                return

    def climb(self, cards: list[str]) -> None:
        """Tries every single change to the best wand, and to the best without each of its cards."""
        for _ in range(_MOST_CLIMBS):
            ranking, before = self.ranking(), len(self._known)
            leaders = [ranking.best[0], *(next(ranking.lacking(card)) for card in ranking.best[0])]
            changed = [row for leader in dict.fromkeys(leaders) for row in self._neighbours(leader, cards)]
            self._try([*changed, *self._ablations(ranking, cards)])
            if len(self._known) == before:
                return

    def _neighbours(self, row: Row, cards: list[str]) -> Iterator[Row]:
        yield from self._rows.dropping(row)
        yield from self._rows.moving(row)
        yield from self._rows.repeating(row)
        for card in cards:
            yield from self._rows.adding(row, card)
            yield from self._rows.replacing(row, card)

    def _ablations(self, ranking: Ranking, cards: list[str]) -> Iterator[Row]:
        """Yields strong wands with one card removed, which shows whether that card adds anything to them."""
        for card in cards:
            yield from (
                self._rows.without(row, card) for row in islice(ranking.untested_without(card), _ABLATIONS)
            )

    def _try(self, rows: Iterable[Row]) -> None:
        self._tester.screen(filter(self._deck.allows, rows), self._against)


def shortlist(orders: Iterable[list[str]]) -> list[str]:
    """Returns up to `MOST_CARDS` cards, taking the next best from each list in turn."""
    cards = dict.fromkeys(card for rank in zip_longest(*orders) for card in rank if card)
    return sorted(islice(cards, MOST_CARDS))
