import subprocess
import sys
import threading

import pytest

import game
from game.errors import BadInputError, RunError
from game.experiments.own_measures import OwnMeasures
from tests.scenes import CONTENT, TESTS

SCENE = {"ticks": 7, "players": [{"at": [1000, 1000]}]}
SCRIPT = f"""
import game
STEP = 3
def scaled(snapshots):
    return STEP * len(snapshots)
(row,) = game.sweep({SCENE}, trials=4, jobs=2, measures={{"scaled": scaled, "last": lambda s: s[-1].tick}})
print(row["scaled"], row["last"])
"""


def sweep(measures, **flags):
    return game.sweep(SCENE, None, CONTENT, measures=measures, **{"trials": 2, "jobs": 1} | flags)[0]


def test_a_scripts_functions_and_lambdas_run_on_several_cores():
    run = subprocess.run(
        [sys.executable, "-c", SCRIPT], capture_output=True, text=True, cwd=TESTS.parent, check=True
    )
    assert run.stdout.split() == ["21.0", "7.0"]


def test_a_folder_goes_on_with_the_same_function_and_refuses_a_changed_one(tmp_path, monkeypatch):
    monkeypatch.setattr("game.experiments.sweep.plot.write_plot", lambda *_: None)
    calls = []

    def times(factor):
        return {"ticks": lambda snapshots: calls.append(1) or factor * len(snapshots)}

    row = sweep(times(2), out=tmp_path)
    assert (row["ticks"], sweep(times(2), out=tmp_path), game.sweep(tmp_path), len(calls)) == (
        14,
        row,
        [row],
        2,
    )
    with pytest.raises(BadInputError, match="its own measures differ"):
        sweep(times(3), out=tmp_path)


def test_the_digest_follows_a_function_into_those_that_it_calls():
    def digest(source):
        names = {}
        exec(f"def outer(s): return inner(s)\n{source}", names)
        return OwnMeasures({"m": names["outer"]}).digest()

    assert (
        digest("def inner(s): return 1")
        == digest("\n\ndef inner(s): return 1")
        != digest("def inner(s): return 2")
    )


@pytest.mark.parametrize(
    ("measures", "cause"),
    [
        ([len], "should be a dict"),
        ({"m": 5}, "with a function"),
        ({"hits": len}, 'already a column "hits"'),
        ({"hits_low": len}, 'already a column "hits_low"'),
        ({"seed": len}, 'already a column "seed"'),
        ({"m": threading.Lock().acquire}, "cannot be sent"),
    ],
)
def test_a_wrong_measure_is_refused_before_any_trial(measures, cause):
    with pytest.raises(BadInputError, match=cause):
        sweep(measures, jobs=2)


def test_a_function_that_fails_is_reported_with_its_seed():
    with pytest.raises(RunError, match="seed 0: ZeroDivisionError"):
        sweep({"m": lambda _: 1 / 0})
