import json
from itertools import combinations
from math import dist

import pytest
from pydantic import ValidationError

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.campaign.shop import Buy, Reroll, Upgrade
from game.campaign.state import RunState
from game.errors import BadInputError
from game.sim.core.maths import Generator
from game.sim.io import commands as c
from tests.scenes import CONTENT, TESTS


def stored(version):
    return json.loads((TESTS / "stored" / str(version) / "home" / "run.json").read_text())


def win_a_wave(run):
    fight = Fight(run)
    while not fight.settled:
        fight.world.step([c.Kill(id_) for id_ in fight.world.enemies.ids])
        fight.after_tick()
    return run.state.seats


def test_a_shop_command_changes_only_the_seat_that_gave_it():
    run = Run.begin(CONTENT, 1, players=3)
    run.state.seats[1].gold = 200
    before = run.state.model_dump()["seats"]
    for command in (Reroll(), Buy(0), Upgrade("mana")):
        run.apply(1, command)
    after = run.state.model_dump()["seats"]
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]
    assert Fight(run).world.snapshot().players["max_mana"].tolist() == [100, 150, 100]


def test_each_seat_has_its_own_offers_and_the_first_has_those_of_a_lone_player():
    offers = [tuple(seat.offers) for seat in Run.begin(CONTENT, 5, players=4).state.seats]
    assert len(set(offers)) == 4 and list(offers[0]) == Run.begin(CONTENT, 5).state.seats[0].offers


def test_a_seed_gives_the_same_first_offers_as_in_the_first_format():
    seat = Run.begin(CONTENT, 5).state.seats[0]
    first_format = Generator(Generator(5).bits())
    for _ in seat.offers:
        first_format.bits()
    assert seat.streams.shop == first_format.state


@pytest.mark.parametrize("seed", range(4))
def test_a_reroll_never_changes_the_loot(seed):
    plain, rerolled = Run.begin(CONTENT, seed), Run.begin(CONTENT, seed)
    rerolled.apply(0, Reroll())
    assert win_a_wave(plain)[0].loot == win_a_wave(rerolled)[0].loot != []


def test_loot_is_drawn_from_the_more_expensive_half_of_the_cards():
    run = Run.begin(CONTENT, 1)
    prices = sorted(spell.meta.shop_cost for spell in CONTENT.spells.values() if spell.meta.shop_cost)
    run.shop(0).give_loot(camps=len(prices))
    looted = sorted(map(run.shop(0).price, run.state.seats[0].loot))
    assert looted == prices[len(prices) // 2 :] and looted[0] > prices[0]


def test_every_seat_is_paid_and_gets_loot():
    seats = win_a_wave(Run.begin(CONTENT, 1, players=3))
    assert [(seat.gold, len(seat.loot), seat.bag == seat.loot) for seat in seats] == [(72, 1, True)] * 3


@pytest.mark.parametrize("wave", range(len(CONTENT.waves)))
def test_a_party_starts_apart(wave):
    run = Run.begin(CONTENT, 1, players=4)
    run.state.waves_cleared = wave
    places = Fight(run).world.snapshot().players[["x", "y"]].tolist()
    assert len(places) == 4
    assert min(dist(*pair) for pair in combinations(places, 2)) > 2 * CONTENT.rules.player.radius


def test_a_seat_or_a_party_out_of_range_is_refused():
    with pytest.raises(BadInputError, match="1 to 4 players"):
        Run.begin(CONTENT, 1, players=5)
    with pytest.raises(BadInputError, match="no seat -1"):
        Run.begin(CONTENT, 1).apply(-1, Reroll())


def test_a_first_format_run_becomes_a_party_of_one_with_nothing_lost():
    old = stored(1) | {"a later key": 7}
    new = RunState.model_validate(old).model_dump(exclude_unset=True)
    (seat,) = new.pop("seats")
    assert new["version"] == 3 and seat.pop("streams")["shop"] == old.pop("random")
    assert new | seat | {"version": 1} == old


@pytest.mark.parametrize("damage", [{"random": "x"}, {"random": -1}, {"gold": None}, {"seed": []}])
def test_a_damaged_first_format_run_is_refused(damage):
    with pytest.raises(ValidationError):
        RunState.model_validate(stored(1) | damage)


def test_a_second_format_run_opens_whole_and_plays_on():
    run = Run(CONTENT, RunState.model_validate(stored(2)))
    assert (
        run.state.model_dump(exclude_unset=True, exclude={"seats": {"__all__": {"locked", "relic_offers"}}})
        == stored(2) | {"version": 3}
        and len(run.state.seats) == 2
    )
    win_a_wave(run)
    assert run.state.waves_cleared == 2
