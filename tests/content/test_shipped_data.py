"""The only tests that read `data/`."""

import pytest

from game.cli import main
from game.cli.arguments import DEMOS
from game.content.catalog import load_content
from game.content.schema.spell import ACTION
from game.recording.scene_film import scenario_film
from game.scenario.shipped import shipped_scenario

MODIFIER_PRICE = {"mana_cost": 8, "shop_cost": 18}
CONTRACT = {
    "spark_bolt": {"speed": 350, "damage": 10, "radius": 6, "lifetime": 4, "mana_cost": 5},
    "fire_bolt": {"speed": 320, "effects": ("burn",)},
    "frost_bolt": {"speed": 360, "effects": ("slow",)},
    "modifier_homing": {"homing": 3.0, **MODIFIER_PRICE},
    "modifier_bounce": {"bounce": 1, **MODIFIER_PRICE},
    "modifier_pierce_plus": {"pierce": 1, **MODIFIER_PRICE},
    "circuit_fork": {"branches": 2, "spread": 20},
    "guardian": {
        "hp": 600, "sight": 600, "speed": 30, "return_speed": 40, "leash": 250, "arrive_radius": 20,
        "regen": 30, "arrival_heal": 60, "head_on": 2,
    },
    "dummy": {"hp": 1000, "radius": 16, "passive": True},
    "void": {"width": 4096, "height": 4096, "walls": ()},
    "player": {"hp": 100, "radius": 14, "speed": 220, "mana": 100, "mana_regen": 80},
    "camps": {"fight_as_one": True, "shrug_off": True, "shoves_intercept": False},
    "wand": {"casts_per_second": 6},
    "projectile": {"homing_range": 400, "bounce_range": 250},
}  # fmt: skip


def test_the_shipped_values_are_those_of_the_rules():
    content = load_content()
    entries = {id_: spell.meta for id_, spell in content.spells.items()} | {
        **content.enemies,
        **content.arenas,
        **dict(content.rules),
    }
    assert {
        id_: {key: getattr(entries[id_], key) for key in values} for id_, values in CONTRACT.items()
    } == CONTRACT
    assert not any(spell.meta.homing for spell in content.spells.values() if spell.type == ACTION)
    assert content.abilities[content.rules.player.cast].windup <= 0.1


def test_the_shipped_data_and_scenarios_check_with_no_warning(capsys):
    assert main(["check"]) == 0
    out, err = capsys.readouterr()
    assert err == "" and "sandbox.json: a scenario" in out


@pytest.mark.parametrize("name", DEMOS[2:])
def test_each_demo_reaches_every_one_of_its_captions(name):
    scenario = shipped_scenario(f"demo-{name}")
    shown = {frame.view.notes.caption for frame in scenario_film(scenario, load_content()).frames()}
    assert shown >= {caption.text for caption in scenario.captions}


def test_the_run_has_its_variety():
    content = load_content()
    assert sum(relic.offered for relic in content.relics.values()) >= 15
    assert (len(content.starts), list(content.difficulties)) == (4, ["easy", "normal", "hard"])
    assert all(start.relics for start in content.starts.values())
    assert "modifier_homing" in content.rules.shop.first_offers
    guardian = content.enemies["guardian"]
    assert (guardian.leash_growth, guardian.leash_most, guardian.from_behind) == (0, None, 1)
