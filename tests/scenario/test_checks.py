import pytest

from game.errors import FileFaultsError
from game.scenario.checks import read_scenario
from tests.scenes import CONTENT, save_json

PLAYER, DUMMY = {"at": [5, 5]}, {"kind": "dummy", "at": [5, 5]}
SCRIPT = [{"tick": 1, "player": 0, "move": [1, 0]}, {"tick": 1, "enemy": 0, "kill": True}]


def read(tmp_path, **scenario):
    return read_scenario(save_json(tmp_path / "s.json", {"ticks": 5} | scenario), CONTENT)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("players", [PLAYER] * 65),
        ("enemies", [DUMMY] * 20_001),
        ("players", PLAYER),
        ("enemies", "dummy"),
        ("players", [PLAYER | {"wand": ["spark_bolt"] * 1001}]),
        ("players", [PLAYER | {"wand": ["trigger_bolt", "nothing"] * 12}]),
    ],
)
def test_a_faulty_list_causes_no_false_faults_in_other_keys(tmp_path, key, value):
    with pytest.raises(FileFaultsError) as caught:
        read(tmp_path, **{"players": [PLAYER], "enemies": [DUMMY], "script": SCRIPT, key: value})
    places = [fault.place for fault in caught.value.faults]
    assert places in ([key], ["players[0].wand"], [f"players[0].wand[{n}]" for n in range(1, 24, 2)])


def test_whatever_stands_in_a_wall_gets_a_warning(tmp_path):
    in_pillar, in_extra = [910, 570], [20, 20]
    _, warnings = read(
        tmp_path,
        arena="court",
        walls=[[10, 10, 20, 20]],
        players=[PLAYER, {"at": in_pillar}],
        enemies=[DUMMY | {"home": in_extra}, DUMMY | {"at": in_extra}],
        script=[{"tick": 1, "spawn": DUMMY | {"at": in_pillar}}, {"tick": 1, "enemy": 0, "home": in_extra}],
    )
    assert [warning.place for warning in warnings if "lies in the wall" in warning.cause] == [
        "players[1].at",
        "enemies[0].home",
        "enemies[1].at",
        "script[0].spawn.at",
        "script[1].home",
    ]


def test_only_a_passive_enemy_takes_a_velocity_without_a_warning(tmp_path):
    moving = DUMMY | {"velocity": [1, 0]}
    _, warnings = read(tmp_path, enemies=[moving, moving | {"kind": "hunter"}])
    assert [warning.place for warning in warnings] == ["enemies[1].velocity"]
