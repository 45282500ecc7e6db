"""Rules, tags, relics and exports."""

import json

import pygame
import pytest

from game.content.catalog import load_content
from game.ui.screens.designer.screen import Designer
from tests.driver import Driver
from tests.scenes import save_json
from tests.ui.screens.designer.steps import CTRL, facts, new, pick


def test_a_rule_is_saved_as_just_that_key(game, mod):
    game.click("rules", "entry party")
    game.type_in("revive_time", "3")
    game.click("entry player")
    game.type_in("speed", "300")
    game.type_in("speed", "")
    pick(game, "when_hurt", "ward", done=True)
    game.press("s", mod=CTRL)
    assert json.loads((mod / "rules.json").read_text()) == {
        "party": {"revive_time": 3},
        "player": {"when_hurt": ["mercy", "ward"]},
    }
    assert load_content(mod).rules == game.top.document.content.rules


def test_a_tag_can_be_picked_from_the_list_or_typed_as_a_new_one(game):
    new(game, "effects", "e")
    game.point((500, 110))
    game.send(pygame.MOUSEWHEEL, x=0, y=-50)
    pick(game, "tags", "State.Burning", "My.Tag")
    game.click("chosen 0", "Done")
    assert game.top.document.content.effects["e"].tags == ("My.Tag",)


def test_a_relics_preview_measures_a_fight_with_it_and_without(game):
    new(game, "relics", "r")
    pick(game, "on", "cast")
    found = facts(game)
    ours, without = (float(part.strip(")")) for part in found["Damage a second"].split(" (without: "))
    assert int(found["Times a relic went off"]) > 50 and ours == pytest.approx(1.2 * without, rel=0.1)


@pytest.mark.parametrize("way", ["Own", "Merged"])
def test_an_export_is_one_plain_file_with_no_null(mod, home, way):
    spells = {
        "$schema": "x",
        "lance": None,
        "wisp": {"type": 0, "icon": "res://a.png", "glyph": None, "meta": {"homing": 3.0}},
    }
    save_json(mod / "spells.json", spells)
    game = Driver(data=mod)
    game.open(Designer)
    game.type_in("description", "")
    game.click("Export", way)
    text = (home / "exports" / "spells.json").read_text()
    exported = json.loads(text)
    assert "null" not in text and '"homing": 3.0' in text
    assert exported["wisp"] == {"type": 0, "icon": "res://a.png", "meta": {"homing": 3.0}}
    assert set(exported) == ({"wisp", "spark_bolt"} if way == "Own" else set(load_content(mod).spells))
