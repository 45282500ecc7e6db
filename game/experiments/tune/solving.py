"""Tries a search's guesses on fresh seeds until one is confirmed, or until it is clear that none will be.

The first guesses get few trials, and a guess that is surely off is dropped at once. A full try runs until its
intervals are as narrow as the precision. It confirms the guess if it does not show it to be off, and if all
the trials together put each mean within its goal's precision, with room to spare for chance. Otherwise its
trials join the search, and the next guess gets new seeds again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.experiments.tune.one_number import OneNumber, Span
from game.experiments.tune.probe import Probe, Reading, RunTrials
from game.experiments.tune.problem import Question
from game.experiments.tune.several import Several

_FIRST_MARGIN, _LAST_MARGIN = 2.4, 0.5  # In units of the precision. A full try has a margin of 1.
_SEARCH_SHARE = 1.7  # The first full try comes after nearly so many times its own number of trials.
_MOST_FULL_TRIES = 4
_MOST_GUESSES = 60
_BUDGET = 3  # The guesses together get about so many times the most trials of one try.


@dataclass(frozen=True)
class Solution:
    question: Question
    reached: bool
    fresh: Reading  # The values that were found, with trials that had no part in choosing them.
    interval: Span | None  # For a single number: where the mean equals the goal, with 95% confidence.
    places: list[Span]  # For a single number: each stretch in which the measure surely crosses the goal.
    readings: list[Reading]
    trials: int

    @property
    def values(self) -> dict[str, float]:
        return {u.path: value for u, value in zip(self.question.unknowns, self.fresh.values, strict=True)}

    @property
    def other_places(self) -> list[Span]:
        return [(low, high) for low, high in self.places if not low <= self.fresh.values[0] <= high]

    @property
    def jump(self) -> Span | None:
        """The two values between which the measure passes the goal, if it does so without meeting it."""
        here = (place for place in self.places if place not in self.other_places)
        return None if self.reached else next(here, None)

    @property
    def at_bounds(self) -> list[str]:
        """The paths whose bounds may have kept the goals out of reach."""
        unknowns = () if self.reached else self.question.unknowns
        return [each.path for each in unknowns if self.values[each.path] in (each.low, each.high)]

    @property
    def is_rough(self) -> bool:
        """Whether the limit on trials left an interval wider than the precision."""
        return self.fresh.is_measured and self.fresh.margin > 1

    def to_data(self) -> dict[str, Any]:
        sample, path = self.fresh.sample, self.question.unknowns[0].path
        names = [measure.name for measure in sample.measures]
        return {
            "values": self.values,
            "reached": self.reached,
            "measures": {name: sample.estimate(name)._asdict() for name in names},
            "trials": self.trials,
            "fresh_trials": self.fresh.trials,
            "left_out": {name: sample.left_out(name) for name in names},
            "cut_short": {name: sample.cut_short(name) for name in names},
            "precision": {goal.name: goal.precision for goal in self.question.goals},
            "intervals": {path: _ends(self.interval)} if self.interval else {},
            "other_places": [_ends(place) for place in self.other_places],
        }


def _ends(span: Span) -> dict[str, float]:
    return {"low": span[0], "high": span[1]}


def _is_confirmed(fresh: Reading, search: OneNumber | Several) -> bool:
    if fresh.is_surely_near:
        return True
    if fresh.margin > 1:
        return False
    fit, place = search.fit(fresh.values), [fresh.values]
    return bool((abs(fit.gaps(place)) + search.safety * fit.errors(place) <= 1).all())


def _confirmed_guess(
    search: OneNumber | Several, probe: Probe, on_stage: Callable[[bool], None]
) -> Reading | None:
    margin, full_tries = _FIRST_MARGIN, 0
    budget = probe.trials + _BUDGET * probe.question.most_trials
    for _ in range(_MOST_GUESSES):
        if full_tries == _MOST_FULL_TRIES or probe.trials >= budget or (values := search.guess()) is None:
            break
        on_stage(margin == 1)
        fresh = probe.read(values, margin, lambda reading: any(reading.sides))
        if not fresh.is_measured or any(fresh.sides):
            continue
        if _is_confirmed(fresh, search):
            return fresh
        full_tries += margin == 1
        if probe.trials + fresh.trials > _SEARCH_SHARE * fresh.trials * min(fresh.margin, margin) ** 2:
            margin = 1
    return None


def solve(question: Question, run: RunTrials, on_stage: Callable[[bool], None] = lambda _: None) -> Solution:
    """`on_stage` is told whether the trials that follow are meant to confirm a value."""
    probe = Probe(question, run)
    search = OneNumber(probe) if len(question.unknowns) == len(question.goals) == 1 else Several(probe)
    search.survey()
    fresh = _confirmed_guess(search, probe, on_stage)
    reached = fresh is not None
    if fresh is None:  # The nearest value may still do, such as a whole number that is slightly off.
        values = search.nearest()
        on_stage(True)
        fresh = probe.read(
            values, _LAST_MARGIN, lambda r: r.is_surely_near or (r.is_surely_far and r.margin <= 1)
        )
        reached = fresh.is_measured and fresh.is_near
    interval = search.interval(fresh.values) if reached else None
    return Solution(question, reached, fresh, interval, search.places(), probe.measured(), probe.trials)
