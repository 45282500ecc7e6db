import pytest

from game.sim.core import events
from game.sim.io import commands as c
from game.sim.io.bosses import entrance_in
from game.sim.io.input import Input
from game.sim.io.snapshot import Phase
from game.sim.world import World
from tests.bosses import BEGAN, ENTRANCE, START, boss_world, until
from tests.scenes import content_with, kin

RUSH = c.Play(0, Input(move=(1, 0), aim=(2500, 2000), cast=True, dash=True))
HUNTERS = [{"kind": "hunter", "count": 2, "time": 0}, {"kind": "hunter", "count": 3, "time": 60}]


def test_nobody_moves_or_casts_until_the_entrance_ends():
    world = boss_world()
    assert until(world, 1, RUSH).to_dict()["events"] == [{"type": "entrance", "enemy": 0}]
    last = until(world, ENTRANCE - 1, RUSH)
    assert (last.players[["x", "y"]].tolist(), last.enemies["x"].tolist()) == ([START], [2500])
    assert not len(last.bullets) and entrance_in(last).progress > 0.99
    after = until(world, ENTRANCE + 20, RUSH)
    assert after.players["x"][0] > START[0] and len(after.bullets) and entrance_in(after) is None


def test_a_boss_on_top_of_a_player_hurts_only_once_the_wave_has_begun():
    world = boss_world(camps=[{"kind": "ogre", "at": START}])
    waiting = until(world, BEGAN - 1)
    assert (waiting.battle.phase, waiting.players["hp"][0]) == (Phase.PREPARE, 100)
    assert until(world, BEGAN + 300).players["hp"][0] < 100


def test_several_bosses_enter_in_turn_and_all_must_die():
    world = boss_world(camps=[{"kind": "ogre", "at": [x, 2000]} for x in (1000, 3000)])
    assert [entrance_in(until(world, tick)).boss["id"] for tick in (10, 100)] == [0, 1]
    assert until(world, BEGAN + 1, c.Kill(0)).battle.goals == (("boss", 1),)
    assert until(world, BEGAN + 2, c.Kill(1)).battle.won


def test_a_bosss_death_ends_the_wave_and_every_hunter_pays():
    world = boss_world(hunters=HUNTERS)
    while not (now := until(world, world.tick + 1)).bullets["hostile"].any():
        assert world.tick < 600
    assert len(now.enemies) == 3
    end = until(world, world.tick + 1, c.Kill(0))
    assert end.battle.won and not len(end.enemies) and not len(end.bullets)
    assert (end.events["type"] == events.KILL).sum() == 3
    assert end.battle.gold == world.content.enemies["ogre"].gold + 5 * world.content.enemies["hunter"].gold
    assert World.restore(world.content, world.save()).hash() == world.hash()
    assert until(world, end.tick + 239).battle.phase == Phase.SETTLEMENT
    assert until(world, end.tick + 240).battle.phase == Phase.FINISHED


def test_without_the_objective_the_hunters_fight_on():
    world = boss_world(hunters=HUNTERS, objectives=[])
    until(world, BEGAN + 90)
    assert until(world, BEGAN + 91, c.Kill(0)).battle.goals == (("clear", 5),)


def test_a_wave_with_no_boss_has_no_entrance_and_must_be_cleared():
    battle = until(boss_world({"boss": False}), BEGAN - ENTRANCE).battle
    assert (battle.phase, battle.goals) == (Phase.RUNNING, (("clear", 1),))


def test_a_boss_stays_past_the_time_limit_and_one_that_is_still_to_come_counts():
    assert until(boss_world(time_limit=1), BEGAN + 70).battle.goals == (("boss", 1),)
    late = boss_world(camps=[{"kind": "dummy"}], hunters=[{"kind": "ogre", "time": 30}])
    assert until(late, BEGAN).battle.goals == (("boss", 1),)


def test_the_snapshot_tells_an_enemys_phase():
    world = boss_world()
    assert until(world, BEGAN).enemies["phase"].tolist() == [0]
    world.enemies.bodies.hp[0] *= 0.4
    now = until(world, BEGAN + 90)
    assert now.enemies["phase"].tolist() == [1, 0, 0]
    assert (now.scenery.looks[0].banners, now.scenery.looks[0].auras) == (("It roars!",), (0x40FF80,))


@pytest.mark.parametrize("in_return", [True, False])
def test_a_phase_waits_for_the_end_of_a_return_unless_it_is_marked_in_return(in_return):
    rage = {"kind": "volley", "windup": 0.5, "bursts": 3, "burst_interval": 0.2, "below_health": 0.5}
    content = content_with(
        enemies={"ogre": kin("guardian", phases=["rage"], regen=0)},
        abilities={"rage": rage | {"in_return": in_return}},
    )
    ogre = c.Spawn("ogre", (2260, 2000), home=(2000, 2000))
    world = World(content, (4096, 4096), setup=[c.AddPlayer((2260, 3000)), ogre])
    # An effect that comes during the wind-up makes the rules look at the ogre's tags again.
    script = {5: [c.Damage(0, 400, 0)], 10: [c.ApplyEffect(0, "burn")]}
    types = []
    for tick in range(120):
        world.step(script.get(tick, ()))
        types += world.events["type"].tolist()
    assert (types.count(events.PHASE), types.count(events.VOLLEY)) == ((1, 3) if in_return else (0, 0))
    assert world.snapshot().enemies["x"][0] == pytest.approx(2260 - 2 * 40, abs=2)  # It never stopped.
