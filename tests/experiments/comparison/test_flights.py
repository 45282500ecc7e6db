"""`compare` on scenes with the other ways of flying."""

import json

import pytest

from game.cli.main import main
from game.experiments.comparison.comparing import compare
from game.experiments.comparison.hints import hint_for
from game.experiments.comparison.reading import Line
from tests.scenes import bolt, content_with, dummy, events, perform, trace

SCENE = {
    "ticks": 40,
    "players": [{"at": [1000, 1000], "wand": ["bolt"]}],
    "walls": [[1100, 800, 10, 400], [890, 800, 10, 400]],
    "script": [{"tick": 1, "player": 0, "cast": [2000, 1100]}],
}


def first_of(lines, content, scene=SCENE):
    given = [Line(0, line["tick"], {key: line[key] for key in line if key != "tick"}) for line in lines]
    return compare(perform(content, **scene), given, 0.5).first


@pytest.mark.parametrize(
    ("meta", "tick", "words"),
    [
        ({"ricochet": 1}, 16, "it ricochets on this tick"),
        ({"orbit": 50}, 20, "It orbits"),
        ({"turn_back": 0.15}, 12, "steers for its caster"),
        ({"weave": 20}, 5, "It weaves"),
    ],
)
def test_a_wrong_position_is_explained_by_the_way_of_flying(meta, tick, words):
    content = bolt(**meta)
    lines = trace(content, **SCENE)[:tick]
    lines[-1]["bullets"][0]["y"] += 3
    assert words in hint_for(first_of(lines, content))


def test_the_ricochets_of_one_beam_may_come_in_any_order_but_each_must_be_right():
    content = bolt(beam=900, ricochet=4)
    lines = trace(content, **SCENE)[:1]
    assert [round(event["x"]) for event in events(lines, "ricochet")] == [1100, 900, 1100, 900]
    lines[0]["events"].reverse()
    assert first_of(lines, content) is None
    next(event for event in lines[0]["events"] if event["type"] == "ricochet")["y"] += 3
    assert [each.what for each in first_of(lines, content).differences] == ["events.ricochet.y"]


def test_a_hostile_bullets_target_is_explained_as_a_player():
    content = content_with(
        abilities={"missile": {"kind": "volley", "range": 900, "speed": 100, "meta": {"homing": 2}}},
        enemies={"launcher": {"speed": 0, "abilities": ["missile"]}},
    )
    scene = {
        "players": [{"at": [3000, 3000]}, {"at": [1000, 1000]}],
        "enemies": [{"kind": "launcher", "at": [1300, 1000]}, dummy(1300, 1100)],
    }
    line = trace(content, **scene)[-1]
    missile, *others = line["bullets"]
    assert (missile["hostile"], missile["target"]) == (True, 1)
    for wrong in ({"target": 0}, {"y": missile["y"] + 3}):
        hint = hint_for(first_of([line | {"bullets": [missile | wrong, *others]}], content, scene))
        assert "player" in hint and "enemy" not in hint


def test_a_port_may_print_a_beams_switch_as_a_number(tmp_path, capsys):
    scenario, lines = tmp_path / "scene.json", tmp_path / "trace.jsonl"
    scenario.write_text(json.dumps(SCENE | {"ticks": 2, "players": [{"at": [1000, 1000]}]}))
    beam = ["--set", "spells.spark_bolt.meta.beam=300"]
    assert main(["simulate", str(scenario), "--trace", *beam]) == 0
    printed = capsys.readouterr().out
    assert '"can_bounce": false' in printed
    lines.write_text(printed.replace('"can_bounce": false', '"can_bounce": 0'))
    assert main(["compare", str(scenario), str(lines), *beam]) == 0
