"""The stage in the window, and the pointer on the stage."""

import pygame
import pytest
from pygame import Rect

from game.gfx.layout import MOST_HEIGHT
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.shell.window import initial_size
from tests.driver import Driver, window


@pytest.fixture
def shown():
    window().most_height = MOST_HEIGHT
    pygame.event.clear()
    return window()


def clicked(shown, at):
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=1))
    return next(event.pos for event in shown.events() if event.type == pygame.MOUSEBUTTONDOWN)


@pytest.mark.parametrize("timeout", [0, 0.001])
def test_events_are_fetched_only_by_the_call_that_lets_other_threads_run(shown, monkeypatch, timeout):
    get, pumps = pygame.event.get, []
    monkeypatch.setattr(pygame.event, "get", lambda pump=True: pumps.append(pump) or get(pump=pump))
    posted = [pygame.Event(pygame.KEYUP, key=key) for key in (pygame.K_a, pygame.K_b)]
    for event in posted:
        pygame.event.post(event)
    assert (shown.events(timeout), shown.events(timeout)) == (posted, [])
    assert not any(pumps)


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1920, 1080), (1632, 918)),
        ((1366, 768), (1159, 652)),
        ((3440, 1440), (2176, 1224)),
        ((1080, 1920), (917, 516)),
        ((900, 600), (800, 450)),
        ((800, 600), (784, 441)),
    ],
)
def test_the_window_opens_at_85_percent_of_the_desktop_or_as_near_800_by_450_as_fits(desktop, size):
    assert initial_size(desktop) == size


@pytest.mark.parametrize(
    ("size", "stage", "corner"),
    [
        ((1920, 1080), (1920, 1080), (0, 0)),
        ((1366, 768), (1365, 768), (1, 0)),
        ((1280, 1000), (1280, 720), (0, 140)),
        ((1400, 450), (800, 450), (300, 0)),
        ((640, 400), (800, 450), (0, 20)),
        ((3840, 2160), (2560, 1440), (0, 0)),
    ],
)
def test_the_stage_has_the_windows_pixels_within_its_limits_and_the_pointer_maps_onto_it(
    shown, size, stage, corner
):
    shown.resize(size)
    assert shown.stage.size == stage
    assert clicked(shown, corner) == (0, 0)
    assert clicked(shown, (size[0] // 2, size[1] // 2)) == (stage[0] // 2, stage[1] // 2)


def test_with_two_pixels_to_a_point_the_pointer_and_the_input_method_still_map(shown, monkeypatch):
    class Retina:
        size = (800, 500)

    placed = []
    shown.resize((1600, 1000))
    monkeypatch.setattr(shown, "_native", Retina)
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed.append)
    assert (clicked(shown, (100, 125)), shown.stage.size) == ((200, 200), (1600, 900))
    shown.place_input_method(Rect(200, 200, 300, 40))
    assert placed == [Rect(100, 125, 150, 20)]


def test_the_input_method_is_placed_at_the_field_that_is_typed_in(shown, monkeypatch):
    game, placed = Driver(size=(1280, 1000)), []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed.append)
    game.open(SettingsScreen)
    game.app.ui.begin_typing(Rect(10, 20, 100, 30), "name", "")
    game.app.frame(0)
    game.app.ui.entry.end()
    assert placed == [Rect(10, 160, 100, 30)]


def test_drawing_smaller_shrinks_the_stage_at_once_and_still_fills_the_window(shown):
    game = Driver(size=(1920, 1080))
    game.open(SettingsScreen)
    game.click("540p")
    assert (clicked(shown, (1918, 1078)), shown.stage.size) == ((959, 539), (960, 540))
    game.app.frame(0)
    assert game.app.ui.surface is shown.stage


@pytest.mark.parametrize("key", ["return", "kp_enter"])
def test_alt_enter_switches_fullscreen_and_works_no_control(game, key):
    screen = game.open(SettingsScreen)
    game.click("key up")
    for wanted in (True, False):
        game.press(key, mod=pygame.KMOD_LALT)
        assert (game.services.settings.fullscreen, window().fullscreen) == (wanted, wanted)
    assert (game.top, game.services.settings.keys) == (screen, {})
