from dataclasses import replace

import numpy as np
import pytest

from game.campaign.coach import Coach
from game.campaign.lesson import Lesson
from game.content.schema.goal import Goal, Tip
from game.sim.core import events as e
from game.sim.core.columns import RETURNING
from tests.scenes import dummy, perform

INTERCEPT = {"passes": "intercept", "fails": ("kill", "home")}


def lesson(**goal):
    return Lesson(Goal(**{"task": "Do it.", "passes": "home"} | goal), 100)


def moment(*happened, tick=1, **enemy):
    """Each of `happened` is an event's type and flag. The enemy stands at (500, 500)."""
    snapshot = perform(enemies=[dummy(500, 500)]).world.snapshot()
    events = np.array([(kind, 0, 0, 0, 0, flag, 0, 0, 7) for kind, flag in happened], e.EVENT)
    for column, value in ({"hp": 100, "max_hp": 100} | enemy).items():
        snapshot.enemies[column] = value
    return replace(snapshot, tick=tick, events=events)


@pytest.mark.parametrize(
    ("happened", "tick", "passed", "reason"),
    [
        ([], 99, None, ""),
        ([], 100, False, "Time ran out."),
        ([(e.KILL, True)], 100, True, ""),
        ([(e.KILL, False)], 100, False, "It died, but not as the lesson asks."),
        ([(e.HOME, False)], 1, False, "It got home."),
        ([(e.DEATH, False)], 1, False, "You fell."),
        ([(e.LEASH_BREAK, False)], 1, None, ""),
    ],
)
def test_a_lesson_is_passed_or_failed_by_its_goal(happened, tick, passed, reason):
    watched = lesson(**INTERCEPT)
    watched.observe(moment(*happened, tick=tick))
    assert (watched.passed, watched.reason) == (passed, reason)


def test_healing_is_added_up_until_the_verdict_which_then_stands():
    watched = lesson()
    for happened in (e.HEAL, e.HEAL, e.HOME, e.HEAL, e.DEATH):
        watched.observe(moment((happened, False)))
    assert (watched.passed, watched.healed) == (True, 14)


@pytest.mark.parametrize(
    ("then", "tags", "shown"), [("Now!", 0, "Do it."), ("Now!", RETURNING, "Now!"), ("", RETURNING, "Do it.")]
)
def test_the_second_instruction_shows_while_an_enemy_returns(then, tags, shown):
    watched = lesson(then=then)
    watched.observe(moment(tags=tags))
    assert watched.instruction == shown


@pytest.mark.parametrize(
    ("goal", "enemy", "allowed"),
    [
        ({}, {"hp": 1}, True),
        ({"fails": ("kill",)}, {}, False),
        (INTERCEPT, {"hp": 21}, True),
        (INTERCEPT, {"hp": 19, "vx": 3, "vy": 4}, False),
        (INTERCEPT, {"hp": 19, "vx": 3, "vy": 4, "tags": RETURNING}, True),
        (INTERCEPT, {"hp": 19, "vy": 1, "tags": RETURNING}, True),
        (INTERCEPT, {"hp": 19, "vx": 1, "tags": RETURNING}, False),
    ],
)
def test_auto_fire_stops_when_a_kill_would_fail_the_lesson(goal, enemy, allowed):
    assert lesson(**goal).allows_auto_fire(moment(**enemy), (800, 900)) == allowed


def test_a_retreat_leads_to_the_safe_place_and_stops_within_six_pixels():
    retreat = lesson(retreat=(130, 240))
    assert retreat.way_to_safety((100, 200)) == pytest.approx((0.6, 0.8))
    assert retreat.way_to_safety((136.5, 240)) == (-1, 0)
    assert retreat.way_to_safety((136, 240)) is None and lesson().way_to_safety((0, 0)) is None


def test_the_passing_event_counts_only_with_the_goals_wand_and_must_come_often_enough():
    wrong, right = (lesson(passes="bounce", times=2, wand=[card]) for card in ("fire_bolt", "spark_bolt"))
    for verdict in (None, True):
        for watched in (wrong, right):
            watched.observe(replace(moment((e.BOUNCE, False)), loadouts=with_player().loadouts))
        assert (wrong.passed, right.passed) == (None, verdict)


def with_player(tick=1, x=100):
    """The enemy stands at (500, 500)."""
    scene = perform(players=[{"at": [x, 500], "wand": ["spark_bolt"]}], enemies=[dummy(500, 500)])
    return replace(scene.world.snapshot(), tick=tick)


def test_a_tip_for_one_stage_goes_on_the_tick_that_the_next_begins():
    coach = Coach([Tip(when="too_far", distance=300, during="task", text="Far")])
    for tick, stage, advice in ((1, "task", "Far"), (2, "then", "")):
        coach.observe(with_player(tick, 100), stage, has_wrong_wand=False)
        assert coach.advice == advice


def test_the_first_tip_whose_situation_has_lasted_is_shown_and_goes_when_it_ends():
    far = {"when": "too_far", "distance": 300}
    tips = [
        far | {"during": "then", "text": "Never"},
        far | {"after": 0.5, "text": "Late"},
        far | {"text": "Far"},
    ]
    watched = lesson(tips=tips)
    for tick, x, advice in (
        (1, 100, "Far"),
        (30, 100, "Far"),
        (31, 100, "Late"),
        (60, 300, ""),
        (61, 100, "Far"),
    ):
        watched.observe(with_player(tick, x))
        assert watched.coach.advice == advice
    watched.observe(with_player(100))
    assert (watched.reason, watched.hint) == ("Time ran out.", "Far")


@pytest.mark.parametrize(("tags", "hint"), [(0, "Too early"), (RETURNING, "Otherwise")])
def test_a_failure_is_explained_by_the_tip_for_its_stage_or_else_by_the_hint(tags, hint):
    tips = [{"when": "killed", "during": "task", "text": "Too early"}]
    watched = lesson(**INTERCEPT, tips=tips, hint="Otherwise")
    watched.observe(moment(tags=tags))
    watched.observe(moment((e.KILL, False)))
    assert watched.hint == hint
