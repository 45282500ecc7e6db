"""Searches with one slot, then two, and so on, and at each length without triggers before it adds them.

So a search contains, step for step, the searches with fewer slots and without triggers, and its best wand is
never weaker than theirs. For that to hold, no step may depend on the number of slots that was asked for.
"""

from contextlib import suppress
from itertools import islice

from game.content.catalog import Content
from game.dps.measuring import Against
from game.errors import BadInputError
from game.experiments.search.deck import Deck
from game.experiments.search.progress import Progress
from game.experiments.wands.search import Search, shortlist
from game.experiments.wands.tester import Tester
from game.sim.core.maths import Generator
from game.spells.rows import Rows
from game.workers import Workers


class Ladder:
    """The search with one set of cards. After `climb_to`, the attributes describe the last length."""

    def __init__(self, content: Content, deck: Deck, workers: Workers, progress: Progress, seed: int) -> None:
        self._content, self._deck, self._rows = content, deck, Rows(content)
        self._random, self.tester = Generator(seed), Tester(content, workers, progress.add)
        self.searches: dict[Against, Search] = {}
        self.cards: list[str] = []  # The cards that are tried together.
        self.too_weak: list[str] = []
        self._plain: Ladder | None = None
        triggers = [card for card in deck.cards if content.spells[card].meta.trigger]
        if triggers:
            with suppress(BadInputError):  # Every action may have a trigger.
                plain = Deck(content, deck.slots, deck.gold, [*deck.without, *triggers])
                self._plain = Ladder(content, plain, workers, progress, seed)

    def climb_to(self, slots: int, effort: float, finalists: int) -> None:
        """Call this for each length in turn. It measures the best `finalists` wands in full."""
        if self._plain:
            self._plain.climb_to(slots, effort, finalists)
            self.tester.learn_from(self._plain.tester)
        deck = Deck(self._content, slots, self._deck.gold, self._deck.without)
        self.searches = {against: Search(deck, self._rows, self.tester, against) for against in Against}
        orders = [order for search in self.searches.values() for order in search.try_each_card()]
        self.cards = cards = shortlist(orders)
        self.too_weak = sorted({card for order in orders for card in order} - set(cards))
        for against, search in self.searches.items():
            search.try_each_pair(cards)
            search.grow(cards, shortest=slots - 1)
            search.breed(cards, effort, self._random.bits())
            search.climb(cards)
            self.tester.measure(islice(search.ranking().minimal(), finalists), against)
