from dataclasses import replace
from itertools import pairwise
from math import cos, hypot, sin

import pytest

from game.match.camera import SPANS, FollowCamera
from game.sim.io import commands as c
from game.view import ASPECT, Camera
from tests.bosses import BEGAN, ENTRANCE, START, boss_world, until

BOSS = (2500, 2000)


@pytest.fixture(scope="module")
def fight():
    return until(boss_world(), ENTRANCE)


def follow(snapshot, places, follower=None, camera=None):
    follower, cameras = follower or FollowCamera(), [camera]
    for place in places:
        cameras.append(follower.move(cameras[-1], snapshot, place, 1 / 60))
    return cameras[1:]


def shows(camera, at, margin):
    across, down = abs(at[0] - camera.x) + margin, abs(at[1] - camera.y) + margin
    return across < camera.span / 2 and down < 0.42 * camera.span / ASPECT  # The HUD has the rest.


def test_the_entrance_is_a_close_up_of_the_boss():
    (camera,) = follow(until(boss_world(), 10), [START])
    assert camera.x == BOSS[0] and camera.span < SPANS[0]


@pytest.mark.parametrize("reach", [200, 400, 500])
def test_a_player_who_runs_round_the_boss_sees_both_and_the_camera_never_jumps(fight, reach):
    angles = [tick * 220 / 60 / reach for tick in range(900)]
    places = [(BOSS[0] + reach * cos(angle), BOSS[1] + reach * sin(angle)) for angle in angles]
    cameras = follow(fight, places)
    assert all(
        shows(each, BOSS, 40) and shows(each, at, 60) for each, at in zip(cameras, places, strict=True)
    )
    for one, other in pairwise(cameras):
        assert hypot(one.x - other.x, one.y - other.y) < 5 and abs(one.span / other.span - 1) < 0.02


def test_the_zoom_comes_to_rest_and_has_a_limit(fight):
    assert follow(fight, [(2500, 2480)] * 200, camera=Camera(*BOSS))[-1].span == SPANS[1]
    far = (2500, 3500)
    assert follow(fight, [far] * 200, camera=Camera(*BOSS))[-1] == pytest.approx((*far, SPANS[-1]))


def test_the_camera_shows_a_death_that_ends_the_wave_and_otherwise_goes_back_to_the_player():
    world, follower = boss_world(), FollowCamera()
    (camera,) = follow(before := until(world, BEGAN), [START], follower)
    dead = until(world, BEGAN + 1, c.Kill(0))
    assert follow(dead, [START] * 200, follower, camera)[-1].x == pytest.approx(before.enemies["x"][0], abs=1)
    fighting_on = replace(dead, battle=before.battle)
    assert follow(fighting_on, [START] * 200, follower, camera)[-1] == pytest.approx(Camera(*START))
