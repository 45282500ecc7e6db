"""Compiles every kernel, or loads it from the cache, so that no kernel is compiled during a fight.

`Compilers` runs this module as a program, to fill the cache with one part of the kernels.
"""

import gc
import sys
from collections.abc import Callable

from game.jit.decorators import mark_cache_complete
from game.match.warmup import sample_world, warm_up_simulation
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.sim.world import World
from game.view import LAYERS, Camera, View

ALL, BULLETS = "all", "bullets"  # The parts. BULLETS is about half of ALL.


def _draw(world: World) -> None:
    renderer = Renderer(world.snapshot())
    renderer.feed(world.snapshot())
    renderer.draw(new_surface((64, 36)), View(Camera(200, 200), layers=frozenset(LAYERS)))


def warm_up(lap: Callable[[str], None] | None = None) -> None:
    _draw(warm_up_simulation(lap))
    mark_cache_complete()


def _wait_for_bullet_kernels(system: str) -> None:
    """Before the bullets' turn, waits until the other process has cached their kernels and stdin closes."""
    if system == "enemies":
        sys.stdin.read()


def _compile(part: str) -> None:
    gc.disable()
    if part == ALL:
        warm_up(_wait_for_bullet_kernels)
    else:
        world = sample_world()
        world.bullets.fly(world.enemies, world.grid.grid, world.players.as_targets, 1)
        _draw(world)


if __name__ == "__main__":
    _compile(sys.argv[1])
