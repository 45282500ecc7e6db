"""A wave with a mod's boss, for the tests of the rules, the camera and the picture."""

from game.sim.io import commands as c
from game.sim.world import World
from tests.scenes import content_with, kin

ENTRANCE, BEGAN = 150, 270
START = (2000, 2000)
ROAR = {"kind": "summon", "summons": "swarmer", "count": 2, "range": 2000, "below_health": 0.5}
ROAR |= {"banner": "It roars!", "aura": "#40ff80"}


def boss_content(boss=(), **wave):
    ogre = kin(
        "guardian", display_name="Ogre", boss=True, title="Lord of the pit", phases=["roar"], radius=40
    )
    camps = [{"kind": "ogre", "at": [2500, 2000]}]
    return content_with(
        enemies={"ogre": ogre | dict(boss)},
        abilities={"roar": ROAR},
        waves={"it": {"order": 1, "arena": "void", "camps": camps, "objectives": [{"kind": "boss"}]} | wave},
    )


def boss_world(boss=(), **wave):
    setup = [c.AddPlayer(START, wand=("spark_bolt",)), c.BeginBattle("it")]
    return World(boss_content(boss, **wave), (4096, 4096), setup=setup)


def until(world, tick, *commands):
    """Repeats the commands on every tick, and returns the last snapshot."""
    while world.tick < tick:
        world.step(commands)
    return world.snapshot()
