"""Each tab, editor and dialog of the designer."""

import shutil
from pathlib import Path

import pytest

from game.ui.screens.designer.screen import Designer
from tests.pictures.tour import DATA, SMALL
from tests.scenes import HOMING
from tests.ui.screens.designer.steps import at, draw_wall, facts, find_the_value, name_it, quick_duels

ENTRIES = {
    "spells": HOMING,
    "enemies": "guardian",
    "abilities": "guardian_volley",
    "effects": "burn",
    "relics": "orrery",
    "starts": "pyromancer",
    "difficulties": "hard",
    "rules": "player",
}


@pytest.fixture
def designer(tour):
    def start(with_data=True, **options):
        shutil.copytree(DATA, "mod") if with_data else Path("mod").mkdir()
        game = tour(data=Path("mod"), **options)
        game.open(Designer)
        return game

    return start


def test_each_table_and_its_preview_look_right(designer):
    game = designer()
    for table, id_ in ENTRIES.items():
        game.click(table, f"entry {id_}")
        facts(game)
        game.wait(5, 0.21)
        game.shows(f"designer-{table}")


def test_a_refusal_and_the_dialogs_look_right(designer):
    game = designer(size=SMALL, language="zh_CN")
    game.click("+ meta.speed")
    game.type_in("meta.speed", "-5")
    game.point("display_name")
    game.shows("designer-refusal-zh")
    game.click("New")
    name_it(game, "$")
    game.shows("designer-prompt-zh")
    game.click("Cancel", "Leave")
    game.shows("designer-unsaved-zh")


def test_the_pickers_look_right(designer):
    game = designer()
    game.click("starts", "cards", "pick lance")
    game.point("pick frost_bolt")
    game.shows("designer-picker")
    game.click("Done", "enemies", "sprite")
    game.type_in("Search", "dummy")
    game.shows("designer-sprite-picker")


def test_the_tuning_dialog_looks_right(designer, monkeypatch):
    quick_duels(monkeypatch)
    game = designer()
    game.click(f"entry {HOMING}")
    facts(game)
    game.click("tune meta.homing")
    find_the_value(game)
    game.shows("designer-tuning")


def test_the_arena_editor_looks_right(designer):
    game = designer(with_data=False)
    game.click("scenes")
    game.shows("designer-empty")
    game.click("arenas", "entry yard")
    draw_wall(game, (20, 300), (300, 340))
    game.drag(at(game, 260, 20), at(game, 300, 340))
    game.wait(20)
    game.shows("designer-arena")


def test_the_wave_editor_looks_right(designer):
    game = designer()
    game.click("waves", "entry wave_02")
    game.shows("designer-wave")
    game.click("lane camps.0", "zoom in")
    game.shows("designer-wave-camp")


def test_the_scene_editor_looks_right(designer):
    game = designer()
    game.click("scenes", "entry sandbox")
    game.click("tool flags", at(game, 1100, 800))
    game.wait(1)
    game.click("scrub", "add caption")
    game.wait(30)
    game.shows("designer-scene")
    game.click("entry lesson-pull", "Lesson")
    game.shows("designer-lesson")
    game.click("Act")
    game.shows("designer-acting")
