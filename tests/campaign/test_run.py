from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.campaign.fight import Fight
from game.campaign.run import Run, waves_in_order
from game.campaign.shop import UPGRADES, Arrange, Buy, MoveCard, Reroll, Sell, Upgrade
from game.errors import BadInputError
from game.sim.core.events import BATTLE
from game.sim.io import commands as c
from game.sim.io.snapshot import Phase
from game.sim.world import World
from game.spells.editing import CardPlace, wand_from_text, wand_to_text
from tests.scenes import BOUNCE, CONTENT, HOMING, SPARK, content_with


def rich(content=CONTENT, **state):
    run = Run.begin(content, 1)
    run.state.seats[0] = run.state.seats[0].model_copy(update={"gold": 500} | state)
    return run


def test_any_card_with_a_price_is_in_the_pool_and_no_other():
    content = content_with(spells={"mine_own": {"type": 1, "meta": {"shop_cost": 1}}, "free": {"type": 1}})
    offered = {card for seed in range(150) for card in Run.begin(content, seed).state.seats[0].offers}
    assert offered == {*CONTENT.spells, "mine_own"}


def test_a_bought_modifier_goes_where_it_has_an_effect():
    run = rich(offers=[HOMING])
    run.apply(0, Buy(0))
    assert (run.state.seats[0].wand, run.state.seats[0].gold, run.state.seats[0].offers) == (
        [HOMING, SPARK],
        482,
        [""],
    )
    run.apply(0, Sell(CardPlace("wand", 0)))
    assert run.state.seats[0].gold == 491


def test_a_card_dropped_on_a_full_wand_changes_places():
    run = rich(wand=[HOMING] * 3 + [SPARK], bag=[BOUNCE])
    run.apply(0, MoveCard(CardPlace("bag", 0), CardPlace("wand", 1)))
    assert (run.state.seats[0].wand, run.state.seats[0].bag) == ([HOMING, BOUNCE, HOMING, SPARK], [HOMING])


def test_upgrades_reach_the_fight_and_grow_dearer():
    run = rich()
    for kind in ("mana", "mana", "regen", "slot"):
        run.apply(0, Upgrade(kind))
    players = Fight(run).world.players
    assert (players.max_mana(0), players.casters[0].extra_regen, run.shop(0).room("wand")) == (200, 30, 5)
    assert run.state.seats[0].gold == 500 - 10 - 18 - 14 - 16


@pytest.mark.parametrize(
    ("state", "command", "reason"),
    [
        ({"gold": 17, "offers": [HOMING]}, Buy(0), "costs 18 gold"),
        ({}, Sell(CardPlace("wand", 0)), "only action"),
        ({}, Arrange((HOMING, SPARK)), "you lack Homing"),
        ({"wand": [SPARK] * 4, "bag": [SPARK] * 8, "offers": [SPARK]}, Buy(0), "bag is full"),
        (
            {"wand": ["trigger_bolt"] * 9, "bag": [SPARK], "upgrades": {"slot": 6}},
            MoveCard(CardPlace("bag", 0)),
            "8 deep",
        ),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(state, command, reason):
    run = rich(**state)
    before = run.state.model_dump()
    with pytest.raises(BadInputError, match=reason):
        run.apply(0, command)
    assert run.state.model_dump() == before


places = st.builds(CardPlace, st.sampled_from(("wand", "bag")), st.integers(0, 5))
deals = st.one_of(
    st.builds(Buy, st.integers(0, 5), st.none() | places),
    st.builds(MoveCard, places, st.none() | places),
    st.builds(Reroll),
    st.builds(Upgrade, st.sampled_from(UPGRADES)),
)


@given(st.lists(deals, min_size=20, max_size=60))
def test_no_order_of_shop_commands_loses_a_card_or_overfills_a_row(commands):
    run, owned = rich(), Counter([SPARK])
    for command in commands:
        offers = run.state.seats[0].offers
        try:
            run.apply(0, command)
        except BadInputError:
            continue
        owned.update([offers[command.offer]] if isinstance(command, Buy) else [])
        assert Counter(run.state.seats[0].wand + run.state.seats[0].bag) == owned
        assert (
            len(run.state.seats[0].wand) <= 4 + run.state.seats[0].upgrades.get("slot", 0)
            and len(run.state.seats[0].bag) <= 8
        )


def test_a_wand_survives_as_text():
    assert wand_from_text(wand_to_text(["追踪 弹", SPARK])) == ["追踪 弹", SPARK]
    assert wand_from_text(f"`{HOMING}, {SPARK}`\r\n") == [HOMING, SPARK]


def test_a_card_that_leaves_the_data_is_kept_for_its_return():
    away = Run(content_with(spells={BOUNCE: None}), rich(wand=[BOUNCE, SPARK]).state)
    assert (away.state.seats[0].wand, away.state.seats[0].shelved) == ([SPARK], [BOUNCE])
    assert Run(CONTENT, away.state).state.seats[0].bag == [BOUNCE]


def fight_out(run, commands):
    fight, phases = Fight(run), []
    while not fight.finished:
        assert fight.world.tick < 10_000
        fight.world.step(commands(fight.world))
        fight.after_tick()
        phases += fight.world.events["detail"][fight.world.events["type"] == BATTLE].tolist()
    return fight.world, phases


def test_a_battle_goes_through_its_states_and_pays_once():
    run = rich(gold=0)
    _, phases = fight_out(run, lambda world: [c.Kill(id_) for id_ in world.enemies.ids] * 2)
    assert phases == [Phase.RUNNING, Phase.SETTLEMENT, Phase.FINISHED]
    assert (run.state.seats[0].gold, run.state.figures.kills, run.state.waves_cleared) == (
        10 + 12 + 16 + 7 * 2,
        24,
        1,
    )
    assert run.state.seats[0].bag == run.state.seats[0].loot and len(run.state.seats[0].loot) == 1


def test_a_camp_withdraws_with_its_loot_when_time_is_up():
    run = rich()
    world, _ = fight_out(
        run, lambda world: [c.SetCheats(0, True, False), *map(c.Kill, world.enemies.ids[1:])]
    )
    assert (run.state.waves_cleared, run.state.seats[0].loot, world.tick) == (1, [], 120 + 85 * 60 + 108)


def test_overtime_ends_a_wave_that_nobody_can_win():
    wave = {
        "order": 1,
        "arena": "void",
        "camps": [{"kind": "dummy", "required": True}],
        "time_limit": 1,
        "power": 0,
    }
    run = rich(content_with(waves={"wave_01": wave}))
    world, _ = fight_out(run, lambda world: [])
    assert run.state.outcome == "lost" and world.tick < 90 * 60


def test_an_interception_pays_double():
    setup = [c.AddPlayer((1950, 2000)), c.Spawn("guardian", (1745, 2000), 20, (2000, 2000))]
    world = World(CONTENT, (4000, 4000), setup=setup)
    for _ in range(50):
        world.step([c.Cast(0, (0, 2000))])
    assert (world.battle.score.interceptions, world.battle.score.purse) == (1, 24)


def test_a_battle_restores_to_the_same_hash_at_any_stage():
    world = Fight(rich()).world
    for _ in range(12):
        twin = World.restore(CONTENT, world.save())
        for _ in range(70):
            world.step([c.Cast(0, (0, 0))])
            twin.step([c.Cast(0, (0, 0))])
        assert twin.hash() == world.hash()


def test_added_waves_that_share_an_order_stay_as_listed_and_come_before_the_games_own():
    second = CONTENT.to_data()["waves"]["wave_02"]
    content = content_with(waves={"b": second, "a": second})
    assert waves_in_order(content)[:5] == ["wave_01", "b", "a", "wave_02", "wave_03"]
