import pygame
import pytest

from game.cli import main
from game.content.schema.scenario import Scenario
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.scenes import HOMING, SPARK, dummy


def sandbox(game, enemies=(), wand=(SPARK,)):
    scene = {"ticks": 1, "players": [{"at": [1000, 1000], "wand": wand}], "enemies": enemies}
    return game.open(Sandbox, Scenario.model_validate(scene))


def line(screen):
    return screen.area.live.snapshot.to_dict()


@pytest.mark.parametrize(
    ("key", "x", "y"), [("d", 1110, 1000), ("w", 1000, 890), ("left", 890, 1000), ("down", 1000, 1110)]
)
def test_wasd_and_the_arrows_move(game, key, x, y):
    screen = sandbox(game)
    game.hold(key)
    game.ticks(30)
    game.release(key)
    game.ticks(10)
    assert (line(screen)["players"][0]["x"], line(screen)["players"][0]["y"]) == pytest.approx((x, y))


def test_keys_are_bound_by_position_not_by_letter(game):
    screen = sandbox(game)
    game.send(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_W, mod=0)
    game.ticks(30)
    assert line(screen)["players"][0]["y"] == pytest.approx(890)


def test_a_click_shorter_than_a_tick_casts_once_at_the_pointer(game):
    screen = sandbox(game)
    game.click(game.on_screen(screen.area.live, 1120, 840))
    game.ticks(30)
    (bullet,) = line(screen)["bullets"]
    assert (bullet["vx"], bullet["vy"]) == pytest.approx((210, -280))


def test_an_aim_beyond_the_range_of_an_input_is_clamped(game):
    screen = sandbox(game)
    game.click((2**31 - 1, 360))
    game.ticks(1)
    assert line(screen)["bullets"][0]["vx"] == pytest.approx(350)


def test_space_dashes(game):
    screen = sandbox(game)
    game.point((900, 360))
    game.press("space")
    game.ticks(20)
    assert line(screen)["players"][0]["x"] == pytest.approx(1140)


def test_homing_is_taken_from_the_shop_and_the_next_cast_shows_it(game):
    screen = sandbox(game, [dummy(1200, 1200)])
    game.press("tab")
    for clicks, homing in (([HOMING], 3), ([f"+ {HOMING}"] * 2, 9), ([f"- {HOMING}"], 6), ([HOMING], 0)):
        game.click(*clicks)
        game.ticks(24)
        game.click((800, 360))
        game.ticks(1)
        assert line(screen)["bullets"][-1]["homing"] == homing


def test_a_click_on_the_shop_never_fires(game):
    screen = sandbox(game)
    game.press("tab")
    for target in (HOMING, "Infinite mana", (150, 200), (600, 615)):
        game.mouse_down(target)
        game.point((640, 200))
        game.ticks(12)
        game.mouse_up()
    assert screen.match.world.bullets.pool.next_id == 0


def test_the_shop_spawns_clears_and_cheats(game):
    screen = sandbox(game, wand=[HOMING] * 20 + [SPARK])
    game.press("tab")
    assert "needs 165 mana" in screen.area.wand_warning()
    game.click("Invulnerable", "Infinite mana", *["spawn hunter"] * 3)
    game.ticks(200)
    game.click((800, 360))
    game.ticks(1)
    assert (len(line(screen)["enemies"]), line(screen)["players"][0]["hp"]) == (3, 100)
    assert screen.match.world.bullets.pool.next_id == 1
    game.click("Clear enemies")
    game.ticks(1)
    assert line(screen)["enemies"] == []


@pytest.mark.parametrize(
    "pause", [lambda game: game.press("escape"), lambda game: game.send(pygame.WINDOWFOCUSLOST)]
)
def test_escape_and_losing_focus_pause(game, pause):
    screen = sandbox(game)
    pause(game)
    game.ticks(30)
    assert line(screen)["tick"] == 0
    game.click("Resume")
    game.ticks(5)
    assert (line(screen)["tick"], line(screen)["bullets"]) == (5, [])


def test_the_open_shop_protects_the_player_and_its_recording_verifies(game, home):
    screen = sandbox(game, [{"kind": "swarmer", "at": [1030, 1000]}])
    game.press("tab", "escape")
    game.click("Restart", "Infinite mana")
    game.press("f9")
    game.ticks(60)
    assert line(screen)["players"][0]["hp"] == 100
    game.press("tab")
    game.ticks(60)
    assert line(screen)["players"][0]["hp"] < 100
    game.press("f9")
    game.app.finish()
    (recording,) = home.rglob("*.sfrec")
    assert main(["replay", str(recording), "--verify"]) == 0


def test_death_offers_a_restart_that_keeps_the_wand(game):
    screen = sandbox(game, [{"kind": "hunter", "at": [1030 + n, 1000]} for n in range(6)])
    game.press("tab")
    game.click(HOMING)
    game.press("tab")
    game.ticks(600)
    assert game.top.title == "You fell"
    game.click("Restart")
    game.ticks(1)
    assert screen.match.world.players.casters[0].wand.cards == (HOMING, SPARK)
    assert line(screen)["players"][0]["hp"] > 80


@pytest.mark.parametrize("key", "12345")
def test_each_layer_has_a_key_that_changes_the_picture(game, key):
    sandbox(game, [{"kind": "guardian", "at": [1300, 1150]}], [HOMING, SPARK])
    game.click((900, 200))
    game.ticks(24)
    arena = game.app.surface.subsurface((0, 60, 1280, 500))
    before = pygame.image.tobytes(arena, "RGB")
    game.press(key)
    assert pygame.image.tobytes(arena, "RGB") != before
    game.press(key)
    assert pygame.image.tobytes(arena, "RGB") == before
