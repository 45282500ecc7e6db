"""What the shop says about relics, and about what its figures leave out."""

from dataclasses import replace

from game.campaign.run import Run
from game.gfx import palette
from game.spells.editing import CardPlace
from game.ui.screens.run.relic_worth import RelicWorth
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.wand.damage_meter import DamageMeter
from tests.scenes import SPARK, content_with

CONTENT = content_with(
    relics={
        "heavy": {"meta": {"damage_mult": 2}},
        "icy": {"on": "kill", "enemy_tags": ["State.Slowed"], "enemy_effects": ["burn"]},
    }
)


def verdict(relic, *wand):
    worth = RelicWorth(DamageMeter(CONTENT), replace(Run.begin(CONTENT, 7).player(0), wand=wand))
    list(worth.measure([relic]))
    return worth.verdict(relic)


def test_a_relic_that_doubles_damage_shows_twice_the_figure():
    words, ink = verdict("heavy", SPARK)
    before, _arrow, after = words.split()[:3]
    assert ink == palette.HEAL and abs(int(after) - 2 * int(before)) <= 1


def test_a_relic_warns_only_if_the_wand_lacks_the_effect_that_it_needs():
    assert verdict("icy", SPARK) == ("Your wand does not apply Slow", palette.WARNING)
    assert verdict("icy", "frost_bolt")[0] == "Its worth depends on the fight"


def test_an_offer_that_slows_says_that_the_figure_leaves_this_out(small):
    run = Run.begin(CONTENT, 7)
    run.state.seats[0].offers = ["frost_bolt", SPARK]
    shop = small(CONTENT).open(ShopScreen, run, 0, print)
    list(shop.inspector.meter.measure(run.player(0)))
    list(shop.advisor.work(shop.inspector.meter, 0))
    slowing, plain = (shop.forecast(CardPlace("offer", slot)).details for slot in (0, 1))
    assert "Not counted: Frost Bolt" in slowing and "Not counted" not in plain
