import json

import numpy as np
from PIL import Image

from game.cli import main
from game.content.paths import with_values
from game.content.schema.scenario import Scenario
from game.export.comparisons import compare_scenario
from game.export.film import whole_paths
from game.gfx import palette
from tests.render.pictures import Picture
from tests.scenes import CONTENT, HOMING, TESTS, content_with, save_json

ARC = TESTS / "scenarios" / "homing-arc.json"
BLUNT = {HOMING: {"type": 1, "meta": {"homing": 0.1}}}


def test_each_side_runs_its_own_data_under_one_camera_and_keeps_its_own_tally():
    scenario = Scenario.model_validate_json(ARC.read_text())
    pair = compare_scenario(scenario, [CONTENT, content_with(spells=BLUNT)], "blunt", range(120))
    left, right = (next(side.frames(119)).view for side in pair)
    assert left.camera == right.camera and (left.notes.title, right.notes.title) == ("As it is", "With blunt")
    assert left.notes.caption.startswith("hits 1  ·  damage 10")
    first, *_, tally = right.notes.caption.splitlines()
    assert first == "Homing: homing 3 → 0.1" and tally.startswith("hits 0")


def test_the_halves_of_the_picture_differ_only_where_the_data_do(tmp_path):
    def difference(spells):
        folder = save_json(tmp_path / "mod" / "spells.json", spells).parent
        assert main(["demo", str(ARC), "--against", str(folder), "--out", str(tmp_path / "ab.png")]) == 0
        with Image.open(tmp_path / "ab.png") as picture:
            left, right = np.hsplit(np.array(picture, int)[70:-70], 2)
        return (abs(left - right)[:, 4:-4] > 60).any(axis=2).sum()

    assert difference({}) == 0 and difference(BLUNT) > 500


def test_turns_are_compared_at_each_sides_own_rate(tmp_path, capsys, frozen_base):
    folder = save_json(tmp_path / "mod" / "spells.json", {HOMING: {"type": 1, "meta": {"homing": 5}}}).parent
    assert (
        main(["demo", "turn-radius", "--against", str(folder), "--json", "--out", str(tmp_path / "t.png")])
        == 0
    )
    sides = json.loads(capsys.readouterr().out)
    assert [[round(row["measured_radius"]) for row in side[1:]] for side in sides] == [[117, 58], [70, 35]]


def test_a_folder_that_removes_what_the_scene_needs_gets_exit_2(tmp_path, capsys):
    folder = save_json(tmp_path / "spells.json", {HOMING: None}).parent
    assert main(["demo", str(ARC), "--against", str(folder), "--out", str(tmp_path / "x.png")]) == 2
    assert f'there is no "{HOMING}"' in capsys.readouterr().err


def test_a_still_comparison_has_its_counters_and_shows_a_killed_enemy_with_its_leash():
    guardian = {"kind": "guardian", "at": [1000, 1000]}
    script = [{"tick": 3, "enemy": 0, "kill": True}]
    scenario = Scenario.model_validate({"ticks": 200, "enemies": [guardian], "script": script})
    pair = compare_scenario(scenario, [CONTENT, CONTENT], "same", range(200))
    camera = next(pair.left.frames()).view.camera
    still, plain = whole_paths(pair, range(200), (1280, 720)), whole_paths(pair.left, range(200), (640, 720))
    left = Picture(still.subsurface(0, 0, 640, 720), camera)
    assert len(left.changes(Picture(plain)).inside((100, 660, 440, 60))) > 500
    assert left.coloured(palette.LEASH, 40).rings((1000, 1000), CONTENT.enemies["guardian"].leash, sectors=8)
    body = left.rgb[310:330, 350:370].astype(int)
    assert body.mean() > 50 and np.ptp(body, axis=2).mean() < 30  # It is grey, on a blue mark of its home.


def test_a_comparison_says_what_differs_and_puts_the_scenes_own_entries_first():
    def notes(folder, values):
        scenario, contents = (
            Scenario.model_validate_json(ARC.read_text()),
            [CONTENT, with_values(CONTENT, values)],
        )
        return next(compare_scenario(scenario, contents, folder, range(2)).right.frames()).view.notes

    leash = {"enemies.guardian.leash": 350}
    assert notes("", leash).title == "Guardian: leash 250 → 350"
    assert notes("mod", leash).caption.startswith("Guardian: leash 250 → 350\nhits")
    assert notes("mod", {}).title == "Nothing differs"
    many = {f"rules.player.{key}": 9 for key in ("hp", "speed", "mana", "radius")}
    lines = notes("", many | {f"spells.{HOMING}.meta.homing": 9}).caption.splitlines()
    assert lines[0].endswith("homing 3 → 9") and lines[3] == "and 2 more changes"


def test_against_takes_a_value_and_lays_it_over_set(tmp_path, capsys, frozen_base):
    rate, words = (
        f"spells.{HOMING}.meta.homing",
        ["demo", "turn-radius", "--json", "--out", str(tmp_path / "t.png")],
    )
    assert main([*words, "--set", f"{rate}=4", "--against", f"{rate}=5"]) == 0
    assert [side[1]["homing"] for side in json.loads(capsys.readouterr().out)] == [4, 5]
    assert main([*words, "--against", f"{rate}=fast"]) == 2 and rate in capsys.readouterr().err
