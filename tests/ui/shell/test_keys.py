"""Layouts, and the binding of keys and mouse buttons."""

import json
import shutil

import pygame
import pytest

from game.i18n import language, set_language
from game.sim.core import events
from game.ui.kit.keys import FIRST_BUTTON, name_of_key
from game.ui.kit.screen import Screen
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services.settings import Settings
from game.ui.shell.app import App
from tests.driver import Driver, window
from tests.scenes import CONTENT, TESTS

STORED = TESTS / "stored"
ARENA = (900, 300)


class Listener(Screen):
    def handle(self, event, action):
        self.key = event.key

    def draw(self, surface):
        pass


@pytest.mark.parametrize(
    ("place", "typed", "read"),
    [
        ("S", "ы", "s"),
        ("Z", "я", "z"),
        ("COMMA", "б", ","),  # noqa: RUF001
        ("PERIOD", "ю", "."),
        ("F", "φ", "f"),
        ("H", "ا", "h"),  # noqa: RUF001
        ("W", "z", "z"),  # AZERTY
        ("APOSTROPHE", "ù", "ù"),
        ("S", "o", "o"),  # Dvorak
        ("E", ".", "."),
    ],
)
def test_a_screen_reads_another_scripts_key_by_its_place_and_a_latin_one_by_its_letter(
    game, place, typed, read
):
    game.app.screens.open(Listener(game.app.screens))
    game.send(pygame.KEYDOWN, key=ord(typed), scancode=getattr(pygame, f"KSCAN_{place}"), mod=0, unicode="")
    assert chr(game.top.key) == read


@pytest.mark.parametrize(
    ("mod", "text"), [(pygame.KMOD_LCTRL, "old"), (0, "ф"), (pygame.KMOD_LCTRL | pygame.KMOD_RALT, "ф")]
)
def test_a_shortcut_in_another_script_types_nothing(game, mod, text):
    done = []
    game.open(SettingsScreen)
    game.app.ui.begin_typing(pygame.Rect(0, 0, 100, 30), "name", "old", on_done=done.append)
    game.send(pygame.KEYDOWN, key=ord("ф"), scancode=pygame.KSCAN_A, mod=mod, unicode="")
    game.send(pygame.TEXTINPUT, text="ф")
    game.press("return")
    assert done == [text]


def bind(game, action, button):
    game.open(SettingsScreen)
    game.click(f"key {action}")
    game.click(f"key {action}", button=button)
    game.click("Done")


def deeds(game, button):
    """What holding a button for a while makes the player do."""
    world, seen = game.open(Sandbox).match.world, set()
    game.mouse_down(ARENA, button)
    for _ in range(3):
        game.ticks(1)
        seen |= {events.CAST, events.DASH} & set(world.events["type"].tolist())
    game.mouse_up(button)
    assert not game.app.held.codes
    return seen


@pytest.mark.parametrize("button", [pygame.BUTTON_MIDDLE, pygame.BUTTON_X1, pygame.BUTTON_RIGHT])
def test_a_button_that_is_bound_to_cast_casts_in_place_of_the_left_one(game, button):
    assert (deeds(game, pygame.BUTTON_LEFT), deeds(game, pygame.BUTTON_RIGHT)) == (
        {events.CAST},
        {events.DASH},
    )
    bind(game, "cast", button)
    assert (deeds(game, button), deeds(game, pygame.BUTTON_LEFT)) == ({events.CAST}, set())


def test_the_left_button_can_dash_and_still_works_the_menus(game):
    bind(game, "dash", pygame.BUTTON_LEFT)
    assert game.services.settings.key_name("cast") == "Space"
    assert deeds(game, pygame.BUTTON_LEFT) == {events.DASH}
    game.press("escape")
    game.click("Resume")
    assert isinstance(game.top, Sandbox)


@pytest.mark.parametrize("button", [pygame.BUTTON_LEFT, pygame.BUTTON_WHEELUP])
def test_neither_a_double_click_nor_the_wheel_binds_anything(game, button):
    bind(game, "up", button)
    assert game.services.settings.keys == {}


def test_a_players_own_key_beats_a_default_that_came_later():
    settings = Settings(keys={"screenshot": (pygame.KSCAN_F3, "F3")})
    assert settings.action_of(pygame.KSCAN_F3) == "screenshot"


@pytest.mark.parametrize(
    ("code", "cap", "names"),
    [
        (pygame.KSCAN_SPACE, "Space", ("Space", "空格")),
        (pygame.KSCAN_UP, "Up", ("↑", "↑")),
        (pygame.KSCAN_LEFT, "Left", ("←", "←")),
        (pygame.KSCAN_RSHIFT, "Right Shift", ("Right Shift", "右 Shift")),
        (pygame.KSCAN_KP_5, "Keypad 5", ("Keypad 5", "小键盘 5")),
        (FIRST_BUTTON + pygame.BUTTON_X2, "", ("Mouse 5", "鼠标键 5")),
        (300, "", ("Key 300", "按键 300")),
    ],
)
def test_a_key_is_named_in_the_language_in_force(code, cap, names):
    english = name_of_key(code, cap)
    set_language("zh_CN")
    assert (english, name_of_key(code, cap)) == names


def test_first_format_settings_are_saved_again_in_the_latest_with_nothing_lost(home):
    shutil.copytree(STORED / "1" / "home", home)
    before, game = json.loads((home / "settings.json").read_text()), Driver()
    game.services.profile.change_settings(language="en")
    game.app.finish()
    after = json.loads((home / "settings.json").read_text())
    assert after == before | {
        "version": 3,
        "music_volume": before["volume"],
        "danger_colour": "red",
        "move_dead_zone": 0.25,
        "aim_dead_zone": 0.3,
        "language": "en",
        "most_height": 1440,
        "start": "",
        "difficulty": "",
        "name": "",
    }


def test_second_format_settings_open_whole(home):
    shutil.copytree(STORED / "2" / "home", home)
    app = App(window(), CONTENT)
    assert [app.profile.settings.key_name(action) for action in ("cast", "dash")] == ["鼠标键 4", "左 Shift"]
    assert (language(), window().most_height, app.writer.messages.empty()) == ("zh_CN", 540, True)
