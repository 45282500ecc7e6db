import json
import shutil

import pygame
import pytest

from game.content.catalog import TABLES
from game.gfx.text import line
from game.recording.reader import Recording
from game.recording.verify import verify
from game.storage import shipped
from game.ui.screens.designer import saving as designer
from game.ui.screens.designer.fields import fields_of
from game.ui.screens.designer.screen import Designer
from game.ui.screens.lab.screen import Lab
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.driver import Driver
from tests.scenes import FROZEN, HOMING, save_json
from tests.ui.screens.designer.steps import CTRL, facts, name_it, open_entry, reloaded


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "data")


@pytest.fixture
def game(data):
    driver = Driver(data=data)
    yield driver
    driver.app.finish()


def test_homing_is_changed_previewed_saved_and_felt_in_the_running_game(game, data):
    before = (data / "spells.json").read_text()
    sandbox = game.open(Sandbox)
    game.press("tab")
    game.click("Designer")
    open_entry(game, HOMING)
    assert facts(game)["Turn radius"] == "117 px (flown: 117 px)"
    game.type_in("meta.homing", "4.5")
    assert facts(game)["Turn radius"] == "78 px (flown: 78 px)"
    game.press("s", mod=CTRL)
    assert (data / "spells.json").read_text() == before.replace('"homing": 3.0', '"homing": 4.5')
    assert str(data / "spells.json") in game.notices()
    reloaded(game)
    game.press("escape")
    game.click((700, 300))
    game.ticks(1)
    assert sandbox.area.live.snapshot.bullets["homing"].tolist() == [4.5]


@pytest.mark.parametrize("table", TABLES)
def test_every_known_key_has_a_field_with_help_and_a_range(table):
    for field in fields_of(TABLES[table], {}):
        assert field.info.help and (field.info.kind not in (int, float) or field.info.low < field.info.high)


def test_homing_is_a_float_bounce_is_whole_and_a_bad_value_is_not_applied(game):
    screen = game.open(Designer)
    open_entry(game, HOMING)
    game.type_in("meta.homing", "4")
    game.type_in("meta.bounce", "2.0")
    for text in ("1.5", "-1", "nan", "two"):
        game.type_in("meta.bounce", text)
        assert screen.form.faults["meta", "bounce"].startswith("should be")
    assert (
        json.dumps(screen.document.entry("spells", HOMING)["meta"])
        == '{"homing": 4.0, "mana_cost": 8, "shop_cost": 18, "bounce": 2}'
    )


def test_undo_redo_and_leaving_with_unsaved_changes(game, data):
    screen = game.open(Designer)
    game.click("+ meta.speed", "+ meta.speed")
    game.press("z", "z", mod=CTRL)
    assert not screen.document.unsaved
    game.press("y", mod=CTRL)
    assert screen.document.content.spells["spark_bolt"].meta.speed == 360
    game.send(pygame.QUIT)
    game.click("Cancel")
    assert game.top is screen
    game.press("escape")
    game.click("Save")
    assert not game.app.screens and '"speed": 360,' in (data / "spells.json").read_text()


@pytest.mark.parametrize("answer", ["Cancel", "Keep a copy and save"])
def test_saving_asks_before_it_overwrites_a_file_that_changed_on_disk(game, data, answer):
    screen, path = game.open(Designer), data / "spells.json"
    game.click("+ meta.speed")
    path.write_bytes(theirs := path.read_bytes().replace(b'"homing": 3.0', b'"homing": 9.0'))
    game.press("s", mod=CTRL)
    assert path.read_bytes() == theirs
    assert game.top.title == "Save over it?" and "spells.json changed on disk" in game.top.words
    game.click(answer)
    copies = [copy.read_bytes() for copy in data.glob("*.bak")]
    if answer == "Cancel":
        assert (path.read_bytes(), copies, screen.document.unsaved) == (theirs, [], True)
    else:
        assert b'"speed": 360,' in path.read_bytes() and copies == [theirs]


def test_create_duplicate_rename_and_delete_with_chinese_text(game, data):
    screen = game.open(Designer)
    game.click("New")
    name_it(game, "lance")
    assert game.top is not screen
    name_it(game, "火球")
    game.type_in("display_name", "火球术 <b>{x}</b>")
    game.click("Duplicate")
    name_it(game, "copy")
    game.click("Rename")
    name_it(game, "冰球")
    game.click("entry 火球", "Delete", "Save")
    assert list(json.loads((data / "spells.json").read_bytes()))[-2:] == ["circuit_fan", "冰球"]
    assert "火球术 <b>{x}</b>" in (data / "spells.json").read_text(encoding="utf-8")
    game.click("effects", "entry burn", "Delete")
    assert "fire_bolt.meta.effects[0]" in game.top.words


def test_chinese_is_drawn_with_real_glyphs_and_markup_as_typed():
    images = {pygame.image.tobytes(line(text, 15, (255, 255, 255)), "RGBA") for text in "火球术"}
    assert len(images) == 3
    assert line("<b>x</b>", 15, (255, 255, 255)).width > 4 * line("x", 15, (255, 255, 255)).width


def test_the_leash_preview_measures_the_round_trip_and_advises(game):
    screen = game.open(Designer)
    game.click("enemies", "entry guardian")
    assert facts(game) == {
        "Chase to the line": "8.3 s",
        "Walk home": "5.8 s",
        "Health regained": "210 of 600",
    }
    assert screen.panel.preview.advice == []
    game.type_in("leash", "400")
    game.type_in("regen", "5")
    assert facts(game)["Chase to the line"] == "13.3 s"
    on_leash, on_regen = screen.panel.preview.advice
    assert "180 to 270 px" in on_leash and "about 30" in on_regen


def test_it_saves_to_the_last_data_folder_or_the_checkout_or_the_users_folder(monkeypatch, home, data):
    assert designer.folders_to_design([data.parent, data]) == (data, [data.parent])
    assert designer.folders_to_design([])[0] == shipped("data")
    monkeypatch.setattr(designer, "in_checkout", lambda: False)
    game = Driver()
    game.open(Designer)
    game.type_in("display_name", "Mine")
    game.click("Save")
    reloaded(game)
    assert list(json.loads((home / "data" / "spells.json").read_text())) == ["spark_bolt"]
    assert game.services.content.spells["spark_bolt"].display_name == "Mine"


def test_a_broken_file_shows_its_error_and_a_recording_across_reloads_verifies(game, data, home):
    sandbox = game.open(Sandbox)
    game.press("f9")
    game.mouse_down((900, 200))
    for text, homing, fault in (("4.5}}}", 4.5, False), ("9", 4.5, True), ("6}}}", 6, False)):
        (data / "spells.json").write_text('{"modifier_homing": {"type": 1, "meta": {"homing": ' + text)
        reloaded(game)
        game.ticks(20)
        assert sandbox.area.live.snapshot.bullets["homing"][-1] == homing
        assert ("spells.json, line 1: the file is cut off" in game.app.notices.lasting_error) == fault
    game.app.capture.finish()
    shutil.rmtree(data)
    verify(Recording(next((home / "captures").iterdir())))


def test_the_lab_follows_a_saved_file(game, data):
    lab = game.open(Lab)
    save_json(data / "spells.json", {HOMING: {"type": 1, "meta": {"homing": 4.5}}})
    reloaded(game)
    assert round(lab.model.outcomes[1].measured_radius) == 78


def test_ten_thousand_spells_load_and_the_shop_scrolls_and_searches(game, data):
    spells = {f"s{n}": {"type": 1, "display_name": f"咒 {n}", "meta": {"homing": 1.0}} for n in range(10_000)}
    sandbox = game.open(Sandbox)
    save_json(data / "spells.json", spells)
    reloaded(game)
    game.press("tab")
    game.point((1100, 400))
    game.send(pygame.MOUSEWHEEL, x=0, y=-500)
    assert "s990" in game.ids()
    game.type_in("Search", "咒 9876")
    game.click("s9876")
    game.ticks(1)
    assert "s9876" in sandbox.match.world.players.casters[0].wand.cards


def test_looking_at_a_field_or_cancelling_an_edit_changes_nothing(tmp_path):
    save_json(tmp_path / "mod" / "spells.json", {"lance": {"type": 0, "description": "a\0b\nc"}})
    game = Driver(data=tmp_path / "mod")
    screen = game.open(Designer)
    game.click("entry lance", "description")
    game.press("return")
    game.click("entry fire_bolt", "meta.damage")
    game.send(pygame.TEXTINPUT, text="4")
    game.press("escape")
    game.type_in("meta.damage", "4x")
    assert (game.top, screen.document.unsaved, screen.document.can_undo) == (screen, False, False)


def test_the_guide_leads_from_nothing_to_a_spell_and_a_leashed_enemy(game):
    screen = game.open(Designer)
    game.click("New")
    name_it(game, "wisp")
    game.type_in("meta.speed", "200")
    for rate, radius in (("3", "67 px"), ("4.5", "44 px")):
        game.type_in("meta.homing", rate)
        assert facts(game)["Turn radius"].startswith(radius)
    game.click("enemies", "entry guardian", "Duplicate")
    name_it(game, "sentry")
    game.type_in("speed", "60")
    assert facts(game)["Chase to the line"] == "4.2 s" and screen.panel.preview.advice
    game.type_in("leash", "420")
    assert facts(game)["Chase to the line"] == "7.0 s" and not screen.panel.preview.advice
    game.press("s", mod=CTRL)
    reloaded(game)
    world = game.open(Sandbox).match.world
    game.press("tab")
    game.type_in("Search", "wisp")
    game.click("wisp", "spawn sentry")
    game.ticks(1)
    assert "wisp" in world.players.casters[0].wand.cards and "sentry" in world.enemies.kinds.rows
