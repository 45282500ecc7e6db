"""Selling, prices, hints and forecasts in the shop, the results' figures, and playing a single wave."""

from itertools import count

import pytest

from game.campaign.run import Run
from game.dps.drills import Score
from game.gfx import palette
from game.spells.editing import CardPlace
from game.ui.screens.run.advisor import Advisor
from game.ui.screens.run.forecast import forecast_of
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.run.single_wave import SingleWaveScreen
from game.ui.screens.wand.damage_meter import DamageMeter
from tests.scenes import CONTENT, HOMING, SPARK, bolt, content_with
from tests.ui.fit import texts
from tests.ui.parts import after


@pytest.fixture(autouse=True)
def no_inspector(monkeypatch):
    """The inspector has its own tests, and it takes most of a frame's time."""
    for method in ("update", "draw"):
        monkeypatch.setattr(f"game.ui.screens.wand.inspector.Inspector.{method}", lambda *arguments: None)


def run_with(content, **owned):
    run = Run.begin(content, 7)
    for name, value in owned.items():
        setattr(run.state.seats[0], name, value)
    return run


def shop_with(game, fight=list, **owned):
    return game.open(ShopScreen, run_with(game.services.content, **owned), 0, fight).owned


def test_a_cards_tip_says_where_a_click_sends_it_and_what_it_sells_for(small):
    shop_with(game := small(), bag=[HOMING])
    game.point("wand 0")
    assert "Click: to the bag. Right-click: sell for 5 gold." in " ".join(texts(game))
    game.point("bag 0")
    assert "Click: to the wand. Right-click: sell for 9 gold." in " ".join(texts(game))


@pytest.mark.parametrize(
    ("source", "words", "gold", "bag"),
    [("bag 0", "Sell for 9 gold", 29, []), ("offer 0", "Drop a card here to sell it", 20, [HOMING])],
)
def test_only_an_owned_card_is_sold_by_dropping_it(small, source, words, gold, bag):
    shop_with(game := small(), bag=[HOMING], offers=[HOMING])
    game.mouse_down(source)
    game.point("Sell")
    assert words in " ".join(texts(game))
    game.mouse_up()
    assert (game.top.owned.gold, game.top.owned.bag, game.notices()) == (gold, bag, "")


def test_what_costs_exactly_the_gold_in_hand_can_be_bought_and_is_saved(small, calls):
    shop_with(game := small(), gold=14)
    works = {id_: bool(game.zone(f"upgrade {id_}").click) for id_ in ("slot", "mana", "regen")}
    assert works == {"slot": False, "mana": True, "regen": True}
    sounds = calls(game.services.sound, "play")
    game.click("upgrade regen", "wand 0")
    assert sounds == [("buy",), ("click",)]
    saved = game.services.profile.saved_run.value.seats[0]
    assert (saved.gold, saved.bag) == (0, [SPARK])


@pytest.mark.parametrize(
    ("owned", "fights"),
    [
        ({"wand": ["bolt"]}, True),
        ({"wand": [HOMING]}, False),
        ({"wand": [HOMING, "bolt"]}, False),
        ({"wand": [HOMING, "bolt"], "upgrades": {"mana": 1}}, True),
    ],
)
def test_the_fight_begins_at_once_only_with_a_wand_that_can_fire(small, owned, fights):
    game, begun = small(bolt(mana_cost=100)), []
    shop_with(game, lambda: begun.append(True), **owned)
    game.press("f")
    assert (bool(begun), "Fight anyway" in game.ids()) == (fights, not fights)


def test_the_next_waves_enemies_are_counted_by_kind(small):
    shop_with(game := small())
    assert after(texts(game), "Next: wave 1 of 10  ·  First Sparks", 3) == ["×1", "×16", "×7"]


def test_the_banner_marks_a_boss_and_the_kinds_that_no_earlier_wave_has(small):
    run = run_with(CONTENT)
    run.state.waves_cleared = 9
    (game := small()).open(ShopScreen, run, 0, list)
    assert "Boss" in texts(game)
    run.state.waves_cleared = 1
    assert "New" in texts(game) and "Boss" not in texts(game)


def forecast_for(run):
    advisor, meter, offer = Advisor(run, 0), DamageMeter(run.content), CardPlace("offer", 0)
    list(meter.measure(run.player(0)))
    list(advisor.work(meter, 0))
    return forecast_of(run, 0, offer, advisor.advice(offer), meter)


@pytest.mark.parametrize(
    ("runner", "crowd", "forecast"),
    [
        (52, 152, ("100 → 102", palette.DIM, "")),
        (50, 146, ("100 → 98", palette.DIM, "")),
        (58, 150, ("100 → 104", palette.HEAL, "+4%")),
        (50, 110, ("100 → 80", palette.WARNING, "-20%")),
        (75, 125, ("50 → 75", palette.HEAL, "+50%")),
        (40, 260, ("100 → 150", palette.HEAL, "+50%")),
    ],
)
def test_a_forecast_calls_a_change_of_over_three_per_cent_a_gain_or_a_loss(
    monkeypatch, runner, crowd, forecast
):
    def scoring(content, player):
        yield Score(runner, crowd) if HOMING in player.wand else Score(50, 150)

    monkeypatch.setattr("game.ui.screens.wand.damage_meter.scoring", scoring)
    assert forecast_for(run_with(CONTENT, offers=[HOMING]))[2:5] == forecast


@pytest.mark.parametrize(("action", "is_idle"), [("bolt", True), (SPARK, False)])
def test_an_offer_says_when_it_would_do_nothing_in_the_wand(action, is_idle):
    forecast = forecast_for(run_with(bolt(orbit=80), wand=[action], offers=[HOMING]))
    assert (forecast.headline == "No effect") == is_idle


def test_an_offer_says_how_much_less_often_the_wand_would_cast():
    run = run_with(bolt(wait=0.07), offers=["bolt"])
    assert forecast_for(run).note == "Casts a second: 6 → 3"


def test_settled_advice_holds_still_while_the_player_points_at_the_card(monkeypatch):
    scores = count(1)

    def scoring(content, player):
        yield Score(2.0 ** next(scores), 0)

    monkeypatch.setattr("game.ui.screens.wand.damage_meter.scoring", scoring)
    run = run_with(CONTENT, wand=[SPARK, "lance", "scatter", SPARK], offers=[HOMING])
    advisor, meter, offer = Advisor(run, 0), DamageMeter(CONTENT), CardPlace("offer", 0)
    advice = advisor.advice(offer)
    list(advisor.work(meter, 1, first=offer))
    assert advice.score.overall == 1 and not advice.is_complete
    list(advisor.work(meter, 0))
    assert advice.score.overall > 1 and advice.is_complete


@pytest.mark.parametrize(
    ("outcome", "is_best", "lines"),
    [
        ("won", True, ["Victory", "The forge is yours  ·  seed 7  ·  your best run yet!"]),
        ("lost", False, ["Defeat", "You fell in wave 3 of 10  ·  seed 7"]),
    ],
)
def test_the_results_show_the_outcome_and_each_figure_under_its_name(small, outcome, is_best, lines):
    run, names = run_with(CONTENT), ("kills", "interceptions", "camps_looted", "gold_earned", "retries")
    run.state.outcome, run.state.waves_cleared = outcome, 2
    for number, name in enumerate(names, 11):
        setattr(run.state.figures, name, number)
    (game := small()).open(Results, run, 0, is_best, list, list)
    shown = texts(game)
    assert shown[:2] == lines
    assert [int(*after(shown, name.replace("_", " ").capitalize())) for name in names] == [11, 12, 13, 14, 15]


@pytest.mark.parametrize(("hp", "title"), [(100, "Wave cleared"), (1, "Defeat")])
def test_a_single_wave_ends_with_its_outcome_can_be_tried_again_and_saves_nothing(small, hp, title):
    wave = {"order": 1, "arena": "void", "objectives": [{"kind": "survive", "time": 0.5 if hp > 1 else 30}]}
    rules = {"battle": CONTENT.to_data()["rules"]["battle"] | {"prepare": 0.1, "settle": 0.1}}
    rules["battle"] |= {"start_effects": [], "overtime_burn": 1}
    content = content_with(waves={"short": wave | {"time_limit": 1}}, rules=rules)
    first = (game := small(content)).open(SingleWaveScreen, content, "short", 1)
    for _step in range(100):
        game.top.update(0.1)
    game.press("escape")
    assert game.top.title == title and "0 kills" in game.top.words
    game.click("Try again")
    assert game.top is not first and game.top.area.live.snapshot.tick == 0
    game.press("escape")
    game.click("Leave")
    assert not game.top and game.services.profile.saved_run.value is None
