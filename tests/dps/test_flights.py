"""Each bolt deals 10 damage, and the frozen wand casts 6 times a second."""

import pytest

from game.dps.estimating import screen
from game.dps.firing import BestRange, DamageTest
from game.dps.measuring import Against, measure_wand
from game.sim.io.commands import AddPlayer
from tests.scenes import bolt

PLAYER = AddPlayer((0, 0), ("bolt",))
WARD = {"orbit": 120, "pierce": 20, "rehit": 0.3, "lifetime": 3, "speed": 750}  # A lap takes a second.


@pytest.mark.parametrize(
    ("meta", "dps"),
    [
        ({"pierce": 5}, 60),
        ({"pierce": 5, "turn_back": 1}, 120),
        ({"pierce": 5, "turn_back": 0.4}, 0),
        ({"beam": 300, "speed": 1}, 60),
        ({"beam": 200}, 0),
        (WARD, 0),
        (WARD | {"orbit": 250, "speed": 1570}, 180),
    ],
    ids=str,
)
def test_the_estimate_and_the_measurement_count_each_hit_of_a_flight(meta, dps):
    content = bolt(damage=10, **meta)
    assert screen([("bolt",)], content, Against.ONE) == [dps]
    assert DamageTest(content, PLAYER, 250).finish() == pytest.approx(dps)


def test_a_ward_reaches_the_near_edge_of_a_crowd_but_not_its_middle():
    figures = measure_wand(["bolt"], bolt(damage=10, **WARD))
    assert figures["dps"] == 0 < figures["crowd_dps"]


def test_a_beam_lands_on_the_tick_of_its_cast():
    for meta, damage in (({"beam": 300}, 10), ({}, 0)):
        test = DamageTest(bolt(damage=10, **meta), PLAYER)
        test.step()
        assert test.opening_damage == damage


def test_the_meter_puts_its_dummy_on_a_ring_that_passes_between_the_usual_ranges():
    best = BestRange(bolt(damage=10, **WARD), PLAYER).finish()
    assert (best.distance, best.on_target) == (120, pytest.approx(180))
