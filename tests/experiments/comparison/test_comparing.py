from copy import deepcopy
from math import nan

import pytest

from game.experiments.comparison import comparing
from game.experiments.comparison.comparing import Paths, compare
from game.experiments.comparison.hints import hint_for
from game.experiments.comparison.reading import BODY_KEYS, Line
from tests.scenes import HOMING, SPARK, perform, trace

SCENE = {
    "players": [{"at": [1000, 1000], "wand": [HOMING, SPARK]}, {"at": [1000, 1300], "wand": [HOMING, SPARK]}],
    "enemies": [{"kind": "dummy", "at": [1300, 1150]}],
    "flags": [{"at": [100, 100]}],
    "script": [
        {"tick": 1, "player": 0, "cast": [2000, 1000]},
        {"tick": 1, "player": 1, "cast": [2000, 1300]},
    ],
}
HIT = 53  # The tick on which both bolts hit.


@pytest.fixture
def lines():
    return trace(**SCENE)


def first_of(lines, tolerance=0.5, paths=None):
    given = [Line(0, line["tick"], {key: line[key] for key in line if key != "tick"}) for line in lines]
    return compare(perform(**SCENE), given, tolerance, paths).first


def verdict(lines, tolerance=0.5):
    first = first_of(lines, tolerance)
    return first and (first.line.tick, first.differences[0].what)


def test_a_change_to_any_value_of_any_body_is_found(lines):
    assert verdict(lines) is None
    assert lines[0].keys() == {"tick", "searches", "events", *BODY_KEYS}
    for group in BODY_KEYS:
        for key in lines[9][group][0].keys() - {"id"}:
            changed = deepcopy(lines[9])
            changed[group][0][key] = 12345.0
            assert verdict([*lines[:9], changed]) == (10, f"{group}.0.{key}")


def test_bodies_and_events_may_come_in_any_order_and_ticks_may_be_left_out(lines):
    assert [event["type"] for event in lines[HIT - 1]["events"]].count("hit") == 2
    for line in lines:
        line["bullets"].reverse()
        line["events"].reverse()
    assert verdict(lines[::4]) is None


@pytest.mark.parametrize(
    ("off", "found"), [(0.5, None), (-0.51, (5, "bullets.1.y")), (nan, (5, "bullets.1.y"))]
)
def test_a_position_may_be_off_by_the_tolerance_and_no_more(lines, off, found):
    lines[4]["bullets"][1]["y"] += off
    assert verdict(lines) == found


def test_a_wide_tolerance_hides_no_damage_and_no_target(lines):
    lines[-1]["enemies"][0]["hp"] += 0.1
    assert verdict(lines, tolerance=100) == (60, "enemies.0.hp")
    lines[4]["bullets"][0]["target"] = 1
    assert verdict(lines, tolerance=100) == (5, "bullets.0.target")


@pytest.mark.parametrize(
    ("given", "what"),
    [
        ({"enemies": []}, "enemies"),
        ({"bullets": [{"id": 0}]}, "bullets"),
        ({"events": []}, "events.hit"),
        (
            {"events": [{"type": "hit", "damage": 11.0}, {"type": "hit"}, *[{"type": "end"}] * 2]},
            "events.hit.damage",
        ),
        ({"searches": 1}, "searches"),
        ({"hash": "0"}, "hash"),
    ],
)
def test_whatever_a_line_gives_must_be_whole_and_right(given, what):
    assert verdict([{"tick": HIT, **given}]) == (HIT, what)


def test_a_value_that_differs_is_named_before_an_earlier_hash():
    assert verdict([{"tick": 1, "hash": "0"}, {"tick": 9, "bullets": []}]) == (9, "bullets")


@pytest.mark.parametrize(("shift", "word"), [(1, "late"), (-1, "early")])
def test_a_trace_that_is_one_tick_off_is_told_so(lines, shift, word):
    shifted = [line | {"tick": line["tick"] + shift} for line in lines[:-1]]
    assert f"one tick {word}" in hint_for(first_of(shifted))


def test_a_change_that_never_comes_is_not_called_late(lines):
    unhurt = [{"tick": line["tick"], "enemies": [{"id": 0, "hp": 1000.0}]} for line in lines]
    for given in (unhurt, unhurt[:HIT]):
        assert "a bullet hits on this tick" in hint_for(first_of(given))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda b: {"x": b["x"] - 12}, "muzzle offset"),
        (lambda b: {"x": b["x"] - b["vx"] / 60}, "already moves on the tick"),
        (lambda b: {"x": b["x"] + 12}, "first turns"),
        (lambda b: {"id": b["id"] + 1}, "Ids count from 0"),
        (lambda b: {"vx": b["vx"] / 60, "vy": b["vy"] / 60}, "not pixels a tick"),
        (lambda b: {"vx": b["vx"] * 0.9}, "Turning never changes speed"),
        (lambda b: {"vy": -b["vy"]}, "y points down"),
        (lambda b: {"x": nan}, "division by zero"),
    ],
)
def test_a_well_known_mistake_gets_its_own_hint(lines, change, words):
    for bullet in (bullet for line in lines for bullet in line["bullets"]):
        bullet.update(change(bullet))
    assert words in hint_for(first_of(lines))


def test_the_picture_keeps_a_bounded_stretch_around_the_first_difference(lines, monkeypatch):
    monkeypatch.setattr(comparing, "MOST_POINTS", 30)  # Five ticks of six bodies.
    lines[29]["bullets"][0]["x"] += 1
    first_of(lines, paths=(paths := Paths()))
    assert set(paths.table()[:, 0]) == set(range(25, 35))
