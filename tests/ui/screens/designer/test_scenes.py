"""The scene editor, and the scenario files that it keeps."""

import json
import shutil

import pygame
import pytest

from game.cli import main
from game.content.catalog import load_content
from game.scenario.checks import read_scenario
from game.scenario.runner import ScenarioRunner
from game.ui.screens.designer.screen import Designer
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.driver import Driver
from tests.scenes import save_json
from tests.ui.screens.designer.steps import CTRL, EXAMPLE, at, draw_wall, name_it, new


def test_a_rename_changes_only_that_id_in_the_folders_scenarios(mod):
    shutil.copytree(EXAMPLE, mod, dirs_exist_ok=True)
    path = mod / "scenarios" / "pull.json"
    path.write_text(before := "// mine\n" + path.read_text())
    game = Driver(data=mod)
    game.open(Designer)
    game.click("enemies")
    game.type_in("Search", "lantern")
    game.click("entry lantern", "Rename")
    assert "pull.json: enemies[0].kind" in game.top.words
    game.click("Rename")
    name_it(game, "lamp")
    game.press("s", mod=CTRL)
    assert path.read_text() == before.replace('"lantern"', '"lamp"')
    assert main(["check", str(mod)]) == 0


def test_a_scene_needs_a_valid_unused_file_name_and_deleting_it_keeps_a_backup(game, mod):
    new(game, "scenes", "one")
    game.press("s", mod=CTRL)
    (broken := mod / "scenarios" / "broken.json").write_text("{")
    game.top._open_document()
    game.click("scenes", "New")
    for id_ in ("../out", "a/b", "con", "ONE", "Broken"):
        name_it(game, id_)
        assert game.top._fault
    game.click("Cancel", "Delete", "Save")
    assert sorted(path.name for path in broken.parent.iterdir()) == ["broken.json", "one.json.bak"]


def test_removing_a_player_takes_its_part_and_renumbers_the_others(mod):
    shutil.copytree(EXAMPLE, mod, dirs_exist_ok=True)
    game = Driver(data=mod)
    game.open(Designer)
    game.click("scenes")
    before = game.top.editor.model
    game.click(at(game, *before.players[0].at), button=3)
    after = game.top.editor.model
    assert after.players == before.players[1:] and not game.top.editor.warning()
    assert [(s.tick, s.player, s.cast) for s in after.script] == [
        (s.tick, 0, s.cast) for s in before.script if s.player == 1
    ]


def test_the_sandbox_saves_what_is_on_screen_as_a_scene(mod):
    game = Driver(data=mod)
    sandbox = game.open(Sandbox)
    game.hold("d")
    game.ticks(60)
    game.press("escape")
    game.click("Save as a scene")
    name_it(game, "now")
    content, seen = load_content(mod), sandbox.match.snapshot
    opening = ScenarioRunner(
        read_scenario(mod / "scenarios" / "now.json", content)[0], content
    ).world.snapshot()
    for table in ("players", "enemies"):
        for column in ("x", "y", "hp"):
            assert getattr(opening, table)[column] == pytest.approx(getattr(seen, table)[column], abs=0.5)
    assert opening.loadouts[0].wand.cards == seen.loadouts[0].wand.cards and seen.players["x"][0] > 1000


def test_a_scenes_own_wall_is_drawn_moved_resized_and_deleted(game, mod):
    new(game, "scenes", "cover")
    draw_wall(game, (900, 600), (1100, 700))
    game.click("tool")
    game.drag(at(game, 1000, 650), at(game, 1000, 750))
    game.drag(at(game, 1100, 750), at(game, 1200, 750))
    game.press("s", mod=CTRL)
    assert json.loads((mod / "scenarios" / "cover.json").read_text())["walls"] == [[900, 700, 300, 100]]
    assert (900, 700, 300, 100) in game.top.editor.player.renderer.snapshot.scenery.walls
    assert "walls.0" in game.ids()
    game.click(at(game, 1000, 750), button=3)
    assert not game.top.editor.model.walls


@pytest.mark.parametrize("ticks", [12, 60])
def test_closing_the_window_asks_about_a_take_whether_or_not_the_scene_has_ended(mod, ticks):
    (mod / "scenarios").mkdir()
    (path := mod / "scenarios" / "s.json").write_text('{"ticks": 30, "players": [{"at": [500, 500]}]}')
    game = Driver(data=mod)
    game.open(Designer)
    game.click("scenes", "Act")
    game.hold("d")
    game.ticks(ticks)
    game.send(pygame.QUIT)
    game.click("Cancel")
    game.send(pygame.QUIT)
    game.click("Keep", "Save")
    assert not game.app.screens and json.loads(path.read_text())["script"][0]["move"] == [1, 0]


def test_closing_the_window_offers_in_chinese_to_discard_the_take_and_not_the_changes(mod):
    save_json(mod / "scenarios" / "s.json", {"ticks": 30, "players": [{"at": [500, 500]}]})
    game = Driver(data=mod, language="zh_CN")
    game.open(Designer)
    game.click("scenes", "Act")
    game.hold("d")
    game.ticks(12)
    game.send(pygame.QUIT)
    assert "放弃这一条" in [choice.label for choice in game.top._choices]
