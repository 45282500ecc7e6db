"""The title, the settings and the replay screen, in each language and at each size."""

import shutil

import pygame
import pytest

from game import i18n
from game.recording.reader import Recording
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.replays.replay import Replay
from game.ui.shell import window as window_module
from game.ui.shell.app import App
from game.ui.shell.title import Title
from tests.driver import Driver, window
from tests.scenes import CONTENT, TESTS
from tests.ui.fit import always_everywhere, assert_fits, everywhere, texts

STORED = TESTS / "stored" / "1"


def test_settings_switch_the_language_at_once_and_name_each_in_its_own_script(game):
    game.open(SettingsScreen)
    assert {"Settings", "English", "简体中文"} <= set(texts(game))
    game.click("zh_CN")
    assert {"设置", "English", "简体中文", "鼠标左键"} <= set(texts(game))


@pytest.mark.parametrize(
    ("flag", "setting", "system", "spoken"),
    [
        (None, "", "zh", "zh_CN"),
        (None, "", "fr", "en"),
        (None, "tlh", "zh", "zh_CN"),
        (None, "en", "zh", "en"),
        (None, "zh_CN", "en", "zh_CN"),
        ("en", "zh_CN", "zh", "en"),
    ],
)
def test_the_language_flag_wins_over_the_setting_which_wins_over_the_system(
    game, monkeypatch, flag, setting, system, spoken
):
    game.services.profile.change_settings(language=setting)
    game.app.finish()
    monkeypatch.setattr(window_module, "Window", window)
    monkeypatch.setattr(window_module.gc, "disable", lambda: None)
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": system, "country": None}])
    app = App(window_module.open_window(flag), CONTENT, keep_language=bool(flag))
    app.profile.change_settings(volume=0)
    app.finish()
    assert i18n.language() == spoken


@everywhere
def test_the_fullest_title_and_the_settings_fit(size, language, home):
    shutil.copytree(STORED / "home", home)
    game = Driver(size=size, language=language)
    records = game.services.profile.records
    won = records.best[0].model_copy(update={"won": True, "seed": 2**32, "wand": records.best[0].wand * 12})
    records.best, records.lessons_passed = [won, won, *records.best], []
    game.open(Title)
    assert_fits(game)
    game.click("Run")
    assert_fits(game)
    game.click("Keep it", "Settings", "key left")
    game.click("key left", button=pygame.BUTTON_MIDDLE)
    assert_fits(game)
    game.click("key cast")
    assert_fits(game)


@always_everywhere
def test_the_replay_screen_and_the_sign_of_recording_fit(size, language):
    game = Driver(size=size, language=language)
    game.app.capture.toggle_recording()
    game.open(Replay, Recording(STORED / "wave.sfrec"))
    assert_fits(game)
    game.app.finish()
    assert_fits(game)
