"""A lesson waits for its reader, and is fair to one who plays with auto-fire."""

from typing import get_args

import pytest

from game.campaign.lesson import LESSONS
from game.content.schema.goal import Failure
from game.i18n import _, shipped_text
from game.scenario.shipped import shipped_scenario
from game.ui.screens.play.lesson_list import LessonList
from game.ui.screens.play.lessons import LessonScreen
from game.ui.shell.title import Title
from tests.driver import Driver
from tests.ui.fit import assert_fits, everywhere, texts


def lesson(game, name, auto_fire=False):
    game.services.profile.change_settings(auto_fire=auto_fire)
    return game.open(LessonScreen, shipped_scenario(name), name)


def is_prompted(game):
    return any("Take your time" in words for words in texts(game))


def play_out(game, screen, steer=lambda: None):
    """With no frames drawn, which are most of the time."""
    assert not screen.waiting
    while game.top is screen:
        steer()
        screen.update(0.1)
    return game.top.title


@pytest.mark.parametrize(
    "act",
    [
        pytest.param(lambda game: game.press("a"), id="move"),
        pytest.param(lambda game: game.press("space"), id="dash"),
        pytest.param(lambda game: game.click((900, 400)), id="cast"),
        pytest.param(lambda game: game.press("r"), id="retreat"),
        pytest.param(lambda game: game.click("Begin"), id="prompt"),
    ],
)
def test_a_lesson_says_that_it_waits_until_the_player_acts_and_again_on_a_retry(game, act):
    screen = lesson(game, "lesson-pull", auto_fire=True)
    game.point((900, 400))
    game.press("1")
    game.ticks(24)
    assert screen.match.tick == 0 and is_prompted(game)
    act(game)
    game.ticks(12)
    assert screen.match.tick == 12 and not is_prompted(game)
    game.press("escape")
    game.click("Try again")
    game.ticks(12)
    assert screen.match.tick == 0 and is_prompted(game)


@pytest.mark.parametrize("name", ["lesson-pull", "lesson-let-go"])
def test_auto_fire_is_off_and_says_so_where_the_lesson_is_to_hold_fire(game, name):
    screen = lesson(game, name, auto_fire=True)
    assert any("Auto-fire is off in this lesson." in words for words in texts(game))
    game.click("Retreat!")
    game.point((1000, 360))
    assert play_out(game, screen) == "Passed"
    assert screen.match.snapshot.enemies["hp"][0] >= shipped_scenario(name).enemies[0].hp


@pytest.mark.parametrize(("heads_it_off", "ending"), [(True, "interception"), (False, "It got home")])
def test_auto_fire_deals_the_last_blow_only_as_an_interception(game, heads_it_off, ending):
    screen = lesson(game, "lesson-intercept", auto_fire=True)
    screen.match.world.enemies.pool.columns.hp[0] = 150  # Steady fire would kill it before it turned.
    game.click("Begin")

    def steer():
        area, enemies = screen.area, screen.match.snapshot.enemies
        if len(enemies):
            game.app.ui.zones.pixel = game.on_screen(area.live, enemies["x"][0], enemies["y"][0])
            passing = heads_it_off and enemies["vx"][0] > 0 and area.position[0] < 2000
            area.forced_move = (1.0, 0.0) if passing else None

    play_out(game, screen, steer)
    assert ending in game.top.words


@everywhere
def test_the_lesson_list_and_every_stage_of_every_lesson_fit(size, language):
    game = Driver(size=size, language=language)
    game.services.profile.pass_lesson(LESSONS[0])
    game.open(LessonList)
    assert_fits(game)
    for name in LESSONS:
        screen = lesson(game, name, auto_fire=True)
        assert_fits(game)
        judge = screen.lesson
        judge.stage, judge.healed, screen.waiting = "then", 1234, False
        advice = [tip.text for tip in judge.goal.tips if tip.when not in get_args(Failure)]
        judge.coach.advice = max(advice, key=lambda words: game.app.ui.paint.width(shipped_text(words)))
        assert_fits(game)
        judge.hint = max((tip.text for tip in judge.goal.tips), key=len)
        judge.reason = "It died, but not as the lesson asks."
        for judge.passed, title in ((True, _("Passed")), (False, _("Not yet"))):
            screen.update(2)
            assert game.top.title == title
            assert_fits(game)
            game.top.close()
        screen.close()


def test_old_passes_count_and_the_last_lesson_leads_to_a_skipped_one_and_then_to_a_run(game):
    def pass_it():
        game.top.lesson.passed = True
        game.top.update(2)
        game.app.frame(0)

    for name in ("lesson-pull", "lesson-let-go", "lesson-intercept", "lesson-order"):
        game.services.profile.pass_lesson(name)
    game.open(Title)
    assert "4 of 5 passed" in texts(game)
    game.click("Lessons", "lesson-intercept")
    pass_it()
    game.click("Next lesson")
    assert "2. Homing" in texts(game)
    game.services.profile.pass_lesson("lesson-homing")
    game.top.close()
    game.app.frame(0)
    game.click("lesson-intercept")
    pass_it()
    game.click("Start a run")
    assert [type(screen).__name__ for screen in game.app.screens] == ["Title", "ShopScreen"]


def test_a_pass_is_kept_if_the_player_leaves_before_the_result_shows(game):
    screen = lesson(game, "lesson-pull")
    game.press("r")
    while screen.lesson.passed is None:
        screen.update(0.1)
    game.press("escape")
    game.click("Leave")
    assert game.services.profile.records.lessons_passed == ["lesson-pull"]
