"""Sweeps over the keys of the ways of flying."""

from game import sweep
from game.experiments.sweep.grid import make_grid
from game.experiments.trials.duel import Duels
from tests.scenes import CONTENT, content_with


def test_a_sweep_over_a_volleys_meta_shows_in_the_damage_to_players():
    content = content_with(
        abilities={"missile": {"kind": "volley", "range": 900, "speed": 300, "damage": 7, "cooldown": 9}},
        enemies={"launcher": {"speed": 0, "abilities": ["missile"]}},
    )
    scene = {
        "ticks": 150,
        "players": [{"at": [1000, 1000]}],
        "enemies": [{"kind": "launcher", "at": [1300, 1000]}],
        "script": [{"tick": 35, "player": 0, "move": [0, 1]}, {"tick": 60, "player": 0, "move": [0, 0]}],
    }
    rows = sweep(scene, {"abilities.missile.meta.homing": [0, 3]}, trials=1, content=content, jobs=1)
    assert [row["damage_to_players"] for row in rows] == [0, 7]


def test_varying_ricochet_in_a_duel_with_no_walls_gets_a_warning():
    vary = {"spells.spark_bolt.meta.ricochet": [0, 2]}
    in_the_open, in_a_room = (make_grid(Duels(room=room), CONTENT, vary, 1, 0) for room in (None, 100))
    assert "--room" in str(*in_the_open.warnings) and not in_a_room.warnings
