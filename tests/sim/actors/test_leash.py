from math import cos, dist, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scenes import SPARK, events, trace

HOME = (2000, 2000)


def guard(players=((1450, 2000),), hp=200, at=HOME, ticks=1000, **more):
    guardian = {"kind": "guardian", "at": at, "home": HOME, "hp": hp}
    players = [{"at": place, "invulnerable": True, "wand": [SPARK]} for place in players]
    return trace(ticks=ticks, players=players, enemies=[guardian], **more)


def away(line):
    return dist(HOME, (line["enemies"][0]["x"], line["enemies"][0]["y"]))


def assert_turns_on_the_very_tick(lines):
    crossing = next(line for line in lines if away(line) > 250)
    assert events(lines, "leash_break")[0]["tick"] == crossing["tick"]
    assert (crossing["enemies"][0]["state"], crossing["enemies"][0]["target"]) == ("return", None)


def test_a_full_return_heals_210_and_the_enemy_fights_again_on_arrival():
    lines = guard()
    assert [(e["tick"], e["type"]) for e in events(lines, "leash_break", "home")] == [
        (501, "leash_break"),
        (847, "home"),
    ]
    heals = [(heal["tick"], heal["amount"]) for heal in events(lines, "heal")]
    assert heals == [(561, 30), (621, 30), (681, 30), (741, 30), (801, 30), (847, 60)]
    assert {key: lines[846]["enemies"][0][key] for key in ("hp", "state", "target")} == {
        "hp": 410,
        "state": "chase",
        "target": 0,
    }
    assert away(lines[850]) > away(lines[846])


def test_healing_stops_at_full_health():
    lines = guard(hp=555)
    assert [heal["amount"] for heal in events(lines, "heal")] == [30, 15]
    assert max(line["enemies"][0]["hp"] for line in lines) == 600


@given(st.floats(0, 6.3))
def test_a_return_starts_on_the_tick_that_the_leash_is_crossed_in_any_direction(angle):
    def out(distance):
        return (2000 + distance * cos(angle), 2000 + distance * sin(angle))

    assert_turns_on_the_very_tick(guard([out(500)], at=out(240.2), ticks=40))


def test_a_stunned_enemy_knocked_past_its_leash_returns_free_of_stun_and_knockback():
    script = [{"tick": 1, "enemy": 0, "effect": e} for e in ("stun", "slow")] + [
        {"tick": 2, "enemy": 0, "knockback": [0, 600]}
    ]
    lines = guard(script=script, ticks=30)
    assert_turns_on_the_very_tick(lines)
    turn = events(lines, "leash_break")[0]["tick"]
    assert away(lines[turn - 1]) - away(lines[turn + 8]) == pytest.approx(9 * 40 / 60)


def test_an_enemy_returns_when_its_home_moves_away():
    lines = guard(script=[{"tick": 5, "enemy": 0, "home": [2400, 2000]}], ticks=10)
    assert [event["tick"] for event in events(lines, "leash_break")] == [5]


def test_hits_hurt_a_returning_enemy_but_neither_turn_nor_delay_it():
    blows = [
        {"tick": tick, "enemy": 0, "player": 0, **blow}
        for tick in (520, 600, 700)
        for blow in ({"damage": 10}, {"effect": "stun"}, {"effect": "slow"}, {"knockback": [-90, 40]})
    ]
    calm, struck = guard(), guard(script=[*blows, {"tick": 530, "enemy": 0, "effect": "burn"}])
    assert [away(line) for line in struck] == [away(line) for line in calm]
    assert struck[846]["enemies"][0]["hp"] == 410 - 30 - 12


def test_a_returning_enemy_does_not_attack_or_hurt_on_contact():
    player = {"at": [1850, 2000]}
    guardian = {"kind": "guardian", "at": [1740, 2000], "home": HOME}
    lines = trace(ticks=360, players=[player], enemies=[guardian])
    assert lines[-1]["enemies"][0]["state"] == "return"
    assert events(lines, "windup", "volley", "slam", "hurt") == []


def test_crossing_the_leash_breaks_a_windup():
    lines = guard(script=[{"tick": 50, "enemy": 0, "knockback": [-900, 0]}], ticks=200)
    assert [event["type"] for event in events(lines, "windup", "leash_break", "volley")] == [
        "windup",
        "leash_break",
    ]


def test_a_wall_cannot_keep_an_enemy_from_its_home():
    wall = [[1850, 1500, 60, 1000]]
    assert [home["tick"] for home in events(guard(at=(1740, 2000), walls=wall, ticks=400), "home")] == [362]
    idle = guard(players=[], at=(1800, 2000), walls=wall, ticks=450)
    assert away(idle[-1]) == 0
    assert (idle[-1]["enemies"][0]["hp"], events(idle, "leash_break")) == (200, [])


def test_two_players_cannot_pull_an_enemy_back_and_forth():
    tug = [
        {"tick": tick, "enemy": 0, "player": tick // 10 % 2, "damage": tick / 500}
        for tick in range(510, 840, 10)
    ]
    lines = guard([(1450, 2000), (2560, 2000)], script=tug, ticks=847)
    distances = [away(line) for line in lines[500:]]
    assert distances == sorted(distances, reverse=True)
    assert [event["tick"] for event in events(lines, "leash_break", "home")] == [501, 847]
    assert lines[-1]["enemies"][0]["target"] == 0  # The nearer: no threat was gained on the way.


def test_threat_outranks_nearness_and_sight():
    script = [
        {"tick": 3, "enemy": 0, "player": 1, "damage": 1},
        {"tick": 5, "enemy": 0, "player": 0, "damage": 2},
    ]
    lines = guard([(1800, 2000), (3500, 2000)], script=script, ticks=6)
    assert [line["enemies"][0]["target"] for line in lines] == [0, 0, 1, 1, 0, 0]


@pytest.mark.parametrize(("player", "damage"), [((1950, 2000), 20), ((1550, 2000), 10)])
def test_head_on_hits_count_double_and_only_they_intercept(player, damage):
    cast = [{"tick": tick, "player": 0, "cast": [1750, 2000]} for tick in (2, 12, 22)]
    lines = guard([player], hp=damage * 2, at=(1745, 2000), script=cast, ticks=59)
    assert [hit["damage"] for hit in events(lines, "hit")] == [damage, damage]
    assert [kill["intercepted"] for kill in events(lines, "kill")] == [damage == 20]


def test_a_hunter_has_no_leash():
    lines = trace(
        ticks=900,
        players=[{"at": [500, 2000], "invulnerable": True}],
        enemies=[{"kind": "hunter", "at": HOME}],
    )
    assert events(lines, "leash_break") == []
    assert away(lines[-1]) > 1300


def test_a_return_clears_all_threat():
    script = [{"tick": 1, "enemy": 0, "player": 0, "damage": 1}]
    lines = guard(players=[(500, 2000)], at=(1755, 2000), ticks=400, script=script)
    assert events(lines, "home")
    assert (lines[0]["enemies"][0]["target"], lines[-1]["enemies"][0]["target"]) == (0, None)
