"""An arena that has a look: its chunks, walls and lamps."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pygame
import pytest
from PIL import Image

from game.content.media import Media
from game.content.schema.look import Paving
from game.gfx import art, palette
from game.render.ground import layer
from game.render.ground.chunk import Site, paint_chunk
from game.render.ground.light import place_lamps
from game.render.ground.region import Region
from game.render.raster.pixels import new_surface
from game.sim.io.snapshot import Scenery
from game.view import Camera
from tests.render.pictures import Picture, draw, film
from tests.scenes import content_with

GLADE = {"patch_cover": 0.4, "lamp": "lantern", "props": ["grass"], "outside_props": ["oak"]}
CONTENT = content_with(looks={"glade": GLADE})
DECOR = film(CONTENT, ticks=0, look="glade")[0].scenery.decor
WALL = (130.0, 100.0, 120.0, 60.0)  # It lies across the border of two chunks.


def chunk(region, walls=(), **changes):
    site = Site.of(DECOR._replace(**changes), 4000, 4000, walls)
    return pygame.surfarray.array3d(paint_chunk(site, region)).astype(int)


def ground(camera, size=(160, 90), walls=(), under=(255, 0, 255), width=4000):
    surface = new_surface(size)
    surface.fill(under)
    scenery = Scenery(width, 4000, walls, (), (), decor=DECOR)
    return layer.draw_ground(surface, scenery, camera.lens(size), 0) and Picture(surface, camera)


@pytest.mark.parametrize("paving", get_args(Paving))
def test_two_chunks_join_into_the_picture_that_one_large_chunk_shows(paving):
    halves = [chunk(Region(left, 0, 160, 160), (WALL,), paving=paving) for left in (0, 160)]
    whole = chunk(Region(0, 0, 320, 320), (WALL,), paving=paving)[:, :160]
    assert abs(np.concatenate(halves) - whole)[156:164].mean() < 1.5


@pytest.mark.parametrize("paving", get_args(Paving))
def test_the_stones_do_not_repeat(paving):
    bare = {"paving": paving, "patch_cover": 0, "props": (), "lamp": None, "shade": 0xFFFFFF}
    first, *others = (chunk(Region(160 + 80 * n, 160, 160, 40), **bare) for n in (0, 1, 2, 4, 8, 16))
    assert all(abs(first - other).mean() > 1 for other in others)


def test_a_wall_covers_exactly_its_rectangle_and_has_a_top_a_front_and_a_shadow():
    region, walls = Region(110, 70, 160, 160), (WALL,)
    bare_floor = {"lamp": None, "patch_cover": 0, "props": (), "shade": 0xFFFFFF}
    walled, repainted = (chunk(region, walls, floor=floor, **bare_floor) for floor in (0x303030, 0x606060))
    solid = np.argwhere((walled == repainted).all(axis=2))
    assert (*solid.min(axis=0), *solid.max(axis=0) + 1) == (20, 30, 140, 90)
    assert len(solid) > 0.99 * 120 * 60
    bare = chunk(region, floor=0x303030, **bare_floor)
    top, front, shadow = (np.s_[40:120, y : y + 8] for y in (45, 76, 94))
    assert walled[top].mean() > 1.5 * walled[front].mean() and walled[top].mean() > 2 * bare[top].mean()
    assert walled[shadow].mean() < 0.7 * bare[shadow].mean()


def test_lamps_stand_only_on_walls_and_light_the_floor():
    walls = (WALL, (140.0, 160.0, 44.0, 100.0), (800.0, 500.0, 10.0, 300.0))
    inner = [(x, y) for x, y in place_lamps(2000, 1000, walls) if 0 < x < 2000 and 0 < y < 1000]
    assert len(inner) == 1 and pygame.FRect(WALL).collidepoint(inner[0])
    beside = Region(150, 200, 40, 40)
    assert chunk(beside, (WALL,)).mean() > chunk(beside, (WALL,), lamp=None).mean() + 5


@pytest.mark.parametrize(
    ("span", "size"), [(1280, (160, 90)), (1111.1, (163, 70)), (9000, (64, 36)), (410, (30, 730))]
)
def test_the_ground_leaves_no_gap_at_any_zoom(span, size):
    assert not ground(Camera(33.3, -7.7, span * size[0] / max(size[0], size[1] * 16 / 9)), size).coloured(
        (255, 0, 255)
    )


def test_the_ground_moves_with_the_world_whatever_was_drawn_before():
    one = ground(Camera(1000, 1000))
    ground(Camera(1000, 1000, 1500))
    other = ground(Camera(1080, 1000))
    assert (one.rgb[10:] == other.rgb[:-10]).all() and one.changes(other)


def test_walking_never_paints_more_than_one_chunk_in_a_frame(monkeypatch):
    painted = []
    monkeypatch.setattr(
        layer, "paint_chunk", lambda site, region: painted.append(region) or new_surface((20, 20))
    )
    width, counts = 4001, []  # No other test shares these chunks.
    for frame in range(600):
        before = len(painted)
        ground(Camera(1000 + 5 * max(frame - 40, 0), 1000 + 3 * max(frame - 40, 0)), width=width)
        counts.append(len(painted) - before)
    assert max(counts[1:]) == 1 and len(set(painted)) == len(painted) > layer._MOST_CHUNKS
    assert len(layer._ground(DECOR, width, 4000)._chunks) == layer._MOST_CHUNKS


@pytest.fixture
def painted(monkeypatch):
    """Starts with no chunks, and lists the regions that are painted."""
    regions = []
    layer._ground.cache_clear()
    monkeypatch.setattr(layer, "paint_chunk", lambda *job: regions.append(job[1]) or paint_chunk(*job))
    return regions


def test_two_arenas_together_keep_no_more_chunks_than_one(painted, monkeypatch):
    monkeypatch.setattr(layer, "_MOST_CHUNKS", 30)
    for width in (1600, 1700):
        for _step in layer.prepare_ground(DECOR, width, 900, (), (160, 90)):
            pass
    assert [len(layer._ground(DECOR, width, 900)._chunks) for width in (1600, 1700)] == [0, 30]


@pytest.mark.parametrize("change", ["move", "reorder"])
def test_after_walls_change_the_ground_is_as_if_painted_afresh(painted, change):
    camera, other = Camera(500, 300), (200.0, 120.0, 90.0, 90.0)
    far = [(x, 300.0, 60.0, 60.0) for x in (900.0, 960.0)]
    walls = (WALL, other, far[1]) if change == "move" else (other, WALL, far[0])
    ground(camera, walls=(WALL, other, far[0]))
    at_first, changed = len(painted), ground(camera, walls=walls)
    assert change == "reorder" or len(painted) < 1.5 * at_first
    layer._ground.cache_clear()
    assert not changed.changes(ground(camera, walls=walls))


def test_a_prepared_arena_needs_no_painting_at_any_zoom_of_a_fight(painted):
    scenery, surface = Scenery(1600, 900, (WALL,), (), (), decor=DECOR), new_surface((160, 90))
    for _step in layer.prepare_ground(DECOR, 1600, 900, (WALL,), surface.size):
        pass
    painted.clear()
    for span in (760, 1000, 1280, 1520):
        layer.draw_ground(surface, scenery, Camera(800, 450, span).lens(surface.size), 0)
    assert not painted


@pytest.mark.parametrize("span", [1, 1e8])
def test_at_an_extreme_zoom_the_plain_floor_is_drawn(span):
    reel, camera = film(CONTENT, ticks=0, look="glade"), Camera(1000, 1000, span)
    plain = [replace(reel[0], scenery=reel[0].scenery._replace(decor=None))]
    assert not draw(reel, camera=camera, size=(64, 36)).changes(draw(plain, camera=camera, size=(64, 36)))


def test_the_renderer_draws_the_look_and_no_plain_wall_over_it():
    picture = draw(film(CONTENT, ticks=0, look="glade", walls=[[900, 950, 200, 100]]), size=(160, 90))
    assert not picture.coloured(palette.WALL_TOP) and sum(picture.at(930, 975)) > 2 * sum(
        picture.at(800, 975)
    )


def test_a_mods_floor_sprite_takes_the_place_of_the_look(tmp_path):
    (tmp_path / "sprites").mkdir()
    Image.new("RGB", (8, 8), (0, 90, 0)).save(tmp_path / "sprites" / "floor.png")
    art.use(Media.of([tmp_path]))
    picture = draw(film(CONTENT, ticks=0, look="glade"), camera=Camera(2000, 2000, 800), size=(160, 90))
    assert tuple(picture.at(2100, 2050))[:3] == (0, 90, 0)
