"""Walls count: for harm, for locks, for paths and for spawns."""

import random
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sim.io import commands as c
from game.sim.world import World
from tests.scenes import (
    BOUNCE,
    HOMING,
    SPARK,
    bolt,
    content_with,
    dummy,
    events,
    flight,
    perform,
    shoot,
    trace,
)

WALL = [1200, 800, 10, 400]


def struck(lines):
    return [hit["enemy"] for hit in events(lines, "hit")]


def test_a_blast_on_a_wall_reaches_its_own_side_only():
    assert struck(shoot(["blast"], [dummy(1230, 1000), dummy(1170, 1060)], walls=[WALL])) == [1]


def test_a_large_bolt_does_not_reach_through_a_wall_but_does_past_its_end():
    enemies = [dummy(1200, 1060), dummy(1400, 1060)]
    assert struck(
        shoot(["bolt"], enemies, content=bolt(radius=80, pierce=5), walls=[[1000, 1020, 300, 8]])
    ) == [1]


@pytest.mark.parametrize("kind", ["slam", "volley"])
@pytest.mark.parametrize("walls", [[], [WALL]])
def test_an_enemys_attack_does_not_reach_through_a_wall(kind, walls):
    content = content_with(
        abilities={"it": {"kind": kind, "radius": 90, "range": 300}},
        enemies={"it": {"speed": 0, "leash": 100, "abilities": ["it"]}},
    )
    scene = {"players": [{"at": [1230, 1000]}], "enemies": [{"kind": "it", "at": [1150, 1000]}]}
    lines = trace(content, walls=walls, **scene)
    assert events(lines, kind) and bool(events(lines, "hurt")) == (not walls)


def test_a_tiny_caster_launches_nothing_beyond_a_thin_wall():
    content = content_with(
        rules={"player": perform().world.content.rules.player.model_dump() | {"radius": 2}}
    )
    lines = shoot([SPARK], [dummy(1100, 1000)], content=content, walls=[[1004, 900, 2, 200]])
    assert (struck(lines), events(lines, "end")[0]["x"]) == ([], pytest.approx(1004))


def test_homing_and_bounce_take_the_nearest_that_they_can_see():
    hidden, seen = dummy(1000, 1100), dummy(1300, 900)
    assert flight(shoot([HOMING, SPARK], [hidden, seen], 1, walls=[[900, 1050, 200, 9]]))[0]["target"] == 1
    assert flight(shoot([HOMING, SPARK], [hidden], 1, walls=[[900, 1050, 200, 9]]))[0]["target"] is None
    enemies = [dummy(1160, 1000), dummy(1240, 1000), dummy(1140, 1180)]
    assert struck(shoot([BOUNCE, SPARK], enemies, walls=[WALL])) == [0, 2]


def test_a_lock_is_kept_behind_a_wall():
    lines = shoot([HOMING, SPARK], [dummy(1300, 1000, velocity=[0, 900])], 14, walls=[[1100, 1040, 300, 9]])
    assert {bullet["target"] for bullet in flight(lines)} == {0}


def test_a_guardian_that_is_half_out_of_a_wall_can_be_hurt():
    guardian = {"kind": "guardian", "at": [1220, 1000], "home": [1220, 1400]}
    lines = shoot(
        [SPARK], [guardian], 40, [{"tick": 1, "enemy": 0, "home": [1220, 1400]}], walls=[[1205, 0, 90, 4000]]
    )
    assert struck(lines) == [0]


def walk(radius, walls, start, goal, ticks, size=(2000, 2000)):
    """The places of a hunter of that radius, until it touches the player."""
    content = content_with(enemies={"it": {"radius": radius, "speed": 240}})
    world = World(content, size, walls, setup=[c.AddPlayer(goal), c.Spawn("it", start)])
    places = []
    while not places or dist(places[-1], world.players.position(0)) > radius + 14.01:
        assert world.tick < ticks, places[-1]
        world.step()
        places.append(world.enemies.position(0))
    return places


@pytest.mark.parametrize(
    ("radius", "through"), [(11, True), (13, True), (14, False), (16, False), (50, False)]
)
def test_a_body_takes_a_gap_only_if_it_fits(radius, through):
    places = walk(radius, [[1000, 887, 40, 100], [1000, 1013, 40, 100]], (900, 1000), (1300, 1000), 200)
    assert all(abs(y - 1000) < 14 for _, y in places) == through


@pytest.mark.parametrize("door", [33, 40, 63])
def test_a_hunter_finds_the_one_door_that_it_fits_through(door):
    walk(16, [[1000, 0, 7, 613], [1000, 613 + door, 7, 2000]], (900, 1200), (1100, 1250), 400)


@given(st.integers(0, 10**6), st.sampled_from((5, 16, 26, 50)))
def test_among_any_walls_a_hunter_with_a_way_gets_there(seed, radius):
    """Round the outside there is always a way, and both stand there."""
    dice = random.Random(seed)
    sides = [dice.choice(((250, 12), (12, 250), (60, 60))) for _ in range(14)]
    walls = [(dice.uniform(200, 750), dice.uniform(200, 750), *side) for side in sides]
    walk(radius, walls, (120, dice.uniform(100, 1100)), (1080, dice.uniform(100, 1100)), 600, (1200, 1200))


@pytest.mark.parametrize("radius", [11, 16, 26, 50])
@pytest.mark.parametrize("start", [(900, 700), (1300, 800), (1200, 1150), (800, 1300)])
def test_a_hunter_goes_round_a_corner_to_a_player_who_stands_against_the_wall(radius, start):
    for place in ((986, 1030), (1035, 1084), (1084, 1068)):
        walk(radius, [[1000, 1000, 70, 70]], start, place, 200)


ROOM = [[1500, 500, 400, 30], [1500, 1070, 400, 30], [1500, 500, 30, 600], [1870, 500, 30, 600]]


@pytest.mark.parametrize("inside", [False, True])
def test_hunters_appear_only_where_they_can_reach_the_player(inside):
    wave = {"order": 1, "arena": "void", "hunters": [{"kind": "hunter", "count": 60}]}
    content = content_with(waves={"it": wave})
    for seed in range(4):
        player = c.AddPlayer((1700, 800) if inside else (1250, 800))
        world = World(content, (2400, 1600), ROOM, seed, [player, c.BeginBattle("it")])
        while not world.enemies.ids:
            world.step()
        enemies = world.snapshot().enemies[["x", "y"]].tolist()
        assert [1530 < x < 1870 and 530 < y < 1070 for x, y in enemies] == [inside] * 60


@pytest.mark.parametrize(("site", "home"), [((5000, -5000), (574, 26)), ((110, 300), (74, 300))])
def test_a_camp_outside_the_arena_or_in_a_wall_stands_beside_it(site, home):
    content = content_with(
        arenas={"it": {"width": 600, "height": 600, "camps": [site]}},
        waves={"it": {"order": 1, "arena": "it", "camps": [{"kind": "guardian", "count": 3}]}},
    )
    enemies = (
        World(content, (600, 600), [[100, 200, 80, 200]], setup=[c.BeginBattle("it")]).snapshot().enemies
    )
    assert enemies[["home_x", "home_y"]].tolist() == [home] * 3
    assert all(
        dist(at, home) < 27 and min(at) >= 26 and max(at) <= 574 for at in enemies[["x", "y"]].tolist()
    )
