import json
import sys

import pytest

import game
from game.cli import main
from tests.scenes import FROZEN, TESTS, python, save_json

ARC = TESTS / "scenarios" / "homing-arc.json"


def run(capsys, *words):
    return main([*map(str, words)]), *capsys.readouterr()


def test_the_trace_is_one_json_object_a_tick_and_nothing_else(capsys, frozen_base):
    status, out, err = run(capsys, "simulate", ARC, "--trace", "--data", FROZEN)
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, err, [line["tick"] for line in lines]) == (0, "", list(range(1, 121)))
    assert lines[0]["players"] == [{"id": 0, "x": 1000.0, "y": 1000.0, "hp": 100.0, "mana": 87.0}]
    assert (lines[0]["searches"], lines[0]["bullets"][0]["target"]) == (1, 0)
    assert len({line["hash"] for line in lines}) == 120


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("homing-arc", "hits           1"),
        ("bounce-handoff", "bounces        1"),
        ("leash-round-trip", "healed         210"),
    ],
)
def test_the_summary_counts_what_happened(capsys, name, fact):
    assert fact in run(capsys, "simulate", TESTS / "scenarios" / f"{name}.json", "--data", FROZEN)[1]


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ({}, "ticks: is missing"),
        (
            {"ticks": 5, "enemies": [{"kind": "gaurdian", "at": [1, 1]}]},
            'line 5: enemies[0].kind: there is no "gaurdian" in enemies.json; did you mean "guardian"?',
        ),
        ({"ticks": 5, "players": [{"at": [1]}]}, "players[0].at[1]: is missing"),
        ({"ticks": 5, "players": [{"at": [-9, 1]}]}, "players[0].at: lies outside the arena"),
        (
            {"ticks": 5, "players": [{"at": [1, 1], "wand": ["trigger_bolt"] * 12}]},
            "players[0].wand: circuits and triggers nest",
        ),
        (
            {"ticks": 5, "script": [{"tick": 1, "player": 0, "move": [1, 0]}]},
            "script[0].player: there is no player 0",
        ),
        ({"ticks": 5, "script": [{"tick": 1, "damage": 3}]}, 'script[0]: "damage" needs the key "enemy"'),
        (
            {"ticks": 5, "script": [{"tick": 0, "enemy": 0, "kill": True}]},
            "script[0].tick: should be at least 1",
        ),
        ([], "should be an object"),
    ],
)
def test_a_broken_scenario_gets_exit_2_with_the_file_the_entry_and_the_cause(
    capsys, tmp_path, scenario, words
):
    status, out, err = run(capsys, "simulate", save_json(tmp_path / "bad.json", scenario), "--data", FROZEN)
    assert (status, out) == (2, "")
    assert "bad.json" in err and words in err


def test_a_missing_file_or_folder_gets_exit_2(capsys, tmp_path):
    assert run(capsys, "simulate", tmp_path / "no.json")[0] == 2
    assert run(capsys, "simulate", ARC, "--data", tmp_path / "no")[0] == 2


def test_commands_with_no_window_ignore_the_users_data(capsys, home):
    save_json(home / "data" / "spells.json", {"spark_bolt": None})
    assert run(capsys, "simulate", ARC)[0] == 0


def test_the_crowd_has_its_counts_and_about_the_baselines_hits(capsys):
    figures = json.loads(run(capsys, "bench", "--ticks", 240, "--json", "--data", FROZEN)[1])
    assert (figures["enemies"], figures["bullets"]) == (500, 1500)
    assert 150 < figures["hits_per_tick"] < 210
    assert 0 < figures["median_ms"] <= figures["p99_ms"]


def test_the_scene_duel_times_duels_that_mostly_miss(capsys, monkeypatch):
    monkeypatch.setattr("game.bench.duels.DUELS", 40)
    figures = json.loads(run(capsys, "bench", "--scene", "duel", "--json", "--data", FROZEN)[1])
    assert figures["duels"] == 40 and 0 < figures["hit_rate"] < 0.3


def test_the_scene_of_flights_has_the_crowds_counts_and_keeps_hitting(capsys):
    arguments = ("bench", "--scene", "flights", "--ticks", 60, "--json", "--data", FROZEN)
    figures = json.loads(run(capsys, *arguments)[1])
    assert (figures["enemies"], figures["bullets"]) == (500, 1500)
    assert figures["hits_per_tick"] > 100


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_error_names_the_commands_that_need_none():
    result = python("-m", "game")
    assert result.returncode == 1
    assert "simulate" in result.stderr and "Traceback" not in result.stderr


def test_help_and_check_load_no_kernels():
    script = (
        "import sys, game.cli; game.cli.main(['check']); assert not {'numba', 'pygame'} & set(sys.modules)"
    )
    assert python("-c", script).returncode == 0


def test_the_public_api_runs_a_scenario():
    *_, last = game.run_scenario(ARC, game.load_content(FROZEN))
    assert isinstance(last, game.Snapshot)
    assert (last.tick, last.enemies["hp"].tolist(), last.to_dict()["enemies"][0]["state"]) == (
        120,
        [990],
        "chase",
    )
    with pytest.raises(game.BadInputError):
        game.run_scenario("no such file.json")


def test_a_recording_never_replaces_its_scenario(capsys, tmp_path):
    scenario = save_json(tmp_path / "scene", {"ticks": 3})
    assert run(capsys, "simulate", scenario, "--record", scenario)[0] == 2
    assert json.loads(scenario.read_text()) == {"ticks": 3}


def test_a_demo_whose_subject_was_removed_says_so(capsys, tmp_path):
    save_json(tmp_path / "spells.json", {"modifier_bounce": None})
    status, _, err = run(capsys, "demo", "bounce", "--data", tmp_path, "--out", tmp_path / "x.png")
    assert status == 2 and 'there is no "modifier_bounce"' in err
