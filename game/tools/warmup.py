"""Compiles every kernel, or loads it from the cache, so that none has to be in the middle of a fight.

Run as a program, it fills the cache with one part of them for `Compilers`.
"""

import gc
import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from game.content.catalog import load_content
from game.content.schema.combat import Enemy
from game.kernel_cache import CACHE
from game.recording.view import LAYERS, Camera, View
from game.render.raster import new_surface
from game.render.renderer import Renderer
from game.sim import commands as c
from game.sim.world import World
from game.spells.shot import Shot

ALL, BULLETS = "all", "bullets"  # The parts. The second is half of the first.


def _world() -> World:
    """It has something of everything."""
    content = replace(load_content(), enemies={"it": Enemy(leash=50)})
    shot = c.Launch(
        Shot(speed=100.0, damage=1.0, radius=1.0, lifetime=1.0, homing=1.0),
        np.array([(100.0, 200.0, 1.0, 0.0)]),
    )
    setup: list[c.Command] = [
        c.AddPlayer((100, 100)),
        c.Spawn("it", (200, 100)),
        c.Spawn("it", (50, 50)),
        shot,
    ]
    return World(content, (400, 400), [(300, 300, 20, 20)], setup=setup)


def _draw(world: World) -> None:
    renderer = Renderer(world.snapshot())
    renderer.feed(world.snapshot())
    renderer.draw(new_surface((64, 36)), View(Camera(200, 200), layers=frozenset(LAYERS)))


def warm_up(lap: Callable[[str], None] | None = None) -> None:
    world = _world()
    world.enemies.can_reach(Enemy(), 200.0, 200.0, 0)
    world.step([c.Kill(1)], lap)
    _draw(world)
    CACHE.mark_complete()


def _await_the_bullets(system: str) -> None:
    """Standard input closes when the other process has put them in the cache."""
    if system == "enemies":
        sys.stdin.read()


def _compile(part: str) -> None:
    gc.disable()
    if part == ALL:
        warm_up(_await_the_bullets)
    else:
        world = _world()
        world.bullets.fly(world.enemies, world.grid.grid, world.players.as_targets, 1)
        _draw(world)


if __name__ == "__main__":
    _compile(sys.argv[1])
