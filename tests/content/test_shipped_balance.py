"""The balance targets that `expect` cannot express. They take about 10 minutes on two cores."""

import pytest

from game.bots.trial_fight import late_waves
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
    return play_runs(SHIPPED, range(90_000, 90_300), workers)


def test_no_relic_is_in_over_half_of_the_wins(runs):
    offered = [id_ for id_, relic in SHIPPED.relics.items() if relic.offered]
    assert 0.3 < max(shares_of_wins(runs, "relics", offered).values()) <= 0.5


def test_no_loss_is_a_stall(runs):
    assert max(run.longest_pause for run in runs if not run.result["won"]) <= STALL


def test_the_search_finds_many_strong_builds_and_no_exploit(workers):
    found = survey(SHIPPED, Purse(SHIPPED), late_waves(SHIPPED), workers, seed=1, progress=False).to_data()
    assert found["outliers"] == found["unused"] == []
    strong = [build for build in found["best"] if build["score"] >= 0.75 * found["best"][0]["score"]]
    assert sum(build["main_share"] > 0.5 for build in strong) >= 5
    assert any("spellstep" in build["relics"] and build["habits"]["always_dash"] for build in strong)
