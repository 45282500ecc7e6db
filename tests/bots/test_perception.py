"""The kernel that ranks enemies is checked against plain sorting."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from game.bots.navigation import distance
from game.bots.perception import Perception
from game.bots.pilot import Pilot
from game.match.local import LocalMatch
from game.sim.core.columns import RETURNING
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.io.snapshot import ENEMY
from game.sim.observing import take_glance
from game.sim.world import World
from tests.scenes import CONTENT, bolt

ME, LEADER = (500.0, 500.0), (100.0, 300.0)


def crowd(count, random):
    """The places are on a coarse grid, so that many distances are equal."""
    enemies = np.zeros(count, ENEMY)
    for enemy in enemies:
        enemy["x"], enemy["y"] = random.randrange(0, 1000, 250), random.randrange(0, 1000, 250)
        enemy["camp"], enemy["leash"] = random.choice([(-1, 0)] * 8 + [(0, 0), (0, 200)])
        enemy["tags"] = random.choice([0, 0, RETURNING])
    enemies["hp"], enemies["max_hp"] = np.arange(count), 1  # The health tells the row.
    return enemies


@pytest.mark.parametrize("fights_camps", [True, False])
def test_a_bot_watches_camps_and_the_nearest_hunters_and_the_earlier_enemy_wins_a_tie(fights_camps):
    content, random = bolt(), Random(1)
    scene = World(content, (1000, 1000), (), setup=[c.AddPlayer(ME), c.Spawn("dummy", ME)]).snapshot()
    perception = Perception(content)
    for count in (0, 1, 5, 19, 20, 21, 40, 90, 200, 12):
        enemies = crowd(count, random)
        gap = [distance(ME, at) for at in enemies[["x", "y"]].tolist()]
        to_leader = [distance(LEADER, at) for at in enemies[["x", "y"]].tolist()]
        is_free, leash = enemies["camp"] < 0, enemies["leash"]
        watched = sorted(range(count), key=lambda row: gap[row] * is_free[row] * (count > 20))[:20]
        camps = [row for row in watched if leash[row] and fights_camps]
        camps.sort(key=lambda row: (not enemies["tags"][row], to_leader[row]))
        hunters = [row for row in watched if not leash[row] and (is_free[row] or not camps)]

        camp, nearest = perception.look(replace(scene, enemies=enemies), ME, LEADER, fights_camps)
        assert perception.watched.tolist() == watched
        assert ([camp.health] if camp else []) == camps[:1]
        assert nearest == sorted(hunters, key=gap.__getitem__)[:4]


def test_a_snapshot_an_input_and_a_play_that_skip_their_checks_have_every_field():
    match = LocalMatch(World(bolt(), (1000, 1000), (), setup=[c.AddPlayer(ME), c.Spawn("dummy", LEADER)]))
    decided = Pilot(match).decide(match.snapshot)
    match.send(Input())
    match.send(decided)
    assert decided.aim == LEADER
    for made in (match.snapshot, take_glance(match.world), decided.with_dash(True), *match._in_seat_order):
        assert vars(made).keys() <= vars(replace(made)).keys()  # `replace` reads every field.


def test_a_bot_decides_the_same_from_a_glance_as_from_the_whole_snapshot():
    player = c.AddPlayer((900, 900), invulnerable=True)
    setup = [player, c.BeginBattle("wave_09"), c.PlantFlag((700, 700), 400, 100, ())]
    match = LocalMatch(World(CONTENT, (2000, 2000), setup=setup))
    glancing, looking, decisions = Pilot(match), Pilot(match), set()
    while match.tick < 900:
        decided = glancing.decide(take_glance(match.world))
        assert decided == looking.decide(match.snapshot)
        decisions.add(decided)
        match.send(decided)
        for _ in range(15):
            match.step()
    assert len(decisions) > 30
