"""Single values that --set and `changes` lay over the data."""

import json

import numpy as np
import pytest

from game.cli import main
from game.content.catalog import load_content
from game.content.editing.document import Document
from game.content.paths import with_folders, with_values
from game.errors import BadInputError
from tests.driver import Driver
from tests.scenes import CONTENT, HOMING, SPARK, TESTS, save_json

LEASH = "enemies.guardian.leash"
pytestmark = pytest.mark.usefixtures("frozen_base")


def guardian_mod(folder, **keys):
    return save_json(
        folder / "enemies.json", {"guardian": CONTENT.to_data()["enemies"]["guardian"] | keys}
    ).parent


@pytest.mark.parametrize(
    ("path", "given", "stored"),
    [
        (LEASH, "3.5e2", 350),
        (LEASH, "\uff13\uff15\uff10", 350),
        (LEASH, np.float32(350), 350),
        ("enemies.guardian.display_name", "12, or more", "12, or more"),
        ("enemies.guardian.display_name", "true", "true"),
        ("rules.camps.shrug_off", "True", True),
        ("rules.wand.cards", f"{HOMING}, {SPARK}", [HOMING, SPARK]),
        ("rules.wand.cards", f"[{HOMING},{SPARK}]", [HOMING, SPARK]),
        ("rules.wand.cards", f'["{HOMING}"]', [HOMING]),
        ("rules.wand.cards", (HOMING,), [HOMING]),
        ("enemies.guardian.abilities", "", []),
        ("arenas.court.walls.0", "1,2,3,4", [1, 2, 3, 4]),
        ("waves.wave_01.camps.0.count", "2", 2),
    ],
)
def test_a_value_is_read_as_its_key_needs_and_nothing_else_changes(path, given, stored):
    *keys, last = (int(key) if key.isdigit() else key for key in path.split("."))
    holder = expected = CONTENT.to_data()
    for key in keys:
        holder = holder[key]
    holder[last] = stored
    assert with_values(CONTENT, {path: given}).to_data() == expected


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({LEASH: "far"}, f"{LEASH}: should be a number"),
        ({LEASH: "NaN"}, "finite number"),
        ({LEASH: object()}, "should be a number, text"),
        ({"enemies.guardian.lesh": 1}, 'did you mean "leash"'),
        ({"enemies.guardian": 1}, "add one of"),
        ({"rules.wand.cards": "spark"}, r'cards\[0\]: there is no "spark"'),
        ({"rules.wand.cards": "", "rules.wand.cards.0": SPARK}, "overlaps rules.wand.cards"),
        ({"rules.wand.cards.0": SPARK, "rules.wand.cards": ""}, "overlaps rules.wand.cards"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(values, cause):
    with pytest.raises(BadInputError, match=cause):
        load_content(changes=values)


def test_a_value_comes_after_every_folder(tmp_path):
    folder = guardian_mod(tmp_path, leash=300, hp=7)
    changes = {LEASH: 350}
    for content in load_content(folder, changes=changes), with_folders(load_content(changes=changes), folder):
        assert (content.enemies["guardian"].leash, content.enemies["guardian"].hp) == (350, 7)


def test_set_changes_what_a_command_runs(capsys):
    scene = str(TESTS / "scenarios" / "leash-round-trip.json")
    values = ["--set", "enemies.guardian.regen=0", "--set", "enemies.guardian.arrival_heal=5"]
    assert main(["simulate", scene, "--json", *values]) == 0
    assert json.loads(capsys.readouterr().out)["healed"] == 5


@pytest.mark.parametrize("command", ["check", "play", "design", "serve", "wands", "sweep duel", "demo leash"])
@pytest.mark.parametrize("option", [f"{LEASH}=-1", LEASH])
def test_a_wrong_set_gets_exit_2_before_any_work(capsys, command, option):
    assert main([*command.split(), "--set", option]) == 2 and LEASH in capsys.readouterr().err


def test_a_value_outlasts_a_reload_in_the_window(tmp_path):
    game = Driver(load_content(changes={LEASH: "350"}), data=tmp_path)
    guardian_mod(tmp_path, hp=7)
    game.app.watcher.poll(1)
    guardian = game.app.watcher.reading.result().enemies["guardian"]
    game.app.finish()
    assert (guardian.leash, guardian.hp) == (350, 7)


def test_the_designer_plays_with_a_value_but_does_not_save_it(tmp_path):
    document = Document(tmp_path, [], {LEASH: "350"})
    document.set_value("enemies", "guardian", ("hp",), 7)
    assert (document.played.enemies["guardian"].leash, document.played.enemies["guardian"].hp) == (350, 7)
    assert document.played is document.played
    assert document.exported("enemies", False)["guardian"]["leash"] == CONTENT.enemies["guardian"].leash


def test_a_bot_that_joins_refuses_a_wrong_set_before_it_reads_the_code(capsys):
    assert main(["join", "no-code", "--bot", "idle", "--set", f"{LEASH}=-1"]) == 2
    assert LEASH in capsys.readouterr().err
    assert main(["join", "no-code", "--bot", "idle", "--set", f"{LEASH}=300"]) == 2
    assert "--set does not change it" in capsys.readouterr().err
