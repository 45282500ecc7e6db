from dataclasses import replace
from math import atan2, degrees

import pytest

from game.bots.habits import HabitPilot, Habits
from game.bots.trial_fight import Build, late_waves, trial_fight
from game.match.local import LocalMatch
from game.sim.io.commands import AddPlayer, Spawn
from game.sim.io.ledger import Source
from game.sim.world import World
from tests.scenes import CONTENT, HOMING, SOAK, SPARK, bolt


def test_the_late_waves_are_the_last_ones():
    assert set(late_waves(CONTENT)) >= {"wave_07", "wave_08", "wave_09"} and len(late_waves(CONTENT)) <= 4


def test_a_fight_ends_in_a_fall_and_scores_no_more_than_was_dealt():
    outcome = trial_fight(CONTENT, Build((HOMING, SPARK)), 2)
    assert 0 < outcome.score <= outcome.dealt[Source("spells", SPARK)] and outcome.seconds < 100
    assert trial_fight(bolt(damage=0), Build(("bolt",)), 2).score == 0


def bouts_of(content, build):
    matches = []
    outcome = trial_fight(content, build, 2, on_start=matches.append)
    return outcome, [set(match.world.enemies.kinds.ids) for match in matches]


def test_the_second_bout_has_only_the_guard_and_a_tougher_guard_lowers_the_score():
    content, build = bolt(damage=60, homing=5, pierce=1), Build(("bolt",))
    usual, (crowd, (guard,)) = bouts_of(content, build)
    assert crowd > {guard} and content.enemies[guard].leash
    armoured = content.enemies[guard].model_copy(update={"armour": 60})
    assert (
        bouts_of(replace(content, enemies=content.enemies | {guard: armoured}), build)[0].score
        < 0.7 * usual.score
    )


def test_what_a_wounded_bot_destroys_counts_for_less():
    def score(health, size):
        def wound(match):  # The same fight, since the health is the same and only its maximum differs.
            match.world.players.bodies.hp[0], match.world.players.bodies.max_hp[0] = health, size

        return trial_fight(bolt(damage=60), Build(("bolt",)), 2, on_start=wound).score

    assert score(100, 200) == pytest.approx(score(100, 100) / 2, rel=0.01)


@SOAK
def test_twice_the_damage_scores_about_twice_as_much():
    def total(damage):
        content = bolt(damage=damage, homing=5, pierce=1)
        return sum(trial_fight(content, Build(("bolt",)), seed).score for seed in range(12))

    assert total(80) / total(40) == pytest.approx(2, rel=0.2)


def test_a_pilot_keeps_its_habits():
    def decided(**habits):
        world = World(CONTENT, (2000, 2000), setup=[AddPlayer((1000, 1000)), Spawn("dummy", (1230, 1000))])
        match = LocalMatch(world)
        return HabitPilot(match, Habits(**habits)).decide(match.snapshot)

    x, y = decided(aim_wide=25).aim
    assert degrees(atan2(y - 1000, x - 1000)) == pytest.approx(25)
    assert decided(always_dash=True).dash and not decided().dash
    assert decided(range=90).move[0] > 0 > decided(range=360).move[0]
