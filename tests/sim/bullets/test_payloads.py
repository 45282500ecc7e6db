"""What a payload costs and where it lands, and homing that leads."""

import pytest

from game.spells.evaluator import evaluate
from tests.scenes import HOMING, SPARK, content_with, dummy, events, shoot

CARRIER = {"trigger": "hit", "damage": 1, "mana_cost": 2}
CARDS = content_with(
    spells={
        "old": {"type": 0, "meta": CARRIER},
        "new": {"type": 0, "meta": CARRIER | {"payload_mana": "each", "payload_lands": "one"}},
        "ring": {"type": 1, "meta": {"copies": 3, "spread": 360, "mana_cost": 10}},
        "lead": {"type": 1, "meta": {"homing": 3, "lead": 1}},
    }
)


@pytest.mark.parametrize(
    ("wand", "mana"),
    [
        (["ring", SPARK], 15),
        (["new", SPARK], 7),
        (["ring", "old", SPARK], 17),
        (["ring", "new", SPARK], 12 + 4 * 5),
        (["ring", "new", "ring", "new", SPARK], 12 + 4 * (12 + 4 * 5)),
    ],
)
def test_each_copy_of_a_carrier_pays_for_its_payload(wand, mana):
    assert evaluate(wand, CARDS).mana_cost == mana


@pytest.mark.parametrize(("carrier", "landed", "flying"), [("old", 4, 0), ("new", 1, 3)])
def test_a_ring_flies_out_of_the_carriers_victim(carrier, landed, flying):
    lines = shoot([carrier, "ring", SPARK], [dummy(1100, 1000)], ticks=50, content=CARDS)
    assert (len(events(lines, "hit")) - 1, len(lines[-1]["bullets"])) == (landed, flying)


@pytest.mark.parametrize(("velocity", "sooner"), [([0, 0], False), ([0, 260], True)])
def test_leading_meets_a_crossing_target_sooner_and_a_still_one_alike(velocity, sooner):
    plain, leading = (
        events(shoot([card, SPARK], [dummy(1300, 1000, velocity=velocity)], content=CARDS), "hit")[0]["tick"]
        for card in (HOMING, "lead")
    )
    assert leading < 0.85 * plain if sooner else leading == plain
