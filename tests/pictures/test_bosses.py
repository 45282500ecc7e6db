"""A boss's entrance, its change of phase and its death."""

import pygame

from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.sim.core import events
from game.sim.io import commands as c
from game.view import Camera, View
from tests.bosses import BEGAN, boss_world, until
from tests.pictures.compare import assert_looks_like

TILE = (480, 270)


def test_a_bosss_scenes_look_right():
    world, sheet, tiles = boss_world(), pygame.Surface((2 * TILE[0], 2 * TILE[1])), []

    def show_after(ticks, *commands):
        renderer, x = Renderer(world.snapshot()), world.enemies.position(0)[0]
        for _ in range(ticks):
            renderer.feed(until(world, world.tick + 1, *commands))
        tiles.append(new_surface(TILE))
        renderer.draw(tiles[-1], View(Camera(x, 2040, 700)), scale=0.6)

    until(world, 40)
    show_after(1)
    until(world, BEGAN)
    world.enemies.bodies.hp[0] *= 0.4
    while events.PHASE not in until(world, world.tick + 1).events["type"]:
        assert world.tick < 600
    show_after(14)
    saved = world.save()
    for ticks in (30, 84):
        world = world.restore(world.content, saved)
        show_after(ticks, c.Kill(0))
    sheet.blits([(tile, (n % 2 * TILE[0], n // 2 * TILE[1])) for n, tile in enumerate(tiles)])
    assert_looks_like("boss-scenes", sheet)
