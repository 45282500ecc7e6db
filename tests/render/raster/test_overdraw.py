"""However many and large the things are, a layer paints over the screen only a few times."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pygame
import pytest

from game.render.effects import beams
from game.render.raster import shapes
from game.render.raster.pixels import Canvas, new_surface
from game.render.renderer import Renderer
from game.sim.core import events
from game.sim.io.snapshot import BULLET, CIRCLE, TELEGRAPH
from game.view import View
from tests.render.pictures import CAMERA, CENTRE, SIZE, film
from tests.scenes import dummy


def scene(count, **columns):
    """A pile of bullets in the middle of the view, but for the first and the last, which are to its sides."""
    bullets = np.zeros(count, BULLET)
    bullets["id"], bullets["target"], bullets["x"], bullets["y"] = np.arange(count), -1, *CENTRE
    bullets["caster"] = -1
    bullets["x"][[0, -1]] += (-250, 250)
    for name, value in columns.items():
        bullets[name] = value
    empty = film(ticks=1, enemies=[dummy(CENTRE[0], CENTRE[1] + 240)])[-1]
    return replace(empty, tick=2, bullets=bullets, scenery=empty.scenery._replace(elements=("spark",)))


def painted(snapshot, *layers):
    """Which pixels the bullets change, by column and row."""
    pictures, bare = [], replace(snapshot, bullets=snapshot.bullets[:0])
    for shown in (bare, snapshot):
        renderer, surface = Renderer(bare), new_surface(SIZE)
        renderer.feed(shown)
        renderer.draw(surface, View(CAMERA, layers=frozenset(layers)), scale=1.0)
        pictures.append(pygame.surfarray.array3d(surface))
    return (pictures[0] != pictures[1]).any(axis=2)


@pytest.mark.parametrize("hostile", [0, 1])
def test_a_crowd_of_huge_bullets_shrinks_to_fit_and_each_is_still_drawn(hostile):
    assert painted(scene(3, radius=2000, hostile=hostile))[:330].sum() > 40_000
    for count in (500, 5000):
        one = painted(scene(count, radius=2000, hostile=hostile))[:330].sum()
        assert 0 < one * count < 2.2 * SIZE[0] * SIZE[1]


def test_lock_lines_and_arcs_stop_when_they_have_covered_the_screen():
    for count, drawn in ((10, True), (20_000, False)):
        assert painted(scene(count, radius=1, target=0, homing=3), "locks")[600:700].any() == drawn
        assert painted(scene(count, radius=1, vy=15_000), "arcs")[:330, 100:200].any() == drawn


def with_beams(count, length):
    """Beams that point down, side by side."""
    rows = np.zeros(2 * count, events.EVENT)
    rows["type"], rows["bullet"], rows["amount"] = (
        [events.BEAM, events.END] * count,
        np.arange(2 * count) // 2,
        8,
    )
    rows["x"], rows["y"] = CENTRE[0] - 300 + 600 * rows["bullet"] / count, [500, 500 + length] * count
    return replace(scene(2), bullets=scene(2).bullets[:0], events=rows)


def beam_strokes(snapshot):
    """Runs the kernel as plain Python, and returns the place and the width of each line that it draws."""
    renderer = Renderer(snapshot)
    with patch.object(beams, "line") as line, patch.object(beams, "dot"):
        canvas = Canvas(np.zeros(0, np.uint32), 160, 100, 0, 100)
        beams._draw.py_func(canvas, renderer._beams._segments, CAMERA.lens((160, 100)), 2.0)
    return np.array([(start[0], width) for (_, start, _, width, *_), _ in line.call_args_list]).T


def test_too_many_beams_get_thin_and_then_fewer_but_still_show_from_side_to_side():
    assert beam_strokes(with_beams(5, 1000))[1].max() > 5
    places, widths = beam_strokes(with_beams(2000, 1000))
    assert set(widths) == {1} and 15 < len(widths) <= 0.5 * 160 / 2
    assert places.min() < 28 and places.max() > 132


def test_of_many_huge_warnings_only_a_few_are_filled():
    warnings = np.array([(CIRCLE, *CENTRE, 2000, 1, 0, 0, 0.9)] * 200, TELEGRAPH)
    with patch.object(shapes, "disc", side_effect=shapes.disc) as disc:
        Renderer(replace(scene(2), telegraphs=warnings)).draw(new_surface(SIZE), View(CAMERA))
    assert disc.call_count == 2
