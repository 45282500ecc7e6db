"""Checks the score of `builds`: does it predict the endless waves survived, and double with the damage?

Run it as `python -m game.tools.bot.yardstick`. It prints the figures in docs/builds.md.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from statistics import correlation, fmean, geometric_mean

from game.bots.fighter import play_tick
from game.bots.habits import HabitPilot, Habits
from game.bots.survival import waves_survived
from game.bots.trial_fight import Build, late_waves
from game.content.catalog import Content, load_content
from game.experiments.builds.fights import Fights, Judge
from game.experiments.builds.mutations import Goal
from game.experiments.builds.purse import Purse
from game.experiments.builds.search import Search
from game.match.wave import WaveMatch
from game.workers import SentContent, Workers

_SEARCHES, _BUILDS, _SEARCH_FIGHTS = 3, 12, 80  # One search finds only a few families of builds.
_SCORE_SEEDS, _ENDLESS_SEEDS = 18, 8
_DOUBLE_EVERY = 4


def _fight(habits: Habits, match: WaveMatch) -> Iterator[None]:
    pilot = HabitPilot(match, habits)
    while not match.fight.settled:
        play_tick(match, pilot, hurry=0)
        yield


def _survived(task: tuple[SentContent, Build]) -> float:
    sent, (cards, relics, upgrades, habits) = task
    fight = partial(_fight, habits)
    return fmean(
        waves_survived(sent.content, seed, cards, relics, dict(upgrades), fight=fight)
        for seed in range(_ENDLESS_SEEDS)
    )


def _varied_builds(content: Content, fights: Fights, seed: int) -> list[Build]:
    """Returns builds at even steps through all that a short search has tried, from its best to its worst."""
    search = Search(content, Purse(content), fights, effort=1, seed=seed)
    search.start(_SEARCH_FIGHTS)
    search.improve([Goal()], 2 * _SEARCH_FIGHTS)
    ranked = sorted(search.seeds, key=lambda build: -fights.mean(build, search.seeds[build]))
    return [ranked[number * len(ranked) // _BUILDS] for number in range(_BUILDS)]


def _doubled(content: Content, build: Build) -> Build:
    upgrades = dict(build.upgrades)
    upgrades["power"] = 2 * upgrades.get("power", 0) + round(1 / content.rules.shop.power_gain)
    return build._replace(upgrades=tuple(upgrades.items()))


def _ranks(values: list[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--seed", type=int, default=20, help="the seed of the first search for builds")
    content, given = load_content(), parser.parse_args()
    with Workers(given.jobs) as workers:
        judge = Judge(Fights(content, late_waves(content), workers, lambda count: None), _SCORE_SEEDS)
        seeds = range(given.seed, given.seed + _SEARCHES)
        builds = [build for seed in seeds for build in _varied_builds(content, judge.fights, seed)]
        doubles = {build: _doubled(content, build) for build in builds[::_DOUBLE_EVERY]}
        judge.confirm([*builds, *doubles.values()])
        ratios = [judge.scores[double] / judge.scores[build] for build, double in doubles.items()]
        spread = f"from {min(ratios):.2f} to {max(ratios):.2f}"
        print(f"twice the damage scores {geometric_mean(ratios):.2f} times as much, {spread}", flush=True)
        survived = [0.0] * len(builds)
        for index, waves in workers.map(_survived, [(SentContent(content), build) for build in builds]):
            survived[index], build = waves, builds[index]
            print(f"score {judge.scores[build]:7.0f}  waves {waves:4.1f} ", *build.cards, flush=True)
    pairs = sorted(zip([judge.scores[build] for build in builds], survived, strict=True))
    for name, some in (("all the builds", pairs), ("the half that scored most", pairs[len(pairs) // 2 :])):
        scores, waves_of_some = (_ranks(list(column)) for column in zip(*some, strict=True))
        print(f"rank correlation of {name}: {correlation(scores, waves_of_some):.2f}")


if __name__ == "__main__":
    main()
