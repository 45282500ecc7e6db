"""Falling and being revived, leaving and rejoining, and waves for several."""

import pytest

from game.campaign.run import Run
from game.content.catalog import load_content
from game.sim.core import events
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.rules import effects
from game.sim.world import World
from tests.scenes import CONTENT, content_with

PARTY = content_with(rules={"party": {"revive_time": 1, "revive_reach": 70, "revive_health": 0.4}})


def fallen(helper=(560, 500), content=PARTY, walls=()):
    world = World(content, (2000, 2000), walls, setup=[c.AddPlayer((500, 500)), c.AddPlayer(helper)])
    effects.apply(world, world.players, 0, "slow")
    world.players.drain(0, 1e6)
    return world


def steps(world, count, *commands):
    for _ in range(count):
        world.step(commands)
    return world.snapshot().players[0]


def test_standing_by_a_fallen_player_for_long_enough_revives_them_free_of_old_effects():
    world = fallen()
    assert steps(world, 59)[["hp", "revival"]].tolist() == (0, 59 / 60)
    assert steps(world, 1)["hp"] == 40 and events.REVIVE in world.events["type"]
    assert "slow" not in world.players.actor(0).effects and not world.players.can_be_hurt(0)
    assert steps(world, 600)["hp"] == 40 and world.players.can_be_hurt(0)


@pytest.mark.parametrize(
    "scene",
    [{"helper": (600, 500)}, {"walls": [(525, 400, 10, 200)]}, {"content": CONTENT}],
    ids=["far", "wall", "off"],
)
def test_nobody_is_revived_from_afar_through_a_wall_or_by_data_that_does_not_say_so(scene):
    assert steps(fallen(**scene), 200)[["hp", "revival"]].tolist() == (0, 0)


def test_revive_progress_falls_when_the_helper_walks_away():
    world = fallen()
    steps(world, 40)
    assert steps(world, 25, c.Leave(1))["revival"] == 15 / 60


def test_a_player_who_rejoins_has_the_same_health_place_and_cooldowns():
    world = World(CONTENT, (2000, 2000), setup=[c.AddPlayer((500, 500))])
    effects.apply(world, world.players, 0, "slow")
    world.players.drain(0, 30)
    before = steps(world, 1, c.Play(0, Input(dash=True)))
    assert steps(world, 3, c.Leave(0))["hp"] == 0
    after = steps(world, 2, c.Rejoin(0))
    assert (after["hp"], after["x"], after["dash_wait"]) == (70, before["x"], before["dash_wait"] - 5)
    assert World.restore(CONTENT, world.save()).hash() == world.hash()
    assert steps(world, 300)["hp"] == 70


def test_effects_stand_still_while_a_player_is_away():
    content = content_with(
        effects={"glory": {"duration": 1, "damage_mult": 2}, "gift": {"duration": 1, "heal": 5, "haste": 2}},
        relics={"charm": {"holds": ["gift"]}},
    )

    def history(away):
        world = World(content, (2000, 2000), setup=[c.AddPlayer((500, 500), relics=("charm",))])
        world.players.drain(0, 30)
        for id_ in ("glory", "burn", "burn", "slow"):
            effects.apply(world, world.players, 0, id_)
        steps(world, 10)
        steps(world, away, c.Leave(0))
        world, seen = World.restore(content, world.save()), []
        for _ in range(200):
            player = steps(world, 1, c.Rejoin(0))
            seen.append((player["hp"], player["tags"], world.players.power(0), world.players.actor(0).haste))
        return seen

    stayed = history(0)
    assert history(84) == stayed
    assert stayed[0][2:] == (2, 2) and stayed[-1][2:] == (1, 2) and stayed[-1][0] < 70


def test_leaving_and_rejoining_does_not_revive_a_fallen_player():
    world = fallen(helper=(1500, 500))
    steps(world, 1, c.Leave(0))
    assert steps(world, 1, c.Rejoin(0))["hp"] == 0


def test_a_wave_grows_with_the_party_and_its_gold_does_not():
    alone, four = (Run.begin(load_content(), 5, players).wave for players in (1, 4))
    crowd = sum(group.count for group in four.hunters) / sum(group.count for group in alone.hunters)
    assert (
        crowd == pytest.approx(1 + 3 * load_content().rules.party.crowd, rel=0.1)
        and crowd > 1.2
        and four.hunter_health > alone.hunter_health
        and four.camp_health > 2 * alone.camp_health
    )
    assert four.bounty * crowd == pytest.approx(alone.bounty, rel=0.1)
