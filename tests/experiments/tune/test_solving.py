"""The search, on functions whose truth is known."""

import os
from math import exp

import pytest

from game.experiments.tune.problem import Goal, Unknown
from game.experiments.tune.report import as_text
from tests.experiments.tune.curves import RATE, TIME, rising, solved

RUNS = 500 if os.environ.get("SPELLFORGE_SOAK") else 20
WAVE = (Unknown("budget", 500, 4000), Unknown("health", 1, 4))


def win_rate(budget, health):
    return 1 - rising(budget * health / 1000, 3, 0.6)


def length(budget, health):
    return 20 + budget / 100 + 2 * health


def test_a_reached_goal_is_truly_met_and_usually_takes_under_3000_trials():
    solutions = [solved(rising, seed=seed) for seed in range(RUNS)]
    assert all(each.reached and each.fresh.margin <= 1 for each in solutions)
    assert sum(abs(rising(*each.fresh.values) - 0.5) <= 0.03 for each in solutions) >= 0.93 * RUNS
    assert sum(each.interval[0] <= 4.3 <= each.interval[1] for each in solutions) >= 0.93 * RUNS
    assert sum(each.trials < 3000 for each in solutions) >= 0.9 * RUNS
    assert not any(each.other_places for each in solutions)


def test_the_measures_come_from_seeds_that_the_search_never_used():
    log = []
    solution = solved(rising, log=log)
    seeds, fresh = [seed for _, batch in log for seed in batch], list(solution.fresh.sample.trials)
    assert len(seeds) == len(set(seeds)) == solution.trials
    assert seeds[-len(fresh) :] == fresh and len(fresh) < len(seeds) / 2


def test_a_value_has_only_the_digits_that_matter():
    (gentle,) = solved(lambda x: x / 1000, unknowns=[Unknown("x", 33.3, 987.6)]).fresh.values
    (steep,) = solved(lambda x: rising(x, 4.3456, 0.02)).fresh.values
    assert gentle == round(gentle) and steep == round(steep, 4) == pytest.approx(4.3456, abs=0.004)


def test_a_goal_out_of_reach_gives_the_bound_that_is_nearest():
    solution = solved(lambda x: 0.35 * rising(x, 6, 1))
    assert (solution.reached, solution.values, solution.interval) == (False, {"x": 9}, None)
    assert "x is at its bound" in as_text(solution)


def test_a_goal_that_is_narrowly_out_of_reach_is_not_called_reached():
    assert not solved(lambda x: 0.45 * rising(x)).reached


def test_of_several_places_it_takes_the_one_nearest_to_the_present_value_and_names_the_other():
    for now, found, other in ((3, 3.97, 7.03), (8, 7.03, 3.97)):
        solution = solved(
            lambda x: 0.9 * exp(-(((x - 5.5) / 2) ** 2)), unknowns=[Unknown("x", 2, 9, now=now)]
        )
        ((low, high),) = solution.other_places
        assert solution.values["x"] == pytest.approx(found, abs=0.1) and low < other < high
        assert "several places" in as_text(solution)


def test_a_peak_between_two_scanned_values_is_found():
    assert solved(time=lambda x: 10 / (1 + 20 * (x - 5.1) ** 2), goals=[Goal(TIME, 8, 0.2)]).reached


def test_a_step_over_the_goal_is_located_and_not_called_reached():
    solution = solved(lambda x: 0.2 if x < 4.3215 else 0.7)
    assert (solution.reached, solution.jump, solution.values) == (False, (4.321, 4.322), {"x": 4.322})
    assert "between 4.321 and 4.322" in as_text(solution)


@pytest.mark.parametrize(("step", "reached"), [(0.098, True), (0.112, False)])
def test_a_whole_number_is_only_ever_tried_whole(step, reached):
    log = []
    solution = solved(lambda x: min(x * step, 1), unknowns=[Unknown("x", 1, 30, True)], log=log)
    assert solution.reached == reached and all(isinstance(x, int) for (x,), _ in log)


def test_a_measure_with_no_chance_in_it_is_met_closely_in_few_trials():
    solution = solved(time=lambda x: x * x, goals=[Goal(TIME, 30, 0.6)], trials=(10, 400))
    assert solution.values["x"] ** 2 == pytest.approx(30, abs=0.06)
    assert solution.reached and solution.interval is None and solution.trials < 200


def test_a_goal_of_every_time_can_be_reached():
    solution = solved(lambda x: min(x / 6, 1), goals=[Goal(RATE, 1, 0.03)])
    assert solution.reached and solution.values["x"] > 5.8


def test_values_at_which_the_measure_is_missing_are_passed_over():
    goals = [Goal(TIME, 3, 0.1)]
    solution = solved(time=lambda x: None if x < 5 else 10 - x, spread=0.5, goals=goals)
    assert solution.reached and solution.values["x"] == pytest.approx(7, abs=0.1)
    nowhere = solved(goals=goals)
    assert not nowhere.reached and "Too few trials gave a value" in as_text(nowhere)


def test_a_limit_on_trials_that_spoils_the_precision_is_stated():
    solution = solved(rising, trials=(33, 100))
    assert solution.fresh.trials == 100 and "wider than the precision" in as_text(solution)


@pytest.mark.parametrize("seed", range(3))
def test_two_numbers_meet_two_goals(seed):
    goals = [Goal(RATE, 0.6, 0.1), Goal(TIME, 40, 2)]
    solution = solved(win_rate, length, 8, WAVE, goals, seed, trials=(10, 400))
    assert solution.reached and solution.trials < 1000
    assert win_rate(*solution.fresh.values) == pytest.approx(0.6, abs=0.1)
    assert length(*solution.fresh.values) == pytest.approx(40, abs=2)


def test_goals_that_one_number_cannot_meet_together_are_out_of_reach():
    goals = [Goal(RATE, 0.5, 0.1), Goal(TIME, 8, 0.4)]
    solution = solved(rising, lambda x: x, 1, goals=goals, trials=(10, 400))
    assert not solution.reached and 4.3 < solution.values["x"] < 8
