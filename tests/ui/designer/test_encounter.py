"""Arenas, waves and scenes, made by input events alone."""

import json
import shutil

import pygame
import pytest
from PIL import Image

from game.cli import main
from game.content.catalog import load_content
from game.scenario.checks import read_scenario
from game.scenario.runner import ScenarioRunner
from game.ui.designer.screen import Designer
from game.ui.play.sandbox import Sandbox
from tests.driver import Driver
from tests.scenes import TESTS, save_json
from tests.ui.designer.test_designer import CTRL, facts, name_it
from tests.ui.fit import LANGUAGES, assert_fits, texts

EXAMPLE = TESTS.parent / "docs" / "example-mod"
MAGENTA = (255, 0, 255)


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod").mkdir()
    return tmp_path / "mod"


@pytest.fixture
def game(mod):
    driver = Driver(load_content(), data=mod)
    driver.open(Designer)
    yield driver
    driver.app.finish()


def new(game, tab, id_):
    game.click(tab, "New")
    name_it(game, id_)


def pick(game, field, *ids, done=False):
    *_tab, zone = (zone for zone in game.app.ui.zones.all if zone.id == field)
    game.click(game.app.ui.paint.to_pixels(zone.rect.center))
    for id_ in ids:
        game.type_in("Search", id_)
        game.click(f"pick {id_}")
    if done:
        game.click("Done")


def at(game, x, y):
    """A place on the board's ground, in the stage's pixels."""
    return game.app.ui.paint.to_pixels(game.top.editor.board.to_units((x, y)))


def draw_wall(game, start, end):
    game.click("tool walls")
    game.drag(at(game, *start), at(game, *end))


def act(game, key, aim):
    game.click("Act")
    game.hold(key)
    game.mouse_down(aim)
    game.ticks(24)
    game.release(key)
    game.press("space")
    game.ticks(72)
    take = game.app.screens._screens[-2]._take.world
    game.mouse_up()
    game.click("Keep")
    return take


def shows(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (40, 40, 40)).count()


def test_from_an_empty_folder_to_a_played_wave_and_a_filmed_scene(game, mod, tmp_path, home):
    designer = game.top
    new(game, "abilities", "灯火")
    game.type_in("count", "5")
    assert float(facts(game)["Damage to one who stands still"]) > 0

    new(game, "enemies", "lantern")
    Image.new("RGB", (40, 30), MAGENTA).save(picture := tmp_path / "My Lantern.PNG", "PNG")
    game.send(pygame.DROPFILE, file=str(picture))
    pick(game, "abilities", "灯火", done=True)

    new(game, "arenas", "cloister")
    draw_wall(game, (400, 300), (900, 360))
    game.click("tool camps")
    game.click(at(game, 1500, 1000))

    new(game, "waves", "lanterns")
    game.click("add group", "+ hunters.0.count", "add camp", "Play this wave")
    trial = game.top
    game.ticks(270)
    snapshot = trial.area.live.snapshot
    assert [snapshot.stage.looks[kind].id for kind in snapshot.enemies["kind"]] == [
        "guardian",
        *["lantern"] * 6,
    ]
    assert snapshot.stage.walls == ((400, 300, 500, 60),) and snapshot.enemies[0][
        ["home_x", "home_y"]
    ].tolist() == (1500, 1000)
    assert snapshot.bullets["hostile"].sum() >= 5 and len(trial.area.loadout.wand.cards) > 1
    assert shows(game.app.surface, MAGENTA) > 100
    game.press("escape")
    game.click("Leave")

    new(game, "scenes", "duet")
    game.type_in("ticks", "90")
    game.click("tool players")
    game.click(at(game, 800, 600), at(game, 800, 800), "tool enemies", at(game, 1100, 700))
    act(game, "w", (1000, 400))
    take = act(game, "d", (1000, 200))
    game.drag("scrub", "scrub")
    game.click("add caption")
    game.type_in("captions.0.text", "两个人")
    game.press("s", mod=CTRL)
    game.click("Film")
    game.app.capture.finish()

    content = load_content(mod)
    scene = read_scenario(mod / "scenarios" / "duet.json", content)[0]
    replay = ScenarioRunner(scene, content)
    list(replay.play())
    assert replay.world.hash() == take.hash(), "it replays just as it was acted"
    assert (
        {step.player for step in scene.script if step.cast}
        == {step.player for step in scene.script if step.dash}
        == {0, 1}
    )
    assert (scene.captions[0].tick, scene.captions[0].text) == (45, "两个人")
    with Image.open(next((home / "captures").glob("scene-*.gif"))) as film:
        frame = film.convert("RGB")
        assert (
            film.n_frames > 20
            and shows(pygame.image.frombytes(frame.tobytes(), frame.size, "RGB"), MAGENTA) > 100
        )
    assert main(["check", str(mod)]) == 0 and not designer.document.unsaved
    assert (mod / "sprites" / "my_lantern.png").read_bytes() == picture.read_bytes()


def test_walls_are_moved_resized_and_deleted_and_each_drag_is_one_step_of_undo(game):
    new(game, "arenas", "a")
    document = game.top.document

    def walls():
        return document.entry("arenas", "a").get("walls")

    draw_wall(game, (900, 500), (400, 300))
    game.click("tool")
    game.click(at(game, 650, 400))
    assert walls() == [[400, 300, 500, 200]]
    game.mouse_down(at(game, 650, 400))
    for x in (700, 800, 750):
        game.point(at(game, x, 400))
    game.mouse_up()
    game.drag(at(game, 1000, 500), at(game, 1200, 600))
    assert walls() == [[500, 300, 700, 300]]
    game.type_in("walls.0", "")
    game.type_in("walls.0", "10，20, 30 40")
    game.click(at(game, 25, 40), button=3)
    assert walls() == []
    game.press(*"zzzz", mod=CTRL)
    assert walls() == [[400, 300, 500, 200]]


def test_ground_that_cannot_be_reached_is_marked_until_a_way_is_opened(game):
    new(game, "arenas", "a")
    for end, is_marked in ((1400, True), (1380, True), (1360, False)):
        draw_wall(game, (400, 0), (450, end))
        red, green, _blue, _alpha = game.app.surface.get_at(at(game, 200, 700))
        assert (red > 2 * green, any("cannot reach" in text for text in texts(game))) == (
            is_marked,
            is_marked,
        )
        game.press("z", mod=CTRL)


def test_a_group_is_dragged_along_the_timeline_and_a_camp_over_the_ground(game):
    new(game, "waves", "w")
    game.click("add group", "add camp", "add objective", "add budget")
    start = game.place("time lane hunters.0")
    game.drag(start, (game.place("time lane objectives.0")[0], start[1]))
    site = game.top.document.content.arenas[game.top.editor.model.arena].camps[0]
    game.drag(at(game, *site), at(game, 1200, 400))
    wave = game.top.editor.model
    assert wave.hunters[0].time == 30 and wave.camps[0].at == pytest.approx((1200, 400), abs=20)
    assert wave.budget and wave.pool
    game.click("lane objectives.0", "Remove")
    assert not game.top.editor.model.objectives


def test_bots_give_a_waves_win_rate_and_an_edit_withdraws_it(game, monkeypatch):
    monkeypatch.setattr("game.ui.designer.bot_trial.TRIALS", 3)
    monkeypatch.setattr("loky.cpu_count", lambda: 1)
    new(game, "waves", "w")
    for power, won in (("0", 3), ("1000", 0)):
        game.type_in("order", "1")
        game.click("add budget" if won else "+ order")
        game.top.editor.change(
            (), game.top.editor.written | {"power": float(power), "hunter_pace": 9, "pool": ["hunter"]}
        )
        game.app.frame(0)
        assert not any("Bots won" in text for text in texts(game))
        game.click("Try with bots")
        game.top.editor.trial._thread.join()
        assert any(text.startswith(f"Bots won {won} of 3") for text in texts(game))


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


def test_a_tag_is_picked_or_coined(game):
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


def test_a_rename_updates_the_folders_scenarios_and_only_those_words(mod):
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


def test_a_scene_is_named_like_a_file_and_none_is_lost(game, mod):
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_part_and_picker_fits_the_smallest_window(mod, language):
    shutil.copytree(EXAMPLE, mod, dirs_exist_ok=True)
    game = Driver(data=mod, size=(800, 450), language=language)
    game.open(Designer)
    own = [str(mod), "Step between", "Each part"]
    game.click("waves", "entry wave_07")
    for button in ("add group", "add camp", "add flag", "add objective"):
        game.click(button)
        assert_fits(game, own)
    game.click("scenes", "caption 0")
    assert_fits(game, own)
    for tool, place in (("players", (900, 700)), ("enemies", (1000, 800)), ("flags", (1100, 700))):
        game.click(f"tool {tool}", at(game, *place))
        assert_fits(game, own)
    game.click("Lesson")
    assert_fits(game, [*own, game.top.editor.model.goal.task])
    game.click("goal.fails", "pick home")
    assert_fits(game, [*own, game.top._title, game.app.screens._screens[0].editor.model.goal.task])
    game.click("Done", "Whole", "Act")
    assert_fits(game, own)
