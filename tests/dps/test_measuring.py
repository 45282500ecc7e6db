"""Figures that follow from the frozen rules: 6 casts a second, 100 mana, and 80 more mana a second."""

from math import dist, hypot

import pytest

from game.dps.estimating import screen
from game.dps.firing import DamageTest
from game.dps.measuring import Against, measure_wand
from game.sim.io.commands import AddPlayer
from tests.scenes import CONTENT, SPARK, bolt


def test_a_wands_figures_are_its_price_its_cost_and_its_damage_times_its_rate():
    wand = ["modifier_damage", SPARK]
    figures = {"cards": wand, "gold": 24 + 10, "mana": 5 + 5, "dps": 6 * 15, "crowd_dps": 6 * 15}
    assert measure_wand(wand, CONTENT) == figures


def test_a_crowd_is_twenty_dummies_spread_evenly_within_140_pixels():
    others = Against.CROWD.bystanders
    assert len(others) == 19 and Against.ONE.bystanders == []
    assert 135 < max(hypot(*at) for at in others) < 140
    assert all(35 < min(dist(at, other) for other in [(0, 0), *others] if other != at) < 60 for at in others)


def test_a_blast_reaches_the_two_dummies_behind_the_target_and_they_are_counted_apart():
    test = DamageTest(bolt(damage=10, blast=150), AddPlayer((0, 0), ("bolt",)))
    assert test.finish() == pytest.approx(60) and test.on_all == pytest.approx(180)


@pytest.mark.parametrize(
    ("meta", "limited", "dps"),
    [
        ({"mana_cost": 5}, True, 60),
        ({"mana_cost": 40}, True, 20),
        ({"mana_cost": 40}, False, 60),
        ({"mana_cost": 100}, True, 8),
        ({"mana_cost": 16}, True, 50),
        ({"mana_cost": 14}, True, 60),
        ({"wait": 1 / 3}, True, 20),
    ],
)
def test_the_estimate_is_the_damage_times_the_rate_that_the_wait_and_the_mana_allow(meta, limited, dps):
    assert screen([("bolt",)] * 2, bolt(damage=10, **meta), Against.ONE, limited) == [dps, dps]


def test_the_estimate_counts_an_effect_once_it_has_stacked_up():
    """A burn deals 2 damage twice a second, and stacks five times."""
    assert screen([("bolt",)], bolt(damage=10, effects=["burn"]), Against.ONE) == [60 + 20]
