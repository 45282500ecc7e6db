from dataclasses import replace

import numpy as np
import pytest

from game.lab.hit_map import hit_times
from game.lab.turning import Setup, Trial, default_turn_rate, fly, plain_shot, tightest_turn
from tests.scenes import CONTENT, content_with

SHOT = replace(plain_shot(CONTENT), speed=300.0, lifetime=1.0)


def test_the_lanes_are_each_rate_then_the_leading_bolt_then_the_control():
    lanes = Setup(SHOT, (2, 6), (0, 0), leading=4).lanes()
    assert [(lane.homing, lane.lead) for lane in lanes] == [(2, 0), (6, 0), (4, 1), (0, 0)]
    assert len({lane.element for lane in lanes}) == 4 and len(Setup(SHOT, (2,), (0, 0)).lanes()) == 2


def test_a_bolt_turns_at_its_speed_over_its_rate_and_the_control_flies_straight():
    guided, control = fly(CONTENT, Setup(SHOT, (3.0,), (0, 100)))
    assert (guided.name, control.name, control.measured_radius) == ("3 rad/s", "control", None)
    assert guided.measured_radius == pytest.approx(100, abs=0.1) and guided.hit_after is None
    assert control.path == pytest.approx(np.array([(5 * tick, 0) for tick in range(61)]))


def test_a_bolt_flies_along_its_blind_circle_and_only_the_chosen_pair_is_filled():
    setup = Setup(SHOT, (3.0, 2.0), (0, 100))
    trial = Trial(CONTENT, setup, centre=2000)
    circles = [(each.x, each.y, each.radius, each.filled) for each in trial.circles(chosen=1)]
    sides = [(2100, 100, False), (1900, 100, False), (2150, 150, True), (1850, 150, True)]
    assert circles == [(1997.5, *side) for side in sides]
    assert np.hypot(*(fly(CONTENT, setup)[0].path - (-2.5, 100)).T) == pytest.approx(100, abs=0.1)


@pytest.mark.parametrize(("motion", "closing_speed"), [("still", 300), ("flee", 200)])
def test_the_time_to_hit_is_the_gap_over_the_closing_speed(motion, closing_speed):
    setup = Setup(SHOT, (3.0,), (150, 0), motion, target_speed=100)
    gap = 150 - SHOT.radius - CONTENT.enemies["dummy"].radius
    seconds = np.zeros(2)
    list(hit_times(CONTENT, setup, 3.0, np.array([(150.0, 0), (900.0, 0)]), seconds))
    times = [seconds[0], *(outcome.hit_after for outcome in fly(CONTENT, setup))]
    assert times == pytest.approx([gap / closing_speed] * 3, abs=1.01 / 60) and np.isnan(seconds[1])


def test_a_target_flees_straight_away_from_the_caster():
    setup = Setup(SHOT, (), (0, 0), "flee", target_speed=100)
    assert setup.velocities(np.array([(-30.0, 40), (0, 0)]), 0) == pytest.approx(
        np.array([(-60, 80), (0, 0)])
    )


@pytest.mark.parametrize(
    ("path", "radius"),
    [
        ([(0, 0)], None),
        ([(0, 0), (1, 0), (5, 0)], None),
        ([(0, 0), (3, 0), (3, 4)], 2.5),
        ([(0, 0), (0, 2)], 2**0.5),
    ],
)
def test_the_tightest_turn_is_the_smallest_circle_through_three_points(path, radius):
    assert tightest_turn(np.array(path, float)) == pytest.approx(radius)


def test_the_lab_starts_with_the_starting_wands_bolt_and_the_first_homing_cards_rate():
    wand = CONTENT.to_data()["rules"]["wand"] | {"cards": ["lance"]}
    content = content_with(
        rules={"wand": wand}, spells={"modifier_homing": {"type": 1, "meta": {"homing": 7}}}
    )
    shot = plain_shot(content)
    assert (shot.speed, shot.damage, shot.pierce, default_turn_rate(content)) == (800, 17, 0, 7)


WAYS = [
    {"ricochet": 2, "speed": 900.0},
    {"turn_back": 0.4},
    {"orbit": 120.0, "speed": 700.0},
    {"orbit": 120.0, "turn_back": 0.7, "weave": 30.0},
    {"weave": 40.0, "homing_delay": 0.2},
    {"beam": 900.0, "ricochet": 1},
]


@pytest.mark.parametrize("keys", WAYS, ids="+".join)
def test_the_hit_map_agrees_with_flying_each_target_alone_for_each_way_of_flying(keys):
    setup = Setup(replace(SHOT, **keys), (3.0,), (0, 0), "strafe", target_speed=40)
    targets, seconds = np.random.default_rng(1).uniform(-170, 170, (70, 2)), np.zeros(70)
    list(hit_times(CONTENT, setup, 3.0, targets, seconds))
    is_miss = np.isnan(seconds)
    assert 0 < is_miss.sum() < 70
    for cell in (*np.flatnonzero(is_miss)[-2:], *np.flatnonzero(~is_miss)[-3:]):
        alone = fly(CONTENT, replace(setup, target=tuple(targets[cell])))[0]
        assert alone.hit_after == (None if is_miss[cell] else seconds[cell])


def test_beams_that_need_several_ticks_of_work_are_still_mapped_as_one_tick():
    setup = Setup(replace(SHOT, speed=60.0, beam=5000.0, homing_range=0.0), (1.0,), (0, 0), "strafe", 600)
    targets, seconds = np.tile((4000.0, 0.0), (80, 1)), np.zeros(80)
    list(hit_times(CONTENT, setup, 1.0, targets, seconds))
    assert set(seconds) == {1 / 60}


def test_a_bolt_returns_to_the_labs_caster_and_a_ricochet_meets_the_labs_room():
    back = fly(CONTENT, Setup(replace(SHOT, turn_back=0.3), (), (0, 900)))[0].path
    assert back[:, 0].max() > 90 and back[-1, 0] < 10
    rebounded = fly(CONTENT, Setup(replace(SHOT, beam=500.0, ricochet=1), (), (0, 900)))[0].path
    assert rebounded == pytest.approx(np.array([(0, 0), (400, 0), (300, 0)]), abs=0.01)


@pytest.mark.parametrize("keys", [{"weave": 30.0}, {"turn_back": 0.5}, {"beam": 300.0, "turn_back": 0.5}])
def test_the_measured_radius_is_that_of_homing_alone(keys):
    guided = fly(CONTENT, Setup(replace(SHOT, **keys), (3.0,), (0, 100)))[0]
    assert guided.measured_radius == pytest.approx(100, abs=0.1)


def test_a_late_lock_moves_the_blind_circles_and_an_orbit_has_none():
    setup = Setup(replace(SHOT, homing_delay=0.2), (3.0,), (60, 100))
    circle = Trial(CONTENT, setup, centre=2000).circles()[0]
    turning = fly(CONTENT, setup)[0].path[12:] + 2000
    assert np.hypot(*(turning - (circle.x, circle.y)).T) == pytest.approx(100, abs=0.1)
    assert not Trial(CONTENT, replace(setup, shot=replace(SHOT, orbit=80.0))).circles()
