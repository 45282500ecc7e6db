from game.content.paths import resolve
from game.experiments.runner import Point, Runner
from game.experiments.trials.experiments import Duels
from game.workers import SentContent, Workers
from tests.scenes import CONTENT, HOMING, SPARK


class Reversed(Workers):
    """Finishes its tasks in the opposite order, as several cores might."""

    def map(self, function, tasks):
        return reversed(list(super().map(function, tasks)))


def points():
    place, base = resolve(f"spells.{HOMING}.meta.homing", CONTENT), SentContent(CONTENT)
    return [Point(Duels(wand=(HOMING, SPARK)), base, ((place, rate),)) for rate in (0, 9)]


def test_more_seeds_run_only_the_new_trials_and_a_sample_has_only_the_seeds_asked_for():
    both = points()
    with Runner(Workers(1), progress=False) as runner:
        first = runner.run(both, range(3))
        runner.run([*both, both[0]], range(5))
        assert runner.run(both, range(3)) == first and runner.trials_run == 10


def test_a_sample_does_not_depend_on_the_order_in_which_tasks_finish(monkeypatch):
    monkeypatch.setattr(Duels, "trials_per_task", 2)
    found = []
    for workers in (Workers(1), Reversed(1)):
        with Runner(workers, progress=False) as runner:
            found.append([list(sample.trials.items()) for sample in runner.run(points(), range(5))])
    assert found[0] == found[1] and found[0][0] != found[0][1]


def test_a_failed_trial_is_listed_and_is_left_out_of_its_pair(monkeypatch):
    def trial(_self, content, seed, _own):
        rate = content.spells[HOMING].meta.homing
        return [1, seed + rate + 0 / (seed + rate)]

    monkeypatch.setattr(Duels, "trial", trial)
    with Runner(Workers(1), progress=False) as runner:
        slow, fast = runner.run(points(), range(4))
    assert list(slow.failures) == [0] and "ZeroDivisionError" in slow.failures[0]
    assert fast.difference(slow, "time_to_hit") == (9, 9, 9)
