from types import SimpleNamespace

import pygame

from game.export.film import FilmPlayer
from game.recording.track import Frame
from game.render.raster.pixels import new_surface
from game.sim.io import commands as c
from game.view import Camera, View
from tests.bosses import BEGAN, boss_world, until


def test_a_seek_into_a_bosss_death_shows_what_playing_up_to_it_shows():
    world = boss_world()
    snapshots = [until(world, BEGAN), until(world, BEGAN + 1, c.Kill(0))]
    view = View(Camera(float(snapshots[0].enemies["x"][0]), 2040, 700))
    snapshots += [until(world, world.tick + 1) for _ in range(100)]
    frames = [Frame(snapshot, view) for snapshot in snapshots]
    film = SimpleNamespace(count=len(frames), frames=lambda first=0: iter(frames[first:]))
    played, sought, pictures = FilmPlayer(film, 0), FilmPlayer(film, film.count - 1), []
    played.advance_to(film.count - 1)
    for player in (played, sought):
        player.draw(surface := new_surface((320, 180)), 1.0)
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert pictures[0] == pictures[1]
