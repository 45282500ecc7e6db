"""What sets one run apart from another: starts, difficulties, drawn waves, locks and relics."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.campaign import shop
from game.campaign.run import Run
from game.campaign.state import Achievements
from game.content.catalog import load_content
from game.errors import BadInputError
from game.match.wave import WaveMatch
from game.sim.io import commands as c
from game.sim.io.cause import Cause
from game.sim.io.input import Input
from tests.scenes import CONTENT, HOMING, SPARK, content_with

CAMP = {"arena": "court", "camps": [{"kind": "guardian", "at": [1200, 600]}], "reward": 10}
DRAWN = {"arena": "court", "budget": 2000, "pool": ["swarmer", "hunter", "shooter"], "groups": 6}
FILES = {
    "relics": {name: {} for name in "abcdef"} | {"own": {"offered": False}},
    "starts": {"plain": {"order": 1}, "fiery": {"order": 2, "cards": ["fire_bolt"], "relics": ["own"]}},
    "difficulties": {"normal": {"order": 1}, "hard": {"order": 2, "health": 2, "power": 3, "budget": 1.5}},
}
SHOP = {"first_offers": [HOMING], "relic_choices": 3, "relics_sold": 2, "relic_cost": 60, "relic_step": 25}


def with_first_wave(**wave):
    rules = {"shop": CONTENT.to_data()["rules"]["shop"] | SHOP}
    return content_with(**FILES, rules=rules, waves={"wave_01": {"order": 1} | wave})


CAMPED = with_first_wave(**CAMP)
BUDGETED = with_first_wave(**DRAWN, elites=1, elite_effects=["steady"])
seeds = st.integers(0, 10**6)


def played(match, ticks):
    for _ in range(ticks):
        match.step()
    return match


def begun(run):
    return played(WaveMatch(run, 0), 130)


def test_a_start_has_its_wand_and_rule_and_the_first_takes_the_wand_of_the_rules():
    usual, fiery = (Run.begin(CAMPED, 1, start=start) for start in (None, "fiery"))
    assert (usual.state.seats[0].start, usual.state.seats[0].wand, usual.relics(0)) == ("plain", [SPARK], ())
    loadout = begun(fiery).snapshot.loadouts[0]
    assert (loadout.wand.cards, loadout.relics) == (("fire_bolt",), ("own",))


@pytest.mark.parametrize(
    ("choice", "hint"), [({"start": "firey"}, "fiery"), ({"difficulty": "hrad"}, "hard")]
)
def test_a_wrong_start_or_difficulty_is_refused_with_the_nearest(choice, hint):
    with pytest.raises(BadInputError, match=hint):
        Run.begin(CAMPED, 1, **choice)


def test_a_difficulty_reaches_the_fight():
    assert begun(Run.begin(CAMPED, 1, difficulty="hard")).snapshot.enemies["max_hp"].tolist() == [1200]


@given(seeds, st.sampled_from([("normal", 2000), ("hard", 3000)]))
def test_a_drawn_wave_spends_its_budget_on_every_kind_of_its_pool(seed, setting):
    *groups, elite = Run.begin(BUDGETED, seed, difficulty=setting[0]).wave.hunters
    spent = sum(group.count * BUDGETED.enemies[group.kind].hp for group in groups)
    assert spent == pytest.approx(setting[1], abs=25) and {g.kind for g in groups} == set(DRAWN["pool"])
    assert (elite.elite, elite.count) == ("steady", 1)


def test_seeds_draw_different_waves_and_the_shop_shows_the_one_that_is_fought():
    runs = [Run.begin(BUDGETED, seed) for seed in range(5)]
    assert len({run.wave.hunters for run in runs}) == 5
    for run in runs:
        assert WaveMatch(run, 0).snapshot.battle.enemies_left == sum(
            group.count for group in run.wave.hunters
        )


@given(seeds)
def test_the_first_shop_always_offers_homing(seed):
    offers = Run.begin(CAMPED, seed).state.seats[0].offers
    assert HOMING in offers and len(set(offers)) == 5


@given(seeds, st.integers(0, 4))
def test_a_locked_offer_stays_until_it_is_bought(seed, place):
    run = Run.begin(CAMPED, seed)
    run.state.seats[0].gold, card = 500, run.state.seats[0].offers[place]
    for command in (shop.Lock(place), shop.Reroll(), shop.Reroll()):
        run.apply(0, command)
        assert run.state.seats[0].offers[place] == card and run.state.seats[0].offers.count(card) == 1
    run.apply(0, shop.Buy(place))
    assert run.state.seats[0].locked == []


@pytest.mark.parametrize("intercepted", [True, False])
def test_only_an_interception_earns_a_choice_of_one_relic_from_three(intercepted):
    run = Run.begin(CAMPED, 1, start="fiery")
    match = begun(run)
    if intercepted:  # Its home moves behind the player, so that its return leads into the bolt.
        match.command(c.MoveHome(0, (1200, 1000)))
    match.command(c.Damage(0, 599, 0), c.Cast(0, (1200, 600)))
    played(match, 50)
    offers = run.state.seats[0].relic_offers
    assert run.state.waves_cleared == 1 and len(set(offers) - {"own"}) == (3 if intercepted else 0)
    if intercepted:
        run.apply(0, shop.TakeRelic(2))
        assert (run.relics(0), run.state.seats[0].relic_offers) == (("own", offers[2]), [])


@pytest.mark.parametrize("looted", [True, False])
def test_with_the_control_key_a_looted_camp_earns_a_relic_and_a_camp_that_left_does_not(looted):
    data = with_first_wave(**CAMP, time_limit=1).to_data()
    data["rules"]["shop"]["relic_for_any_camp"] = True
    run = Run.begin(type(CONTENT).from_data(data), 1)
    match = begun(run)
    match.command(c.Damage(0, 600 if looted else 1, 0))
    played(match, 70)
    assert (run.state.waves_cleared, run.state.figures.interceptions) == (1, 0)
    assert len(run.state.seats[0].relic_offers) == (3 if looted else 0)


def test_a_few_relics_can_be_bought_each_dearer_than_the_last():
    run = Run.begin(CAMPED, 1)
    run.state.seats[0].gold = 1000
    for _ in range(2):
        run.apply(0, shop.BuyRelics())
        run.apply(0, shop.TakeRelic(0))
    assert (run.state.seats[0].gold, len(set(run.relics(0)))) == (1000 - 60 - 85, 2)
    with pytest.raises(BadInputError, match="does not sell"):
        run.apply(0, shop.BuyRelics())


@pytest.mark.parametrize(
    ("wave", "moves_on"),
    [
        (CAMP, True),
        (CAMP | {"hunters": [{"kind": "swarmer", "time": 30}]}, False),
        (CAMP | {"camps": [{"kind": "guardian", "required": True}]}, False),
        (CAMP | {"objectives": [{"kind": "survive", "time": 30}]}, False),
    ],
)
def test_a_player_can_move_on_once_only_camps_are_left_and_gets_no_loot(wave, moves_on):
    run = Run.begin(with_first_wave(**wave), 1)
    match = begun(run)
    assert match.snapshot.battle.can_move_on == moves_on
    match.send(Input(move_on=True))
    played(match, 2)
    assert (run.state.waves_cleared, run.state.seats[0].bag) == (moves_on, [])


def test_a_party_moves_on_only_when_all_agree():
    run = Run.begin(CAMPED, 1, players=2)
    match = begun(run)
    for seat in (0, 1):
        match.send_for(seat, Input(move_on=True))
        played(match, 2)
        assert run.state.waves_cleared == seat


def test_a_defeat_knows_its_cause():
    run = Run.begin(with_first_wave(**CAMP, power=50), 1)
    played(WaveMatch(run, 0), 600)
    cause = run.state.seats[0].killed_by
    assert run.state.outcome == "lost" and cause in (
        Cause("guardian", f"guardian_{name}") for name in ("slam", "volley")
    )


def test_of_two_like_runs_the_harder_ranks_higher_and_then_the_one_with_fewer_retries():
    records = Achievements()
    for seed, harder, retries in ((1, 0, 2), (2, 1, 5), (3, 0, 0)):
        state = Run.begin(CAMPED, seed).state
        state.outcome, state.figures.retries = "won", retries
        records.add(state, 0, harder)
    assert [result.seed for result in records.best] == [2, 3, 1]


def test_a_chain_of_triggers_wins_nothing_with_no_hands_on_the_keys():
    ring, timer = "modifier_ring", "timer_bolt"
    run = Run.begin(load_content(), 7)
    run.state.waves_cleared, seat = 9, run.state.seats[0]
    seat.wand = [ring, HOMING, HOMING, "trigger_bolt", ring, timer, ring, timer, HOMING, "heavy_orb"]
    seat.upgrades = {"slot": 6, "regen": 5, "mana": 1}
    match = WaveMatch(run, 0)
    match.send(Input(aim=(600, 800), cast=True))
    while not match.fight.settled:
        match.step()
    assert run.state.outcome == "lost"
