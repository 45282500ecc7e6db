"""No screen acts on input that was meant for the one before, and no deliberate step has to wait."""

import pygame
import pytest

from game.scenario.shipped import shipped_scenario
from game.ui.kit.menu import Menu
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.play.lessons import LessonScreen
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.run.relics import RelicChoice
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services.kernels import LoadingScreen
from game.ui.shell.title import Title
from tests.driver import Driver, key_event
from tests.scenes import CONTENT, content_with

BRIEF = {"arena": "court", "reward": 60, "objectives": [{"kind": "survive", "time": 1}]}
RELICS = {name: {"meta": {"damage": 1}} for name in ("ash", "bone", "coal")}


def wait(game, seconds):
    for _ in range(round(seconds * 10)):
        game.app.screens.update(0.1)


def until_it_ends(game):
    fight = game.top
    while game.top is fight:
        wait(game, 0.1)
    game.app.frame(0)
    game.is_hasty = True
    return game.top


def after_a_wave(waves=2, relics=()):
    brief = {f"brief_{n}": {"order": n + 1, **BRIEF} for n in range(waves)}
    game = Driver(content_with(waves=dict.fromkeys(CONTENT.waves) | brief, relics=RELICS), size=(800, 450))
    RunFlow(game.services).start(7)
    run = game.top.run
    game.press("f")
    while not run.state.waves_cleared:
        wait(game, 0.1)
    run.state.seats[0].relic_offers = list(relics)
    until_it_ends(game)
    return game


def after_a_lesson():
    game = Driver(size=(800, 450))
    game.open(LessonScreen, shipped_scenario("lesson-pull"), "lesson-pull")
    game.press("r")
    until_it_ends(game)
    return game


@pytest.mark.parametrize(
    ("arrive", "screen", "button"),
    [
        (after_a_wave, ShopScreen, "Fight!"),
        (lambda: after_a_wave(relics=RELICS), RelicChoice, "relic 1"),
        (lambda: after_a_wave(waves=1), Results, "Same seed"),
        (after_a_lesson, Menu, "Leave"),
    ],
)
def test_a_screen_that_opens_by_itself_takes_no_press_until_the_player_has_stopped(arrive, screen, button):
    game = arrive()
    opened = game.top
    assert isinstance(opened, screen)
    for key in ("f", "down", "return", "escape"):
        game.press(key)
        game.click(button)
        wait(game, 0.4)
    assert game.top is opened
    wait(game, 0.2)
    game.click(button)
    assert game.top is not opened


def test_the_fights_keys_and_clicks_spend_no_gold_even_after_a_slow_frame():
    game = after_a_wave()
    before = game.top.run.state.model_dump()
    game.app.frame(2.0)
    game.press("r")
    game.click("offer 0")
    game.click("wand 0", button=pygame.BUTTON_RIGHT)
    assert game.top.run.state.model_dump() == before


def test_a_screen_is_darker_while_it_ignores_presses_and_the_global_keys_still_work():
    game = after_a_wave(waves=1)
    pixel = game.app.ui.paint.to_pixels(game.zone("New run").rect.move(8, 0).midleft)
    dark = game.app.surface.get_at(pixel)
    game.press("f3")
    wait(game, 0.6)
    game.app.frame(0)
    assert game.app.timings.shown and game.app.surface.get_at(pixel).r > dark.r + 50


def test_a_player_who_never_stops_pressing_gets_through_after_three_seconds():
    game, presses = after_a_wave(), 0
    while isinstance(game.top, ShopScreen) and presses < 10:
        wait(game, 0.4)
        game.press("f")
        presses += 1
    assert presses == 8


def test_a_fight_that_opens_by_itself_takes_input_at_once(game):
    game.open(Title)
    game.app.screens.open(LoadingScreen(game.app.screens, game.app.kernels, lambda: game.open(Sandbox)))
    game.is_hasty = True
    game.app.frame(0)
    game.press("tab")
    assert game.top.shop_open


def test_deliberate_keys_and_clicks_never_wait(game):
    game.open(Title, 7)
    game.is_hasty = True
    game.click("Settings", "Done")
    game.press("return", "f", "escape", "return")
    assert isinstance(game.top, BattleScreen)


def test_the_second_click_of_a_double_click_does_not_reach_the_next_screen():
    game = after_a_wave(relics=RELICS)
    wait(game, 0.6)
    shop = list(game.app.screens)[-2]
    spot = game.app.ui.paint.to_pixels(game.zone("relic 1").rect.move(0, 8).midtop)
    game.click(spot)
    gold = shop.owned.gold
    wait(game, 0.2)
    game.click(spot)
    assert shop.owned.gold == gold
    wait(game, 0.2)
    game.click(spot)
    assert shop.owned.gold < gold


def test_a_player_who_pauses_while_still_clicking_stays_in_the_pause_menu(game):
    game.open(Sandbox)
    game.is_hasty = True
    game.click((900, 300))
    game.press("escape")
    for _ in range(3):
        wait(game, 0.2)
        game.click("Settings")
    assert isinstance(game.top, Menu)
    wait(game, 0.4)
    game.click("Settings")
    assert isinstance(game.top, SettingsScreen)


def test_the_enter_that_ends_typing_does_not_repeat_on_what_follows(game):
    game.open(Title)
    game.click("Join", "code")
    game.hold("return")
    game.app.frame(0, [key_event(pygame.KEYDOWN, "return")])
    assert not game.top.error
    game.release("return")
    game.press("return")
    assert game.top.error
