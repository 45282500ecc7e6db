import shutil

import pygame
import pytest

from game.content.catalog import load_content
from game.storage import shipped
from game.ui.screens.designer.screen import Designer
from game.ui.screens.designer.tabs import TABS
from tests.driver import Driver
from tests.scenes import FROZEN, HOMING, save_json
from tests.ui.fit import LANGUAGES, assert_fits, assert_tips_fit, everywhere, texts
from tests.ui.screens.designer.steps import EXAMPLE, at, draw_wall, facts, name_it, open_entry


@pytest.fixture
def designer(tmp_path, size, language):
    """Yields the designer on the shipped data, and the texts that a field or the footer may cut short."""
    data = shutil.copytree(shipped("data"), tmp_path / "data")
    game = Driver(data=data, size=size, language=language)
    game.open(Designer)
    tables = load_content().tables()
    values = [entry.description for table in tables.values() for entry in table.values() if entry.description]
    titles = [scene.title for scene in game.top.document.models("scenes").values() if scene.title]
    yield game, [str(data), *values, *titles]
    game.app.finish()


def ids_below_tabs(game):
    """Leaves out the tabs, because some fields have the same ids, such as "effects"."""
    return set(game.ids()[len(TABS) :])


def scrolling(game, x, rows):
    """Returns the events that scroll the list or the form at `x` down by at most `rows`."""
    pointer = game.app.ui.paint.to_pixels((x, 105))
    return [
        pygame.Event(pygame.MOUSEMOTION, pos=pointer, rel=(0, 0), buttons=(0, 0, 0)),
        pygame.Event(pygame.MOUSEWHEEL, x=0, y=-(rows // 2)),
    ]


@everywhere
def test_every_field_and_entry_of_every_tab_can_be_reached_and_fits(designer):
    game, own = designer
    for table in TABS:
        game.click(table)
        entries = {f"entry {id_}" for id_ in game.top.document.models(table)}
        fields = [field.key for field in game.top.form.fields]
        assert_fits(game, own)
        assert_tips_fit(game)
        for x, rows in ((game.zone(fields[0]).rect.left, set(fields)), (50, entries)):
            unseen = rows - ids_below_tabs(game)
            while unseen:
                before = list(game.app.ui.zones.all)
                assert_fits(game, own, scrolling(game, x, len(rows & ids_below_tabs(game))))
                assert_tips_fit(game, checked=before)
                assert unseen & ids_below_tabs(game), f"scrolling does not reach {unseen}"
                unseen -= ids_below_tabs(game)


@everywhere
def test_refusals_and_questions_fit(designer):
    game, own = designer
    game.type_in("meta.speed", "-5")
    game.type_in("type", "7")
    assert len(game.top.form.faults) == 2
    assert_fits(game, own)
    game.click("New")
    name_it(game, "$")
    assert_fits(game, own)
    game.click("Cancel")
    for button in ("Rename", "Delete"):
        game.click(button)
        assert "spark_bolt" in game.top.title
        assert_fits(game, own)
        game.press("escape")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_preview_measurements_fit_the_smallest_window(tmp_path, language):
    meta = {"speed": 350, "damage": 1234, "homing": 3, "lifetime": 2, "effects": ["long"]}
    save_json(tmp_path / "spells.json", {"spark_bolt": {"type": 0, "meta": meta}})
    save_json(tmp_path / "effects.json", {"long": {"duration": 99, "period": 1, "damage": 50}})
    save_json(tmp_path / "enemies.json", {"dummy": {"leash": 100}})
    game = Driver(data=tmp_path, size=(800, 450), language=language)
    panel = game.open(Designer).panel
    for table, count, advice in (("spells", 5, 2), ("enemies", 3, 2), ("effects", 3, 0)):
        game.click(table)
        assert (len(facts(game)), len(panel.preview.advice)) == (count, advice)
        assert_fits(
            game, [str(tmp_path), game.top.document.entry(table, game.top.form.id).get("description", "\0")]
        )
    game.app.finish()


def test_in_chinese_the_form_the_preview_and_a_refusal_are_chinese_and_the_file_is_not(tmp_path):
    game = Driver(data=shutil.copytree(FROZEN, tmp_path / "data"), language="zh_CN")
    game.open(Designer)
    open_entry(game, HOMING)
    game.type_in("meta.homing", "-1")
    assert facts(game)["转弯半径"] == "117 像素（实测 117）"
    assert {"归航", "弧度/秒", "未生效：不能小于 0，现在却是 -1.0", "Homing"} <= set(texts(game))
    assert not game.top.document.unsaved
    game.app.finish()


def test_save_undo_and_redo_work_on_a_russian_layout(tmp_path):
    game = Driver(data=tmp_path)
    document = game.open(Designer).document
    game.click("+ meta.speed")
    for letter, place, unsaved in (
        ("я", pygame.KSCAN_Z, False),
        ("н", pygame.KSCAN_Y, True),
        ("ы", pygame.KSCAN_S, False),
    ):
        game.click("description")
        game.send(pygame.KEYDOWN, key=ord(letter), scancode=place, mod=pygame.KMOD_CTRL, unicode="")
        assert document.unsaved == unsaved
    assert (tmp_path / "spells.json").exists()
    game.app.finish()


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
    draw_wall(game, (900, 500), (1000, 550))
    assert_fits(game, own)
    game.click("Lesson")
    assert_fits(game, [*own, game.top.editor.model.goal.task])
    game.click("goal.fails", "pick home")
    assert_fits(game, [*own, game.top._title, game.app.screens._screens[0].editor.model.goal.task])
    game.click("Done", "Whole", "Act")
    assert_fits(game, own)
