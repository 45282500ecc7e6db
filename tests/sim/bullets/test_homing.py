from math import atan2, degrees, pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scenes import BOUNCE, HOMING, SPARK, bolt, dummy, events, flight, shoot, speed, turns

offsets = st.floats(-280, 280)


def test_a_homing_bolt_arcs_into_a_target_that_the_control_misses():
    target = [dummy(1300, 1150)]
    assert [(e["tick"], e["damage"]) for e in events(shoot([HOMING, SPARK], target), "hit")] == [(53, 10.0)]
    assert events(shoot([SPARK], target), "hit") == []


@given(st.floats(0.01, 400), offsets, offsets, offsets, offsets)
def test_the_turn_never_passes_the_cap_and_speed_is_conserved(rate, x, y, vx, vy):
    path = flight(
        shoot(["bolt"], [dummy(1000 + x, 1000 + y, velocity=[vx, vy])], 90, content=bolt(homing=rate))
    )
    assert all(abs(turn) <= rate / 60 + 1e-9 for turn in turns(path))
    assert all(speed(bullet) == pytest.approx(350, rel=1e-12) for bullet in path)


@pytest.mark.parametrize(("y", "turn"), [(1030, 0.05), (970, -0.05)])
def test_it_turns_the_shorter_way(y, turn):
    assert turns(flight(shoot([HOMING, SPARK], [dummy(700, y)], 5))) == pytest.approx([turn] * 5)


@pytest.mark.parametrize("rate", [60 * pi, 120 * pi, 400, 1e9])
def test_any_strength_however_large_points_straight_at_the_target(rate):
    (first,) = flight(shoot(["bolt"], [dummy(812, 1200)], 1, content=bolt(homing=rate)))
    assert degrees(atan2(first["vy"], first["vx"])) == pytest.approx(135)


def test_it_locks_the_nearest_even_behind_and_ties_go_to_the_lower_id():
    assert flight(shoot([HOMING, SPARK], [dummy(1300, 1000), dummy(900, 1000)], 1))[0]["target"] == 1
    for ys in ((1200, 800), (800, 1200)):
        assert flight(shoot([HOMING, SPARK], [dummy(1100, y) for y in ys], 1))[0]["target"] == 0


def test_a_cone_prefers_what_is_ahead_but_settles_for_what_is_behind():
    behind, ahead = dummy(900, 1000), dummy(1350, 1050)
    assert flight(shoot(["modifier_seeker", SPARK], [behind, ahead], 1))[0]["target"] == 1
    assert flight(shoot(["modifier_seeker", SPARK], [behind], 1))[0]["target"] == 0


def test_a_lock_is_kept_at_any_distance_with_one_search():
    lines = shoot([HOMING, SPARK], [dummy(1300, 1000, velocity=[900, 0]), dummy(1450, 1060)], 100)
    assert {bullet["target"] for bullet in flight(lines)} == {0}
    assert sum(line["searches"] for line in lines) == 1


def test_it_locks_again_when_its_target_dies_and_not_on_whoever_takes_the_slot():
    script = [{"tick": 10, "enemy": 0, "kill": True}, {"tick": 10, "spawn": dummy(3000, 3000)}]
    path = flight(shoot([HOMING, SPARK], [dummy(1300, 1000), dummy(1350, 1100)], 20, script))
    assert [bullet["target"] for bullet in path] == [0] * 9 + [1] * 11


def test_a_lock_survives_the_deaths_of_others():
    enemies = [dummy(3000, 3000), dummy(3100, 3000), dummy(1390, 1000)]
    lines = shoot([HOMING, SPARK], enemies, 30, [{"tick": 5, "enemy": 0, "kill": True}])
    assert {bullet["target"] for bullet in flight(lines)} == {2}
    assert sum(line["searches"] for line in lines) == 1


def test_an_empty_field_makes_no_search():
    lines = shoot([HOMING, SPARK], [dummy(1200, 1200)], 60, [{"tick": 1, "enemy": 0, "kill": True}])
    assert sum(line["searches"] for line in lines) == 0
    assert turns(flight(lines)) == [0] * 60


def test_with_nothing_in_range_it_looks_again_each_tick():
    lines = shoot([HOMING, SPARK], [dummy(1600, 1000)], 40)
    assert [line["searches"] for line in lines] == [1] * 34 + [0] * 6


def test_bounce_hands_its_target_to_homing():
    lines = shoot([HOMING, BOUNCE, SPARK], [dummy(1200, 1000), dummy(1250, 1120, velocity=[90, 0])])
    (bounce,) = events(lines, "bounce")
    assert (bounce["tick"], bounce["enemy"]) == (29, 1)
    assert {bullet["target"] for bullet in flight(lines)[28:]} == {1}
    assert [hit["enemy"] for hit in events(lines, "hit")] == [0, 1]
    assert sum(line["searches"] for line in lines) == 2


def test_a_dodged_bolt_comes_round_and_hits():
    dodge = [
        {"tick": 36, "enemy": 0, "velocity": [-1200, 1500]},
        {"tick": 40, "enemy": 0, "velocity": [0, 0]},
    ]
    back = [{"tick": 70, "enemy": 0, "velocity": [-600, -300]}, {"tick": 85, "enemy": 0, "velocity": [0, 0]}]
    lines = shoot([HOMING, SPARK], [dummy(1300, 1000)], script=dodge + back)
    (hit,) = events(lines, "hit")
    assert hit["tick"] > 100
    assert abs(sum(turns(flight(lines)))) > pi


def test_a_still_target_in_a_blind_circle_is_circled_until_the_bolt_expires():
    lines = shoot([HOMING, SPARK], [dummy(1012, 1117)], 260)
    assert events(lines, "hit") == []
    assert [end["tick"] for end in events(lines, "end")] == [240]


def test_curve_turns_only_while_there_is_no_lock():
    content = bolt(curve=-1.2, homing=3)
    assert turns(flight(shoot(["bolt"], [], 4, content=content))) == pytest.approx([-0.02] * 4)
    assert turns(flight(shoot(["bolt"], [dummy(1300, 1000)], 4, content=content))) == [0] * 4


def test_acceleration_never_reverses():
    path = flight(shoot(["bolt"], [], 90, content=bolt(speed=300, acceleration=-600)))
    assert [bullet["vx"] for bullet in path] == pytest.approx([max(290 - 10 * n, 0) for n in range(90)])


def test_a_cone_guides_only_the_first_lock():
    enemies = [dummy(1300, 1000), dummy(1500, 1000), dummy(900, 1000)]
    path = flight(shoot(["modifier_seeker", SPARK], enemies, 10, [{"tick": 5, "enemy": 0, "kill": True}]))
    assert (path[0]["target"], path[-1]["target"]) == (0, 2)
