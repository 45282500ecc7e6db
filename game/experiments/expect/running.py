"""Adds trials to each expectation until it is decided, or until its trials are used up."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from game.experiments.expect.verdicts import Expectation, Outcome
from game.experiments.runner import Point, Runner, seeds_from
from game.experiments.trials.experiments import Duels, Scenarios


def is_left_to_chance(point: Point) -> bool:
    """Returns False only if no random number takes part in a trial, so that every seed plays the same."""
    experiment, content = point.experiment, point.content()
    if isinstance(experiment, Duels):
        least, most = experiment.distance
        is_dummy = experiment.target == "still" and "still" not in content.enemies
        return not is_dummy or least < most or experiment.aim > 0
    if isinstance(experiment, Scenarios):
        # The seed is the first state of the world's generator, and each number that is drawn changes that.
        return any(world.random.state != 0 for world in experiment.play(content, seed=0))
    return True


def decide(expectations: Sequence[Expectation], runner: Runner, seed: int = 0) -> list[Outcome]:
    """Returns the last look at each expectation. They are run side by side, to keep every core busy."""
    looks = {each: deque(each.looks) for each in expectations}
    seeds = seeds_from(seed, max((each[-1][0] for each in looks.values()), default=1))
    outcomes: dict[Expectation, Outcome] = {}
    has_chance = cache(is_left_to_chance)
    while looks:
        runner.label = f"{len(expectations) - len(looks)} of {len(expectations)} done"
        requests = [(point, seeds[: left[0][0]]) for each, left in looks.items() for point in each.points]
        samples = iter(runner.run_each(requests))
        for each, left in list(looks.items()):
            count, confidence = left.popleft()
            outcome = Outcome(each, seeds[:count], [next(samples) for _point in each.points], confidence)
            if outcome.all_agree and not outcome.has_errors:
                outcome = replace(outcome, is_exact=not any(map(has_chance, each.points)))
            outcomes[each] = outcome
            if outcome.verdict != "undecided" or outcome.has_errors or not left:
                del looks[each]
    return list(outcomes.values())
