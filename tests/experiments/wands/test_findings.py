"""The verdicts on cards, and how they are reported, from figures that the test makes up."""

import pytest

from game.dps.measuring import Against
from game.experiments.search.deck import Deck
from game.experiments.wands.findings import Findings, Worth
from game.experiments.wands.report import as_text
from tests.scenes import BOUNCE, CONTENT, HOMING, SPARK

WAND = (HOMING, HOMING, SPARK)


def findings(too_weak=()):
    idle = Worth(0, (BOUNCE, SPARK), 60, 120, 120)
    one = {BOUNCE: idle, HOMING: Worth(54, WAND, 120, 100, 120), SPARK: Worth(120, WAND, 120, 0, 120)}
    crowd = one | {HOMING: Worth(1800, WAND, 2000, 200, 2000)}
    return Findings(
        CONTENT,
        Deck(CONTENT, 3, 1500, ["lance"]),
        list(one),
        list(too_weak),
        best={Against.ONE: [WAND], Against.CROWD: []},
        dps={Against.ONE: {WAND: 120.0}, Against.CROWD: {WAND: 2000.0}},
        worths={Against.ONE: one, Against.CROWD: crowd},
        screened=1234,
    ).to_data()


@pytest.mark.parametrize(("gain", "dps", "dead"), [(5, 100, True), (5.1, 100, False), (50, 99, True)])
def test_a_card_is_dead_if_it_adds_a_twentieth_or_its_wand_is_under_half_the_best(gain, dps, dead):
    assert Worth(gain, WAND, dps, best_without=200, best=200).is_dead == dead


@pytest.mark.parametrize(
    ("without", "best", "mandatory"), [(100, 150, True), (100, 149, False), (0, 0, False)]
)
def test_a_card_is_mandatory_if_the_best_wand_is_half_as_strong_again_as_any_without(
    without, best, mandatory
):
    assert Worth(1, WAND, best, without, best).is_mandatory == mandatory


def test_cards_are_listed_by_gain_and_the_gain_per_gold_counts_every_copy():
    data = findings()
    rows = [(card["id"], card["gain_per_gold"], card["crowd_gain_per_gold"]) for card in data["cards"]]
    assert rows == [(SPARK, 12, 12), (HOMING, 1.5, 50), (BOUNCE, 0, 0)]
    assert (data["dead"], data["mandatory"]) == ([BOUNCE], [SPARK, HOMING])
    assert data["best"] == [{"cards": list(WAND), "gold": 46, "dps": 120, "crowd_dps": 2000, "mana": 21}]


def test_the_text_gives_each_figure_and_verdict():
    text = " ".join(as_text(findings()).split())
    for words in (
        "The strongest of 1,234 wands tried, with 3 slots, 1,500 gold",
        f"250 px away: dps crowd dps gold mana cards 120.0 2,000.0 46 21 {' '.join(WAND)}",
        "crowd of 20: No wand that was tried does any damage.",
        f"{SPARK} 10 120.0 12.0 120.0 120.0 12.0 120.0 mandatory on one and a crowd",
        f"{HOMING} 18 54.0 1.5 120.0 1,800.0 50.0 2,000.0 mandatory on a crowd",
        f"{BOUNCE} 18 0.0 0.0 60.0 0.0 0.0 60.0 dead",
        "Left out, as asked: lance.",
    ):
        assert words in text
    assert "do best alone" not in text


@pytest.mark.parametrize(("count", "ending"), [(30, "c29."), (32, "c29 and 2 more.")])
def test_the_text_names_at_most_thirty_cards_that_were_left_out(count, ending):
    text = " ".join(as_text(findings(f"c{number}" for number in range(count))).split())
    assert "only the 80 cards that do best alone" in text and text.endswith(ending)
