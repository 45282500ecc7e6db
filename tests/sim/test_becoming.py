"""One world takes another's state in place, and a checksum tells two apart."""

import pytest

from game.bots.fighter import play_tick
from game.bots.pilot import Pilot
from game.campaign.fight import Fight
from game.campaign.run import Run
from game.content.catalog import load_content
from game.match.local import LocalMatch
from game.sim.world import World

CONTENT = load_content()


def fight(wave):
    run = Run.begin(CONTENT, wave, 2)
    run.state.waves_cleared = wave - 1
    for number, seat in enumerate(run.state.seats):
        seat.wand = [
            "modifier_pierce_plus",
            "modifier_homing",
            "trigger_bolt",
            ("fire_bolt", "frost_bolt")[number],
        ]
        seat.relics, seat.upgrades = run.shop(number).relic_pool()[number::2], {"health": 200}
    return Fight(run).world


@pytest.mark.parametrize("wave", [5, 6, 7, 10])
def test_a_world_that_becomes_another_is_the_same_and_shares_nothing_that_changes(wave):
    world = fight(wave)
    start, twin = (World.restore(CONTENT, world.save()) for _ in range(2))
    match = LocalMatch(world)
    pilots = [Pilot(match, seat=seat) for seat in (0, 1)]
    for lap in range(12):
        for _ in range(90):
            play_tick(match, *pilots)
        if lap % 3 == 0:
            twin.become(start)  # Far from the other, with fewer kinds and shots.
        twin.become(world)
        before = world.hash()
        assert (twin.hash(), twin.checksum()) == (before, world.checksum())
        for _ in range(40):
            twin.step(match._plays.values())
        assert world.hash() == before
        for _ in range(40):
            match.step()
        assert twin.hash() == world.hash()


def test_the_checksum_changes_with_any_column_and_with_mana():
    world = fight(7)
    match = LocalMatch(world)
    pilot = Pilot(match)
    while not world.bullets.pool.count:
        play_tick(match, pilot)
    seen = {world.checksum()}
    columns = [
        column for each in (world.players, world.enemies, world.bullets) for column in each.pool.columns
    ]
    for column in columns:
        column[..., 0] += 1
        seen.add(world.checksum())
    world.players.casters[1].mana -= 1
    assert len(seen | {world.checksum()}) == len(columns) + 2
