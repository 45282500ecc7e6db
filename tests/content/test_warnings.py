"""Data that loads, and gets a warning because it cannot be what was meant."""

import pytest

from game.content.catalog import load_content
from game.content.editing.document import Document
from game.content.editing.values import ABSENT
from game.content.schema.combat import BUILT_IN_TAGS, RETURNING
from game.sim.core.columns import TAG_BITS
from tests.scenes import save_json

pytestmark = pytest.mark.usefixtures("frozen_base")

ROOM = {"width": 600, "height": 400}


def warnings_of(folder, **files):
    for name, entries in files.items():
        save_json(folder / f"{name}.json", entries)
    return load_content(folder).warnings


def granting(*tags):
    return {"duration": 1, "tags": tags}


@pytest.mark.parametrize(
    ("file", "entry", "place", "words"),
    [
        (
            "arenas",
            ROOM | {"camps": [[9, 9], [9, 401]]},
            "a.camps[1]",
            "outside the arena, which is 600 × 400",
        ),
        (
            "arenas",
            ROOM | {"camps": [[9, 9]], "walls": [[0, 0, 20, 30]]},
            "a.camps[0]",
            "wall [0, 0, 20, 30]",
        ),
        ("arenas", ROOM | {"walls": [[290, 190, 20, 20]]}, "a.walls", "the start"),
        ("arenas", ROOM | {"walls": [[-30, 0, 40, 9], [700, 0, 9, 9]]}, "a.walls[1]", "outside the arena"),
        ("enemies", {"passive": True, "leash": 100}, "a.leash", "passive"),
        ("enemies", {"passive": True, "abilities": ["lunge"]}, "a.abilities", "passive"),
        ("enemies", {"keep_distance": 200, "abilities": ["lunge"]}, "a.keep_distance", "130 at most"),
        ("effects", {"speed_mult": 0.5}, "a.speed_mult", "instant"),
        ("effects", {"duration": 1, "period": 2, "damage": 1}, "a.period", "before the first pulse"),
        ("effects", {"duration": 1, "max_stacks": 3}, "a.max_stacks", '"stacking"'),
        ("effects", {"duration": 1, "stacking": "stack"}, "a.stacking", '"max_stacks"'),
        ("effects", granting("State.Stuned"), "a.tags[0]", '"State.Stunned"?'),
        ("effects", granting("state.stunned"), "a.tags[0]", '"State.Stunned"?'),
        ("effects", granting("Mine", "Stun"), "a.tags[1]", '"State.Stunned"?'),
        ("effects", granting("Stat.Invunerable"), "a.tags[0]", '"State.Invulnerable"?'),
        ("effects", granting("State.Windedd"), "a.tags[0]", '"State.Winded"?'),
        ("effects", granting("State.Stunned, Mine"), "a.tags[0]", "its own quotes"),
        ("abilities", {"kind": "dash", "blocked_by": ["State.Stedy"]}, "a.blocked_by[0]", '"State.Steady"?'),
        ("abilities", {"kind": "dash", "blocked_by": ["Mute"]}, "a.blocked_by[0]", "no effect grants"),
        ("spells", {"type": 1, "meta": {"trigger": "hit"}}, "a.meta.trigger", "only on actions"),
    ],
)
def test_a_likely_mistake_gets_one_warning_with_its_file_line_and_entry(tmp_path, file, entry, place, words):
    (warning,) = warnings_of(tmp_path, **{file: {"a": entry}})
    assert (warning.file, warning.place) == (str(tmp_path / f"{file}.json"), place)
    assert warning.line > 2 and words in warning.cause


def test_a_modders_own_tags_get_no_warning(tmp_path):
    effects = {
        "a": granting(
            "State.Poisoned", "State.Vulnerable", "State.Frozen", "Immune.Stunned", "中毒", "Mark2"
        ),
        "b": granting("State.Stunted", "Mark1") | {"blocked_by": ["State.Stunted", "Mark1", RETURNING]},
    }
    assert warnings_of(tmp_path, effects=effects) == ()


def test_every_tag_that_the_simulation_knows_is_built_in():
    assert set(BUILT_IN_TAGS) == {*TAG_BITS, RETURNING}


def test_a_replacement_names_the_keys_that_it_drops_but_not_those_set_to_null(tmp_path):
    save_json(tmp_path / "one" / "spells.json", {"a": {"type": 0, "glyph": "orb", "description": ""}})
    save_json(tmp_path / "one" / "enemies.json", {"b": {"hp": 5, "gold": 2, "speed": 9, "weight": 2}})
    save_json(tmp_path / "two" / "spells.json", {"a": {"type": 0, "meta": {"speed": 1, "bounce": 1}}})
    save_json(tmp_path / "two" / "enemies.json", {"b": {"HP": 6, "gold": None}})
    save_json(tmp_path / "three" / "spells.json", {"a": {"type": 0, "meta": {"speed": 2}}})
    warnings = load_content(tmp_path / "one", tmp_path / "two", tmp_path / "three").warnings
    assert [warning.cause.split("drops ")[1].split(";")[0] for warning in warnings] == [
        "speed, weight",
        "glyph",
        "meta.bounce",
    ]


def test_an_id_in_another_letter_case_is_pointed_out(tmp_path):
    (warning,) = warnings_of(tmp_path, enemies={"Guardian": {"hp": 1}})
    assert 'did you mean "guardian"?' in warning.cause


def test_a_starting_wand_with_no_action_is_pointed_out(tmp_path):
    (warning,) = warnings_of(tmp_path, rules={"wand": {"cards": ["modifier_homing"]}})
    assert (warning.file, warning.place) == (str(tmp_path / "rules.json"), "wand.cards")


def test_a_key_that_the_designer_drops_is_saved_without_a_warning(tmp_path):
    document = Document(tmp_path, [])
    document.set_value("enemies", "guardian", ("regen",), ABSENT)
    document.set_value("spells", "fire_bolt", ("meta", "effects"), ABSENT)
    document.delete("spells", "lance")
    document.create("spells", "lance", {"type": 0})
    document.save(document.plan_save())
    content = load_content(tmp_path)
    assert (content.enemies["guardian"].regen, content.spells["fire_bolt"].meta.effects) == (0, ())
    assert content.warnings == ()
