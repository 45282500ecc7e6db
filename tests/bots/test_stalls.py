"""A bot never stalls: it holds its fire only while that pays, and changes an aim that keeps missing."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.bots.fighter import play_tick
from game.bots.navigation import DIRECTIONS, Navigator, distance
from game.bots.pilot import REACTION_TICKS, Pilot
from game.bots.policies import fight_wave
from game.campaign.run import Run
from game.match.local import LocalMatch
from game.match.wave import WaveMatch
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World
from tests.scenes import CONTENT, content_with, kin


def weak_guardian(shop=(), **wave):
    """Returns whether the bot loots a camp whose guard dies long before its ring, and its interceptions."""
    camps = [{"kind": "guardian", "at": [2400, 2048]}]
    entry = {"order": 1, "arena": "void", "camps": camps, "camp_health": 0.3} | wave
    rules = {"shop": CONTENT.to_data()["rules"]["shop"] | {"relic_choices": 3} | dict(shop)}
    run = Run.begin(content_with(rules=rules, waves={"it": entry}), 1)
    run.state.waves_cleared = run.wave_ids.index("it")
    for _ in fight_wave(WaveMatch(run, 0), "skilled"):
        pass
    return run.state.figures.camps_looted, run.state.figures.interceptions


def test_it_waits_for_a_relic():
    assert weak_guardian() == (1, 1)


@pytest.mark.parametrize(
    "change",
    [{"order": 99}, {"time_limit": 6}, {"shop": {"relic_for_any_camp": True}}],
    ids=["last wave", "the camp is about to leave", "any kill earns the relic"],
)
def test_it_kills_at_once_when_waiting_earns_nothing(change):
    assert weak_guardian(**change) == (1, 0)


def test_it_narrows_a_curve_that_never_reaches_a_shielded_enemy():
    rocket = {"type": 0, "meta": {"speed": 200, "acceleration": 900, "homing": 3, "lifetime": 1}}
    turtle = kin("hunter", hp=1, speed=0, shield=56, shielded=0.05, abilities=[])
    content = content_with(spells={"rocket": rocket}, enemies={"turtle": turtle})
    setup = [c.AddPlayer((2000, 2000), ("rocket",)), c.Spawn("turtle", (2230, 2000))]
    match = LocalMatch(World(content, (4000, 4000), setup=setup))
    pilot = Pilot(match)
    while match.world.enemies.pool.count and match.tick < 20 * 60:
        play_tick(match, pilot)
    assert 3 * 60 < match.tick < 20 * 60


def test_with_straight_bolts_it_dashes_past_a_shield_and_shoots_the_back():
    turtle = kin("hunter", hp=60, speed=120, shield=56, shield_turn=4, shielded=0, abilities=[])
    setup = [c.AddPlayer((2000, 2000), ("spark_bolt",)), c.Spawn("turtle", (2230, 2000))]
    match = LocalMatch(World(content_with(enemies={"turtle": turtle}), (4000, 4000), setup=setup))
    pilot = Pilot(match)
    while match.world.enemies.pool.count and match.tick < 20 * 60:
        play_tick(match, pilot)
    assert match.tick < 20 * 60 and match.world.players.bodies.hp[0] > 70


def test_it_comes_nearer_when_a_fork_passes_on_both_sides_of_its_target():
    wand, post = ("circuit_fork", "spark_bolt", "spark_bolt"), kin("hunter", hp=20, speed=0, abilities=[])
    setup = [c.AddPlayer((2000, 2000), wand), c.Spawn("post", (2230, 2000))]
    match = LocalMatch(World(content_with(enemies={"post": post}), (4000, 4000), setup=setup))
    pilot = Pilot(match)
    while match.world.enemies.pool.count and match.tick < 20 * 60:
        play_tick(match, pilot)
    assert 3 * 60 < match.tick < 12 * 60


@given(x=st.integers(900, 1400), y=st.integers(859, 950), goal_x=st.integers(1000, 1280))
@example(x=1020, y=869, goal_x=1200)
def test_it_gets_round_the_end_of_a_wall_though_its_steps_pass_over_the_corners(x, y, goal_x):
    world = World(CONTENT, (2400, 1600), [(1000, 778, 280, 44)], setup=[c.AddPlayer((x, y), ())])
    navigator, goal = Navigator(world.snapshot().scenery, CONTENT.rules.player.radius), (goal_x, 497)
    while distance(me := (world.players.bodies.x[0], world.players.bodies.y[0]), goal) > 60:
        assert world.tick < 5 * 60
        move = DIRECTIONS[navigator.best_direction(me, goal, np.zeros(len(DIRECTIONS)))]
        world.step_until(world.tick + REACTION_TICKS, [c.Play(0, Input(move=move))])
