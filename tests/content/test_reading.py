"""Files as people save them."""

import codecs
import json

import jsonschema
import pytest

from game.cli import main
from game.content.catalog import FILES, load_content
from game.content.json_schemas import json_schemas
from game.errors import BadInputError
from game.scenario.checks import read_scenario
from game.storage import shipped
from tests.scenes import CONTENT, FROZEN, TESTS, save_json

SPELLS = """{
  "追踪": {
    "type": 1,
    "display_name": "追踪弹 // <b>{x}</b>, ]",
    "meta": {"homing": 4.5, "bounce": 1, "effects": ["burn"]}
  }
}
"""
SAVED_AS = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "comments": lambda text: ("// top\n" + text.replace(",\n", ', /* "a",\n b */ // it\'s, }\n')).encode(),
    "trailing commas": lambda text: text.replace("]}", ",],}").replace("\n}", ", // last\n}").encode(),
    "pasted from a chat": lambda text: ("```json\n" + text.replace("  ", "\xa0 ") + "```\n").encode(),
    "numbers in quotes": lambda text: text.replace("4.5", '" 4.5"').replace(": 1,", ': "1",').encode(),
    "1.0 for 1": lambda text: text.replace(": 1,", ": 1.0,").encode(),
    "keys typed loosely": lambda text: (
        text.replace('"meta"', '" Meta"').replace('"homing"', '"HOMING "').replace('"at"', '"At"').encode()
    ),
}


def load(tmp_path, data, name="spells"):
    (tmp_path / f"{name}.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_content(FROZEN, tmp_path)


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_saved_the_ordinary_way_reads_as_the_clean_one(tmp_path, frozen_base, how):
    clean, messy = load(tmp_path, SPELLS), load(tmp_path, SAVED_AS[how](SPELLS))
    assert (messy.to_data(), messy.warnings) == (clean.to_data(), ())
    assert messy.spells["追踪"].display_name == "追踪弹 // <b>{x}</b>, ]"
    scenario = TESTS / "scenarios" / "homing-arc.json"
    (tmp_path / "scene").write_bytes(SAVED_AS[how](scenario.read_text()))
    assert read_scenario(tmp_path / "scene", CONTENT) == read_scenario(scenario, CONTENT)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SPELLS[:-12], "line 5: the file is cut off"),
        (SPELLS.encode()[:7], "cut off in the middle of a character"),
        ("", "the file is empty"),
        (SPELLS.encode("gbk"), "line 2: unreadable encoding"),
        ('{"a": {"type": 0},\n"a": {"type": 1}}', "line 2: a: repeated; it first stands on line 1"),
        ('{"a": {"type": 0, "Type": 1}}', 'repeats the key "type"'),
        (SPELLS.replace("4.5", "NaN"), "line 5: 追踪.meta.homing: should be a finite number"),
        (SPELLS.replace("4.5", "1e999"), "should be a finite number"),
        (SPELLS.replace("4.5", '"inf"'), "should be a finite number"),
        ('{"a": {"type": 0, "mine": [Infinity]}}', "a.mine: holds NaN or infinity"),
        (SPELLS.replace("4.5", "-1"), "homing: should be at least 0, but is -1"),
        (SPELLS.replace("4.5", "true"), "should be a number"),
        (SPELLS.replace("4.5", '"4,5"'), "should be a number, such as 4.5"),
        (SPELLS.replace('"bounce": 1', '"bounce": 1.5'), "bounce: should be a whole number"),
        (
            SPELLS.replace("burn", "brun"),
            'effects[0]: there is no "brun" in effects.json; did you mean "burn"?',
        ),
        ('{"a": {"type": 0, "meta": {"speed": -5}}}', "speed should be at least 0"),
        ("{'a': 1}", "straight double quotes"),
        ('{"a": 7}', "a: should be an object"),
        ('{"\\ud800": {"type": 0}}', "printable characters"),
        ('{"a": {"type": 0, "display_name": "\\ud800"}}', "display_name"),
        ('{"a": {"type": 0, "x": ' + "[" * 40 + "]" * 40 + "}}", "nested more than 32"),
        ("[" * 200_000, "nested more than 32"),
        (" " * (17 << 20), "larger than the limit"),
        (json.dumps(dict.fromkeys(map(str, range(20_001)), 0)), "limit of 20,000 entries"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_fault_is_named_with_its_file_and_place(tmp_path, data, words):
    with pytest.raises(BadInputError) as caught:
        load(tmp_path, data)
    assert str(tmp_path / "spells.json") in str(caught.value) and words in str(caught.value)


def test_check_reports_all_of_a_files_faults_at_once(tmp_path, capsys):
    spells = {"a": {"type": 9, "meta": {"homing": -1, "effects": ["none"]}}, "b": {}, "c": {"type": 0}}
    assert main(["check", str(save_json(tmp_path / "my spells (2).json", spells))]) == 2
    *faults, judged = capsys.readouterr().err.splitlines()
    places = [line.split(": ")[2] for line in faults]
    assert "checked as spells" in judged
    assert places == ["a.type", "a.meta.homing", "a.meta.effects[0]", "b.type"]


def test_an_unknown_key_is_kept_with_a_warning_that_offers_the_nearest(tmp_path, frozen_base):
    content = load(tmp_path, SPELLS.replace('"homing"', '"homming"'))
    assert 'did you mean "homing"?' in str(content.warnings[0])
    assert content.to_data()["spells"]["追踪"]["meta"]["homming"] == 4.5


def test_a_spell_file_from_elsewhere_loads_with_its_own_keys(tmp_path, frozen_base):
    foreign = {
        "$schema": "x.json",
        "a": {"type": 0, "icon": "res://a.png", "rarity": 2, "meta": {"sfx": None}},
    }
    assert [warning.place for warning in load(tmp_path, json.dumps(foreign)).warnings] == [
        "a.icon",
        "a.rarity",
        "a.meta.sfx",
    ]


@pytest.mark.parametrize("rarity", ["epic", 2, True, ["rare"], {"tier": 1}, "\ud800"])
def test_a_rarity_from_elsewhere_counts_as_common_in_a_file_but_set_refuses_it(tmp_path, frozen_base, rarity):
    spells = {"a": {"type": 0, "rarity": rarity}, "b": {"type": 0, "rarity": " Rare"}}
    content = load(tmp_path, json.dumps(spells))
    (warning,) = content.warnings
    assert warning.cause.endswith('is none of common, uncommon, rare, so it counts as "common"')
    assert warning.cause.isprintable()
    assert (content.spells["a"].rarity, content.spells["b"].rarity) == ("common", "rare")
    with pytest.raises(BadInputError, match=r"spark_bolt\.rarity"):
        load_content(changes={"spells.spark_bolt.rarity": rarity})


def test_entries_replace_add_and_remove_by_id_and_rules_merge_by_key(tmp_path):
    save_json(tmp_path / "rules.json", {"player": {"speed": 300}})
    content = load(tmp_path, '{"lance": null, "blast": {"type": 1}, "new": {"type": 0}}')
    assert ("lance" in content.spells, content.spells["blast"].meta.blast, "new" in content.spells) == (
        False,
        None,
        True,
    )
    assert (content.rules.player.speed, content.rules.player.hp) == (300, 100)


def test_removing_what_is_referred_to_names_the_referrer(tmp_path):
    with pytest.raises(BadInputError, match=r'fire_bolt.meta.effects\[0\]: there is no "burn"'):
        load(tmp_path, '{"burn": null}', "effects")


def test_the_shipped_json_schemas_are_current_and_accept_the_shipped_files():
    schemas = json_schemas()
    assert {
        name: json.loads(shipped("data", "schemas", f"{name}.schema.json").read_bytes()) for name in schemas
    } == schemas
    for name in FILES:
        jsonschema.validate(json.loads(shipped("data", f"{name}.json").read_bytes()), schemas[name])
    jsonschema.Draft202012Validator.check_schema(schemas["scenario"])  # Once, because this is the slow part.
    for path in shipped("data", "scenarios").iterdir():
        jsonschema.Draft202012Validator(schemas["scenario"]).validate(json.loads(path.read_bytes()))
    for wrong in ({"homing": -1}, {"bounce": 1.5}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"a": {"type": 1, "meta": wrong}}, schemas["spells"])


@pytest.mark.parametrize("typed", ["FIRE", " fire ", "fire.", "\uff46\uff49\uff52\uff45"])
def test_an_element_is_known_however_it_is_typed(tmp_path, typed):
    assert (
        load(tmp_path, json.dumps({"a": {"type": 0, "element_tags": [typed]}})).spells["a"].element == "fire"
    )


def test_faults_that_span_keys_or_entries_are_reported_with_the_rest(tmp_path):
    with pytest.raises(
        BadInputError, match=r"(?s)(?=.*homing: should be a number)(?=.*speed should be at least 0)"
    ):
        load(tmp_path, '{"a": {"type": 0, "meta": {"speed": -1, "homing": "x"}}}')
    script = [{"tick": 1, "player": 4, "move": [1, 1]}, {"tick": 1, "player": 0, "cats": [1, 1]}]
    with pytest.raises(BadInputError) as caught:
        read_scenario(
            save_json(tmp_path / "s", {"ticks": "x", "players": [{"at": [-5, 1]}], "script": script}), CONTENT
        )
    assert [fault.place for fault in caught.value.faults] == [
        "ticks",
        "players[0].at",
        "script[0].player",
        "script[1]",
        "script[1].cats",
    ]


def test_a_misspelt_file_name_or_removal_gets_a_warning(tmp_path, frozen_base):
    (tmp_path / "enemies.json.txt").write_text("{}")
    warnings = " ".join(map(str, load(tmp_path, '{"modifier_hooming": null}').warnings))
    assert 'did you mean "enemies.json"?' in warnings and 'did you mean "modifier_homing"?' in warnings


def test_check_of_one_file_sees_the_files_beside_it_in_any_letter_case(tmp_path):
    save_json(tmp_path / "Effects.json", {"fx": {}})
    assert (
        main(
            [
                "check",
                str(save_json(tmp_path / "spells.json", {"a": {"type": 0, "meta": {"effects": ["fx"]}}})),
            ]
        )
        == 0
    )
