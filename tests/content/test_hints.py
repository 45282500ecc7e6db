"""A hint names what the user meant, or is left out. One mistake gives one fault."""

import pytest

from game.content.catalog import load_content
from game.content.hints import key_hint
from game.content.schema.combat import Enemy
from game.content.schema.spell import Meta, Spell
from game.errors import FileFaultsError, suggestion
from tests.scenes import CONTENT, save_json

pytestmark = pytest.mark.usefixtures("frozen_base")


@pytest.mark.parametrize(
    ("model", "typed", "meant"),
    [
        (Enemy, "health", '"hp"'),
        (Enemy, "Max_HP", '"hp"'),
        (Enemy, "生命值", '"hp"'),
        (Enemy, "damage", '"touch_damage"'),
        (Enemy, "归巢线", '"leash"'),
        (Spell, "爆炸半径", '"blast", inside "meta"'),
        (Enemy, "raduis", '"radius"'),
        (Meta, "dmg", '"damage"'),
        (Spell, "damage", '"damage", inside "meta"'),
        (Spell, "价格", '"shop_cost", inside "meta"'),
        (Enemy, "armor", '"armour"'),
        (Enemy, "faction", None),
        (Meta, "crit_chance", None),
    ],
)
def test_the_hint_for_an_unknown_key_is_the_right_key_or_nothing(model, typed, meant):
    assert key_hint(typed, model) == (f"; did you mean {meant}?" if meant else "")


def test_an_id_is_suggested_only_if_it_is_similar():
    assert '"modifier_homing"' in suggestion("homing", CONTENT.spells)
    assert '"Boss"' in suggestion("BOSS", ["Boss"])
    assert suggestion("modifier_poison", CONTENT.spells) == suggestion("health", ["leash"]) == ""


def faults_of(folder, name, text):
    (folder / f"{name}.json").write_text(text, encoding="utf-8")
    with pytest.raises(FileFaultsError) as caught:
        load_content(folder)
    return caught.value.faults


@pytest.mark.parametrize(
    ("name", "entry", "words"),
    [
        ("enemies", '"hp": 4,5', "decimal point"),
        ("enemies", '"hp": "4,5"', "decimal point"),
        ("enemies", '"gold": "1,000"', "thousands separator"),
        ("enemies", '"hp": 4\uff0c5', "full-width comma"),
        ("enemies", '"hp": "4\uff0c5"', "full-width comma"),
        ("enemies", '"hp": 4\uff0c "gold": 1', "full-width comma"),
        ("enemies", '"hp"\uff1a 4', 'type the plain ":"'),
        ("enemies", '"abilities": ["lunge\uff0csidestep"]', "its own quotes"),
        ("enemies", '"abilities": [""]', "should not be empty"),
        ("enemies", '"leash": 10, "arrive_radius": "x"', "should be a number"),
        ("arenas", '"width": 300, "height": 300, "camps": [[4,5, 9]]', "decimal point"),
        ("arenas", '"width": 300, "height": 300, "walls": [1, 2, 3, 4]', "such as [[1, 2, 3, 4]]"),
        ("spells", '"type": "action"', "0 is an action"),
    ],
)
def test_one_mistake_is_one_fault_that_says_how_to_mend_it(tmp_path, name, entry, words):
    (fault,) = faults_of(tmp_path, name, '{"a": {' + entry + "}}")
    assert words in fault.cause


def test_entries_at_the_wrong_depth_are_reported(tmp_path):
    (fault,) = faults_of(tmp_path, "enemies", '{"hp": 5, "speed": 3}')
    assert "keyed by id" in fault.cause
    save_json(tmp_path / "enemies.json", {"enemies": {"orc": {"hp": 5}}})
    assert "up to the top" in load_content(tmp_path).warnings[0].cause


def test_a_faulty_rule_is_reported_in_the_file_that_set_it(tmp_path):
    first = save_json(tmp_path / "one" / "rules.json", {"player": {"hp": -1}, "shop": 5})
    save_json(tmp_path / "two" / "rules.json", {"player": {"speed": 1}, "shop": {"gold": 1}})
    with pytest.raises(FileFaultsError) as caught:
        load_content(tmp_path / "one", tmp_path / "two")
    assert [(fault.file, fault.place) for fault in caught.value.faults] == [
        (str(first), "player.hp"),
        (str(first), "shop"),
    ]
