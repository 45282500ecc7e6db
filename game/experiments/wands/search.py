"""The search against one kind of target. It tries each card and each pair, then grows, breeds and climbs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product, zip_longest

from game.dps.estimating import MOST_AT_ONCE
from game.dps.measuring import Against
from game.experiments.search.breeding import Breeder, best_of_each
from game.experiments.search.deck import Deck
from game.experiments.wands.ranking import Ranking
from game.experiments.wands.tester import Tester
from game.spells.rows import Row, Rows

MOST_CARDS = 80  # The most cards that are tried together. The number of pairs grows with its square.
_TRIES = 12  # Wands bred for each card at each length, at an effort of 1.
_GENERATION = 4 * MOST_AT_ONCE  # The number of wands bred before they are ranked again.
_PATIENCE = 20  # Breeding stops when fewer than one in this many bred wands is new.
_GROWN = 3  # The number of wands of each length that `grow` lengthens.
_MOST_CLIMBS = 8
_CLIMBERS = 2  # The number of wands, each with other actions, that `climb` improves.
_PARENTS_AMONG = 3000  # Groups of parents are drawn from this many of the best wands.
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

    def grow(self, cards: list[str], shortest: int = 2) -> None:
        """Lengthens the best short wands, by adding one card or by repeating some of their cards."""
        for length in range(max(shortest, 2), self._deck.slots):
            rows = (row for row in self.ranking().minimal() if len(row) == length)
            for row in list(islice(rows, _GROWN)):
                longer = [grown for card in cards for grown in self._rows.adding(row, card)]
                self._try([*longer, *self._rows.repeating(row)])

    def breed(self, cards: list[str], effort: float, seed: int) -> None:
        breeder = Breeder(self._deck, self._rows, seed)
        enough = len(self._known) + effort * _TRIES * len(cards)
        while (before := len(self._known)) < enough:
            ranking = self.ranking()
            generation = dict.fromkeys(self._ablations(ranking, cards))
            size = _GENERATION * (len(generation) // _GENERATION + 1)
            for row in islice(self.offspring(breeder, ranking, cards), _PATIENCE * size):
                if row not in self._known:
                    generation[row] = None
                if len(generation) == size:
                    break
            self._try(generation)
            if len(self._known) - before < size // _PATIENCE:
                return

    def offspring(self, breeder: Breeder, ranking: Ranking, cards: list[str]) -> Iterator[Row]:
        """Yields legal rows without end. Each group of good wands is equally likely to supply a parent."""
        best = [row for row in ranking.best[:_PARENTS_AMONG] if ranking.dps[row] > 0]
        groups = [
            ranking.best[:8],
            best_of_each(best, len, 3),
            best_of_each(best, lambda row: (len(row), self._non_modifiers(row)[:1])),
            best_of_each(best, self._non_modifiers)[:40],
            [row for card in cards if (row := ranking.best_use(card))],
            [row for card in dict.fromkeys(ranking.best[0]) for row in islice(ranking.lacking(card), 3)],
        ]
        groups = [group for group in groups if group]
        while True:
            yield breeder.mutate(breeder.pick(breeder.pick(groups)), cards, groups)

    def climb(self, cards: list[str]) -> None:
        """Tries every single change to the best wands, until none improves them."""

        def leaders(ranking: Ranking) -> list[Row]:
            best = ranking.best[:_PARENTS_AMONG]
            return best_of_each(best, lambda row: frozenset(self._non_modifiers(row)))[:_CLIMBERS]

        self._climb(cards, leaders)

    def climb_without(self, cards: list[str], best: Row) -> None:
        """Improves the best wand without each card of `best`, and tests what each card adds."""
        self._climb(cards, lambda ranking: [next(ranking.lacking(card)) for card in best])
        for _ in range(_MOST_CLIMBS):
            if not self._try(self._ablations(self.ranking(), cards)):
                return

    def _climb(self, cards: list[str], leaders: Callable[[Ranking], list[Row]]) -> None:
        for _ in range(_MOST_CLIMBS):
            rows = dict.fromkeys(leaders(self.ranking()))
            if not self._try(row for leader in rows for row in self._neighbours(leader, cards)):
                return

    def _non_modifiers(self, row: Row) -> Row:
        return tuple(card for card in row if not self._rows.is_modifier(card))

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

    def _try(self, rows: Iterable[Row]) -> bool:
        """Returns whether any of the rows was legal and new."""
        before = len(self._known)
        self._tester.screen(filter(self._deck.allows, rows), self._against)
        return len(self._known) > before


def shortlist(orders: Iterable[list[str]]) -> list[str]:
    """Returns up to `MOST_CARDS` cards, taking the next best from each list in turn."""
    cards = dict.fromkeys(card for rank in zip_longest(*orders) for card in rank if card)
    return sorted(islice(cards, MOST_CARDS))
