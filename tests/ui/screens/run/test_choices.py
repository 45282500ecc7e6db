"""Choosing a start, locking an offer, taking a relic, moving on, and being told what killed you."""

import pytest

from game.campaign.run import Run
from game.content.catalog import load_content
from game.i18n import shipped_text
from game.sim.io import commands as c
from game.sim.io.cause import Cause
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.run.relic_worth import RelicWorth
from game.ui.screens.run.relics import RelicChoice
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.wand.damage_meter import DamageMeter
from game.ui.shell.title import Title
from tests.campaign.test_choices import CAMPED
from tests.driver import Driver
from tests.ui.fit import assert_fits, assert_tips_fit, everywhere, texts

SHIPPED = load_content()


def resumed(run, **options):
    game = Driver(run.content, **options)
    RunFlow(game.services).start(saved=run.state)
    game.app.frame(0)
    return game


def test_a_start_and_a_difficulty_are_chosen_remembered_and_kept_for_the_same_seed():
    game = Driver(CAMPED)
    game.open(Title, 7)
    game.click("Run", "start fiery", "difficulty hard", "Begin")
    state = game.top.run.state
    assert (state.seed, state.seats[0].wand, state.difficulty) == (7, ["fire_bolt"], "hard")
    state.outcome = "lost"
    game = resumed(game.top.run)
    game.click("Same seed")
    assert (game.top.run.state.seed, game.top.run.relics(0), game.top.run.state.difficulty) == (
        7,
        ("own",),
        "hard",
    )
    assert game.app.profile.records.best[0].harder == 1


def test_enter_begins_with_what_was_chosen_last():
    game = Driver(CAMPED)
    game.services.profile.change_settings(start="fiery", difficulty="gone")
    game.open(Title)
    game.press("return", "return")
    assert (game.top.run.state.seats[0].start, game.top.run.state.difficulty) == ("fiery", "normal")


def test_an_offer_is_locked_by_its_tab_or_by_a_key():
    game = resumed(Run.begin(CAMPED, 1))
    game.click("lock 3")
    game.press("down", "right", "L")
    assert game.top.owned.locked == [1, 3] and game.top.owned.gold == 20
    game.click("lock 3")
    assert game.app.profile.saved_run.value.seats[0].locked == [1]


def test_a_relic_that_was_earned_is_offered_at_once_and_again_before_the_fight():
    run = Run.begin(CAMPED, 1)
    run.shop(0).offer_relics()
    offers, game = run.state.seats[0].relic_offers, resumed(run)
    game.click("Later")
    assert isinstance(game.top, ShopScreen)
    game.click("Fight!", "relic 1")
    assert game.top.run.relics(0) == (offers[1],) and f"held {offers[1]}" in game.ids()


def test_buying_a_relic_opens_the_choice():
    run = Run.begin(CAMPED, 1)
    run.state.seats[0].gold = 60
    game = resumed(run)
    game.click("Relic")
    assert isinstance(game.top, RelicChoice)


@pytest.mark.parametrize("by_key", [True, False])
def test_moving_on_works_by_key_or_button_and_not_too_early(by_key):
    game = resumed(Run.begin(CAMPED, 1))
    game.click("Fight!")
    game.press("return")
    assert "Move on" not in game.ids()
    game.ticks(140)
    assert not game.top.area.live.snapshot.battle.is_over
    if by_key:
        game.press("return")
    else:
        game.click("Move on")
    game.ticks(130)
    assert game.top.run.state.waves_cleared == 1


def test_an_interception_says_that_a_relic_is_earned():
    game = resumed(Run.begin(CAMPED, 1))
    game.click("Fight!")
    game.ticks(130)
    assert "Relic earned" not in texts(game)
    game.top.area.live.match.command(c.MoveHome(0, (1200, 1000)), c.Damage(0, 599, 0), c.Cast(0, (1200, 600)))
    game.ticks(50)
    assert "Relic earned" in texts(game)


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        (Cause("guardian", "guardian_slam"), "Killed by Guardian: Slam"),
        (Cause("hunter"), "Killed by Hunter"),
        (Cause(effect="burn"), "Killed by Burn"),
        (Cause(), "Burned by the forge, in overtime"),
    ],
)
def test_a_defeat_names_its_cause(cause, words):
    run = Run.begin(CAMPED, 1)
    run.state.outcome, run.state.seats[0].killed_by = "lost", cause
    assert words in texts(resumed(run))


@everywhere
def test_every_start_and_relic_fits(size, language):
    game = Driver(SHIPPED, size=size, language=language)
    RunFlow(game.services).set_up()
    assert_fits(game)
    assert_tips_fit(game)
    assert {
        shipped_text(each.display_name) for each in (*SHIPPED.starts.values(), *SHIPPED.difficulties.values())
    } <= set(texts(game))
    relics, run = list(SHIPPED.relics), Run.begin(SHIPPED, 123456, start="astronomer", difficulty="hard")
    worth = RelicWorth(DamageMeter(SHIPPED), run.player(0))
    for first in range(0, len(relics), 3):
        game.app.screens.replace(
            game.top, RelicChoice(game.app.screens, SHIPPED, relics[first : first + 3], print, worth)
        )
        game.top.see_through = False
        assert_fits(game)
    seat = run.state.seats[0]
    seat.relics, seat.killed_by, seat.loot = relics[:9], Cause("warden", "warden_meltdown"), ["trigger_bolt"]
    game.open(ShopScreen, run, 0, print)
    assert_fits(game)
    run.state.outcome = "lost"
    game.open(Results, run, 0, True, print, print)
    assert_fits(game)
    assert_tips_fit(game)
