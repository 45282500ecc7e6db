import json

import pytest

from game.bench.scenes import Crowd, LateBattle, OutOfRange
from game.sim.io import commands as c
from game.sim.world import World
from tests.scenes import CONTENT, HOMING, SPARK, content_with, dummy, perform


def through_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("scene_type", [Crowd, LateBattle])
def test_a_saved_world_restores_to_the_same_hash_and_goes_on_the_same(scene_type):
    """A twin is restored every 23 ticks, and then follows the world for 40."""
    scene, twins = scene_type(CONTENT, 1), {}
    for tick in range(432):
        if tick - 40 in twins:
            assert twins.pop(tick - 40).hash() == scene.world.hash()
        if tick % 23 == 0:
            twins[tick] = World.restore(CONTENT, through_json(scene.world.save()))
            assert twins[tick].hash() == scene.world.hash()
        commands = scene.next_commands()
        scene.world.step(commands)
        copied = [c.from_data(through_json(c.to_data(command))) for command in commands]
        for twin in twins.values():
            twin.step(copied)


@pytest.mark.parametrize(
    "command",
    [
        c.Move(0, (0, 1)),
        c.SetWand(0, (HOMING,)),
        c.SetCheats(0, True, False),
        c.ApplyEffect(0, "burn"),
        c.MoveHome(0, (5, 5)),
    ],
)
def test_the_hash_covers_what_cannot_be_seen(command):
    one, other = (perform(players=[{"at": [99, 99]}], enemies=[dummy(500, 500)]).world for _ in "ab")
    one.step()
    other.step([command])
    assert one.hash() != other.hash()


def test_commands_that_name_nobody_do_nothing():
    one, other = (perform(enemies=[dummy(500, 500)]).world for _ in "ab")
    one.step()
    other.step(
        [
            c.Cast(3, (0, 0)),
            c.Kill(7),
            c.Spawn("nothing", (1, 1)),
            c.ApplyEffect(0, "none"),
            c.BeginBattle("none"),
        ]
    )
    assert one.hash() == other.hash()


def test_replacing_the_content_changes_the_next_cast_and_drops_what_is_gone():
    enemies = [{"kind": "dodger", "at": [900, 900]}, {"kind": "guardian", "at": [2000, 2000], "hp": 300}]
    world = perform(players=[{"at": [99, 99], "wand": [HOMING, "lance", SPARK]}], enemies=enemies).world
    world.step([c.ApplyEffect(1, "stun")])
    edited = content_with(
        spells={HOMING: {"type": 1, "meta": {"homing": 4.5}}, "lance": None},
        enemies={"dodger": None, "guardian": {"hp": 1200}},
        effects={"stun": None},
        waves=dict.fromkeys(CONTENT.waves),
    )
    world.step([c.ReplaceContent(edited), c.Cast(0, (500, 99))])
    for _ in range(70):
        world.step()
    line = world.snapshot().to_dict()
    assert [bullet["homing"] for bullet in line["bullets"]] == [4.5]
    assert [(enemy["id"], enemy["hp"]) for enemy in line["enemies"]] == [(1, 600)]
    assert World.restore(edited, world.save()).hash() == world.hash()


def test_out_of_range_keeps_the_nearest_enemy_410_to_600_px_away():
    scene = OutOfRange(CONTENT, 1)
    for tick in range(900):
        scene.world.step(scene.next_commands())
        if tick % 100 == 7:
            bullets, enemies = scene.world.snapshot().bullets, scene.world.snapshot().enemies
            squared = (bullets["x"][:, None] - enemies["x"]) ** 2 + (
                bullets["y"][:, None] - enemies["y"]
            ) ** 2
            assert squared.min() >= 410**2 and squared.min(axis=1).max() <= 600**2
