from dataclasses import replace

import pytest

from game.experiments.trials.duel import Duel, _keep_away
from game.lab.turning import plain_shot
from game.sim.io import commands as c
from game.sim.world import World
from tests.scenes import CONTENT, SPARK

SHOT = replace(plain_shot(CONTENT), speed=300.0, lifetime=2.0)
TOUCH = SHOT.radius + CONTENT.enemies["dummy"].radius


@pytest.mark.parametrize(("target", "closing_speed"), [("still", 300), ("flee", 150)])
def test_a_straight_shot_takes_the_gap_over_the_closing_speed(target, closing_speed):
    seconds = Duel(target=target, distance=(200, 200), aim=0).time_to_hit(CONTENT, SHOT, 1)
    assert seconds == pytest.approx((200 - TOUCH) / closing_speed, abs=1.01 / 60)


def test_by_default_the_target_stands_250_to_400_pixels_away():
    distances = [300 * Duel(aim=0).time_to_hit(CONTENT, SHOT, seed) + TOUCH for seed in range(20)]
    assert 250 <= min(distances) < 280 and 370 < max(distances) <= 405


def test_a_wand_and_a_shot_with_the_same_seed_have_the_same_error_of_aim():
    by_wand, by_shot = (
        [Duel().time_to_hit(CONTENT, weapon, seed) is not None for seed in range(12)]
        for weapon in ([SPARK], SHOT)
    )
    assert by_wand == by_shot and 0 < sum(by_shot) < 8


@pytest.mark.parametrize(("distance", "way"), [(51, (-30, -40)), (49, (0, 0))])
def test_the_caster_backs_away_only_from_an_enemy_that_is_nearer_than_it_began(distance, way):
    world = World(CONTENT, (500, 500), setup=[c.AddPlayer((100, 200)), c.Spawn("hunter", (130, 240))])
    assert _keep_away(world, distance) == c.Move(0, way)


def test_a_shot_that_orbits_has_the_duels_caster():
    def hits(distance):
        return Duel(distance=(distance, distance)).time_to_hit(CONTENT, replace(SHOT, orbit=80.0), 1)

    assert hits(80) is not None and hits(200) is None


def test_only_in_a_room_can_a_ricochet_save_a_badly_aimed_cast():
    def hits(ricochet, room):
        duel, shot = Duel(aim=60, distance=(200, 200), room=room), replace(SHOT, ricochet=ricochet)
        return sum(duel.time_to_hit(CONTENT, shot, seed) is not None for seed in range(10))

    assert hits(5, 50) > hits(0, 50) == hits(5, None)
