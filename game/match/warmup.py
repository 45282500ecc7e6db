"""Compiles or loads the simulation's kernels in advance, so that this never happens during a fight."""

from dataclasses import replace

import numpy as np

from game.content.catalog import load_content
from game.content.schema.combat import Enemy
from game.sim.io import commands as c
from game.sim.rules.damage import rally
from game.sim.space import queries
from game.sim.world import World
from game.spells.shot import Shot


def sample_world() -> World:
    """Returns a small world with a player, leashed enemies, a homing bullet and a wall."""
    content = replace(load_content(), enemies={"it": Enemy(leash=50)})
    shot = Shot(speed=100.0, damage=1.0, radius=1.0, lifetime=1.0, homing=1.0)
    setup: list[c.Command] = [c.AddPlayer((100, 100)), c.Spawn("it", (200, 100)), c.Spawn("it", (50, 50))]
    setup.append(c.Launch(shot, np.array([(100.0, 200.0, 1.0, 0.0)])))
    return World(content, (400, 400), [(300, 300, 20, 20)], setup=setup)


def warm_up_queries(world: World) -> None:
    """Warms all of the simulation's kernels but those of a step."""
    world.enemies.can_reach(Enemy(), 200.0, 200.0, 0)
    world.enemies.near(0, 0, 1)
    world.enemies.hurt(0, 0.0, 0)
    rally(world, 0, [0])
    for query in (queries.wall_ahead, queries.is_in_view, queries.end_of_walk):
        query(world.terrain, 10, 10, 20, 20, 5)
    queries.nearest_free_point(world.terrain, 10, 10, 5)
    world.snapshot()
    world.hash()


def warm_up_step(world: World) -> None:
    world.step([c.Kill(1)])


def warm_up_simulation() -> World:
    world = sample_world()
    warm_up_step(world)
    warm_up_queries(world)
    return world
