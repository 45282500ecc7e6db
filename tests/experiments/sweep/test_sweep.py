import csv
import json
import shlex

import numpy as np
import pytest
from PIL import Image

import game
from game.cli import main
from game.experiments.trials import duel, experiments, measures
from game.scenario.summary import Summary
from tests.scenes import CONTENT, FROZEN, HOMING, SPARK, TESTS, dummy, perform, save_json

RATE = "spells.modifier_homing.meta.homing"
DUEL = ["duel", "--wand", HOMING, SPARK, "--target", "dodger"]
LEASH = TESTS / "scenarios" / "leash-round-trip.json"
pytestmark = pytest.mark.usefixtures("frozen_base")


def sweep(capsys, *words):
    return main(["sweep", *map(str, words), "--jobs", "1"]), *capsys.readouterr()


def sheet(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_duel_sweep_tells_rates_apart_and_says_when_it_cannot(capsys, tmp_path):
    status, out, _ = sweep(capsys, *DUEL, "--vary", f"{RATE}=0,0.1,9", "--trials", 20, "--out", tmp_path)
    assert status == 0 and "0.0% (0.0% to 16.1%)" in out and "100.0% (83.9% to 100.0%)" in out
    assert "+0.0 points (-16.1 to +16.1)" in out and "+100.0 points (+77.2 to +100.0)" in out
    trials, summary = sheet(tmp_path / "trials.csv"), sheet(tmp_path / "summary.csv")
    assert (trials[0], trials[1], len(trials)) == (
        [RATE, "seed", "hit_rate", "time_to_hit"],
        ["0", "0", "0", ""],
        61,
    )
    assert float(summary[3][5]) == pytest.approx(np.mean([float(row[3]) for row in trials[41:]]))
    with Image.open(tmp_path / "plot.png") as plot:
        assert (np.array(plot.convert("RGB")) == (0x1F, 0x5F, 0xA8)).all(axis=2).sum() > 500


def test_json_rows_are_in_grid_order_and_hold_the_scenarios_totals(capsys, tmp_path):
    vary = ["--vary", "enemies.guardian.regen=30,0", "--vary", "Enemies.guardian.ARRIVAL_HEAL=60，5"]
    rows = json.loads(sweep(capsys, LEASH, *vary, "--trials", 1, "--json", "--out", tmp_path)[1])
    assert [list(row["values"].values()) for row in rows] == [[30, 60], [30, 5], [0, 60], [0, 5]]
    assert [row["measures"]["healed"]["mean"] for row in rows] == [210, 155, 60, 5]
    assert (rows[0]["trials"], rows[0]["measures"]["hits"]) == (1, {"mean": 0, "low": None, "high": None})


def test_a_scenarios_measures_equal_the_totals_that_simulate_prints():
    script = [{"tick": tick, "player": 0, "cast": [1100, 1000]} for tick in (1, 30, 60)]
    players = [{"at": [1000, 1000], "wand": ["fire_bolt"]}]
    runner = perform(ticks=150, players=players, enemies=[dummy(1100, 1000, hp=35)], script=script)
    experiment = experiments.experiment_for(
        runner.scenario.model_dump(mode="json", exclude_unset=True), CONTENT, {}
    )
    snapshots, summary = experiment.snapshots(CONTENT, runner.scenario.seed), Summary()
    for _, snapshot in zip(runner.play(), snapshots, strict=True):
        summary.add(runner.world)
        assert snapshot.to_dict() == runner.world.snapshot().to_dict()
    totals = summary.to_data(runner.world)
    found = {measure.name: function(snapshots) for measure, function in measures.SCENARIO_MEASURES.items()}
    assert totals["kills"] == 1 and all(found[name] == totals[name] for name in found.keys() & totals)


def test_every_point_gets_the_same_seeds_and_a_trial_gives_the_same_result_alone():
    def times(**more):
        return game.sweep(
            "duel", {"spells.lance.meta.speed": [1, 2]}, CONTENT, wand=[HOMING, SPARK], jobs=1, **more
        )

    one, other = times(trials=3, seed=5)
    assert one["time_to_hit"] == other["time_to_hit"] and one["time_to_hit_low"] < one["time_to_hit_high"]
    alone = [times(trials=1, seed=seed)[0]["time_to_hit"] for seed in (5, 6, 7)]
    assert one["time_to_hit"] == pytest.approx(np.mean(alone))


def test_folders_rules_and_odd_ids_can_be_varied_and_text_stays_text(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_json(tmp_path / "base" / "spells.json", {"火.弹": {"type": 0, "meta": {"radius": 200}}})
    save_json(tmp_path / "=改$x^$" / "rules.json", {"projectile": {"lifetime": 0.01}})
    vary = [
        "--vary",
        "data=,=改$x^$",
        "--vary",
        "spells.火.弹.meta.speed=900",
        "--vary",
        "rules.player.speed=5",
    ]
    assert (
        sweep(capsys, "duel", "--wand", "火.弹", "--data", "base", *vary, "--trials", 4, "--out", "o")[0] == 0
    )
    assert [row[:5] for row in sheet(tmp_path / "o" / "summary.csv")[1:]] == [
        ["", "900", "5", "4", "1.0"],
        ["'=改$x^$", "900", "5", "4", "0.0"],
    ]


def test_a_run_sweep_plays_the_same_runs_as_the_bot_does():
    (row,) = game.sweep("run", {"tactic": ["circle"]}, CONTENT, bot="idle", trials=1, seed=3, jobs=1)
    played = game.run_bot("idle", CONTENT, seed=3)
    assert (row["won"], row["wave"], row["damage_taken"]) == (0, played["wave"], played["damage_taken"])


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["duel", "--vary", "spels.x.y=1"], 'did you mean "spells"?'),
        (["duel", "--vary", "spells.modifier_hooming.meta.homing=1"], 'did you mean "modifier_homing"?'),
        (["duel", "--vary", "spells.modifier_homing.homing=1"], 'did you mean "meta.homing"?'),
        (["duel", "--vary", "enemies.guardian.health=1"], 'did you mean "hp"?'),
        (["duel", "--vary", "enemies.guardian.sprite=1"], "not a number"),
        (["duel", "--vary", "waves.wave_01.hunters[99].count=1"], "counted from 0"),
        (["duel", "--vary", f"{RATE}=3,-1"], "should be at least 0, but is -1"),
        (["duel", "--vary", f"{RATE}=nan"], "should be a number"),
        (["duel", "--vary", f"{RATE}=2,5,3,5"], "2.5, not 2,5"),
        (["duel", "--vary", "spells.modifier_bounce.meta.bounce=1.5"], "whole number"),
        (["duel", "--vary", "enemies.guardian.leash=300,10"], "above arrive_radius"),
        (["duel", "--vary", RATE], "PATH=VALUE"),
        (["duel", "--vary", "data=nowhere"], "nowhere"),
        (["duel", "--vary", "tactic=circle"], "belongs to `run`"),
        (["run", "--vary", "tactic=circle,snype"], 'did you mean "snipe"?'),
        (["run", "--wand", SPARK], "belongs to `duel`"),
        (["duel", "--target", "dodgr"], 'did you mean "dodger"?'),
        (["duel", "--wand", HOMING], "casts nothing"),
        (["duell"], 'did you mean "duel"?'),
        (["duel", "--vary", f"{RATE}={','.join(map(str, range(1001)))}"], "limit of 1,000"),
        (["duel", "--vary", f"{RATE}=1,2", "--trials", 600_000], "1,200,000 trials"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_wrong_request_gets_exit_2_before_any_trial(capsys, tmp_path, monkeypatch, words, reason):
    monkeypatch.setattr(duel, "World", None)
    status, out, err = sweep(capsys, *words, "--out", tmp_path / "out")
    assert (status, out, (tmp_path / "out").exists()) == (2, "", False) and reason in err


def test_a_stopped_sweep_resumes_and_writes_the_same_bytes(capsys, tmp_path, monkeypatch):
    words, trial, seeds = ["duel", "--trials", 16, "--json"], experiments.Duels.trial, []

    def noted(self, content, seed, _own):
        seeds.append(seed)
        if len(seeds) == 12:
            raise KeyboardInterrupt
        return trial(self, content, seed)

    monkeypatch.setattr(experiments.Duels, "trials_per_task", 5)
    whole = sweep(capsys, *words, "--out", tmp_path / "whole")[1]
    monkeypatch.setattr(experiments.Duels, "trial", noted)
    assert sweep(capsys, *words, "--out", tmp_path / "parts")[0] == 130
    log = tmp_path / "parts" / "progress.log"
    log.write_bytes(log.read_bytes()[:-9])  # As a kill in mid-write leaves it.
    assert sweep(capsys, *words, "--out", tmp_path / "parts")[1] == whole
    assert seeds[12:] == list(range(5, 16))
    for name in ("trials.csv", "summary.csv", "plot.png"):
        assert (tmp_path / "parts" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


def test_runs_are_not_resumed_by_bots_with_another_taste(capsys, tmp_path, monkeypatch):
    words = ["run", "--trials", 1, "--out", tmp_path / "out"]
    monkeypatch.setattr(experiments.Runs, "trial", lambda self, *_: (0.0,) * len(self.measures))
    assert [sweep(capsys, *words)[0] for _ in range(2)] == [0, 0]
    other = json.loads((TESTS / "bots" / "worth.json").read_text()) | {"relics": {}}
    monkeypatch.setenv("SPELLFORGE_WORTH", str(save_json(tmp_path / "worth.json", other)))
    status, _, err = sweep(capsys, *words)
    assert status == 2 and "holds another sweep" in err


def test_another_sweeps_folder_is_refused_and_left_whole(capsys, tmp_path):
    out, mod = tmp_path / "out", save_json(tmp_path / "mod" / "rules.json", {"player": {"hp": 5}}).parent
    assert sweep(capsys, "duel", "--trials", 2, "--out", out)[0] == 0
    before = {path: path.read_bytes() for path in out.iterdir()}
    for other in (["--trials", 3], ["--trials", 2, "--aim", 0], ["--trials", 2, "--data", mod]):
        status, _, err = sweep(capsys, "duel", *other, "--out", out)
        assert status == 2 and "holds another sweep" in err
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    (mod / "plot.png").write_text("mine")
    assert (sweep(capsys, "duel", "--out", mod)[0], (mod / "plot.png").read_text()) == (2, "mine")


def test_a_trial_that_fails_is_reported_with_a_command_that_repeats_it(capsys, monkeypatch):
    trial = experiments.Duels.trial

    def faulty(self, content, seed, _own):
        if seed == 2 and content.spells[HOMING].meta.homing == 4:
            raise ZeroDivisionError("planted")
        return trial(self, content, seed)

    monkeypatch.setattr(experiments.Duels, "trial", faulty)
    status, out, err = sweep(
        capsys, *DUEL, "--vary", f"{RATE}=3,4", "--trials", 4, "--json", "--data", FROZEN
    )
    assert (status, [row["trials"] for row in json.loads(out)]) == (1, [4, 3])
    command = shlex.split(err.splitlines()[-1])[2:]
    assert main(command) == 1 and "1 of 1 trials failed" in capsys.readouterr().err
