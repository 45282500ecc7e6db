"""Each step of the search, with a formula in place of the dummies."""

from itertools import islice

from game.dps.measuring import Against
from game.experiments.search.breeding import Breeder
from game.experiments.search.deck import Deck
from game.experiments.wands.search import Search, shortlist
from game.spells.rows import Rows
from tests.scenes import BOUNCE, CONTENT, HOMING, SPARK

CARDS = ["lance", HOMING, BOUNCE, SPARK]
ROWS = Rows(CONTENT)


class Formula:
    """The first action deals 10 if it is a spark and 20 if not. Each homing card doubles that."""

    def __init__(self):
        self.screened = {Against.ONE: {(): 0.0}}

    def screen(self, rows, against):
        for row in list(rows):
            action = next((card for card in row if not ROWS.is_modifier(card)), None)
            self.screened[against][row] = {SPARK: 10, None: 0}.get(action, 20) * 2 ** row.count(HOMING)


def searching(slots, gold=None):
    deck = Deck(CONTENT, slots, gold, set(CONTENT.spells) - set(CARDS))
    search = Search(deck, ROWS, Formula(), Against.ONE)
    return deck, search, search.try_each_card()


def test_cards_are_first_tried_with_the_action_that_deals_most_for_its_price():
    _, search, orders = searching(4)
    assert orders == [[SPARK, "lance"], [HOMING, BOUNCE]]
    search.try_each_pair(CARDS)
    assert {(HOMING, "lance"), (BOUNCE, HOMING, SPARK)} <= set(search.ranking().best)


def test_growing_fills_the_slots_and_climbing_also_swaps_a_weak_card():
    for step, action in ((Search.grow, SPARK), (Search.climb, "lance")):
        _, search, _ = searching(5)
        step(search, CARDS)
        assert search.ranking().best[0] == (HOMING,) * 4 + (action,)


def test_more_effort_breeds_more_wands():
    tried = []
    for effort in (0, 0.8, 16):
        _, search, _ = searching(8)
        search.breed(CARDS, effort, seed=1)
        tried.append(len(search.ranking().best))
    assert tried[0] < 10 < tried[1] < 16 * 12 * len(CARDS) < tried[2]


def test_bred_wands_are_legal_varied_and_the_same_for_one_seed():
    deck, search, _ = searching(4, gold=60)
    first, again, other = (
        list(islice(search.offspring(Breeder(deck, ROWS, seed), search.ranking(), CARDS), 200))
        for seed in (1, 1, 2)
    )
    assert first == again != other and all(map(deck.allows, first))
    assert len(set(first)) > 20 and max(map(len, first)) == 4


def test_the_shortlist_takes_eighty_cards_from_the_top_of_each_list_in_turn():
    one, other = ([f"{letter}{number:02}" for number in range(60)] for letter in "ab")
    assert shortlist([one, other, one[:3]]) == one[:40] + other[:40]
