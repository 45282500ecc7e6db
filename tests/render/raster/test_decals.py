"""Decals and pools stay on their canvas, and a picture drawn in bands is the picture drawn whole."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from game.render.magic import recipes
from game.render.magic.motes import Bursts
from game.render.raster.pixels import Canvas
from game.render.raster.pools import draw_pool
from game.view import Lens

WIDTH, HEIGHT, MARGIN, GREY = 48, 32, 500, 0xFF404040


def painted(x, y, size, angle, top=0, height=HEIGHT):
    memory = np.full(WIDTH * height + 2 * MARGIN, GREY, np.uint32)
    canvas, bursts = Canvas(memory[MARGIN:-MARGIN], WIDTH, height, 0, height), Bursts(1)
    bursts.add(recipes.BLAST, (x, y), 0xFF8800, 0, size, angle)
    draw_pool(canvas, (x, y - top, 6 * size), size, 0x00FFFF, 0.6, 0.2)
    bursts.draw(canvas, Lens(1.0, 0.0, -float(top)), 3.0, flashes=True)
    assert (memory[:MARGIN] == GREY).all() and (memory[-MARGIN:] == GREY).all()
    return canvas.pixels


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(-60, 100), st.integers(-60, 100), st.sampled_from([0.1, 2.0, 9.0, 1e5]), st.floats(0, 7))
def test_two_bands_make_the_whole_picture_and_nothing_is_written_outside(x, y, size, angle):
    place = (float(x), float(y), size, angle)
    bands = np.concatenate((painted(*place, height=13), painted(*place, top=13, height=HEIGHT - 13)))
    assert (bands == painted(*place)).all()


def test_a_burst_in_view_is_drawn_and_one_far_away_is_not():
    assert (painted(24.0, 16.0, 3.0, 0.0) != GREY).mean() > 0.5
    assert (painted(1e7, -1e7, 3.0, 0.0) == GREY).all()
