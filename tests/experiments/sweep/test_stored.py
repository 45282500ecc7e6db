"""`sweep FOLDER` reports a folder from any release, and refuses a bad one with the place and the cause."""

import csv
import json
import shutil
import zlib

import pytest

import game
from game.cli import main
from game.experiments.results.statistics import share
from game.experiments.trials.base import Experiment
from tests.scenes import TESTS

STORED = TESTS / "stored"
FOLDERS = sorted(path.parent for path in STORED.glob("*/*/sweep.json"))


@pytest.fixture(autouse=True)
def no_trials(monkeypatch):
    monkeypatch.setattr(Experiment, "trial", lambda *_: pytest.fail("a trial ran"))


@pytest.fixture
def folder(tmp_path):
    """A copy of the first format's duels, with a stand-in for the plot."""
    copy = shutil.copytree(STORED / "1" / "sweep-duel", tmp_path / "copy")
    (copy / "plot.png").write_bytes(b"as it was")
    return copy


def sweep(capsys, *words):
    return main(["sweep", *map(str, words)]), *capsys.readouterr()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def change(folder, **keys):
    path = folder / "sweep.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | keys, indent=1))


def add_line(folder, text):
    with (folder / "progress.log").open("ab") as file:
        file.write(b"\n%08x %s" % (zlib.crc32(text.encode()), text.encode()))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("stored", FOLDERS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_stored_sweep_gives_the_columns_and_the_means_that_its_release_gave(stored):
    with (stored / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
        then = list(csv.DictReader(file))
    for old, new in zip(then, game.sweep(stored), strict=True):
        assert list(new)[: len(old)] == list(old)
        means = [name for name in old if not name.endswith(("_low", "_high"))]
        assert [old[name] for name in means] == [
            "" if new[name] is None else str(new[name]) for name in means
        ]


def test_an_old_folder_gets_todays_statistics_and_is_left_as_it_was(capsys, folder):
    before = contents(folder)
    status, out, _ = sweep(capsys, folder, "--json")
    second = json.loads(out)[1]
    assert (status, second["measures"]["hit_rate"]) == (0, share(8, 12)._asdict())
    assert second["difference"]["hit_rate"]["mean"] == 8 / 12 and second["left_out"]["time_to_hit"] == 4
    assert contents(folder) == before


def test_the_last_wave_of_an_old_run_sweep_is_known_from_a_run_that_was_won(tmp_path):
    copy = shutil.copytree(STORED / "1" / "sweep-run", tmp_path / "copy")
    add_line(copy, "[[1,0,[1,10,5.0]],[1,1,[1,10,6.0]],[1,2,[1,10,7.0]]]")
    row = game.sweep(copy)[1]
    assert row["wave_low"] < row["wave"] == row["wave_high"] == 10


def test_a_part_finished_sweep_is_reported_and_plotted(capsys, folder):
    log = folder / "progress.log"
    log.write_bytes(log.read_bytes()[:-9])
    (folder / "plot.png").unlink()
    status, out, err = sweep(capsys, folder, "--json")
    assert (status, [row["trials"] for row in json.loads(out)]) == (0, [12, 12, 0])
    assert "line 4: this line is damaged" in err and "only 24 of this sweep's 36 trials" in err
    assert (folder / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_out_gets_the_whole_sweep_and_never_replaces_another(capsys, folder, tmp_path):
    status, out, _ = sweep(capsys, folder, "--out", tmp_path / "new")
    assert status == 0 and sweep(capsys, tmp_path / "new")[1] == out
    assert contents(tmp_path / "new")["trials.csv"].split() == contents(folder)["trials.csv"].split()
    before = contents(folder)
    assert sweep(capsys, STORED / "1" / "sweep-run", "--out", folder)[0] == 2 and contents(folder) == before


def test_the_refusal_to_go_on_points_to_the_report(capsys, folder):
    status, _, err = sweep(capsys, "duel", "--out", folder)
    assert status == 2 and f"`sweep {folder}` reports the trials" in err


SECOND = {"format": 2, "kind": "duel", "title": "", "precision": None}
A_MEASURE = {"name": "a", "label": "a"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda at: (at / "sweep.json").unlink(), "has no sweep.json"),
        (lambda at: (at / "sweep.json").write_text('{"format":'), "sweep.json, line 1"),
        (lambda at: (at / "sweep.json").write_text("[]"), "should be an object"),
        (lambda at: (at / "progress.log").unlink(), "progress.log: this file is missing"),
        (lambda at: (at / "progress.log").write_bytes(b"\xff\0"), "holds no finished trial"),
        (lambda at: change(at, format=99), "line 2: format: a later release"),
        (lambda at: change(at, seeds=[0, 10**30]), "seeds[1]"),
        (lambda at: change(at, vary=[["a", [[1]]]]), "should be a number or a name"),
        (lambda at: change(at, vary=[["a", [1, "b", 2]]]), "either numbers or names"),
        (lambda at: change(at, vary=[[key, [1, 2]] for key in "abcdefghijk"]), "limit of 1,000 points"),
        (lambda at: change(at, experiment={}), "experiment: should be a duel"),
        (lambda at: change(at, experiment={"target": 5}), "experiment: target should be a name"),
        (lambda at: change(at, **SECOND, measures=[]), "measures: should name the same"),
        (lambda at: change(at, **SECOND, measures=[[A_MEASURE] * 2]), "each of them once"),
        (lambda at: add_line(at, "7"), "line 5: a trial should be"),
        (lambda at: add_line(at, "[[3,0,[0,null]]]"), "line 5: sweep.json has no point 3"),
        (lambda at: add_line(at, "[[0,0,[0]]]"), "should have 2 values"),
        (lambda at: add_line(at, "[[0,0,[2,null]]]"), "hit_rate should be 0 or 1"),
        (lambda at: add_line(at, "[[0,0,[1,NaN]]]"), "time_to_hit should be a number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_folder_gets_exit_2_with_the_place_and_the_cause(capsys, folder, spoil, cause):
    spoil(folder)
    status, out, err = sweep(capsys, folder)
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize("flag", [["--trials", 5], ["--vary", "a.b=1"], ["--target", "dodger"]])
def test_a_flag_that_would_need_new_trials_is_refused(capsys, folder, flag):
    status, _, err = sweep(capsys, folder, *flag)
    assert status == 2 and f"takes no {flag[0][2:]}" in err
