"""The shop, the results and the wand editor: what a new player meets there, and that every text fits."""

from itertools import chain, islice

import pygame
import pytest

from game.campaign.run import Run
from game.content.catalog import load_content
from game.dps.drills import Score, score_of
from game.gfx.painter import Painter
from game.i18n import _
from game.spells.evaluator import evaluate
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.run.swaps import swaps_for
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
    """Finishes all of the shop's measurements, without the cost of drawing."""
    shop = game.top
    for _step in chain(
        shop.inspector.meter.measure(shop.run.player(0)), shop.advisor.work(shop.inspector.meter, 0)
    ):
        pass


@pytest.fixture
def instant_measures(monkeypatch):
    """Figures as wide as a strong wand's, without the time that they take."""

    def scoring(content, player):
        yield Score(
            888.0 * (1 + sum(card in MODIFIERS for card in player.wand)), 188.0 * len(set(player.wand))
        )

    monkeypatch.setattr("game.ui.screens.wand.damage_meter.scoring", scoring)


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


def test_an_offer_shows_plain_words_and_the_damage_that_buying_it_then_gives(game):
    run = shop_with(game, offers=[SHARPEN], gold=99)
    assert "measuring…" in texts(game)
    measure(game)
    shown, before = set(texts(game)), score_of(CONTENT, run.player(0)).overall
    game.click("offer 0")
    after = score_of(CONTENT, run.player(0)).overall
    assert after == pytest.approx(1.5 * before)
    assert {"+5 damage", "5 mana", "Goes into the wand", f"{before:.0f} → {after:.0f}", "+50%"} <= shown
    game.point((0, 0))
    assert f"{after:.0f} damage a second" in texts(game)


def test_a_click_makes_the_best_swap_and_the_old_card_goes_to_the_bag(small):
    run = shop_with(game := small(), offers=[SHARPEN], wand=[SHARPEN, SPARK, HOMING, HOMING], gold=99)
    measure(game)
    assert "Replaces Homing" in texts(game)
    game.click("offer 0")
    seat = run.state.seats[0]
    assert (seat.wand, seat.bag) == ([SHARPEN, SHARPEN, SPARK, HOMING], [HOMING])
    assert seat.gold == 99 - run.shop(0).price(SHARPEN)


@pytest.mark.parametrize(("lacking", "is_made"), [(0, True), (1, False)])
def test_with_a_full_bag_a_swap_sells_the_old_card_or_does_nothing_at_all(
    small, instant_measures, lacking, is_made
):
    gold = CONTENT.spells[SHARPEN].meta.shop_cost - 5 - lacking  # A spark bolt sells for 5.
    run = shop_with(game := small(), offers=[SHARPEN], wand=[SPARK] * 4, bag=[SPARK] * 8, gold=gold)
    measure(game)
    assert "Sells Spark Bolt" in texts(game)
    game.click("offer 0")
    seat = run.state.seats[0]
    assert (seat.wand.count(SPARK), seat.gold) == ((3, 0) if is_made else (4, gold))


def test_a_card_that_gains_nothing_goes_to_the_bag_and_the_keyboard_can_still_swap_it_in(
    small, instant_measures
):
    run = shop_with(game := small(), offers=["lance"], wand=[SHARPEN] * 3 + [SPARK], gold=99)
    for zone, bag in (("offer 0", ["lance"]), ("bag 0", [SPARK])):
        measure(game)
        game.app.frame(0)
        game.app.ui.zones.focus = game.zone(zone).rect.center
        game.press("return")
        assert run.state.seats[0].bag == bag


def test_the_preview_plays_the_offer_that_is_pointed_at_and_the_tip_has_its_numbers(small, instant_measures):
    shop_with(game := small(), offers=[HOMING])
    measure(game)
    assert not any("rad/s" in words or "px" in words for words in texts(game))
    for target, wand in (("offer 0", (HOMING, SPARK)), ((0, 0), (SPARK,))):
        game.point(target)
        assert any("homing +3 rad/s" in words for words in texts(game)) == (HOMING in wand)
        assert {
            loop.drill.world.players.casters[0].wand.cards for loop in game.top.inspector.preview.loops
        } == {wand}


def test_buying_selling_and_rerolling_move_things_that_then_go_away(small, instant_measures, calls):
    shop_with(game := small(), offers=[HOMING], gold=99)
    pictures = calls(Painter, "picture")
    for target, button in (("offer 0", 1), ("wand 0", 3), ("Reroll", 1)):
        game.click(target, button=button)
        coins = []
        for seconds in (0.1, 2):
            game.top.update(seconds)
            pictures.clear()
            game.app.frame(0)
            coins.append(sum(name == "coin" for name, _box in pictures))
        assert coins[0] > coins[1]


def test_a_refusal_is_in_the_windows_language():
    game = Driver(language="zh_CN")
    shop_with(game, offers=[HOMING], gold=1)
    game.click("offer 0")
    assert "需要 18 金币，你只有 1" in game.notices()


@everywhere
def test_the_shop_fits_with_every_card_on_offer(size, language, instant_measures, monkeypatch):
    def one_swap(content, seat, source):
        return islice(swaps_for(content, seat, source), int(source.row == "offer" or source.slot == 0))

    monkeypatch.setattr("game.ui.screens.run.advisor.swaps_for", one_swap)
    game, cards = Driver(SHIPPED, size=size, language=language), list(SHIPPED.spells)
    run = shop_with(game, gold=1234, upgrades={"slot": 6, "mana": 12, "regen": 12}, bag=cards[:8])
    seat = run.state.seats[0]
    for wave in range(len(run.wave_ids)):
        run.state.waves_cleared, seat.loot = wave, cards[wave : wave + wave % 4]
        seat.offers = [*cards[5 * wave :], "", *cards][:5]
        seat.wand = [SPARK] if wave < 6 else FULL_WANDS[wave - 6]
        measure(game)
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
