import numpy as np
import pytest

from game.recording.tables import TABLES
from game.render.raster.pixels import CROWD
from game.render.world.flags import flying_at
from game.render.world.interpolation import Motion, drawing_order


def table(name, *rows):
    """Each row is an id, a place and a velocity."""
    records = np.zeros(len(rows), TABLES[name])
    for column, values in zip(("id", "x", "y", "vx", "vy"), zip(*rows, strict=True), strict=True):
        records[column] = values
    return records


def test_a_known_body_comes_from_its_last_place_and_a_new_one_from_behind_its_velocity():
    before = table("bullets", (1, 0, 0, 0, 0), (2, 0, 0, 0, 0), (4, 10, 20, 0, 0))
    now = table("bullets", (3, 50, 60, 240, -480), (4, 14, 28, 999, 999), (5, 70, 80, 0, 240))
    motion = Motion.between(before, now)
    assert motion.at(0.25).T.tolist() == [[47, 66], [11, 22], [70, 77]]
    assert motion.take(np.array([2, 0])).at(0.5).T.tolist() == [[70, 78], [48, 64]]


@pytest.mark.parametrize(("share", "place"), [(0, (96, 208)), (0.25, (97, 206)), (1, (100, 200))])
def test_a_flying_flag_is_drawn_on_its_way_between_two_ticks(share, place):
    assert flying_at(table("flags", (0, 100, 200, 240, -480))[0], share) == pytest.approx(place)


def test_only_a_crowd_is_drawn_from_the_top_down():
    heights = 32.0 * np.arange(CROWD)[::-1]
    assert drawing_order(heights).tolist() == list(range(CROWD))[::-1]
    assert drawing_order(heights[1:]).tolist() == list(range(CROWD - 1))
