from game.experiments.search.deck import Deck
from game.experiments.wands.ranking import Ranking
from game.spells.rows import Rows
from tests.scenes import BOUNCE, CONTENT, HOMING, SPARK

FIRE, LANCE = "fire_bolt", "lance"
DPS = {
    (): 0.0,
    (HOMING, FIRE): 200.0,  # It has not been tested without homing.
    (HOMING, LANCE): 100.0,
    (LANCE,): 95.0,
    (HOMING, SPARK): 64.0,
    (BOUNCE, SPARK): 60.0,
    (SPARK,): 60.0,
    (HOMING, "mine"): 10.0,
}
RANKING = Ranking(DPS, Deck(CONTENT, 4, None), Rows(CONTENT))


def test_the_stronger_wand_ranks_first_and_in_a_tie_the_cheaper():
    assert RANKING.best[:1] + RANKING.best[4:6] == [(HOMING, FIRE), (SPARK,), (BOUNCE, SPARK)]


def test_a_cards_best_use_is_the_strongest_wand_that_it_adds_over_a_twentieth_to():
    assert [RANKING.gain(row, HOMING) for row in RANKING.holding(HOMING)] == [None, 5, 4, None]
    uses = [RANKING.best_use(card) for card in (HOMING, BOUNCE, "blast")]
    assert uses == [(HOMING, SPARK), (BOUNCE, SPARK), None]


def test_only_wands_above_the_best_use_still_need_a_test_without_the_card():
    assert list(RANKING.untested_without(HOMING)) == [(HOMING, FIRE)]


def test_a_wand_with_an_idle_card_is_not_listed():
    assert set(DPS) - set(RANKING.minimal()) == {(), (BOUNCE, SPARK)}


def test_a_wand_may_use_every_slot_and_every_coin():
    rows = [(HOMING, SPARK), (SPARK, SPARK), (SPARK,) * 3]
    assert [Deck(CONTENT, 2, 28).allows(row) for row in rows[:2]] == [True, True]
    assert not Deck(CONTENT, 2, 27).allows(rows[0]) and not Deck(CONTENT, 2, None).allows(rows[2])
