"""Buffered presses, the wand's warnings, the camera, and where the debug shop spawns an enemy."""

from math import exp

import pytest

from game.content.schema.scenario import Scenario
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.scenes import HOMING, SPARK, bolt, dummy
from tests.ui.fit import texts
from tests.ui.parts import after


def play(game, at=(1000, 1000), **player):
    players = [{"at": at, "wand": [SPARK], **player}]
    return game.open(Sandbox, Scenario.model_validate({"ticks": 600, "players": players})).area


def run(area, ticks):
    """Runs ticks with no drawing."""
    for _tick in range(ticks):
        area.update(1 / 60)


@pytest.mark.parametrize(
    ("player", "warning"),
    [
        ({}, ""),
        ({"wand": [HOMING]}, "This wand has no action card, so it casts nothing"),
        ({"wand": ["bolt"]}, ""),
        ({"wand": [HOMING, "bolt"]}, "This wand needs 108 mana, but you can hold only 100"),
        ({"wand": [HOMING, "bolt"], "infinite_mana": True}, ""),
    ],
)
def test_a_wand_that_can_never_fire_says_why(small, player, warning):
    area = play(game := small(bolt(mana_cost=100)), **player)
    assert area.wand_warning() == warning
    assert not warning or warning in texts(game)


def test_a_cast_without_mana_shows_on_the_mana_bar_for_most_of_a_second(small):
    area = play(game := small(bolt(mana_cost=90)), wand=["bolt"])
    game.mouse_down((600, 300))
    run(area, 2)
    assert not area.is_short_of_mana
    run(area, 18)
    game.mouse_up()
    run(area, 45)
    assert area.is_short_of_mana and not area.wand_warning()
    run(area, 10)
    assert not area.is_short_of_mana


@pytest.mark.parametrize(("early", "casts"), [(6, 2), (12, 1)])
def test_a_click_shortly_before_the_wand_is_ready_casts_when_it_is(small, early, casts):
    area = play(game := small(bolt(wait=1 / 3)), wand=["bolt"])  # A cast every 30 ticks.
    game.click((600, 300))
    run(area, 31 - early)
    game.click((600, 300))
    run(area, 20)
    assert len(area.live.snapshot.bullets) == casts


def test_the_camera_eases_after_the_player_and_stops_a_little_past_the_arenas_edge(small):
    area = play(game := small(), at=(20, 20))
    assert area.live.view.camera[:2] == (520, 240)
    game.press("tab")
    area.update(0.1)
    left = exp(-0.9)
    assert area.live.view.camera[:2] == pytest.approx((20 + 500 * left, 20 + 220 * left))


def test_with_no_player_the_camera_frames_the_enemies_and_there_is_no_shop(small):
    scenario = Scenario.model_validate({"ticks": 60, "enemies": [dummy(500, 700), dummy(1500, 900)]})
    sandbox = (game := small()).open(Sandbox, scenario)
    game.press("tab")
    assert sandbox.area.live.view.camera == pytest.approx((1000, 800, 1720))
    assert not sandbox.shop_open and not game.app.ui.aiming


def test_the_first_spawn_is_where_the_last_cast_went_and_the_next_is_further_round(small):
    area = play(game := small())
    game.click(game.on_screen(area.live, 1000, 1200))
    run(area, 2)
    game.point(game.on_screen(area.live, 800, 1000))
    run(area, 2)
    game.press("tab")
    game.click("spawn dummy", "spawn dummy")
    run(area, 1)
    enemies = area.live.snapshot.enemies
    assert [*enemies["x"], *enemies["y"]] == pytest.approx([1000, 831, 1212, 843], abs=1)


def test_the_debug_shop_shows_the_wands_totals_and_each_cheat_leaves_the_other_alone(small):
    area = play(game := small(), wand=[HOMING, SPARK], invulnerable=True)
    game.press("tab")
    assert after(texts(game), "Mana cost", 5) == ["13", "Casts a second", "6", "Turn radius", "117 px"]
    cheats = []
    for box in ("Infinite mana", "Invulnerable"):
        game.click(box)
        game.press("tab")  # While the shop is open, the player is always invulnerable.
        run(area, 1)
        cheats.append((area.loadout.invulnerable, area.loadout.infinite_mana))
        game.press("tab")
    assert cheats == [(True, True), (False, True)]
