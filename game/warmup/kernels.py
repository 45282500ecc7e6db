"""Compiles every kernel, or loads it from the cache, so that no kernel is compiled during a fight.

`Compilers` runs this module as a program, to fill the cache with one part of the kernels.
"""

import gc
import sys
from collections.abc import Callable

from game.bots.warmup import warm_up_pilot
from game.jit.decorators import mark_cache_complete
from game.match.warmup import sample_world, warm_up_queries, warm_up_step
from game.render.effects.words import warm_up_words
from game.render.ground.copying import warm_up_ground
from game.render.magic.layers import warm_up_magic
from game.render.raster.pixels import canvas_of, new_surface
from game.render.renderer import Renderer
from game.render.world.camps import warm_up_camps
from game.render.world.trails import Trails
from game.sim.world import World
from game.view import LAYERS, Camera, View

ALL, STEP = "all", "step"  # The parts. STEP is about half of ALL.


def _draw(world: World) -> None:
    surface, camera = new_surface((64, 36)), Camera(200, 200)
    warm_up_magic(surface)
    warm_up_words()
    warm_up_camps(world.snapshot())
    warm_up_ground(surface)
    Trails().warm_up(canvas_of(surface), camera.lens(surface.size, 1.0))
    renderer = Renderer(world.snapshot())
    renderer.feed(world.snapshot())
    renderer.draw(surface, View(camera, layers=frozenset(LAYERS)))


def warm_up(before_step: Callable[[], object] = lambda: None) -> None:
    world = sample_world()
    warm_up_queries(world)
    _draw(world)
    warm_up_pilot()
    before_step()
    warm_up_step(world)
    _draw(world)
    mark_cache_complete()


def _compile(part: str) -> None:
    gc.disable()
    if part == ALL:
        warm_up(sys.stdin.read)  # Its stdin closes once the other process has cached the step's kernels.
    else:
        warm_up_step(sample_world())


if __name__ == "__main__":
    _compile(sys.argv[1])
