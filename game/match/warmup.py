"""Compiles or loads the simulation's kernels in advance, so that this never happens during a fight."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.content.catalog import load_content
from game.content.schema.combat import Enemy
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot


def sample_world() -> World:
    """Returns a small world with a player, leashed enemies, a homing bullet and a wall."""
    content = replace(load_content(), enemies={"it": Enemy(leash=50)})
    shot = Shot(speed=100.0, damage=1.0, radius=1.0, lifetime=1.0, homing=1.0)
    setup: list[c.Command] = [c.AddPlayer((100, 100)), c.Spawn("it", (200, 100)), c.Spawn("it", (50, 50))]
    setup.append(c.Launch(shot, np.array([(100.0, 200.0, 1.0, 0.0)])))
    return World(content, (400, 400), [(300, 300, 20, 20)], setup=setup)


def warm_up_simulation(lap: Callable[[str], None] | None = None) -> World:
    world = sample_world()
    world.enemies.can_reach(Enemy(), 200.0, 200.0, 0)
    world.step([c.Kill(1)], lap)
    world.snapshot()
    world.hash()
    return world
