"""What the shipped cards, the seeker and the gallery promise, each beside a control."""

from collections import Counter
from math import cos, dist, radians, sin

import pytest

from game.content.catalog import load_content
from game.sim.io import commands as c
from game.sim.world import World
from tests.scenes import HOMING, SPARK, dummy, events, flight, shoot, trace

SHIPPED = load_content()
START = (2000.0, 2000.0)
STILL, AWAY, ASIDE = (0.0, 0.0), (-1.0, 0.0), (0.0, 1.0)
STEP_TICKS = 30


def hits(wand, *places, ticks=150):
    """How often one cast, from (1000, 1000) to the right, hits each dummy."""
    lines = shoot(wand, [dummy(*place) for place in places], ticks, content=SHIPPED)
    counts = Counter(hit["enemy"] for hit in events(lines, "hit"))
    return [counts[id_] for id_ in range(len(places))]


def missile_hits(direction, when_within, for_ticks):
    """Whether a seeker's first missile hits a player who walks off once it has come that close."""
    seeker = c.Spawn("seeker", (START[0] + SHIPPED.enemies["seeker"].keep_distance, START[1]))
    world = World(SHIPPED, (4000, 4000), setup=[c.AddPlayer(START, ()), seeker])
    while not len(world.snapshot().bullets):
        assert world.tick < 600, "the seeker never fired"
        world.step([])
    commands, set_off = [c.Kill(0)], None
    while len(bullets := world.snapshot().bullets):
        if set_off is None and dist((bullets["x"][0], bullets["y"][0]), START) < when_within:
            set_off = world.tick
            commands.append(c.Move(0, direction))
        elif set_off is not None and world.tick == set_off + for_ticks:
            commands.append(c.Move(0, STILL))
        world.step(commands)
        commands = []
    return world.snapshot().players["hp"][0] < SHIPPED.rules.player.hp


@pytest.mark.parametrize("when_within", [60, 100, 150])
def test_a_sharp_step_escapes_a_missile_that_has_come_close(when_within):
    assert not missile_hits(ASIDE, when_within, STEP_TICKS)


@pytest.mark.parametrize(
    ("direction", "for_ticks"),
    [(STILL, 1), (AWAY, 1000), (ASIDE, STEP_TICKS)],
    ids=["stands", "runs straight away", "steps too early"],
)
def test_a_missile_catches_a_player_who(direction, for_ticks):
    assert missile_hits(direction, 1000, for_ticks)


def hits_behind_the_screen(wand, degrees, arena="gallery"):
    """Casts from the gallery's centre at each angle, and counts the hits on a dummy behind a screen."""
    script = [
        {"tick": 1 + 11 * n, "player": 0, "cast": [1200 + 99 * cos(angle), 800 + 99 * sin(angle)]}
        for n, angle in enumerate(map(radians, degrees))
    ]
    players = [{"at": [1200, 800], "wand": wand, "infinite_mana": True}]
    scene = {"arena": arena, "players": players, "enemies": [dummy(1560, 800)], "script": script}
    return len(events(trace(SHIPPED, ticks=script[-1]["tick"] + 150, **scene), "hit"))


def test_in_the_gallery_a_ricochet_hits_what_a_plain_bolt_cannot():
    every_way, bank_shots = range(0, 360, 5), (-50, 50)
    assert hits_behind_the_screen(["modifier_ricochet", SPARK], bank_shots) == 2
    assert hits_behind_the_screen([SPARK], every_way) == 0
    assert hits_behind_the_screen([SPARK], [0], arena="void") == 1


def test_the_seeker_and_the_gallery_are_in_late_waves():
    waves = SHIPPED.waves.values()
    assert min(wave.order for wave in waves if "seeker" in wave.pool) >= 7
    assert any(wave.arena == "gallery" for wave in waves)


@pytest.mark.parametrize("wand", [["glaive"], ["modifier_return", SPARK]])
def test_a_bolt_that_returns_hits_twice(wand):
    assert hits(wand, (1200, 1000)) == [2]
    assert hits(["modifier_pierce_plus", SPARK], (1200, 1000)) == [1]


@pytest.mark.parametrize(("action", "count"), [("ray", 1), ("chain_lightning", 1), (SPARK, 0)])
def test_a_dodger_cannot_dodge_a_beam(action, count):
    lines = shoot([action], [{"kind": "dodger", "at": [1350, 1000]}], 90, content=SHIPPED)
    assert len(events(lines, "hit")) == count


def test_a_ray_has_a_short_reach():
    assert (hits(["ray"], (1500, 1000)), hits([SPARK], (1500, 1000))) == ([0], [1])


def test_chain_lightning_leaps_to_three_more_enemies():
    column = [(1300, 1000 + 120 * n) for n in range(5)]
    assert hits(["chain_lightning"], *column, ticks=15) == [1, 1, 1, 1, 0]
    assert hits(["ray"], *column, ticks=15) == [1, 0, 0, 0, 0]


@pytest.mark.parametrize(("wand", "gap"), [(["blade_ward"], 32), (["modifier_orbit", SPARK], 80)])
def test_a_bolt_that_circles_cuts_an_enemy_at_your_back_again_and_again(wand, gap):
    behind, far_ahead = hits(wand, (1000 - gap, 1000), (1300, 1000), ticks=200)
    assert behind >= 2 and far_ahead == 0
    assert hits([SPARK], (1000 - gap, 1000), (1300, 1000)) == [0, 1]


def test_a_weave_sweeps_a_wider_path():
    beside_the_path = [(1100 + 40 * n, 1032) for n in range(5)]
    assert sum(hits(["modifier_weave", SPARK], *beside_the_path)) == 1
    assert sum(hits([SPARK], *beside_the_path)) == 0


@pytest.mark.parametrize(("modifier", "starts_straight"), [("modifier_late_lock", True), (HOMING, False)])
def test_a_late_lock_flies_straight_before_it_turns(modifier, starts_straight):
    lines = shoot([modifier, SPARK], [dummy(1250, 1200)], 120, content=SHIPPED)
    assert all(bullet["vy"] == 0 for bullet in flight(lines)[:20]) == starts_straight
    assert len(events(lines, "hit")) == 1
