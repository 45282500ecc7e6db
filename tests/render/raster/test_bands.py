"""A frame is the same picture however many cores draw it."""

import threading
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from game.bench.scenes import Crowd, Flights
from game.jit import cores
from game.render.ground.copying import copy_chunks
from game.render.raster import bands
from game.render.raster.pixels import canvas_of, new_surface, pixels_of
from game.sim.observing import take_glance
from game.view import Camera
from tests.render.pictures import draw
from tests.scenes import CONTENT

SIZE = (480, 271)


@cache
def reel_of(scene_class, scale, ticks):
    scene, reel = scene_class(CONTENT, scale), []
    for _ in range(ticks):
        scene.world.step(scene.next_commands())
        reel.append(scene.world.snapshot())
    return reel[-7:]


def with_radius(snapshot, radius):
    bullets = snapshot.bullets.copy()
    bullets["radius"] = radius
    return replace(snapshot, bullets=bullets)


def middle_of(reel, span):
    return Camera(reel[0].scenery.width / 2, reel[0].scenery.height / 2, span=span)


# In pixels, the spans show dots, thin lines and smooth lines. The wide bullets use up the overdraw budget.
@pytest.mark.parametrize(
    ("scene", "span", "scale", "radius"),
    [
        ((Crowd, 5, 8), 6000, 1.0, None),
        ((Crowd, 5, 8), 6000, 2.0, None),
        ((Crowd, 5, 8), 1500, 1.0, None),
        ((Crowd, 5, 8), 400, 1.0, None),
        ((Crowd, 5, 8), 1500, 1.0, 300),
        ((Flights, 1, 30), 500, 1.0, None),
    ],
)
def test_one_two_and_five_bands_give_the_same_pixels(monkeypatch, scene, span, scale, radius):
    reel = reel_of(*scene)
    reel = [*reel[:-1], with_radius(reel[-1], radius)] if radius else reel
    pictures = []
    for count in (1, 2, 5):
        monkeypatch.setattr(cores, "cores_for", lambda things, count=count: count)
        pictures.append(
            draw(reel, "arcs", "locks", camera=middle_of(reel, span), size=SIZE, scale=scale, share=0.4)
        )
    assert [len(picture.changes(pictures[0])) for picture in pictures] == [0, 0, 0]


def test_a_snapshot_is_complete_on_one_core_and_on_two(monkeypatch):
    scene = Crowd(CONTENT, 5)
    for count in (1, 2) * 5:
        scene.world.step(scene.next_commands())
        monkeypatch.setattr(cores, "cores_for", lambda things, count=count: count)
        bullets = scene.world.snapshot().bullets.copy()
        assert len(bullets) > 5000
        assert np.array_equal(bullets, take_glance(scene.world).bullets)


def test_a_band_finds_the_bullets_that_fly_in_from_far_outside_it(monkeypatch):
    reel = reel_of(Crowd, 5, 8)
    for number in range(0, len(reel), 2):  # Every other tick is upside down.
        bullets = reel[number].bullets.copy()
        bullets["y"] = reel[0].scenery.height - bullets["y"]
        reel = [*reel[:number], replace(reel[number], bullets=bullets), *reel[number + 1 :]]
    pictures = []
    for count in (1, 5):
        monkeypatch.setattr(cores, "cores_for", lambda things, count=count: count)
        pictures.append(draw(reel, "arcs", camera=middle_of(reel, 6000), size=SIZE, share=0.2))
    assert not len(pictures[1].changes(pictures[0]))


@pytest.mark.parametrize("layer", ["arcs", "locks"])
def test_a_remote_crowd_still_shows_its_arcs_and_lock_lines_from_top_to_bottom(layer):
    reel = reel_of(Crowd, 5, 8)
    view = {"camera": middle_of(reel, 6000), "size": SIZE}
    rows = draw(reel, layer, **view).changes(draw(reel, **view)).pixels[:, 1]
    assert np.histogram(rows, 5)[0].min() > 200 and np.ptp(rows) > 0.8 * SIZE[1]


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_ground_is_copied_as_blits_would_copy_it(monkeypatch, count):
    monkeypatch.setattr(cores, "cores_for", lambda things: count)
    xs, ys, random = list(range(-7, 200, 9)), [-3, 7, 16, 26], np.random.default_rng(1)
    chunks = [new_surface((10, 10)) for _ in product(xs, ys)]
    for chunk in chunks:
        pixels_of(chunk)[:] = random.integers(2**24, size=100)
    blitted, copied = new_surface((200, 31)), new_surface((200, 31))
    blitted.fblits(list(zip(chunks, product(xs, ys), strict=True)))
    copy_chunks(copied, [*map(pixels_of, chunks)], xs, ys, 10)
    assert (pixels_of(copied) == pixels_of(blitted)).all()


def bands_drawn(things, draw_band=lambda canvas: None):
    drawn = []

    def note(canvas):
        draw_band(canvas)
        drawn.append((canvas.top, canvas.bottom, threading.current_thread()))

    canvas = canvas_of(new_surface((8, 90)))
    bands.in_bands(things, note, canvas)
    return sorted(drawn, key=lambda band: band[0])


def test_only_a_crowd_is_shared_among_the_cores(monkeypatch):
    monkeypatch.setattr(cores, "_core_count", lambda: 3)
    assert bands_drawn(2000) == [(0, 90, threading.current_thread())]
    all_at_once = threading.Barrier(3, timeout=60)
    drawn = bands_drawn(100_000, lambda canvas: all_at_once.wait())
    assert [band[:2] for band in drawn] == [(0, 30), (30, 60), (60, 90)]


def test_an_error_in_another_band_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(cores, "_core_count", lambda: 2)
    with pytest.raises(ZeroDivisionError):
        bands_drawn(100_000, lambda canvas: 1 / (45 - canvas.top))
