"""Lines and sprites are blended eight pixels at once."""

from math import hypot

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.render.raster.pixels import Canvas, canvas_of, draw_lines, line, new_surface, pixels_of, stamp
from game.render.world import atlas
from game.view import Lens

WIDTH, HEIGHT, GUARD = 21, 12, 64
places = st.tuples(st.floats(-15, WIDTH + 15), st.floats(-15, HEIGHT + 15))


def noise(size, seed=0):
    return np.random.default_rng(seed).integers(2**32, size=size, dtype=np.uint32)


def painted(paint, top=0, bottom=HEIGHT):
    """Returns the picture, after checking that nothing was written outside the rows of the band."""
    memory = noise(WIDTH * HEIGHT + 2 * GUARD) | 0xFF000000
    before = memory.copy()
    paint(Canvas(memory[GUARD:-GUARD], WIDTH, HEIGHT, top, bottom))
    changed = np.flatnonzero(memory != before) - GUARD
    assert ((top * WIDTH <= changed) & (changed < bottom * WIDTH)).all()
    return memory[GUARD:-GUARD].reshape(HEIGHT, WIDTH)


@given(places, places, st.floats(0.3, 14), st.floats(0, 1), st.integers(0, HEIGHT))
def test_a_compiled_line_in_two_bands_is_the_plain_line(start, end, width, opacity, split):
    def compiled(canvas):
        draw_lines(canvas, np.array([(*start, *end)]), width, 0x80C040, opacity)

    plain = painted(lambda canvas: line(canvas, start, end, width, 0x80C040, opacity))
    assert (painted(compiled, 0, split)[:split] == plain[:split]).all()
    assert (painted(compiled, split, HEIGHT)[split:] == plain[split:]).all()


@pytest.mark.parametrize("end", [(95, 20), (95, 75), (60, 95), (20, 95), (3, 60)])
@pytest.mark.parametrize("width", [1.0, 11.0])
def test_a_line_covers_its_length_times_its_width(end, width):
    surface = new_surface((110, 110))
    draw_lines(canvas_of(surface), np.array([(20.0, 20.0, *end)]) + 7, width, 0xFF, 1.0)
    area = (pixels_of(surface) & 0xFF).sum() / 255
    assert area == pytest.approx(width * hypot(end[0] - 20, end[1] - 20), rel=0.03)


@pytest.mark.parametrize("left", [-3, 0, WIDTH - 16, WIDTH - 15])
def test_a_sprite_is_blended_by_its_alpha_in_the_middle_and_at_the_edges(left):
    image, under = noise(16 * 5, seed=1), painted(lambda canvas: None)
    boxes, stamps = np.array([(0, 0, 0, 16, 5)]), np.array([(0, 0, left, 2)], atlas._STAMP)
    drawn = painted(lambda canvas: atlas._stamp_all(canvas, image, boxes, stamps, Lens(1.0, 0.0, 0.0, 1.0)))
    assert (drawn == painted(lambda canvas: stamp(canvas, image, left, 2, 16, 5))).all()
    pixel, old = image[16 + 8].item(), under[3, left + 8].item()
    alpha = (pixel >> 24) / 255
    assert drawn[3, left + 8] & 0xFF == pytest.approx(
        alpha * (pixel & 0xFF) + (1 - alpha) * (old & 0xFF), abs=2
    )
