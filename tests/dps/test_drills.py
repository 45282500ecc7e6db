"""The figures that the shop shows, against what happens in a world."""

import pytest

from game.dps.drills import COURSES, Drill, score_of
from game.dps.firing import DamageTest
from game.dps.pace import pace_of
from game.sim.core.events import CAST, HIT
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import evaluate
from tests.scenes import BOUNCE, CONTENT, HOMING, SPARK, bolt, content_with

RESTLESS = content_with(
    effects={"restless": {"duration": 1, "haste": 1.5, "damage_mult": 1.4}},
    relics={"charm": {"holds": ["restless"]}},
)


def score(*cards, content=CONTENT, **extra):
    return score_of(content, AddPlayer((0, 0), cards, **extra))


@pytest.mark.parametrize(
    ("cards", "extra"),
    [
        ((SPARK, "lance"), {"extra_regen": 100}),
        ((HOMING, HOMING, SPARK), {"extra_power": 0.3}),
        ((SPARK,), {"extra_power": 0.2, "relics": ("charm",)}),
    ],
)
def test_the_pace_is_the_worlds_rate_of_casting_and_factor_on_damage(cards, extra):
    player = AddPlayer((0, 0), cards, **extra)
    wand, test, casts, hits = evaluate(cards, RESTLESS), DamageTest(RESTLESS, player), [], set()
    while test.world.tick < 600:
        test.step()
        events = test.world.events
        casts += [test.world.tick] * int((events["type"] == CAST).sum())
        hits.update(events["amount"][events["type"] == HIT].tolist())
    pace = pace_of(RESTLESS, player, wand)
    assert pace.rate == pytest.approx(60 / (casts[1] - casts[0]))
    assert pace.steady_rate == pytest.approx(60 * 20 / (casts[-1] - casts[-21]), rel=0.01)
    assert sorted(hits) == pytest.approx(sorted({shot.damage * pace.power for _angle, shot in wand.volley}))


def test_a_wand_that_always_hits_scores_what_it_sustains_in_a_long_fight():
    content = bolt(beam=600, damage=30, mana_cost=37)
    sustained = DamageTest(content, AddPlayer((0, 0), ("bolt",))).finish()
    assert score("bolt", content=content).runner == pytest.approx(sustained, abs=3)  # One cast in 10 s.


def test_homing_counts_against_the_runner_and_a_bounce_against_the_crowd():
    plain, homing, bouncing = score(SPARK), score(HOMING, SPARK), score(BOUNCE, SPARK)
    assert homing.runner > 1.5 * plain.runner > 0
    assert bouncing.crowd > 1.5 * plain.crowd and bouncing.runner == plain.runner


@pytest.mark.parametrize(
    "way", [{"ricochet": 3}, {"orbit": 80}, {"blast": 50}, {"radius": 20}, {"speed": 900}]
)
def test_each_way_of_hitting_more_scores_more(way):
    assert score("bolt", content=bolt(**way)).overall > score("bolt", content=bolt()).overall


def test_a_wand_that_cannot_fire_scores_nothing():
    assert score(HOMING) == score("bolt", content=bolt(mana_cost=101)) == (0, 0)


@pytest.mark.parametrize("meta", [{"bounce": 2}, {"orbit": 90}])
def test_hurrying_changes_no_figure(meta):
    content, player = bolt(damage=10.1, **meta), AddPlayer((0, 0), ("bolt",))
    drills = [Drill(content, player, course) for course in COURSES]
    plain, quick = (DamageTest(content, player, 90) for _ in range(2))
    for each in (*drills, plain):
        while not each.done:
            each.step()
    assert score_of(content, player) == tuple(drill.damage_a_second for drill in drills)
    assert quick.finish() == plain.on_target > 0
    assert (quick.on_all, quick.opening_damage) == (plain.on_all, plain.opening_damage)
