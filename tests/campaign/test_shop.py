"""The shop's prices and limits. The frozen rules give 4 slots, a bag of 8 and half price for a sale."""

import pytest

from game.campaign import shop as s
from game.campaign.run import Run
from game.spells.editing import CardPlace
from tests.scenes import CONTENT, HOMING, SPARK, content_with

EXTRAS = {"health_cost": 11, "health_gain": 25, "power_cost": 13, "power_gain": 0.1, "relic_choices": 2}
RULES = {"shop": CONTENT.to_data()["rules"]["shop"] | EXTRAS}
STOCKED = content_with(rules=RULES, relics={"a": {}, "b": {}})


def run_with(content=STOCKED, **owned):
    run = Run.begin(content, 1)
    run.state.seats[0] = run.state.seats[0].model_copy(update={"gold": 1000} | owned)
    return run


def paid(run, command):
    before = run.state.seats[0].gold
    run.apply(0, command)
    return before - run.state.seats[0].gold


@pytest.mark.parametrize(
    ("command", "prices"),
    [
        (s.Reroll(), [3, 5, 7]),
        (s.Upgrade("slot"), [16, 24, 32]),
        (s.Upgrade("mana"), [10, 18, 26]),
        (s.Upgrade("regen"), [14, 22, 30]),
        (s.Upgrade("health"), [11, 19, 27]),
        (s.Upgrade("power"), [13, 21, 29]),
        (s.Sell(CardPlace("bag", 0)), [-9, -5, -14]),
    ],
)
def test_each_deal_has_its_price(command, prices):
    run = run_with(bag=[HOMING, SPARK, "lance"])
    assert [paid(run, command) for _ in prices] == prices


@pytest.mark.parametrize(("times", "extras"), [(0, (0, 0, 0, 0)), (3, (150, 90, 75, 0.3))])
def test_each_upgrade_adds_its_gain_to_the_player(times, extras):
    run = run_with(upgrades=dict.fromkeys(s.UPGRADES, times) if times else {})
    player = run.player(0)
    gains = (player.extra_mana, player.extra_regen, player.extra_health, player.extra_power)
    assert gains == pytest.approx(extras) and run.shop(0).room("wand") == 4 + times


def test_the_last_coin_can_be_spent():
    assert paid(run_with(gold=18, offers=[HOMING]), s.Buy(0)) == 18


@pytest.mark.parametrize(
    ("owned", "command", "reason"),
    [
        ({"gold": 17, "offers": [HOMING]}, s.Buy(0), "costs 18 gold, and you have 17"),
        ({"offers": [HOMING]}, s.Buy(1), "sold"),
        ({"offers": [""]}, s.Lock(0), "sold"),
        ({"locked": [0, 1, 2, 3, 4]}, s.Reroll(), "every offer is locked"),
        ({"upgrades": {"slot": 6}}, s.Upgrade("slot"), "all the slots"),
        ({}, s.Upgrade("luck"), "does not sell"),
        ({"relic_offers": ["a"]}, s.TakeRelic(1), "not on offer"),
        ({"relic_offers": ["a"]}, s.TakeRelic(-1), "not on offer"),
        ({"wand": [SPARK] * 4, "bag": [SPARK] * 8}, s.Buy(0), "the bag is full"),
        ({"wand": [SPARK] * 4, "bag": [SPARK]}, s.MoveCard(CardPlace("bag", 0)), "the wand is full"),
        ({"bag": [SPARK] * 4}, s.Arrange((SPARK,) * 5), "5 places in the wand, which has 4"),
        ({"bag": [SPARK] * 8}, s.Arrange(()), "9 places in the bag, which has 8"),
    ],
)
def test_a_deal_beyond_a_limit_is_refused_with_its_reason(owned, command, reason):
    with pytest.raises(s.RefusedError, match=reason):
        run_with(**owned).apply(0, command)


def test_an_upgrade_that_adds_nothing_is_not_sold():
    assert run_with(CONTENT).shop(0).upgrades == ["slot", "mana", "regen"]


def test_a_second_lock_unlocks_and_buying_keeps_the_other_locks():
    run = run_with()
    for command in (s.Lock(0), s.Lock(1), s.Lock(2), s.Lock(1), s.Buy(0)):
        run.apply(0, command)
    assert run.state.seats[0].locked == [2]


def test_loot_that_does_not_fit_in_the_bag_is_paid_at_its_full_price():
    run = run_with(bag=[SPARK] * 7)
    run.shop(0).give_loot(2)
    seat = run.state.seats[0]
    assert seat.bag[7:] == seat.loot[:1] and seat.gold == 1000 + STOCKED.spells[seat.loot[1]].meta.shop_cost


@pytest.mark.parametrize(
    ("cleared", "relics", "at_stake"),
    [(0, [], True), (8, ["a"], True), (9, [], False), (0, ["a", "b"], False)],
)
def test_a_relic_is_at_stake_only_while_one_is_left_and_a_shop_follows(cleared, relics, at_stake):
    run = run_with(relics=relics)
    run.state.waves_cleared = cleared
    briefing = run.briefing(0)
    assert (briefing.wave_number, briefing.wave_count, briefing.gold) == (cleared + 1, 10, 1000)
    assert briefing.relic_at_stake == at_stake


def test_data_with_no_waves_cannot_begin_a_run():
    data = CONTENT.to_data() | {"waves": {}}
    with pytest.raises(s.RefusedError, match="no waves"):
        Run.begin(type(CONTENT).from_data(data), 1)
