"""A search that runs while the window goes on drawing, and the words for what it found."""

import threading
from contextlib import suppress

from game.errors import BadInputError, RunError
from game.experiments.tune.problem import Problem
from game.experiments.tune.report import number_text
from game.experiments.tune.running import CONFIRMING, run_tuning
from game.experiments.tune.solving import Solution
from game.gfx.text import figure
from game.i18n import _
from game.workers import Workers


class _StoppedError(Exception):
    """Ends the search from within."""


class TuningJob:
    """Runs the trials in other processes. Unless it is stopped, it ends with a `solution` or a `failure`."""

    def __init__(self, problem: Problem) -> None:
        self.solution: Solution | None = None
        self.failure = ""
        self.trials, self._stage = 0, ""
        self._stopped = threading.Event()
        self.thread = threading.Thread(target=self._run, args=(problem,), name="tuning", daemon=True)
        self.thread.start()

    def stop(self) -> None:
        self._stopped.set()

    def progress(self) -> str:
        if not self.trials:
            return _("Starting the trials…")
        if self._stage == CONFIRMING:
            return _("Confirming a value on fresh seeds…  {trials:,} trials").format(trials=self.trials)
        return _("Searching…  {trials:,} trials").format(trials=self.trials)

    def _watch(self, stage: str, trials: int) -> None:
        if self._stopped.is_set():
            raise _StoppedError
        self._stage, self.trials = stage, trials

    def _run(self, problem: Problem) -> None:
        try:
            with suppress(_StoppedError):
                self.solution = run_tuning(problem, Workers(), progress=False, watch=self._watch)
        except (BadInputError, RunError) as error:
            self.failure = str(error).splitlines()[0]


def headline(solution: Solution) -> str:
    (value,), interval = solution.fresh.values, solution.interval
    if not solution.reached:
        return _("Out of reach. The nearest value is {value}.").format(value=number_text(value))
    if not interval:
        return _("Found {value}.").format(value=number_text(value))
    low, high = map(number_text, interval)
    words = _("Found {value}. The exact value is likely from {low} to {high}.")
    return words.format(value=number_text(value), low=low, high=high)


def details(solution: Solution, label: str) -> str:
    """Says how sure the solution is. `label` names the goal's measure."""
    (goal,), (estimate,) = solution.question.goals, solution.fresh.estimates
    if not solution.fresh.is_measured:
        return _("Too few trials gave this measure a value.")
    mean, low, high = (f"{x:.1%}" if goal.measure.is_share else figure(round(x or 0, 2)) for x in estimate)
    words = _("{measure} on {count:,} fresh seeds: {mean} (95% interval: {low} to {high}).")
    lines = [words.format(measure=label, count=solution.fresh.trials, mean=mean, low=low, high=high)]
    if solution.jump or solution.other_places:
        low, high = map(number_text, solution.jump or solution.other_places[0])
        jumps = _("It jumps past the goal between {low} and {high}.")
        again = _("The goal is also met between {low} and {high}.")
        lines.append((jumps if solution.jump else again).format(low=low, high=high))
    elif solution.at_bounds:
        lines.append(_("Try wider bounds, or another goal."))
    return "\n".join(lines)
