"""The balance targets that `expect` cannot express. They take about 10 minutes on two cores."""

from statistics import fmean

import pytest

from game.bots.habits import Habits
from game.bots.trial_fight import Build, late_waves, trial_fight
from game.bots.worth_cache import PINNED
from game.content.catalog import load_content
from game.experiments.builds.purse import Purse
from game.experiments.builds.survey import survey
from game.jit import decorators
from game.tools.bot.balance import STALL, play_runs, shares_of_wins
from game.workers import Workers
from tests.scenes import SOAK

pytestmark = SOAK
SHIPPED = load_content()


@pytest.fixture(scope="module")
def workers():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(PINNED)
        patch.setattr(decorators, "TRUST_TYPES", True)
        with Workers(None) as workers:
            yield workers


@pytest.fixture(scope="module")
def runs(workers):
    return play_runs(SHIPPED, range(93_000, 93_300), workers)


def test_no_relic_is_in_over_half_of_the_wins(runs):
    offered = [id_ for id_, relic in SHIPPED.relics.items() if relic.offered]
    assert 0.3 < max(shares_of_wins(runs, "relics", offered).values()) <= 0.5


def test_no_loss_is_a_stall(runs):
    assert max(run.longest_pause for run in runs if not run.result["won"]) <= STALL


@pytest.fixture(scope="module")
def found(workers):
    return survey(SHIPPED, Purse(SHIPPED), late_waves(SHIPPED), workers, seed=1, progress=False).to_data()


def test_the_search_finds_many_strong_builds_and_no_exploit(found):
    assert found["outliers"] == found["unused"] == []
    strong = [build for build in found["best"] if build["score"] >= 0.75 * found["best"][0]["score"]]
    assert sum(build["main_share"] > 0.5 for build in strong) >= 5


def test_spellstep_is_worth_building_round(found):
    """A search reports only one build for each action, and may have found an equal one without Spellstep."""
    modifiers = ("bounce", "curve", "damage", "lifetime", "ricochet", "seeker", "twin")
    cards = (*(f"modifier_{name}" for name in modifiers), "blast", "blast", "blast")
    relics = ("brand", "frost_wake", "hunting_horn", "kindling", "silver_needle", "war_drum")
    upgrades = (("health", 3), ("mana", 1), ("power", 4), ("regen", 3))

    def score(*more):
        build = Build(cards, (*relics, *more), upgrades, Habits(aim_wide=25, always_dash=True))
        return fmean(trial_fight(SHIPPED, build, seed).score for seed in range(8000, 8048))

    assert score("spellstep") >= max(0.75 * found["best"][0]["score"], 1.05 * score())
