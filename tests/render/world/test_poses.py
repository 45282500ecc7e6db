"""How enemies move: they walk, pop in, swell before an attack, squash when hit and change with a phase."""

from dataclasses import replace

import numpy as np
import pytest

from game.gfx.figures import Pose
from game.render.world.poses import Poses, image_of
from game.sim.core import events
from game.sim.io import commands as c
from tests.render.bodies import added_by
from tests.render.pictures import CENTRE, film, only_events, place, until, without
from tests.scenes import SPARK, dummy

HUNTER = {"kind": "hunter", "at": CENTRE}


def poses_in(reel):
    """The first enemy's pose in each snapshot."""
    poses, seen = Poses(), []
    for shot in reel:
        if shot is not reel[0]:
            poses.feed(shot)
        number = poses.image_numbers(shot, np.zeros(len(shot.enemies), bool), shot.tick)[0]
        seen.append(image_of(int(number), shot.scenery.looks, 1.0)[3])
    return seen


def drawn(reel):
    bare = without(only_events(reel, events.SPAWN, events.WINDUP), "bullets", "players")
    return added_by("enemies", bare, place(reel[-1].enemies[0]))


def test_a_walker_leans_and_goes_through_every_step_and_a_stunned_one_is_still():
    script = [{"tick": 30, "enemy": 0, "effect": "stun"}]
    poses = poses_in(film(ticks=36, players=[{"at": [1900, 1000]}], enemies=[HUNTER], script=script))
    assert {pose.stride for pose in poses[2:29]} == set(range(8))
    assert all(pose.lean > 0 for pose in poses[2:29]) and set(poses[31:]) == {Pose()}


def test_a_moving_dummy_stays_a_plain_target():
    assert set(poses_in(film(ticks=20, enemies=[dummy(*CENTRE, velocity=[90, 0])]))) == {Pose()}


def test_a_spawned_enemy_pops_in_from_small():
    reel = film(commands=[c.Spawn("dummy", CENTRE)], ticks=20)
    assert drawn(reel[:2]).box.width < 0.5 * drawn(reel).box.width


def test_an_enemy_swells_for_as_long_as_it_winds_up_and_then_strikes():
    reel = film(ticks=140, players=[{"at": [1070, 1000]}], enemies=[{"kind": "guardian", "at": CENTRE}])
    began, struck = (until(reel, each)[-1].tick for each in (events.WINDUP, events.SLAM))
    poses = poses_in(reel)
    assert all(pose.fierce and min(pose.wide, pose.tall) > 1.15 for pose in poses[began + 18 : struck])
    assert poses[struck].tall < 0.9 and not poses[struck + 15].fierce
    assert len(drawn(reel[:struck])) > 1.25 * len(drawn(reel[:began]))


def test_a_stun_ends_the_swell_though_another_enemy_still_winds_up():
    enemies = [{"kind": "guardian", "at": [x, 1000]} for x in (1000, 1140)]
    scene = {"ticks": 100, "players": [{"at": [1070, 1000]}], "enemies": enemies}
    stun = until(film(**scene), events.WINDUP)[-1].tick + 20
    reel = film(**scene, script=[{"tick": stun, "enemy": 0, "effect": "stun"}])
    poses = poses_in(reel)
    assert len(reel[stun + 1].telegraphs) and poses[stun - 1].fierce and not poses[stun + 1].fierce


def test_a_hit_squashes_but_steady_fire_does_not_keep_an_enemy_flat():
    script = [{"tick": 1, "player": 0, "cast": CENTRE}]
    reel = film(players=[{"at": [900, 1000], "wand": [SPARK]}], enemies=[dummy(*CENTRE)], script=script)
    hit = until(reel, events.HIT)[-1]
    poses = poses_in([reel[0], *(replace(hit, tick=tick) for tick in range(1, 29))])
    assert poses[1].tall < 0.8 < 1.2 < poses[1].wide
    assert poses[1:].count(Pose()) == 16


@pytest.mark.parametrize("phase", [1, 2])
def test_each_phase_changes_a_bosss_picture(phase):
    shot, sprites = film(ticks=0, enemies=[{"kind": "warden", "at": CENTRE}])[0], set()
    for begun in (phase - 1, phase):
        shot.enemies["phase"] = begun
        (number,) = Poses().image_numbers(shot, np.zeros(1, bool), 0).tolist()
        sprites.add(image_of(number, shot.scenery.looks, 1.0)[0])
    assert len(sprites) == 2
