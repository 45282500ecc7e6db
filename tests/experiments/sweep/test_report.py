"""What the table, the JSON and the plot say of given trials, and how many trials a precision takes."""

import numpy as np
import pytest

import game
from game.experiments.results.sample import Sample
from game.experiments.sweep import plot
from game.experiments.sweep.outline import Outline
from game.experiments.sweep.report import Report
from game.experiments.sweep.running import until_precise
from game.experiments.sweep.table import as_table
from game.experiments.trials.experiments import Duels
from game.experiments.trials.measures import Measure
from tests.scenes import CONTENT

SECONDS = (Measure("seconds", "seconds", low=0, high=50, cut_at=50),)


def report(measures, *points, kind="duel"):
    outline = Outline(kind, "", {"a.b": list(range(len(points)))}, [measures] * len(points), range(9))
    return Report(outline, [Sample(measures, dict(enumerate(trials))) for trials in points])


def test_a_difference_is_from_the_first_row_and_uses_the_seeds_with_a_value_on_both_sides():
    made = report(
        Duels.measures, [[1, 2.0], [1, 4.0], [0, None]], [[1, 1.0], [1, 2.0], [1, 9.0]], [[0, None]] * 3
    )
    first, second, third = made.to_data()
    assert "difference" not in first and third["difference"]["hit_rate"]["mean"] == -2 / 3
    assert second["difference"]["time_to_hit"]["mean"] == made.flat()[1]["time_to_hit_difference"] == -1.5
    assert ", 1 left out" in as_table(made) and ", 2 paired" in as_table(made)


def test_the_table_counts_the_trials_that_were_cut_short():
    made = report(SECONDS, [[50.0], [50.0], [20.0]])
    assert ", 2 cut short" in as_table(made) and made.to_data()[0]["cut_short"] == {"seconds": 2}


def test_where_no_trial_differed_the_table_says_so_and_the_json_keeps_its_numbers():
    made = report(SECONDS, [[3.0]] * 4, [[5.5]] * 4)
    assert "3.00 (no trial differed)" in as_table(made) and "+2.50 (in every trial)" in as_table(made)
    assert made.to_data()[1]["measures"]["seconds"] == {"mean": 5.5, "low": 5.5, "high": 5.5}


def test_a_duels_plot_shows_the_share_of_all_casts_that_has_hit_by_each_moment():
    made = report(Duels.measures, [[1, 2.0], [0, None], [1, 1.0], [0, None]], [[0, None]] * 4)
    hits, misses = plot._draw(made.outline, made.samples, [row.estimates for row in made.rows]).axes[1].lines
    assert hits.get_xydata()[:3].tolist() == [[0, 0], [1, 0.25], [2, 0.5]] and not misses.get_ydata().any()


@pytest.mark.parametrize(
    ("measure", "draw", "truth", "precision"),
    [
        (Duels.measures[0], lambda random, n: random.binomial(1, 0.05, n), 0.05, 0.06),
        (Duels.measures[0], lambda random, n: random.binomial(1, 0.25, n), 0.25, 0.12),
        (Measure("hits", "", low=0), lambda random, n: random.exponential(1, n), 1, 0.6),
    ],
)
def test_stopping_at_a_precision_keeps_the_coverage(measure, draw, truth, precision):
    covered = []
    for values in draw(np.random.default_rng(6), (300, 1000)).tolist():

        def run(count, values=values):
            return [Sample((measure,), {seed: [values[seed]] for seed in range(count)})]

        found = until_precise(run, 20, 1000, precision)[0].estimate(measure.name)
        assert found.margin <= precision
        covered.append(found.low <= truth <= found.high)
    assert np.mean(covered) >= 0.93


def test_a_precision_adds_trials_at_every_point_and_says_when_the_most_are_too_few(monkeypatch):
    monkeypatch.setattr(Duels, "trial", lambda self, _content, seed, _own: [int(self.aim and seed % 2), None])
    rows = game.sweep("duel", {"aim": [0, 1]}, CONTENT, precision=0.03, jobs=1)
    assert 1000 < rows[0]["trials"] == rows[1]["trials"] < 1250 and rows[1]["hit_rate_high"] <= 0.531
    with pytest.warns(UserWarning, match="after 300 trials, hit_rate is not within ± 0.03 in 1 of"):
        game.sweep("duel", {"aim": [0, 1]}, CONTENT, precision=0.03, trials=300, jobs=1)
