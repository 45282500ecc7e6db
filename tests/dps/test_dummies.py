import numpy as np
import pytest

from game.dps.dummies import TARGET, velocity, with_target
from tests.scenes import CONTENT, content_with, kin


def path(motion, ticks):
    """The places after each tick, at a speed of 1 px a tick."""
    return np.cumsum([velocity(motion, 1.0, tick) for tick in range(ticks)], axis=0)


@pytest.mark.parametrize(("motion", "moves"), [("still", (0, 0)), ("flee", (150, 0)), ("strafe", (0, 150))])
def test_a_dummy_sets_off_at_the_given_speed(motion, moves):
    assert velocity(motion, 150, 0) == moves


def test_a_strafing_dummy_swings_evenly_to_both_sides_of_its_start():
    assert path("strafe", 160)[[39, 79, 119, 159]].tolist() == [[0, 40], [0, 0], [0, -40], [0, 0]]


def test_a_circling_dummy_goes_round_once_in_two_hundred_ticks():
    assert velocity("circle", 150, 50) == pytest.approx((0, 150), abs=1e-6)
    assert path("circle", 200)[-1] == pytest.approx((0, 0), abs=1e-6)


def test_a_jinking_dummy_turns_sharply_every_twenty_four_ticks_and_ends_where_it_began():
    steps = [velocity("jink", 1.0, tick) for tick in range(169)]
    assert [tick for tick in range(1, 169) if steps[tick] != steps[tick - 1]] == list(range(24, 169, 24))
    assert np.hypot(*np.array(steps[:144]).T) == pytest.approx(2, abs=0.03)
    assert path("jink", 168)[-1] == pytest.approx((0, 0), abs=1e-9)


def test_a_mods_dummy_is_kept_unless_it_fights_back():
    assert with_target(CONTENT) is CONTENT
    assert with_target(content_with(enemies={TARGET: kin("hunter")})).enemies[TARGET].passive
