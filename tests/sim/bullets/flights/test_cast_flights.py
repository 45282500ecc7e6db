"""The ways of flying as cards and volleys give them, with numbers taken from the rules."""

from math import dist, hypot, sin, tau

import pytest

from tests.scenes import bolt, content_with, dummy, events, flight, shoot, speed, trace, turns

CASTER = (1000, 1000)


def place(body):
    return body["x"], body["y"]


def test_a_boomerang_hits_on_the_way_out_and_on_the_way_back_and_ends_at_its_caster():
    lines = shoot(["bolt"], [dummy(1100, 1000)], 90, content=bolt(turn_back=0.5, pierce=5))
    out, back = events(lines, "hit")
    assert out["tick"] < 30 < back["tick"]
    (end,) = events(lines, "end")
    assert dist(place(end), CASTER) == pytest.approx(14 + 6)


@pytest.mark.parametrize("pace", [350, 2000, 30_000])
@pytest.mark.parametrize(("age", "way"), [(0.02, (1, 0)), (0.1, (0, -1)), (0.1, (-1, 1))])
def test_a_boomerang_reaches_a_walking_caster_at_any_speed_whatever_else_steers_it(pace, age, way):
    content = bolt(speed=pace, turn_back=age, radius=0, curve=3, homing=3, ricochet=99)
    walk = [{"tick": 1, "player": 0, "move": way}]
    lines = shoot(["bolt"], [], 50, walk, content)
    (end,) = events(lines, "end")
    assert dist(place(end), place(lines[end["tick"] - 1]["players"][0])) <= 14 + 1e-6


@pytest.mark.parametrize(("radius", "pace"), [(60, 350), (400, 100)])
def test_an_orbit_opens_within_half_a_second_and_circles_a_walking_caster_at_its_own_speed(radius, pace):
    walk = [{"tick": 1, "player": 0, "move": [1, 1]}]
    lines = shoot(["bolt"], [], 60, walk, bolt(orbit=radius, speed=pace))[29:]
    arms = [complex(*place(line["bullets"][0])) - complex(*place(line["players"][0])) for line in lines]
    assert [abs(arm) for arm in arms] == pytest.approx([radius] * 31)
    assert [60 * abs(arms[n + 1] - arms[n]) for n in range(30)] == pytest.approx([pace] * 30)


def test_a_rehit_waits_its_time_and_each_hit_uses_a_pierce():
    lines = shoot(["bolt"], [dummy(1020, 1000)], 90, content=bolt(speed=0, rehit=0.25, pierce=3))
    assert [hit["tick"] for hit in events(lines, "hit")] == [1, 16, 31, 46]


def test_copies_weave_opposite_ways_around_an_unchanged_course():
    lines = shoot(["bolt"], [], 40, content=bolt(weave=30, copies=1, spread=0))
    for id_, side in ((0, 1), (1, -1)):
        path = flight(lines, id_)
        assert [b["y"] - 1000 for b in path] == pytest.approx(
            [side * 30 * sin(tau * n / 30) for n in range(1, 41)], abs=1e-9
        )
        assert {(b["vx"], b["vy"]) for b in path} == {(350, 0)}


def test_a_late_lock_makes_no_search_before_its_age():
    lines = shoot(["bolt"], [dummy(1200, 1200)], 40, content=bolt(homing=3, homing_delay=0.5))
    assert [b["target"] for b in flight(lines)] == [None] * 30 + [0] * 10
    assert [line["searches"] for line in lines[:31]] == [0] * 30 + [1]


def test_a_beam_that_bounces_hits_its_whole_chain_on_the_tick_of_the_cast():
    chain = [dummy(1100, 1000), dummy(1100, 1150), dummy(1300, 1150), dummy(1300, 1350)]
    lines = shoot(["bolt"], chain, 2, content=bolt(beam=500, bounce=9))
    assert [(hit["tick"], hit["enemy"]) for hit in events(lines, "hit")] == [(1, 0), (1, 1), (1, 2)]
    assert not lines[0]["bullets"]


def test_a_payload_circles_the_player_who_cast_its_carrier():
    cards = {"carrier": {"trigger": "expire", "lifetime": 0.2}, "blade": {"orbit": 50}}
    content = content_with(spells={id_: {"type": 0, "meta": meta} for id_, meta in cards.items()})
    players = [{"at": [700, 700]}, {"at": CASTER, "wand": ["carrier", "blade"]}]
    last = trace(content, ticks=45, players=players, script=[{"tick": 1, "player": 1, "cast": [0, 0]}])[-1]
    assert [dist(place(blade), CASTER) for blade in last["bullets"]] == [pytest.approx(50)]


def volley_at(players, ticks, walls=(), **keys):
    volley = {"kind": "volley", "cooldown": 99, "range": 900, "speed": 120, "lifetime": 9} | keys
    content = content_with(abilities={"it": volley}, enemies={"it": {"speed": 0, "abilities": ["it"]}})
    players, enemies = [{"at": at} for at in players], [{"kind": "it", "at": CASTER}]
    return trace(content, ticks=ticks, players=players, enemies=enemies, walls=list(walls))


def test_an_enemy_s_missile_locks_the_nearest_player_in_sight_and_turns_at_its_rate():
    players, wall = [(1300, 1000), (1000, 1340), (1000, 690)], (900, 800, 200, 10)
    lines = volley_at(players, 120, [wall], count=2, spread=170, meta={"homing": 1, "homing_delay": 0.9})
    up, down = flight(lines, 0), flight(lines, 1)
    assert (up[-1]["target"], down[-1]["target"]) == (0, 1)
    assert turns(up)[1:74] == pytest.approx([0] * 53 + [1 / 60] * 20)
    assert [speed(missile) for missile in up] == pytest.approx([120] * len(up))


def test_an_enemy_s_missile_circles_a_player_who_stands_in_its_blind_circle():
    lines = volley_at([(1100, 1000)], 400, count=2, spread=170, meta={"homing": 1})
    assert not events(lines, "hurt")
    assert {missile["target"] for missile in flight(lines)} == {0}
    assert max(hypot(missile["x"] - 1100, missile["y"] - 1000) for missile in flight(lines)) < 2 * 120


def test_a_volley_s_own_homing_key_does_not_steer_an_enemy_s_bullets():
    lines = volley_at([(1300, 1000)], 30, count=2, spread=90, homing=9)
    assert {(b["target"], b["homing"]) for b in flight(lines)} == {(None, 0)}


def test_a_beam_that_is_a_payload_flies_on_the_tick_after_its_trigger_as_any_payload_does():
    cards = {"carrier": {"trigger": "expire", "lifetime": 0.1}, "beam": {"beam": 300}}
    content = content_with(spells={id_: {"type": 0, "meta": meta} for id_, meta in cards.items()})
    carrier, beam = events(shoot(["carrier", "beam"], [], 9, content=content), "end")
    assert (beam["tick"] - carrier["tick"], beam["x"] - carrier["x"]) == pytest.approx((1, 300))
