"""Variants of the leash: a growing territory, an escort, a flag, an armoured back and home ground."""

from itertools import pairwise
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sim.world import World
from tests.scenes import SPARK, content_with, dummy, events, kin, perform, trace

QUICK = {"speed": 300, "return_speed": 400, "abilities": [], "touch_damage": 0}
VARIANTS = content_with(
    enemies={
        "plain": kin("guardian", **QUICK),
        "grower": kin("guardian", **QUICK, leash_growth=60, leash_most=340),
        "stone": kin("guardian", from_behind=0.25, abilities=[]),
    },
    effects={
        "banner": {"duration": 1, "damage_mult": 1.5},
        "keep": {"duration": 1, "damage_taken_mult": 0.4},
    },
)
HOME = [1000, 1000]


def player(x, y=1000, **more):
    return {"at": [x, y], "wand": [SPARK], "invulnerable": True} | more


def move(tick, x, y=0, who=0):
    return {"tick": tick, "player": who, "move": [x, y]}


def at(row):
    return row["x"], row["y"]


@pytest.mark.parametrize(("kind", "leashes"), [("grower", [310, 340, 340]), ("plain", [250, 250, 250])])
def test_each_arrival_home_lengthens_the_leash_up_to_its_limit(kind, leashes):
    lines = trace(VARIANTS, ticks=360, players=[player(1550)], enemies=[{"kind": kind, "at": HOME}])
    homes, breaks = events(lines, "home"), events(lines, "leash_break")
    assert [lines[home["tick"] - 1]["enemies"][0]["leash"] for home in homes[:3]] == leashes
    turned_at = [dist(at(lines[each["tick"] - 1]["enemies"][0]), HOME) for each in breaks[:3]]
    assert turned_at == pytest.approx([252.5, leashes[0] + 2.5, leashes[1] + 2.5], abs=2.6)
    assert sum(grown["amount"] for grown in events(lines, "grow")) == leashes[-1] - 250


def test_only_the_enemy_that_arrived_gets_a_longer_leash():
    enemies = [{"kind": "grower", "at": HOME}, {"kind": "grower", "at": [3000, 3000]}]
    last = trace(VARIANTS, ticks=120, players=[player(1550)], enemies=enemies)[-1]
    assert [enemy["leash"] for enemy in last["enemies"]] == [310, 250]


def escorted(ticks, script=()):
    enemies = [dummy(*HOME, velocity=[0, 90]), {"kind": "plain", "at": [1060, 1000], "follows": 0}]
    return perform(VARIANTS, ticks=ticks, players=[player(1500)], enemies=enemies, script=list(script))


def test_an_escorts_ring_and_return_track_its_body_on_every_tick():
    runner, arrivals = escorted(200), []
    for _ in runner.play():
        snapshot = runner.world.snapshot()
        body, escort = snapshot.enemies
        assert (escort["home_x"], escort["home_y"]) == at(body)
        arrivals += [dist(at(escort), at(body)) for _ in events([snapshot.to_dict()], "home")]
    assert arrivals and max(arrivals) <= 20


def test_an_escorts_home_stays_where_its_leader_died():
    runner = escorted(200, [{"tick": 31, "enemy": 0, "kill": True}])
    list(runner.play())
    (escort,) = runner.world.snapshot().enemies
    assert (escort["home_x"], escort["home_y"]) == pytest.approx((1000, 1045), abs=1.6)


FLAG = {"at": HOME, "leash": 100, "return_speed": 120, "effects": ["banner"]}


def test_a_flag_is_carried_drops_on_the_tick_that_it_passes_its_line_and_goes_straight_home():
    lines = trace(VARIANTS, ticks=140, players=[player(940)], flags=[FLAG], script=[move(1, 1, 0.2)])
    taken, dropped, home = (e["tick"] for e in events(lines, "flag_taken", "flag_dropped", "flag_home"))
    assert {at(line["flags"][0]) for line in lines[: taken - 1]} == {(1000, 1000)}
    assert all(at(line["flags"][0]) == at(line["players"][0]) for line in lines[taken - 1 : dropped])
    out = [dist(at(line["flags"][0]), HOME) for line in lines]
    assert out[dropped - 2] <= 100 < out[dropped - 1] and out[home - 1] == 0
    assert [a - b for a, b in pairwise(out[dropped - 1 : home - 1])] == pytest.approx(
        [2] * (home - dropped - 1)
    )


def test_nobody_takes_a_flag_until_it_is_home():
    players = [player(1000), player(1025, 1002)]
    lines = trace(VARIANTS, ticks=100, players=players, flags=[FLAG], script=[move(1, 1)])
    seen = [(e["type"], e.get("player")) for e in events(lines, "flag_taken", "flag_dropped", "flag_home")]
    assert seen == [("flag_taken", 0), ("flag_dropped", 0), ("flag_home", None), ("flag_taken", 1)]


def test_a_flag_drops_when_its_carrier_dies():
    content = content_with(effects={"banner": {"duration": 1, "period": 0.2, "damage": 500}})
    lines = trace(content, players=[player(1000, invulnerable=False)], flags=[FLAG], script=[move(1, 1)])
    assert [e["tick"] for e in events(lines, "flag_dropped")] == [events(lines, "death")[0]["tick"]]


def test_a_flags_effects_last_exactly_as_long_as_it_is_carried():
    casts = [{"tick": tick, "player": 0, "cast": [1400, 1000]} for tick in (80, 200)]
    script = [*casts, move(160, 1), move(195, 0)]
    lines = trace(
        VARIANTS, ticks=260, players=[player(1000)], enemies=[dummy(1400, 1000)], flags=[FLAG], script=script
    )
    assert [hit["damage"] for hit in events(lines, "hit")] == [15, 10]


@pytest.mark.parametrize(
    ("shooter", "start", "damage"), [(1450, 1260, 2.5), (1100, 1260, 20), (1400, 1100, 10)]
)
def test_an_armoured_back_reduces_only_hits_that_are_not_head_on_during_a_return(shooter, start, damage):
    enemies = [{"kind": "stone", "at": [start, 1000], "home": HOME}]
    script = [{"tick": 2, "player": 0, "cast": [start, 1000]}]
    lines = trace(VARIANTS, players=[player(shooter)], enemies=enemies, script=script)
    assert [hit["damage"] for hit in events(lines, "hit")] == [damage]


def test_an_armoured_back_also_reduces_damage_that_is_not_from_a_bullet():
    enemies = [{"kind": "stone", "at": [1260, 1000], "home": HOME}]
    lines = trace(VARIANTS, ticks=5, enemies=enemies, script=[{"tick": 3, "enemy": 0, "damage": 40}])
    assert lines[-1]["enemies"][0]["hp"] == 590


def test_home_ground_holds_only_while_its_target_stands_inside_the_ring():
    blows = [{"tick": tick, "enemy": 0, "player": 0, "damage": 10} for tick in (5, 80, 120)]
    enemies = [{"kind": "stone", "at": HOME, "home_ground": "keep"}]
    lines = trace(VARIANTS, ticks=120, players=[player(1200)], enemies=enemies, script=[*blows, move(90, 1)])
    assert [blow["damage"] for blow in events(lines, "damage")] == [4, 4, 10]


@given(st.integers(1, 150))
def test_a_world_with_leash_variants_continues_the_same_after_a_save_at_any_tick(tick):
    enemies = [
        dummy(*HOME, velocity=[0, 90]),
        {"kind": "grower", "at": [1200, 1000], "follows": 0, "home_ground": "keep"},
    ]
    scene = {"players": [player(1000)], "enemies": enemies, "flags": [FLAG], "script": [move(1, 1)]}
    runner = perform(VARIANTS, ticks=tick, **scene)
    list(runner.play())
    copy = World.restore(VARIANTS, runner.world.save())
    for _ in range(30):
        runner.world.step()
        copy.step()
    assert copy.hash() == runner.world.hash()
