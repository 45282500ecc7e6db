"""Compiles every kernel, or loads it from the cache, so that none has to be in the middle of a fight.

Numba compiles on one core. So on a first start a second process fills the cache with half of the kernels.
"""

import gc
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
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
from game.storage import own_process

STEPS = 7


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


def _start_helper() -> subprocess.Popen[bytes] | None:
    if CACHE.is_complete() or (os.cpu_count() or 1) < 2 or not CACHE.is_writable():
        return None
    command, environment = own_process("game.tools.warmup")
    with suppress(OSError):
        return subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    return None


def warm_up(done: Callable[[str], None] = lambda step: None) -> None:
    """`done` is called `STEPS` times."""
    helper = _start_helper()

    def lap(system: str) -> None:
        done(system)
        if helper and system == "enemies":
            helper.wait()

    world = _world()
    world.enemies.can_reach(Enemy(), 200.0, 200.0, 0)
    done("world")
    world.step([c.Kill(1)], lap)
    _draw(world)
    done("picture")
    CACHE.mark_complete()


if __name__ == "__main__":
    gc.disable()
    half = _world()
    half.bullets.fly(half.enemies, half.grid.grid, half.players.as_targets, 1)
    _draw(half)
