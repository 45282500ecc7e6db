"""The shop, the results and the wand editor: what a new player meets there, and that every text fits."""

import pygame
import pytest

from game.campaign.run import Run
from game.content.catalog import load_content
from game.dps.firing import BestRange, DamageTest
from game.i18n import _
from game.spells.evaluator import evaluate
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.wand.editor import WandEditor
from game.ui.screens.wand.free_wand import FreeWand
from tests.driver import Driver
from tests.scenes import CONTENT, HOMING, SPARK
from tests.ui.fit import assert_fits, assert_tips_fit, draw_log_of, everywhere, texts

SHIPPED = load_content()
TRIGGER, SHARPEN = "trigger_bolt", "modifier_damage"
MODIFIERS = [card for card in SHIPPED.spells if card.startswith("modifier_")]
FULL_WANDS = (
    [*MODIFIERS[:9], "heavy_orb"],
    [*[TRIGGER] * 7, "circuit_fork", "mine", HOMING],
    [
        *["modifier_twin"] * 3,
        "circuit_fan",
        "modifier_stun",
        "fire_bolt",
        "lance",
        "blast",
        "scatter",
        HOMING,
    ],
    [],
)


def shop_with(game, **owned):
    run = Run.begin(game.services.content, 7)
    for name, value in owned.items():
        setattr(run.state.seats[0], name, value)
    game.open(ShopScreen, run, 0, print)
    game.point((0, 0))
    return run


def measure(game):
    while "measuring…" in texts(game):
        for _update in range(20):  # Each update measures a little, and needs no drawing.
            game.top.update(0)


@pytest.fixture
def instant_measures(monkeypatch):
    """Figures as wide as a strong wand's, without the time that they take."""

    def result(meter, player):
        test = DamageTest.__new__(DamageTest)
        test.distance, test.on_all = 280.0, 1888.0 * (1 + len(player.wand))
        test.on_target = 888.0 * (1 + sum(card in MODIFIERS for card in player.wand))
        return test

    monkeypatch.setattr("game.ui.screens.wand.damage_meter.DamageMeter.work", lambda *arguments: None)
    monkeypatch.setattr("game.ui.screens.wand.damage_meter.DamageMeter.result", result)


def test_a_bought_trigger_carries_the_spark_and_is_flagged_once_it_is_empty(game):
    run = shop_with(game, offers=[TRIGGER])
    game.click("offer 0")
    assert run.state.seats[0].wand == [TRIGGER, SPARK] and run.wand(0).volley[0][1].payload
    assert not any("carries nothing" in words for words in texts(game))
    game.click("wand 1")
    game.point("wand 0")
    shown = texts(game)
    assert any(words.startswith("carries nothing") for words in shown)
    assert "It carries nothing. Put an action to its right." in shown


def test_the_arrows_and_a_purchase_keep_the_focus_among_the_offers(game):
    run = shop_with(game, offers=[HOMING, "", "", SHARPEN, ""], gold=42, wand=[HOMING, SPARK])
    game.press("down", "return")
    visited = [game.app.ui.zones.focused().id]
    for _step in range(5):
        game.press("right", "return")
        visited.append(game.app.ui.zones.focused().id)
    assert visited == [*(f"offer {number}" for number in range(5)), "upgrade mana"]
    assert (run.state.seats[0].wand, run.state.seats[0].bag) == ([HOMING, HOMING, SHARPEN, SPARK], [])


def test_an_offer_shows_its_numbers_and_the_damage_that_buying_it_then_gives(game):
    run = shop_with(game, offers=[SHARPEN], gold=0)
    assert "measuring…" in texts(game)
    measure(game)
    assert {"5 mana · damage +5", "60 → 90", "+50%"} <= set(texts(game))
    run.state.seats[0].gold = 99
    game.click("offer 0")
    assert BestRange(CONTENT, run.player(0)).finish().on_target == pytest.approx(90)
    assert "90 damage a second at 280 px" in texts(game)


def test_a_card_that_helps_only_against_a_crowd_is_measured_on_three_dummies(game):
    shop_with(game, offers=["modifier_bounce"])
    measure(game)
    assert {"On all three dummies", "60 → 120"} <= set(texts(game))


@pytest.mark.parametrize(("bag", "words"), [(0, "Goes to the bag"), (8, "No room")])
def test_an_offer_says_when_the_wand_has_no_slot_for_it(game, bag, words):
    shop_with(game, offers=[SHARPEN], wand=[SPARK] * 4, bag=[SPARK] * bag)
    assert words in texts(game)


def test_a_refusal_is_in_the_windows_language():
    game = Driver(language="zh_CN")
    shop_with(game, offers=[HOMING], gold=1)
    game.click("offer 0")
    assert "需要 18 金币，你只有 1" in game.notices()


@everywhere
def test_the_shop_fits_with_every_card_on_offer(size, language, instant_measures):
    game, cards = Driver(SHIPPED, size=size, language=language), list(SHIPPED.spells)
    run = shop_with(game, gold=1234, upgrades={"slot": 6, "mana": 12, "regen": 12}, bag=cards[:8])
    seat = run.state.seats[0]
    for wave in range(len(run.wave_ids)):
        run.state.waves_cleared, seat.loot = wave, cards[wave : wave + wave % 4]
        seat.offers = [*cards[5 * wave :], "", *cards][:5]
        seat.wand = [SPARK] if wave < 6 else FULL_WANDS[wave - 6]
        assert_fits(game)
        assert_tips_fit(game)
    assert len(cards) <= 5 * len(run.wave_ids)
    game.click("Fight!")
    assert game.top.title == _("This wand cannot fire")
    game.app.timings.shown = True
    assert_fits(game)


@everywhere
def test_the_results_fit(size, language):
    game, run = Driver(SHIPPED, size=size, language=language), Run.begin(SHIPPED, 999_999)
    run.state.seats[0].wand, run.state.figures.damage_dealt = FULL_WANDS[0], 123_456_789
    for run.state.outcome in ("won", "lost"):
        game.open(Results, run, 0, True, print, print)
        assert_fits(game)


@everywhere
def test_the_wand_editor_fits(size, language, instant_measures):
    game = Driver(SHIPPED, size=size, language=language)
    wand = FreeWand(game.app.notices, SHIPPED, evaluate([], SHIPPED), list)
    game.open(WandEditor, wand)
    for cards in (*FULL_WANDS, [*MODIFIERS, *MODIFIERS, SPARK]):
        wand.set_cards(cards)
        assert_fits(game)
    assert_tips_fit(game)


def test_a_card_is_found_by_its_translated_name():
    game = Driver(SHIPPED, language="zh_CN")
    game.open(WandEditor, FreeWand(game.app.notices, SHIPPED, evaluate([], SHIPPED), list))
    game.type_in("Search", "火花弹")
    assert SPARK in game.ids() and HOMING not in game.ids()


def test_an_offers_tip_hides_no_other_offer(game):
    shop_with(game)
    game.point("offer 3")
    plate, *_words = [layer for layer in draw_log_of(game).layers if layer][-1]
    assert plate.ink.top >= game.zone("offer 2").rect.bottom


def test_the_key_in_the_place_of_r_rerolls_on_a_russian_layout(game):
    run = shop_with(game)
    game.send(pygame.KEYDOWN, key=ord("к"), scancode=pygame.KSCAN_R, mod=0, unicode="к")
    assert run.state.seats[0].rerolls == 1
