"""Each control of the settings screen changes its own setting."""

import pygame
import pytest

from game.ui.screens.menus.settings import SettingsScreen


@pytest.mark.parametrize(
    ("control", "change"),
    [
        ("Volume", {"volume": 0.5}),
        ("Music", {"music_volume": 0.5}),
        ("shake", {"shake": False}),
        ("flashes", {"flashes": False}),
        ("auto_fire", {"auto_fire": True}),
    ],
)
def test_a_control_changes_its_own_setting_and_no_other(small, control, change):
    (game := small()).open(SettingsScreen)
    before = game.services.settings.model_dump()
    game.click(control)
    assert game.services.settings.model_dump() == before | change != before
    sound, settings = game.app.sound, game.services.settings
    assert (sound.effects.volume, sound.music.volume) == (settings.volume, settings.music_volume)


def test_binding_a_key_that_is_in_use_swaps_the_two_and_escape_or_a_reset_undoes_a_choice(small):
    screen = (game := small()).open(SettingsScreen)
    game.click("key up")
    game.press("escape")
    assert game.top is screen and not game.services.settings.keys
    game.click("key up")
    game.press("s")
    assert game.services.settings.keys == {"up": (pygame.KSCAN_S, "S"), "down": (pygame.KSCAN_W, "W")}
    game.click("Reset keys")
    assert not game.services.settings.keys
