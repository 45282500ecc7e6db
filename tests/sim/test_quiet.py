"""`World.step_until` gives exactly what as many calls of `World.step` give."""

import os

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from game import limits
from game.bots.policies import Playthrough
from game.campaign.run import Run
from game.sim.core import event_log
from game.sim.core import events as e
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World
from game.spells.shot import Shot
from tests.scenes import CONTENT, HOMING, SOAK, SPARK, content_with

BOSS = {"hp": 150, "radius": 40, "speed": 20, "phases": ["rage"], "abilities": ["glare"]}
VARIED = content_with(
    abilities={
        "rage": {"kind": "volley", "below_health": 0.6, "range": 2000},
        "glare": {"kind": "volley", "cooldown": 20, "range": 2000},
    },
    enemies={"boss": BOSS, "giver": {"touch_damage": 1, "touch_effects": ["gift"]}},
    waves={"endure": {"order": 99, "arena": "court", "objectives": [{"kind": "survive", "time": 0.7}]}},
    relics={
        f"on_{on}": {"on": on, "every": 2, "effects": ["haste"]} for on in ("hit", "cast", "dash", "no_mana")
    }
    | {
        "fifth_hit": {"on": "hit", "every": 5, "effects": ["haste"]},
        "slow_hit": {"on": "hit", "every": 2, "cooldown": 0.9, "effects": ["haste"]},
        "fifth_cast": {"on": "cast", "every": 5, "cooldown": 1.5, "effects": ["haste"]},
        "on_kill": {"on": "kill", "effects": ["spring"]},
        "on_hurt": {"on": "hurt", "effects": ["spring"]},
        "on_head_on": {"on": "head_on", "effects": ["haste"]},
    },
    effects={
        "haste": {"duration": 0.4, "speed_mult": 1.3},
        "gift": {"mana": 30},
        "spring": {"duration": 1, "period": 0.1, "mana": 9},
    },
)
HERE = (600.0, 600.0)
STEAMING = ("modifier_stun", "fire_bolt", "frost_bolt")
EXTRAS = [
    c.Spawn("boss", (800, 600)),
    c.Spawn("guardian", (760, 600), hp=60),
    c.Spawn("dodger", (850, 620)),
    c.Spawn("hunter", (500, 500)),
    c.PlantFlag((660, 600), 70, 300, ("haste",)),
    c.BeginBattle("endure"),
    c.AddPlayer((560, 600)),
]
RELICS = ["on_hit", "on_cast", "on_dash", "on_no_mana", "fifth_hit", "slow_hit", "fifth_cast", "on_head_on"]
RELICS += ["on_kill", "on_hurt"]
axis = st.sampled_from((0.0, 1.0, -1.0))
aim = st.sampled_from((None, (800.0, 600.0), (600.0, 900.0), HERE))
held = st.one_of(
    st.builds(c.Play, st.just(0), st.builds(Input, st.tuples(axis, axis), aim, st.booleans(), st.booleans())),
    st.sampled_from((c.Cast(0, (800, 600)), c.Move(0, (1, 0)), c.Damage(0, 5, 0), c.Leave(1), c.Rejoin(1))),
)


def hurry_and_compare(make, script):
    """Holds each list of commands for its ticks in two worlds. Returns how many calls the quick one made."""
    quick, plain, calls = make(), make(), 0
    for commands, ticks in script:
        last = quick.tick + ticks
        while quick.tick < last:
            quick.step_until(last, commands)
            calls, events, counts = calls + 1, [], []
            while plain.tick < quick.tick:
                plain.step(commands)
                events += plain.events.tolist()
                counts.append(len(events))
            assert quick.tick <= last and quick.events.tolist() == events
            assert quick.log.counts_by_tick() == counts
        assert quick.hash() == plain.hash()
    return calls


@settings(
    max_examples=600 if os.environ.get("SPELLFORGE_SOAK") else 25,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
)
@given(
    extras=st.lists(st.sampled_from(EXTRAS), max_size=4),
    relics=st.lists(st.sampled_from(RELICS), max_size=3),
    wand=st.sampled_from([(SPARK,), (HOMING, "fire_bolt"), ("trigger_bolt", "blast"), STEAMING]),
    script=st.lists(st.tuples(st.lists(held, max_size=2), st.integers(20, 90)), min_size=2, max_size=4),
)
def test_quiet_ticks_in_one_call_change_no_result(extras, relics, wand, script):
    setup = [c.AddPlayer(HERE, wand, relics=tuple(relics)), *extras]
    hurry_and_compare(lambda: World(VARIED, (1200, 1200), [(650, 400, 40, 120)], 1, setup), script)


@pytest.mark.parametrize("extra", EXTRAS, ids=lambda extra: getattr(extra, "kind", type(extra).__name__))
def test_each_rule_that_runs_on_every_tick_still_acts_on_its_own_tick(extra):
    setup = [c.AddPlayer(HERE, (SPARK,)), extra]
    walk, fire = ([c.Play(0, Input(move, (800, 600), cast=True))] for move in ((1, 0), (0, 0)))
    calls = hurry_and_compare(lambda: World(VARIED, (1200, 1200), setup=setup), [(fire, 200), (walk, 100)])
    assert calls < 200


@pytest.mark.parametrize("relic", RELICS[4:8])
def test_a_relic_counts_the_hits_and_casts_of_quiet_ticks_and_goes_off_on_its_own_tick(relic):
    returning = c.Spawn("guardian", (800, 600), home=(100, 600), vigour=100)
    setup = [c.AddPlayer(HERE, (SPARK,), relics=(relic,)), returning]
    fire = [c.Cast(0, (800, 600))]
    hurry_and_compare(lambda: World(VARIED, (1200, 1200), setup=setup), [(fire, 240)])


@pytest.mark.parametrize("relics", [(), ("on_kill",), ("on_hurt",), ("fifth_hit",)])
@pytest.mark.parametrize("kind", ["boss", "guardian", "hunter", "dodger"])
def test_effects_that_hurt_and_kill_within_a_stretch_change_no_result(kind, relics):
    enemies = [c.Spawn(kind, (760, y), vigour=2) for y in (600, 640)]
    setup = [c.AddPlayer(HERE, (HOMING, HOMING, *STEAMING), relics=relics), *enemies]
    script = [([c.Play(0, Input(aim=(800, 600), cast=casts))], 70) for casts in (True, False, True, False)]
    hurry_and_compare(lambda: World(VARIED, (1200, 1200), setup=setup), script)


def test_mana_from_an_enemys_touch_is_not_lost():
    setup = [c.AddPlayer(HERE, (HOMING,) * 9 + (SPARK,)), c.Spawn("giver", (700, 600), vigour=100)]
    hurry_and_compare(lambda: World(VARIED, (1200, 1200), setup=setup), [([c.Cast(0, (0, 600))], 30)] * 6)


@pytest.mark.parametrize("steps", [1, 3])
def test_work_that_must_wait_for_a_later_tick_ends_a_stretch(steps, monkeypatch):
    monkeypatch.setattr(limits, "STAGE_STEPS", steps)
    pack = [c.Spawn("guardian", (760, 300 + 20 * n), vigour=9) for n in range(32)]
    setup = [c.AddPlayer(HERE, ("modifier_pierce_plus", *STEAMING), invulnerable=True), *pack]
    script = [([c.Play(0, Input(aim=(800, 600), cast=casts))], 120) for casts in (False, True, False)]
    hurry_and_compare(lambda: World(VARIED, (1200, 1200), setup=setup), script)


def test_bullets_fly_on_while_their_pool_grows():
    world, shot = World(CONTENT, (1200, 1200)), Shot(60.0, 1.0, 4.0, 9.0)
    for _ in range(120):
        world.step([c.Launch(shot, np.array([(100.0, 600.0, 1.0, 0.0)]))])
    assert world.snapshot().bullets["x"].tolist() == list(range(220, 100, -1))


def test_a_phase_that_a_burn_brings_on_begins_on_its_own_tick():
    setup = [c.AddPlayer(HERE, invulnerable=True), c.Spawn("boss", (900, 600), hp=95)]
    worlds = [World(VARIED, (1200, 1200), setup=[*setup, c.ApplyEffect(0, "burn")]) for _ in range(2)]
    hurry_and_compare(iter(worlds).__next__, [([], 170)])
    assert worlds[0].enemies.actor(0).phase == 1


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_players_who_lack_mana_report_that_in_the_order_of_their_commands(order):
    setup = [c.AddPlayer((600, y), (HOMING,) * n + (SPARK,)) for y, n in ((500, 4), (700, 7))]
    fire = [c.Play(seat, Input(aim=(900, 600), cast=True)) for seat in order]
    calls = hurry_and_compare(lambda: World(VARIED, (1200, 1200), setup=setup), [(fire, 180)])
    assert calls == (3 if order == (0, 1) else 180)


@pytest.mark.parametrize("relics", [(), ("on_no_mana",), ("fifth_cast",)])
@pytest.mark.parametrize("wand", [(HOMING,) * 4 + (SPARK,), ("heavy_orb",) * 9], ids=["slow", "never"])
def test_a_wand_that_is_short_of_mana_reports_that_on_every_tick(wand, relics):
    setup = [c.AddPlayer(HERE, wand, relics=relics), c.Spawn("spitter", (800, 600), vigour=100)]
    fire, worlds = [c.Play(0, Input((0, 1), (800, 600), cast=True))], []

    def make():
        worlds.append(World(VARIED, (1200, 1200), setup=setup))
        return worlds[-1]

    hurry_and_compare(make, [(fire, 300)])
    worlds[0].step_until(360, fire)
    assert (worlds[0].events["type"] == e.NO_MANA).sum() > 10


def test_a_phase_begins_on_its_own_tick_though_the_hits_before_it_are_quiet():
    setup, worlds = [c.AddPlayer(HERE, (SPARK,), True, True), c.Spawn("boss", (900, 600), vigour=2)], []

    def make():
        worlds.append(World(VARIED, (1200, 1200), setup=setup))
        return worlds[-1]

    hurry_and_compare(make, [([c.Cast(0, (900, 600))], 60)] * 3)
    assert worlds[0].enemies.actor(0).phase == 1


def test_arrays_that_grow_between_two_ticks_change_no_result():
    """A restored world has new arrays, so it shows whether the kernel was given old ones."""
    world = World(CONTENT, (1200, 1200), setup=[c.AddPlayer(HERE), c.Spawn("hunter", (900, 600))])
    fan = np.array([(600.0, 600.0, 1.0, 0.0)])
    shots = [Shot(300.0, 1.0 + n, 4.0, 2.0, pierce=200, weave=10.0 * (n == 20)) for n in range(21)]
    swarm = [c.Spawn("swarmer", (700 + n, 600)) for n in range(150)]
    script = [
        *([c.Launch(shot, fan, 0)] for shot in shots),
        [c.Launch(shots[0], fan.repeat(300, 0), 0)],
        swarm,
    ]
    for commands in (*script, [c.AddPlayer((800, 600))], *[[]] * 20, [c.Clear()], script[0], []):
        fresh = World.restore(CONTENT, world.save())
        for each in (world, fresh):
            each.step(commands)
        assert world.hash() == fresh.hash()


def test_a_hit_on_a_quiet_tick_still_angers_a_calm_camp_mate():
    sleeper = {"sight": 0, "speed": 0, "leash": 300}
    calm = content_with(enemies={"sleeper": sleeper}, rules={"camps": {"fight_as_one": True}})
    camp = [c.Spawn("sleeper", (800, y), home=(800, 650)) for y in (600, 700)]
    world = World(calm, (1200, 1200), setup=[c.AddPlayer(HERE, (SPARK,)), *camp])
    world.step_until(60, [c.Cast(0, (800, 600))])
    assert world.tick == 60 and world.enemies.pool.columns.target[:2].tolist() == [0, 0]


def test_a_player_who_walks_onto_the_aim_keeps_the_last_direction():
    walk = [c.Play(0, Input((0, 1)))]
    world = World(CONTENT, (1200, 1200), setup=[c.AddPlayer(HERE)])
    for _ in range(5):
        world.step(walk)
    onto = [c.Play(0, Input((0, 1), world.players.position(0)))]
    assert (
        hurry_and_compare(lambda: World(CONTENT, (1200, 1200), setup=[c.AddPlayer(HERE)]), [(onto, 6)]) == 1
    )


def test_a_player_who_stands_on_the_aim_keeps_the_direction_from_before():
    world = World(CONTENT, (1200, 1200), setup=[c.AddPlayer(HERE)])
    world.step([c.Play(0, Input(aim=(600, 900)))])
    world.step_until(10, [c.Play(0, Input(aim=HERE))])
    assert world.tick == 10 and world.players.casters[0].aim == (0, 1)


def test_it_stops_on_the_tick_of_an_event_that_the_caller_names():
    world = World(CONTENT, (1200, 1200), setup=[c.AddPlayer(HERE, (SPARK,)), c.Spawn("dummy", (700, 600))])
    world.step([c.Cast(0, (700, 600))])
    world.step_until(50, stop_at=e.bits_of(e.HIT))
    assert 10 < world.tick < 20 and e.HIT in world.events["type"]


def test_the_events_of_earlier_ticks_do_not_count_toward_a_ticks_limit(monkeypatch):
    monkeypatch.setattr(limits, "TICK_EVENTS", 2)
    log = event_log.EventLog()
    for _ in range(2):
        log.emit(e.HIT, 0, 0)
    assert event_log.is_overloaded(log.log)
    event_log.continue_in_next_tick(log.log)
    assert not event_log.is_overloaded(log.log) and log.event_count == 2


@SOAK
@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("seed", range(4))
def test_a_hurried_run_is_the_same_run(seed, players):
    played = [Playthrough(Run.begin(CONTENT, seed, players), hurry) for hurry in (None, 0)]
    for each in played:
        for _ in each.play("skilled", "head-off"):
            pass
    assert played[0].to_data() == played[1].to_data() and played[0].crowds == played[1].crowds
