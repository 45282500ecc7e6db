import pytest

from game.bots import wave_build
from game.bots.wave_build import equipped_run, try_wave
from game.bots.worth_cache import worth_of
from game.content.catalog import load_content
from game.content.paths import with_values
from game.errors import BadInputError
from game.experiments.trials.experiments import experiment_for
from game.sim.core.events import HIT, KILL, LEASH_BREAK, SPAWN
from game.workers import SentContent
from tests.scenes import CONTENT, HOMING, SPARK


def camp(**flags):
    return experiment_for("camp", CONTENT, {"wave": "wave_01", "wand": [SPARK]} | flags)


def test_a_wave_is_the_fight_that_play_deals():
    won, _, taken, *_ = experiment_for("wave", CONTENT, {"wave": "wave_02"}).trial(CONTENT, 3)
    assert (won, pytest.approx(taken)) == try_wave((SentContent(CONTENT), worth_of(CONTENT), "wave_02", 3))


def test_a_camp_has_no_hunters_and_is_timed_from_the_first_hit_to_the_kill():
    snapshots, (won, seconds, *_) = camp().snapshots(CONTENT, 0), camp().trial(CONTENT, 0)
    assert won and len(snapshots.events(KILL)) == 1 and len(snapshots.events(SPAWN)) <= 1
    assert seconds == pytest.approx(snapshots.time_of_first(KILL) - snapshots.time_of_first(HIT))


@pytest.mark.parametrize(
    "values",
    [
        {"waves.wave_01.camp_health": 1000},
        {"waves.wave_01.camp_health": 1000, "waves.wave_01.camps.0.required": True},
        {"rules.player.hp": 1, "enemies.guardian.speed": 2000, "enemies.guardian.leash": 5000},
    ],
    ids=["it leaves", "it stays", "the bot falls"],
)
def test_a_camp_that_is_not_cleared_reports_the_time_limit(values):
    content = with_values(CONTENT, {"waves.wave_01.time_limit": 6} | values)
    assert camp().trial(content, 0)[:2] == [0, 6] == [0, camp().measures_for(content)[1].cut_at]
    assert len(camp().snapshots(content, 0)) <= 60 * (6 + content.rules.battle.prepare)


def test_a_wave_without_camps_is_refused():
    with pytest.raises(BadInputError, match="has no camps"):
        camp().check(with_values(CONTENT, {"waves.wave_01.camps": []}))


def test_each_seed_starts_a_camp_from_another_place():
    def place(seed):
        return next(each for each in camp().snapshots(CONTENT, seed) if each.tick == 60).players["x"].item(0)

    assert len({place(seed) for seed in range(12)}) >= 10


def test_only_heading_off_hits_head_on_and_circling_never_breaks_the_leash():
    heading, trailing, circling = (
        camp(tactic=tactic).snapshots(CONTENT, 1) for tactic in ("head-off", "trail", "circle")
    )
    assert heading.events(HIT)["flag"].sum() > 5 > trailing.events(HIT)["flag"].sum()
    assert len(trailing.events(LEASH_BREAK)) and not len(circling.events(LEASH_BREAK))


def test_a_bot_in_a_camp_does_not_wait_for_a_relic():
    offered = (with_values(CONTENT, {"rules.shop.relic_choices": count}) for count in (0, 3))
    one, other = ([camp(wave="wave_02").trial(content, seed) for seed in (0, 1)] for content in offered)
    assert one == other


def test_a_given_wand_and_given_relics_replace_what_is_dealt():
    content = load_content()
    relic = list(content.relics)[-1]

    def build(**flags):
        world = next(experiment_for("wave", content, {"wave": "wave_04"} | flags).play(content, 0))
        loadout = world.snapshot().loadouts[0]
        return loadout.wand.cards, tuple(loadout.relics)

    cards, relics = build()
    assert len(cards) > 1 and relics
    assert build(relics=[relic]) == (cards, (relic,)) and build(relics=[]) == (cards, ())
    assert build(wand=[HOMING, SPARK]) == ((HOMING, SPARK), ())


@pytest.mark.parametrize(
    ("path", "value", "shops_again"),
    [
        ("enemies.guardian.leash", 333, False),
        ("waves.wave_03.camp_health", 9, False),
        ("enemies.guardian.gold", 500, True),
        ("rules.shop.gold", 0, True),
        (f"spells.{HOMING}.meta.homing", 1, True),
    ],
)
def test_a_build_is_shopped_again_only_if_it_could_differ(path, value, shops_again):
    cache, changed = wave_build._seats_after, with_values(CONTENT, {path: value})
    cache.cache_clear()
    equipped_run(CONTENT, "wave_03", 0).state.seats[0].wand.clear()  # A caller may change its own copy.
    cached = equipped_run(changed, "wave_03", 0).state
    assert cache.cache_info().misses == 1 + shops_again
    cache.cache_clear()
    assert cached == equipped_run(changed, "wave_03", 0).state
