"""What the shop and the designer say that a wand deals."""

import os

import pytest

from game.content.catalog import load_content
from game.content.schema.spell import ACTION, MODIFIER
from game.dps.firing import BestRange, DamageTest
from game.sim.io.commands import AddPlayer
from game.ui.screens.designer.previews.spells import SpellPreview
from game.ui.screens.wand.preview import damage_words
from tests.scenes import CONTENT, HOMING, SPARK, bolt, content_with


def shop_says(wand, content=CONTENT):
    return damage_words(BestRange(content, AddPlayer((0, 0), tuple(wand))).finish())[0]


def designer_says(card, content=CONTENT):
    preview = SpellPreview(content, card)
    for _ in preview.measure():
        pass
    return preview.facts


def test_the_preview_measures_sustained_damage_at_a_given_distance():
    assert DamageTest(CONTENT, AddPlayer((0, 0), (SPARK,))).finish() == 60
    hungry = AddPlayer((0, 0), (HOMING, HOMING, SPARK))
    assert round(DamageTest(CONTENT, hungry).finish()) == 38  # 80 ÷ 21 casts.
    fork = AddPlayer((0, 0), ("circuit_fork", SPARK, SPARK))
    assert DamageTest(CONTENT, fork, 280).finish() == 0 < DamageTest(CONTENT, fork, 80).finish()


def test_the_shop_names_the_farthest_range_at_which_a_wand_does_its_best():
    assert shop_says([SPARK]) == "60 damage a second at 280 px"
    assert shop_says(["bolt"], bolt(speed=400, lifetime=0.4, damage=10)) == "60 damage a second at 160 px"
    assert shop_says(["bolt"], bolt(speed=0, damage=10)) == "60 damage a second at 24 px"


def test_the_shop_says_no_damage_only_for_a_wand_that_cannot_hurt():
    assert shop_says(["bolt"], bolt(damage=0.001)) == "0.006 damage a second at 280 px"
    assert shop_says(["bolt"], bolt(damage=500, wait=40)) == "500 damage at 280 px"
    assert shop_says(["bolt"], bolt(damage=0)) == "No damage"


def test_every_shipped_action_and_circuit_is_seen_to_hurt():
    content = load_content()
    for card, spell in content.spells.items():
        if spell.type != MODIFIER:
            wand = [card] if spell.type == ACTION else [card, *[SPARK] * spell.meta.branches]
            if os.environ.get("SPELLFORGE_SOAK") or card in ("scatter", "mine"):
                assert "damage a second" in shop_says(wand, content), card
            assert not designer_says(card, content)["Damage of the cast"].startswith("0 "), card


def test_the_designer_counts_the_burn_of_a_cast_and_shows_the_parts():
    facts = designer_says("fire_bolt")
    assert (facts["Damage of the cast"], facts["Made up of"]) == ("21", "9 in 1 hit + 12 from Burn")
    assert designer_says(SPARK)["Damage of the cast"] == "10 in 1 hit"


@pytest.mark.parametrize(("duration", "total"), [(20, "35"), (1, "16")])
def test_the_designer_waits_for_long_effects_and_for_those_that_follow(duration, total):
    effects = {"rot": {"duration": duration, "period": 1, "damage": 1, "then": ["pop"]}, "pop": {"damage": 5}}
    card = {"type": 0, "meta": {"damage": 10, "effects": ["rot"]}}
    facts = designer_says("bolt", content_with(effects=effects, spells={"bolt": card}))
    assert facts["Damage of the cast"] == total and facts["Made up of"].endswith("from effects")
