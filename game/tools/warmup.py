"""Compiles every kernel, or loads it from the cache, so that none has to be in the middle of a fight."""

from collections.abc import Callable

from game.content.library import load_content
from game.render.raster import new_surface
from game.render.renderer import Renderer
from game.render.view import LAYERS, Camera, View
from game.sim import commands as c
from game.sim.world import World

STEPS = 7


def warm_up(done: Callable[[str], None] = lambda step: None) -> None:
    """Plays one tick of a scene that has something of everything. `done` is called `STEPS` times."""
    setup: list[c.Command] = [
        c.AddPlayer((100, 100)),
        c.Spawn("guardian", (200, 100)),
        c.Spawn("dummy", (50, 50)),
    ]
    world = World(load_content(), (400, 400), [(300, 300, 20, 20)], setup=setup)
    renderer = Renderer(world.snapshot())
    done("world")
    world.step([c.Cast(0, (200, 100)), c.Kill(1)], done)
    renderer.feed(world.snapshot())
    renderer.draw(new_surface((64, 36)), View(Camera(200, 200), layers=frozenset(LAYERS)))
    done("picture")
