from math import inf, nan
from typing import get_args

import pytest

from game.content.schema.combat import Ability
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.rules.ability_kinds import KINDS
from game.sim.world import World
from tests.scenes import CONTENT, events, trace


def two_players(*setup):
    return World(CONTENT, (4000, 4000), setup=[c.AddPlayer((1000, 1000)), c.AddPlayer((1500, 1000)), *setup])


@pytest.mark.parametrize(
    "wrong", [{"aim": (inf, 0)}, {"aim": (0, nan)}, {"aim": (1e30, 0)}, {"move": (2, 0)}, {"move": (nan, 0)}]
)
def test_input_out_of_range_can_be_neither_made_nor_read(wrong):
    with pytest.raises(ValueError):
        Input(**wrong)
    with pytest.raises(ValueError):
        c.from_data(["Play", {"player": 0, "input": wrong}])


@pytest.mark.parametrize(
    "data",
    [
        ["Cast", {"player": 0, "at": [inf, 0]}],
        ["Play", {"player": 0, "input": {"cast": True, "invulnerable": True}}],
        ["Spawn", {"kind": "hunter", "at": [0, 0], "hp": 0}],
        ["Damage", {"enemy": 0, "amount": -5}],
        ["Steer", {"enemies": [0, 1], "velocities": [[1, 1]]}],
        ["Launch", {"shot": {"speed": 1, "damage": 1, "radius": 1, "lifetime": 1}, "rays": [[0, 0, 5, 0]]}],
        ["Launch", {"shot": {"speed": nan, "damage": 1, "radius": 1, "lifetime": 1}, "rays": []}],
        ["Explode", {}],
    ],
    ids=lambda data: data[0],
)
def test_a_command_out_of_range_is_not_read(data):
    with pytest.raises(ValueError):
        c.from_data(data)


def test_input_moves_aims_casts_and_dashes_its_own_seat_alone():
    world = two_players()
    world.step([c.Play(1, Input(move=(0, 1), aim=(1500, 0), cast=True, dash=True))])
    for _ in range(29):
        world.step()
    snapshot = world.snapshot()
    assert snapshot.players["y"].tolist() == pytest.approx([1000, 1000 + 110 + 140])
    assert snapshot.bullets[["x", "vy"]].tolist() == [(1500, -350)]
    assert snapshot.players["mana"][0] == 100


def test_a_scripted_move_holds_until_the_keys_change():
    world = two_players(c.Move(0, (1, 0)))
    for given in [Input()] * 30 + [Input(move=(0, 1))] * 30 + [Input()] * 30:
        world.step([c.Play(0, given)])
    assert world.players.position(0) == pytest.approx((1110, 1110))


def test_a_player_who_leaves_is_neither_hunted_nor_dead_and_the_other_keeps_the_seat():
    world = two_players(c.Spawn("hunter", (700, 1000)))
    world.step()
    assert world.snapshot().enemies["target"].tolist() == [0]
    world.step([c.Leave(0), c.Leave(0), c.Leave(7), c.Play(0, Input(cast=True))])
    line = world.snapshot().to_dict()
    assert line["events"] == [{"type": "leave", "player": 0}]
    assert ([player["id"] for player in line["players"]], line["enemies"][0]["target"]) == ([1], 1)
    assert World.restore(CONTENT, world.save()).hash() == world.hash()


def test_every_kind_of_ability_in_the_schema_has_its_row():
    assert set(KINDS) == set(get_args(Ability.model_fields["kind"].annotation))


def test_each_enemy_has_its_own_leash_length():
    pair = [{"kind": "guardian", "at": [2000, y]} for y in (1900, 2100)]
    lines = trace(
        ticks=520,
        players=[{"at": [1450, 2000], "invulnerable": True}],
        enemies=pair,
        script=[{"tick": 1, "enemy": 1, "leash": 100.2}],
    )
    breaks = [(event["tick"], event["enemy"]) for event in events(lines, "leash_break")]
    assert breaks[0] == (201, 1) and next(tick for tick, enemy in breaks if enemy == 0) in (500, 501)
