"""What a sweep accepts, checked before any trial."""

import pytest

from game.errors import BadInputError, RunError
from game.experiments.results.sample import Sample
from game.experiments.sweep.grid import make_grid, parse_vary
from game.experiments.sweep.report import Report
from game.experiments.sweep.table import as_table
from game.experiments.trials.experiments import Duels, Runs
from tests.scenes import CONTENT, HOMING, SPARK

RATE = f"spells.{HOMING}.meta.homing"


def grid(vary=None, experiment=None, trials=1, seed=0, precision=None):
    return make_grid(experiment or Duels(), CONTENT, vary or {}, trials, seed, precision)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"vary": {"target": ["still"]}, "experiment": Runs()}, "belongs to `duel`"),
        ({"vary": {"bot": ["skilled"]}}, "belongs to `run`"),
        ({"vary": {"targte": ["still"]}}, "no such thing to vary.*target"),
        ({"vary": {RATE: []}}, "should have a list"),
        ({"vary": {RATE: "12"}}, "should have a list"),
        ({"vary": {RATE: ["2:6"]}}, "FIRST:LAST:STEP"),
        ({"vary": {RATE: ["2:6:0"]}}, "a step that leads"),
        ({"vary": {RATE: ["6:2:1"]}}, "a step that leads"),
        ({"vary": {RATE: ["0:1e300:1e-300"]}}, "more values than the limit"),
        ({"precision": float("nan")}, "above 0"),
        ({"precision": 3}, "3 points are 0.03"),
        ({"vary": {RATE: [None]}}, "should be a number"),
        ({"vary": {RATE: [1], RATE.replace("spells", "Spells"): [2]}}, "name the same number"),
        ({"vary": {RATE: range(1001)}}, "1,001 points, past the limit of 1,000"),
        ({"vary": {RATE: [1, 2]}, "trials": 500_001}, "1,000,002 trials in all"),
        ({"vary": {"arenas.court.walls.8.0": [1]}}, "it has 8 items, counted from 0"),
        ({"experiment": Duels(wand=(HOMING,))}, "casts nothing"),
        ({"experiment": Duels(aim=181)}, "0 to 180"),
        ({"experiment": Duels(distance=(0, 2001))}, "0 to 2,000"),
        ({"experiment": Runs(players=5)}, "1 to 4 players"),
    ],
)
def test_a_wrong_grid_is_refused_with_its_cause(wrong, cause):
    with pytest.raises(BadInputError, match=cause):
        grid(**wrong)


def test_the_ends_of_each_range_are_accepted():
    ends = (Duels(aim=0, distance=(0, 0)), Duels(aim=180, distance=(2000, 2000)), Runs(players=4))
    assert [len(grid(experiment=each, trials=10**6).outline.seeds) for each in ends] == [10**6] * 3


def test_by_default_a_duel_has_two_hundred_trials_and_a_run_twenty():
    assert [grid(None, each, None, 7).outline.seeds for each in (Duels(), Runs())] == [
        range(7, 207),
        range(7, 27),
    ]


@pytest.mark.parametrize(
    ("text", "values"),
    [("0:0.3:0.1", [0, 0.1, 0.2, 0.3]), ("2:3.2:0.5,9", [2, 2.5, 3, 9]), ("3：1：-1", [3, 2, 1])],
)
def test_a_range_gives_exact_steps_up_to_its_last_value(text, values):
    assert grid(parse_vary([f"{RATE}={text}"])).outline.axes == {RATE: values}


def test_a_varied_card_that_takes_no_part_gets_a_warning():
    vary = {"rules.player.speed": [200], RATE: [1, 2], f"spells.{SPARK}.meta.speed": [300]}
    (warning,) = grid(vary, Duels(wand=(SPARK,))).warnings
    assert str(warning).startswith(f'{RATE}: the card "{HOMING}" takes no part')
    assert grid(vary, Duels(wand=(HOMING, SPARK))).warnings == grid(vary, Runs()).warnings == []


def test_a_path_cannot_be_varied_twice():
    with pytest.raises(BadInputError, match="varied twice"):
        parse_vary(["a=1", " a =2"])


def test_a_path_can_name_an_item_of_a_list():
    (point,) = grid({"arenas.court.walls[1].0": [1400]}).points
    assert point.content().arenas["court"].walls[1] == (1400, 560, 70, 70)


def test_the_table_and_the_failures_both_count_rows_from_one():
    made = grid({RATE: [7, 9]})
    samples = [Sample(Duels.measures, {0: [1, 0.5]}), Sample(Duels.measures, {}, {0: "it broke"})]
    lines = [line.split()[:2] for line in as_table(Report(made.outline, samples)).splitlines()]
    assert ["1", "7"] in lines and ["2", "9"] in lines
    with pytest.raises(RunError, match=r"1 of 2 trials failed.*\nrow 2, seed 0: it broke"):
        made.raise_failures(samples)
