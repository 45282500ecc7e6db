import numpy as np
import pytest

from game.recording.tables import TABLES
from game.render.raster.pixels import CROWD
from game.render.world.compact_bullets import start_packing
from game.render.world.flags import flying_at
from game.render.world.interpolation import on_screen
from game.view import Lens


def table(name, *rows):
    """Each row is an id, a place and a velocity."""
    records = np.zeros(len(rows), TABLES[name])
    for column, values in zip(("id", "x", "y", "vx", "vy"), zip(*rows, strict=True), strict=True):
        records[column] = values
    return records


def test_a_known_body_comes_from_its_last_place_and_a_new_one_from_behind_its_velocity():
    before = table("bullets", (1, 0, 0, 0, 0), (2, 0, 0, 0, 0), (4, 10, 20, 0, 0))
    now = table("bullets", (3, 50, 60, 240, -480), (4, 14, 28, 999, 999), (5, 70, 80, 0, 240))
    rows = start_packing(now, start_packing(before)().moves)().in_drawing_order().rows
    assert on_screen(rows, 0.25, Lens(1.0, 0.0, 0.0)).T.tolist() == [[47, 66], [11, 22], [70, 77]]
    assert on_screen(rows, 0.5, Lens(2.0, 4.0, -4.0)).T.tolist() == [[100, 124], [28, 44], [144, 152]]


@pytest.mark.parametrize(("share", "place"), [(0, (96, 208)), (0.25, (97, 206)), (1, (100, 200))])
def test_a_flying_flag_is_drawn_on_its_way_between_two_ticks(share, place):
    assert flying_at(table("flags", (0, 100, 200, 240, -480))[0], share) == pytest.approx(place)


def test_only_a_crowd_is_drawn_from_the_top_down():
    bullets = table("bullets", *((id_, 0, 32 * (CROWD - id_), 0, 0) for id_ in range(CROWD)))
    for shown, ids in ((bullets, range(CROWD)[::-1]), (bullets[:-1], range(CROWD - 1))):
        compact = start_packing(shown)().in_drawing_order()
        assert compact.rows["id"].tolist() == compact.order.tolist() == list(ids)
