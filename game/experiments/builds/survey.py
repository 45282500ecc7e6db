"""Runs the `builds` command: searches, bans, and then confirms on fresh seeds all that it will report."""

from collections.abc import Sequence
from math import sqrt

from game.bots.trial_fight import has_enemies, late_waves
from game.content.catalog import Content
from game.errors import BadInputError, printable
from game.experiments.builds.fights import Fights, Judge
from game.experiments.builds.findings import Findings
from game.experiments.builds.mutations import Goal
from game.experiments.builds.outliers import MOST_PASSES, Bans
from game.experiments.builds.purse import Piece, Purse
from game.experiments.builds.search import Search
from game.experiments.builds.unused import find_unused
from game.experiments.search.breeding import best_of_each
from game.experiments.search.progress import Progress
from game.experiments.trials.base import require_one_of
from game.workers import Workers

LISTED = 10  # The most builds that are reported.
_MOST_ACTIONS = 16  # The most actions that get a search of their own.
# The numbers of fights at an effort of 1.
_RANDOM_FIGHTS, _FIRST_FIGHTS, _ACTION_FIGHTS, _FINALIST_FIGHTS, _LEADER_FIGHTS = 300, 200, 700, 330, 130
_FINAL_ROUNDS, _TRANSPLANTS = 3, 3
_FRESH_SEEDS, _LEAST_FRESH_SEEDS = 18, 3
_STEPS = 6 + MOST_PASSES


def checked_waves(content: Content, waves: Sequence[str]) -> tuple[str, ...]:
    """Returns the waves to fight in. Raises `BadInputError` for one that is unknown or empty."""
    for id_ in waves:
        require_one_of("wave", id_, content.waves)
        if not has_enemies(content.waves[id_]):
            raise BadInputError(printable(f'the wave "{id_}" has no enemies'))
    return tuple(dict.fromkeys(waves)) or late_waves(content)


def _action_goals(search: Search, count: int) -> list[Goal]:
    """Returns goals for wands with only one kind of action, for the actions that have done best."""
    actions = [Piece("card", id_) for id_ in search.purse.deck.actions]
    best = sorted(actions, key=lambda action: -search.strength(Goal(needed=action)))[:_MOST_ACTIONS]
    goals = [Goal(frozenset(actions) - {action}) for action in best]
    return sorted(goals, key=lambda goal: -search.strength(goal))[:count]


def survey(
    content: Content,
    purse: Purse,
    waves: Sequence[str],
    workers: Workers,
    effort: float = 1.0,
    seed: int = 0,
    progress: bool = True,
) -> Findings:
    """`effort` multiplies the number of fights. The same arguments give the same findings on any workers."""
    shown = Progress(_STEPS, "fights", hidden=not progress)
    fights = Fights(content, waves, workers, shown.add)
    search = Search(content, purse, fights, effort, seed)
    judge = Judge(fights, max(round(_FRESH_SEEDS * sqrt(effort)), _LEAST_FRESH_SEEDS))
    bans = Bans(search, judge)
    with shown.bar:
        with shown.step("trying random builds"):
            search.start(_RANDOM_FIGHTS)
            search.improve([Goal()], _FIRST_FIGHTS)
        with shown.step("building round each action"):
            search.improve(_action_goals(search, _MOST_ACTIONS), _ACTION_FIGHTS)
        with shown.step("improving the best"):
            search.improve([Goal()], _LEADER_FIGHTS)
        for _ in range(MOST_PASSES):
            with shown.step("banning the leader's cards and relics"):
                bans.next_pass()
        with shown.step("improving the best for each action"):
            for _ in range(_FINAL_ROUNDS):  # A find for one action often suits the others, or a mix of them.
                search.transplant(_action_goals(search, _MOST_ACTIONS), _TRANSPLANTS)
                search.improve(_action_goals(search, LISTED), _FINALIST_FIGHTS)
                search.improve([Goal()], _LEADER_FIGHTS)
        with shown.step("confirming on fresh seeds"):
            judge.confirm(map(search.leader, [Goal(), *_action_goals(search, LISTED - 1)]))
        with shown.step("looking for unused cards and relics"):
            unused, not_tried = find_unused(search, judge)
            outliers = bans.outliers()
    best = best_of_each(judge.ranked(), lambda build: fights.main_card(build, judge.seeds)[0])[:LISTED]
    return Findings(content, purse, tuple(waves), judge, best, outliers, unused, not_tried)
