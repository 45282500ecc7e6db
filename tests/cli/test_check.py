"""`check` says ok only of what it read."""

import json
from pathlib import Path

import pytest

from game.cli import main
from tests.scenes import save_json

pytestmark = pytest.mark.usefixtures("frozen_base")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Writes files, runs a command among them, and returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(command, files):
        for name, value in files.items():
            path = save_json(Path(name), value)
            if isinstance(value, str):
                path.write_text(value)
        status = main(command.split())
        return status, *(text.replace("\\", "/") for text in capsys.readouterr())

    return run


def test_check_lists_the_files_that_it_read_and_those_that_it_did_not(run):
    status, out, err = run(
        "check mod",
        {
            "mod/spells.json": {"a": {"type": 0}, "b": {"type": 0}, "lance": None},
            "mod/duel.json": {"ticks": 7},
            "mod/Scenarios/Long.JSON": {"ticks": 9},
            "mod/monsters.json": {"a": {"hp": 5}},
            "mod/package.json": {"name": "mod"},
            "mod/old/spells.json": {},
        },
    )
    assert status == 0
    assert out.splitlines()[:2] == ["mod: ok (3 files read)", "  spells.json: 2 added, 1 removed"]
    assert "duel.json: a scenario of 7 ticks" in out and "Long.JSON: a scenario of 9 ticks" in out
    assert out.endswith("  not read: monsters.json, old/spells.json, package.json\n")
    assert 'monsters.json: not read, because of its name; did you mean "enemies.json"?' in err


def test_a_folder_with_no_data_file_is_not_ok_and_points_to_the_one_inside(run):
    files = {"mod/backup/spells.json": {}, "mod/data/spells.json": {}, "s.json": {"ticks": 1}}
    status, out, err = run("check mod", files)
    assert status == 0 and "ok" not in out + err
    assert 'holds no data file; did you mean "mod/data"' in err
    assert run("simulate s.json --data mod", {})[::2] == (0, err)


FAULTY = {
    "mod/spells.json": {},
    "mod/a.json": {"ticks": "x"},
    "mod/SCENARIOS/b.json": {},
    "mod/c.json": '{"ti',
}


@pytest.mark.parametrize("command", ["check mod", "check --data mod"])
def test_faulty_scenarios_fail_a_check_together_with_the_datas_faults(run, command):
    status, out, err = run(command, FAULTY)
    assert (status, out, len(err.splitlines())) == (2, "", 3)
    uses_faulty = {"ticks": 1, "enemies": [{"kind": "a", "at": [1, 1]}]}
    err = run(command, {"mod/enemies.json": {"a": {"hp": -1}}, "mod/d.json": uses_faulty})[2]
    named = [line.split()[1].rstrip(",") for line in err.splitlines()]
    assert named == ["mod/SCENARIOS/b.json", "mod/a.json", "mod/c.json", "mod/enemies.json"]


def test_other_commands_only_warn_of_a_folders_faulty_scenarios(run):
    status, _, err = run("simulate s.json --data mod", FAULTY | {"s.json": {"ticks": 1}})
    assert (status, [line.split()[0] for line in err.splitlines()]) == (0, ["warning:"] * 3)


@pytest.mark.parametrize(
    ("kind", "entries"),
    [
        ("enemies", {"a": {"hp": 5, "speed": 9}}),
        ("effects", {"a": {"duration": 2, "damage": 1}}),
        ("abilities", {"a": {"kind": "slam", "damage": 1}}),
        ("waves", {"a": {"order": 1, "arena": "court"}}),
        ("arenas", {"a": {"width": 300, "height": 300}}),
        ("spells", {"a": {"type": 0}}),
        ("rules", {"player": {"hp": 5, "speed": 9}}),
    ],
)
def test_a_file_under_another_name_is_judged_by_its_keys(run, kind, entries):
    status, out, err = run("check new_spells.json", {"new_spells.json": entries})
    assert status == 0 and f"ok (as {kind}: " in out and f'"{kind}.json"' in err


def test_each_data_folder_overrides_the_ones_before(run):
    files = {
        "one/enemies.json": {"a": {"hp": 1}, "b": {"hp": 2}},
        "two/enemies.json": {"b": {"hp": 3}},
        "s.json": {"ticks": 1, "enemies": [{"kind": kind, "at": [9, 9]} for kind in "ab"]},
    }
    for flags, health in [("--data one --data two", [1, 3]), ("--data one --data two --data one", [1, 2])]:
        out = run(f"simulate s.json --trace {flags}", files)[1]
        assert [enemy["hp"] for enemy in json.loads(out)["enemies"]] == health


@pytest.mark.parametrize("name", ["expectations.json", "scenarios/great_expectations.json"])
def test_a_scenario_with_a_name_like_that_of_expectations_is_still_a_scenario(tmp_path, capsys, name):
    save_json(tmp_path / "spells.json", {})
    scene = save_json(tmp_path / name, {"ticks": 5})
    assert main(["check", str(scene)]) == main(["check", str(tmp_path)]) == 0
    assert "ok (2 files read)" in capsys.readouterr().out
