"""The `tune` command and `game.tune`, on the real game."""

import json

import pytest

import game
from game.cli import main
from game.experiments.trials.duel import Duels
from tests.scenes import CONTENT, FROZEN, HOMING, SPARK

SPEED, RATE = f"spells.{SPARK}.meta.speed", f"spells.{HOMING}.meta.homing"
# Every cast is the same, so a few trials decide.
DUEL = ["tune", "duel", "--data", str(FROZEN), "--aim", "0", "--distance", "100", "100", "--trials", "10"]
ASK = [*DUEL, "--find", f"{SPEED}=100:500", "--goal", "time_to_hit=0.4"]


@pytest.fixture
def no_plot(monkeypatch):
    monkeypatch.setattr(
        "game.experiments.results.figures.save_figure", lambda path, _: path.write_bytes(b"plot")
    )


def test_the_mod_that_it_writes_meets_the_goal(tmp_path, capsys):
    assert main([*ASK, "--jobs", "1", "--json", "--out", str(tmp_path)]) == 0
    result, content = json.loads(capsys.readouterr().out), game.load_content(FROZEN, tmp_path / "data")
    assert result["reached"] and content.spells[SPARK].meta.speed == result["values"][SPEED]
    assert Duels(aim=0, distance=(100, 100)).values(content, 99) == [1, pytest.approx(0.4)]
    assert content.warnings == game.load_content(FROZEN).warnings
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_goal_out_of_reach_is_exit_1_with_the_nearest_value(capsys):
    assert main([*ASK[:-1], "time_to_hit=9", "--jobs", "1", "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert (result["reached"], result["values"]) == (False, {SPEED: 100})


def test_the_order_in_which_trials_finish_changes_nothing(monkeypatch):
    flags = {"aim": 9, "distance": (60, 120), "trials": 10, "precision": 0.1, "jobs": 1}
    ask = ("duel", {SPEED: (100, 500)}, {"time_to_hit": 0.4}, CONTENT)
    first = game.tune(*ask, **flags)
    monkeypatch.setattr(Duels, "trials_per_task", 3)
    monkeypatch.setattr(
        "game.workers.Workers.map", lambda _, run, tasks: reversed(list(enumerate(map(run, tasks))))
    )
    assert game.tune(*ask, **flags) == first and first["intervals"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--find", "spells.nope.meta.speed=1:2"], 'there is no "nope"'),
        (["--find", RATE], "should be PATH=LOW:HIGH"),
        (["--find", f"{RATE}=2"], "should be two numbers"),
        (["--find", f"{RATE}=9:2"], "should be below the high"),
        (["--find", f"{RATE}=2:inf"], "should be a number"),
        (["--find", f"{RATE}=-1:2"], "homing: should be at least 0"),
        (["--find", f"spells.{SPARK}.meta.bounce=0.5:2"], "bounce: should be a whole number"),
        (["--find", f"spells.{SPARK}.meta.Speed=1:2"], "name the same number"),
        (["--goal", "hitrate=0.5"], 'did you mean "hit_rate"'),
        (["--goal", "hit_rate=50"], "never above 1"),
        (["--goal", "time_to_hit=1"], "given twice"),
        (["--precision", "0"], "the precision of time_to_hit"),
        (["--precision", "hit_rate=0.1"], "no goal for it"),
    ],
)
def test_bad_input_is_exit_2_before_any_trial(words, cause, capsys, monkeypatch):
    monkeypatch.setattr(Duels, "values", None)
    assert main([*ASK, *words, "--jobs", "1"]) == 2
    assert cause in capsys.readouterr().err


def test_a_trial_that_fails_is_named(capsys, monkeypatch):
    monkeypatch.setattr(Duels, "values", lambda *_: 1 / 0)
    assert main([*ASK, "--jobs", "1"]) == 1
    assert f"seed 0 failed at {SPEED}=100: ZeroDivisionError" in capsys.readouterr().err


def test_its_own_folder_can_be_used_again_but_no_other_file_is_replaced(tmp_path, monkeypatch, no_plot):
    monkeypatch.setattr(Duels, "values", lambda *_: [1, 1.0])

    def tune(path, content=CONTENT):
        game.tune("duel", {path: (100, 500)}, {"time_to_hit": 1}, content, trials=10, jobs=1, out=tmp_path)

    tune(SPEED)
    tune("rules.player.speed")
    rules = tmp_path / "data" / "rules.json"
    assert list(rules.parent.iterdir()) == [rules]
    assert json.loads(rules.read_text()) == {"player": {"speed": pytest.approx(300, abs=200)}}
    with pytest.raises(game.BadInputError, match="loads it as data"):
        tune(SPEED, game.load_content(rules.parent))
    for path in (rules, tmp_path / "plot.png", tmp_path / "tune.json"):
        path.write_text("{}")
        with pytest.raises(game.BadInputError, match=f"{path.name}: tune did not write this"):
            tune(SPEED)
        assert path.read_text() == "{}"
