"""A shield in front, and armour all round."""

import pytest

from tests.scenes import BOUNCE, HOMING, PIERCE, SPARK, content_with, dummy, events, kin, shoot, trace

STILL = {"speed": 0, "abilities": [], "hp": 500}
GUARDED = content_with(
    enemies={
        "shielded": kin("hunter", **STILL, shield=60, shield_turn=1, shielded=0.1),
        "camper": kin("guardian", abilities=[], shield=60),
        "armoured": kin("hunter", **STILL, armour=8),
    },
    spells={"heavy": {"type": 0, "meta": {"damage": 40}}, "light": {"type": 0, "meta": {"damage": 5}}},
)
SHIELDED = [{"kind": "shielded", "at": [1250, 1000]}]


def damages(lines):
    return [event["damage"] for event in events(lines, "hit", "damage")]


def test_a_shield_stops_a_straight_bolt_and_its_effects():
    lines = shoot(["fire_bolt"], SHIELDED, content=GUARDED)
    assert damages(lines) == pytest.approx([0.1 * GUARDED.spells["fire_bolt"].meta.damage])
    assert len(events(lines, "block")) == 1


def test_an_arc_gets_round_a_shield():
    players = [{"at": [1000, 1000], "wand": [HOMING, SPARK]}]
    script = [{"tick": 1, "player": 0, "cast": [1030, 1200]}]
    lines = trace(GUARDED, ticks=120, players=players, enemies=SHIELDED, script=script)
    assert damages(lines) == [10] and not events(lines, "block")


def test_a_stun_lowers_a_shield():
    stun = {"tick": 20, "enemy": 0, "effect": "stun"}
    assert damages(shoot([SPARK], SHIELDED, script=[stun], content=GUARDED)) == [10]


@pytest.mark.parametrize(("card", "damage"), [("heavy", 32), (SPARK, 2), ("light", 0.5)])
def test_armour_takes_its_share_off_each_bullet_but_never_all(card, damage):
    assert damages(shoot([card], [{"kind": "armoured", "at": [1250, 1000]}], content=GUARDED)) == [damage]


def test_a_return_lowers_a_shield_so_that_it_can_be_met_head_on():
    enemies = [{"kind": "camper", "at": [1260, 1000], "home": [1000, 1000]}]
    assert damages(shoot([SPARK], enemies, content=GUARDED)) == [20]


@pytest.mark.parametrize("card", [BOUNCE, PIERCE])
def test_a_shield_ends_a_bolt_that_would_go_on(card):
    assert damages(shoot([card, SPARK], [*SHIELDED, dummy(1350, 1000)], content=GUARDED)) == [1]
