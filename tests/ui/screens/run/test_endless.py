"""Going on after a win, by real input events."""

from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from tests.campaign.endless import ENDLESS, deciding
from tests.driver import Driver
from tests.ui.fit import assert_fits, texts
from tests.ui.kit.test_gamepad import assert_all_within_reach, plug  # noqa: F401
from tests.ui.screens.run.test_run import restarted


def fight(game, won=True):
    game.click("Fight!")
    decide(game, won)


def decide(game, won):
    match = game.top.area.live.match
    while isinstance(game.top, BattleScreen):
        for command in deciding(match.world, won):
            match.command(command)
        game.ticks(4)


def win(game):
    RunFlow(game.services).start(7)
    game.app.frame(0)
    fight(game)
    fight(game)


def test_a_won_run_goes_on_resumes_and_leaves_one_win_and_a_record():
    win(game := Driver(ENDLESS, size=(800, 450)))
    assert_fits(game)
    game.click("Go on")
    fight(game)
    assert isinstance(game.top, ShopScreen) and "A new record: you cleared wave 3!" in game.notices()

    game = restarted(game, ENDLESS)
    game.click("Continue")
    fight(game, won=False)
    assert "A new record: 3 waves" in texts(game) and "Go on" not in game.ids()
    profile = game.services.profile
    assert [(each.won, each.waves_cleared) for each in profile.records.best] == [(True, 2)]
    assert (profile.records.record("", "normal").waves_cleared, profile.saved_run.value) == (3, None)


def test_escape_at_a_victory_asks_before_it_gives_up_the_endless_waves(small):
    win(game := small(ENDLESS))
    game.press("escape")
    assert_fits(game)
    game.press("escape")
    assert isinstance(game.top, Results)
    game.press("escape")
    game.click("End the run")
    assert not game.top


def test_a_pad_goes_on_shops_with_the_record_in_view_and_leaves_the_results(small, plug):  # noqa: F811
    win(game := small(ENDLESS))
    pad = plug(game)
    pad.press("b", "b")
    assert pad.focus == "Go on"
    assert_all_within_reach(game, pad)
    pad.press("start")
    assert isinstance(game.top, ShopScreen) and {"Best: 2 waves", "Start"} <= set(texts(game))
    assert_all_within_reach(game, pad)
    pad.press("start")
    decide(game, won=True)
    assert "Best: 3 waves" in texts(game)
    pad.press("start")
    decide(game, won=False)
    assert "A new record: 3 waves" in texts(game) and pad.focus == "New run"
    assert_all_within_reach(game, pad)
    pad.press("b")
    assert not game.top
