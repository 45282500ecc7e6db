"""Data that loads, and gets a warning because it cannot be what was meant."""

import pytest

from game.content.catalog import load_content
from game.content.editing.document import Document
from game.content.editing.values import ABSENT
from game.content.schema.combat import BUILT_IN_TAGS, RETURNING
from game.sim.core.columns import TAG_BITS
from tests.scenes import CONTENT, save_json

pytestmark = pytest.mark.usefixtures("frozen_base")

ROOM = {"width": 600, "height": 400}
WAVE = {"order": 99, "arena": next(iter(CONTENT.arenas))}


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
        ("spells", {"type": 0, "meta": {"trigger_time": 1}}, "a.meta.trigger_time", '"trigger"'),
        ("abilities", {"kind": "slam", "count": 3}, "a.count", 'the kind "slam"'),
        ("abilities", {"kind": "dodge", "below_health": 0.5}, "a.below_health", 'the kind "dodge"'),
        ("abilities", {"kind": "volley", "spread": 30}, "a.spread", '"count" is 1'),
        ("abilities", {"kind": "volley", "spin": 30}, "a.spin", '"bursts" is 1'),
        ("abilities", {"kind": "slam", "above_health": 1}, "a.above_health", "no health"),
        ("enemies", {"passive": True, "phases": ["lunge"]}, "a.phases", "passive"),
        ("enemies", {"abilities": ["cast"]}, "a.abilities[0]", "no wand"),
        ("enemies", {"on_death": ["lunge"]}, "a.on_death[0]", "cannot move"),
        ("enemies", {"touch_effects": ["burn"]}, "a.touch_effects", '"touch_damage"'),
        ("enemies", {"shielded": 0.5}, "a.shielded", '"shield"'),
        ("enemies", {"regen": 5}, "a.regen", '"leash"'),
        ("effects", {"spread_most": 9}, "a.spread_most", '"spread"'),
        ("effects", {"spread": 9, "spread_on": "death"}, "a.spread_on", "instant"),
        ("effects", {"duration": 1, "spread": 9, "spread_on": "pulse"}, "a.spread_on", '"period"'),
        ("effects", {"duration": 1, "period": 0.5}, "a.period", "to repeat"),
        ("relics", {"every": 2}, "a.every", '"on"'),
        ("relics", {"on": "hit"}, "a.on", '"effects"'),
        ("relics", {"on": "dash", "enemy_effects": ["burn"]}, "a.enemy_effects", "concerns none"),
        ("relics", {"on": "kill", "enemy_effects": ["burn"]}, "a.enemy_effects", "already dead"),
        ("relics", {"meta": {"trigger": "hit"}}, "a.meta.trigger", "on a relic"),
        ("waves", WAVE | {"groups": 2}, "a.groups", '"budget"'),
        ("waves", WAVE | {"elites": 1, "elite_effects": ["burn"]}, "a.elites", '"pool"'),
        (
            "waves",
            WAVE | {"camps": [{"kind": "guardian", "velocity": [1, 0]}]},
            "a.camps[0].velocity",
            "passive",
        ),
        ("waves", WAVE | {"objectives": [{"kind": "clear", "time": 5}]}, "a.objectives[0].time", "survive"),
    ],
)
def test_a_likely_mistake_gets_one_warning_with_its_file_line_and_entry(tmp_path, file, entry, place, words):
    (warning,) = warnings_of(tmp_path, **{file: {"a": entry}})
    assert (warning.file, warning.place) == (str(tmp_path / f"{file}.json"), place)
    assert warning.line > 2 and words in warning.cause


USERS = {
    "attack": {"enemies": {"u": {"abilities": ["a"]}}},
    "phase": {"enemies": {"u": {"phases": ["a"]}}},
    "death": {"enemies": {"u": {"on_death": ["a"]}}},
    "relic": {"relics": {"u": {"on": "cast", "ability": "a"}}},
    "button": {"rules": {"player": {"dash": "a"}}},
}


@pytest.mark.parametrize(
    ("keys", "idle_for", "works_for", "words"),
    [
        ({"homing": 5}, "attack", "relic", "only for a player"),
        ({"mana_cost": 5}, "phase", "button", "only for a player"),
        ({"range": 5}, "button", "attack", "only for an enemy"),
        ({"windup": 1}, "relic", "attack", "at once"),
        ({"bursts": 2}, "death", "relic", "at once"),
        ({"above_health": 0.5}, "phase", None, "in a phase"),
    ],
)
def test_an_abilitys_key_gets_a_warning_unless_one_of_its_users_reads_it(
    tmp_path, keys, idle_for, works_for, words
):
    files = {"abilities": {"a": {"kind": "volley"} | keys}} | USERS[idle_for]
    (warning,) = warnings_of(tmp_path, **files)
    assert warning.place == f"a.{next(iter(keys))}" and words in warning.cause
    if works_for:
        assert warnings_of(tmp_path, **files | USERS[works_for]) == ()


@pytest.mark.parametrize(("user", "place"), [("relic", "u.ability"), ("button", "player.dash")])
def test_a_players_summon_gets_a_warning(tmp_path, user, place):
    summon = {"a": {"kind": "summon", "summons": "dummy"}}
    (warning,) = warnings_of(tmp_path, abilities=summon, **USERS[user])
    assert warning.place == place and "only an enemy" in warning.cause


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


def test_entries_that_drop_the_same_keys_share_one_warning(tmp_path):
    save_json(tmp_path / "one" / "enemies.json", {id_: {"hp": 5, "gold": 2} for id_ in "abcd"})
    save_json(tmp_path / "two" / "enemies.json", {"a": {"hp": 6}, "b": {}, "c": {"hp": 7}, "d": {"hp": 8}})
    gold, both = load_content(tmp_path / "one", tmp_path / "two").warnings
    assert (gold.place, both.place) == ("a", "b")
    assert "drops gold;" in gold.cause and gold.cause.endswith("The same holds for c, d")
    assert "drops hp, gold;" in both.cause and "The same" not in both.cause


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
