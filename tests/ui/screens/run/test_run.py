import pygame
import pytest

from game.scenario.shipped import shipped_scenario
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.play.lessons import LessonScreen
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.shell.title import Title
from tests.driver import Driver
from tests.scenes import CONTENT, HOMING, SPARK, content_with, save_json

SKIRMISH = {"arena": "court", "reward": 60, "hunters": [{"kind": "swarmer", "count": 2}]}
SHORT = content_with(
    waves={**dict.fromkeys(CONTENT.waves), "one": {"order": 1, **SKIRMISH}, "two": {"order": 2, **SKIRMISH}}
)


def fight(game):
    """Holds the button, and keeps the pointer on the first enemy."""
    game.click("Fight!")
    game.mouse_down((640, 200))
    for _ in range(300):
        if not isinstance(game.top, BattleScreen):
            return game.mouse_up()
        live = game.top.area.live
        for x, y in live.snapshot.enemies[["x", "y"]][:1].tolist():
            game.point(game.on_screen(live, x, y))
        game.ticks(12)
    raise AssertionError("the wave did not end")


def restarted(game, content=SHORT):
    game.send(pygame.QUIT)
    game.app.finish()
    assert not game.app.screens
    game = Driver(content)
    game.open(Title)
    return game


def test_from_the_title_through_a_wave_the_shop_and_a_resume_to_victory():
    game = Driver(SHORT)
    game.open(Title, 7)
    game.click("Run")
    fight(game)
    assert (game.top.run.state.waves_cleared, game.top.run.state.seats[0].gold) == (1, 82)
    game.click("Reroll")
    offer = game.top.run.state.seats[0].offers[1]
    game.drag("offer 1", "bag 0")
    before = game.top.run.state.model_dump()
    assert before["seats"][0]["bag"] == [offer]

    game = restarted(game)
    game.click("Continue")
    assert isinstance(game.top, ShopScreen) and game.top.run.state.model_dump() == before
    fight(game)
    assert isinstance(game.top, Results)

    game = restarted(game)
    assert "Continue" not in game.ids()
    assert [(best.won, best.seed, best.figures.kills) for best in game.app.profile.records.best] == [
        (True, 7, 4)
    ]


def test_leaving_in_mid_wave_continues_from_the_shop_before_it_and_counts_as_a_retry(game):
    game.open(Title, 7)
    game.click("Run")
    before = game.top.run.state.model_dump()
    game.click("Fight!")
    game.ticks(300)
    game = restarted(game, CONTENT)
    game.click("Continue")
    assert game.top.run.state.model_dump() == before | {"in_a_wave": True}
    game.click("Fight!")
    assert game.app.profile.saved_run.value.figures.retries == 1


def test_the_shop_works_by_keyboard_alone(game):
    game.open(Title, 7)
    game.press("return")
    run = game.top.run
    run.state.seats[0].offers[0] = HOMING
    game.press("down", "return", "down", "left")
    assert run.state.seats[0].wand == [HOMING, SPARK]
    game.press("right", mod=pygame.KMOD_SHIFT)
    assert (run.state.seats[0].wand, game.top.inspector.wand.idle) == ([SPARK, HOMING], [1])
    game.press("delete")
    assert (run.state.seats[0].wand, run.state.seats[0].gold) == ([SPARK], 11)


def test_the_sandbox_has_the_editor_and_takes_a_pasted_wand(game):
    sandbox = game.open(Sandbox)
    game.press("tab")
    game.click("Editor")
    pygame.scrap.put_text("circuit_fork lance spark_bolt")
    game.click("Paste")
    game.drag("wand 2", "wand 1")
    pygame.scrap.put_text("trigger_bolt " * 20)
    game.click("Paste")
    assert "nest more than 8 deep" in game.notices()
    game.click("Copy", "Back to the sandbox")
    game.ticks(1)
    assert pygame.scrap.get_text() == '["circuit_fork", "spark_bolt", "lance"]'
    assert sandbox.match.world.players.casters[0].wand.cards == ("circuit_fork", SPARK, "lance")


@pytest.mark.parametrize(
    "text", ['{"version": 1, "seed"', '{"version": 1, "seed": 1}', '{"version": 99}', "[]"]
)
def test_a_damaged_save_is_set_aside_with_a_message(home, text):
    save_json(home / "run.json", 0).write_text(text)
    game = Driver()
    game.open(Title)
    assert "Continue" not in game.ids() and "set aside" in game.notices()
    assert (home / "run.damaged.json").read_text() == text


def test_settings_and_rebound_keys_are_kept_and_work(game):
    game.open(Title)
    game.click("Settings", "shake", "auto_fire", "key up")
    game.press("d")
    game.drag("Volume", (0, 0))
    game = restarted(game, CONTENT)
    assert (
        game.app.profile.settings.shake,
        game.app.profile.settings.volume,
        game.app.profile.settings.key_name("right"),
    ) == (
        False,
        0,
        "W",
    )
    world = game.open(Sandbox).match.world
    x, y = world.players.position(0)
    game.hold("d")
    game.ticks(30)
    assert world.players.position(0) == pytest.approx((x, y - 110)) and world.bullets.pool.next_id == 3


def lesson(game, name):
    return game.open(LessonScreen, shipped_scenario(f"lesson-{name}"), f"lesson-{name}")


def verdict(game, screen):
    while game.top is screen:
        game.ticks(48)
    return game.top.title


def test_the_retreat_button_passes_the_first_lesson_and_the_second_follows(game):
    screen = lesson(game, "pull")
    game.click("Retreat!")
    assert verdict(game, screen) == "Passed"
    game.click("Next lesson", "Begin")
    assert verdict(game, game.top) == "Passed" and "It healed 210" in game.top.words
    assert game.app.profile.records.lessons_passed == ["lesson-pull", "lesson-let-go"]


@pytest.mark.parametrize(
    ("name", "fires", "reason"),
    [("pull", False, "You fell"), ("let-go", True, "It died"), ("intercept", True, "It got home")],
)
def test_each_lesson_can_be_failed_and_retried(game, name, fires, reason):
    screen = lesson(game, name)
    game.click("Begin")
    if fires:
        game.mouse_down((1000, 360))
    assert verdict(game, screen) == "Not yet" and reason in game.top.words
    game.click("Try again")
    assert (game.top, screen.match.world.tick) == (screen, 0)


def test_only_an_interception_passes_the_third_lesson(game):
    screen = lesson(game, "intercept")
    game.mouse_down((1000, 360))
    game.ticks(165)
    game.hold("d")
    game.ticks(90)
    game.release("d")
    game.point((100, 360))
    assert verdict(game, screen) == "Passed"


def test_the_game_runs_with_no_sound_device(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    game = Driver()
    world = game.open(Sandbox).match.world
    game.click((900, 300))
    game.ticks(5)
    assert (world.bullets.pool.count, pygame.mixer.get_driver()) == (1, "dummy")
