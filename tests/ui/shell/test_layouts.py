"""Every hint names the key as the user's keyboard layout marks it."""

from collections import defaultdict

import pygame
import pytest

from game.scenario.shipped import shipped_scenario
from game.ui.kit.keys import latin_layout
from game.ui.screens.lab.screen import Lab
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.lessons import LessonScreen
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.ui.fit import texts

PLACES = ("Q", "W", "R", "A", "S", "D", "COMMA", "PERIOD")
AZERTY, COLEMAK, HEBREW = "azrqsd;:", "qwpars,.", "/'רשדגתץ"


@pytest.fixture
def switch_to(game, monkeypatch):
    """The dummy video driver knows only the US layout, so this stands in for SDL's lookup."""

    def switch(layout):
        places = {ord(c): getattr(pygame, f"KSCAN_{place}") for c, place in zip(layout, PLACES, strict=True)}
        monkeypatch.setattr(pygame.key, "ScancodeWrapper", lambda codes: defaultdict(int, places))
        game.send(pygame.KEYMAPCHANGED)

    yield switch
    latin_layout.cache_clear()


def caps(game):
    return "".join(text for text in texts(game) if len(text) == 1 and text.isalpha())


def test_sdl_tells_which_character_is_on_each_key(game):
    assert [latin_layout()[code] for code in (pygame.KSCAN_W, pygame.KSCAN_1, pygame.KSCAN_SLASH)] == [*"w1/"]


@pytest.mark.parametrize("screen", [Sandbox, SettingsScreen])
@pytest.mark.parametrize(("layout", "marked"), [(AZERTY, "ZQSD"), (COLEMAK, "WARS"), (HEBREW, "WASD")])
def test_the_movement_keys_are_named_as_they_are_marked(game, switch_to, screen, layout, marked):
    game.open(screen)
    assert caps(game) == "WASD"
    switch_to(layout)
    assert caps(game) == marked


def test_a_rebound_key_is_named_by_the_present_layout(game, switch_to):
    game.open(SettingsScreen)
    game.click("key dash")
    game.press("q")
    switch_to(AZERTY)
    assert caps(game) == "ZQSDA"


def test_a_lesson_offers_r_only_where_r_retreats(game, switch_to):
    game.open(LessonScreen, shipped_scenario("lesson-pull"))
    assert "Retreat! (R)" in texts(game)
    switch_to(COLEMAK)
    assert "Retreat!" in texts(game)


@pytest.mark.parametrize(("layout", "steps"), [(AZERTY, True), (COLEMAK, False)])
def test_the_key_marked_with_a_full_stop_steps_even_where_that_needs_shift(game, switch_to, layout, steps):
    lab = game.open(Lab)
    switch_to(layout)
    game.send(pygame.KEYDOWN, key=pygame.K_SEMICOLON, scancode=pygame.KSCAN_COMMA, mod=0, unicode=";")
    assert lab.model.paused == steps
