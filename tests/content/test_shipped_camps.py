"""The shipped camps reward heading off by the leash's rules alone. The seeds were not used for tuning."""

from statistics import median

import pytest

from game.bots.policies import Playthrough
from game.bots.worth_cache import PINNED
from game.campaign.run import Run
from game.content.catalog import load_content
from game.sim.core.events import PHASE, bits_of
from game.sim.core.maths import TICK_RATE
from game.tools.bot.leash import measure_fit
from tests.scenes import SOAK

SHIPPED = load_content()
FIRST_SEED = 50_000


@pytest.fixture(autouse=True, scope="module")
def _shop_by_the_shipped_data():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(PINNED)
        yield


def test_no_shipped_phase_waits_for_the_end_of_a_return():
    phases = [SHIPPED.abilities[id_] for kind in SHIPPED.enemies.values() for id_ in kind.phases]
    assert phases and all(phase.in_return for phase in phases)


@SOAK
@pytest.mark.parametrize("wave", SHIPPED.waves)
def test_heading_off_is_the_quickest_way_to_clear_a_camp_that_fits_the_usual_build(wave):
    fit = measure_fit(SHIPPED, wave, range(FIRST_SEED, FIRST_SEED + 30))
    assert fit.ratio_to(fit.best_rival) <= 0.8 and fit.ratio_to("finish") < 1
    assert 0.35 <= fit.healing <= 0.65 and fit.returns >= 1


@pytest.fixture(scope="module")
def fights():
    """For each wave of 30 runs: its world at the end, and the ticks of its phases."""
    waves = {}
    for seed in range(FIRST_SEED, FIRST_SEED + 30):
        run = Run.begin(SHIPPED, seed)
        for world in Playthrough(run).play("skilled", "head-off"):
            _, phases = waves.setdefault(id(world), (world, []))
            if world.log.has_any(bits_of(PHASE)):
                phases.append(world.tick)
    return list(waves.values())


@SOAK
def test_a_boss_usually_fights_on_well_after_its_last_phase_begins(fights):
    won = [(world, phases) for world, phases in fights if world.battle.score.won]
    lasted = [
        world.tick - phases[-1] if phases else 0 for world, phases in won if world.battle.plan.ends_with_boss
    ]
    assert median(lasted) > 8 * TICK_RATE and min(lasted) > 0
