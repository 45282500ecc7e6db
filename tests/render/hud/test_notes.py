"""What a lab or a demo lays over the scene."""

import pytest

from game.gfx import palette
from game.view import Circle, Heat
from tests.render.pictures import CAMERA, CENTRE, draw, film

BLUE, GREEN = palette.SERIES[:2]


def noted(**notes):
    """The empty floor with these notes, and without."""
    reel = film(ticks=0)
    return draw(reel, **notes), draw(reel, camera=notes.get("camera", CAMERA))


def test_the_title_stands_top_left_in_a_dark_outline():
    picture, bare = noted(title="Homing")
    words = picture.coloured(palette.TEXT).box
    assert words.right < picture.rect.centerx and words.bottom < picture.rect.height / 6
    outline = picture.painted(palette.VOID, bare, 0.8).box
    assert outline.inflate(2, 2).contains(words)  # Fonts are smoothed a little differently on Windows.


def test_a_long_title_is_cut_short_inside_the_picture():
    picture, bare = noted(title="Homing " * 40)
    assert picture.rect.centerx < picture.changes(bare).box.right < picture.rect.right


def test_the_caption_stands_on_a_plate_at_the_bottom_centre():
    picture, bare = noted(caption="It turns back")
    plate, words = picture.coloured(palette.EDGE).box, picture.coloured(palette.TEXT, 20).box
    assert plate.contains(words) and plate.top > 0.8 * picture.rect.height
    assert plate.centerx == pytest.approx(picture.rect.centerx, abs=1)
    assert len(picture.painted(palette.PANEL, bare, 0.7)) > plate.width * plate.height / 2


def test_the_legend_gives_each_colour_a_row_with_its_words_below_the_title():
    picture, _ = noted(title="Rates", legend=((BLUE, "Slow"), (GREEN, "Quick")))
    plate, blue, green = (picture.coloured(colour).box for colour in (palette.EDGE, BLUE, GREEN))
    assert plate.contains(blue) and plate.contains(green) and blue.bottom < green.top
    assert noted(title="Rates")[0].coloured(palette.TEXT).box.bottom < plate.top
    words = picture.coloured(palette.TEXT, 40).inside(plate)
    assert words.lines_of_text() == 2 and words.box.left > blue.right


@pytest.mark.parametrize(("span", "length"), [(800, 100), (3200, 500)])
def test_the_scale_bar_spans_a_round_length_of_the_world_and_names_it(span, length):
    picture, _ = noted(scale_bar=True, camera=CAMERA._replace(span=span))
    bar = picture.coloured(palette.TEXT).box
    assert bar.width == pytest.approx(length * picture.lens.zoom, abs=3)
    over_the_middle = (bar.left + 5, bar.bottom - 30, bar.width - 10, 25)
    assert picture.coloured(palette.TEXT, 40).inside(over_the_middle)


def test_heat_tints_each_cell_by_its_value_and_leaves_blank_ones():
    picture, bare = noted(heat=Heat(900, 900, 50, 2, bytes([1, 0, 0, 255])))
    assert picture.painted(palette.HEAT[0], bare).centre == pytest.approx((925, 925), abs=1)
    assert picture.painted(palette.HEAT[-1], bare).centre == pytest.approx((975, 975), abs=1)
    assert picture.at(975, 925) == bare.at(975, 925)


@pytest.mark.parametrize("filled", [False, True])
def test_a_circle_is_a_ring_and_is_tinted_inside_only_if_filled(filled):
    picture, bare = noted(circles=(Circle(*CENTRE, 120, GREEN, filled=filled),))
    assert picture.painted(GREEN, bare, 0.3).rings(CENTRE, 120)
    assert bool(picture.painted(GREEN, bare, 0.05).near(CENTRE)) == filled


def test_a_circles_label_sits_on_a_plate_at_its_foot_and_never_under_another():
    first = Circle(*CENTRE, 120, GREEN, "Blind circle")
    picture, _ = noted(circles=(first, Circle(*CENTRE, 124, BLUE, "Wider")))
    plate = picture.coloured(GREEN)
    assert plate.centre == pytest.approx((1000, 1120), abs=2)
    inside = plate.box.inflate(-10, -6)
    assert picture.coloured(GREEN, 30).inside(inside) and not picture.coloured(BLUE, 30).inside(inside)
    assert len(picture.coloured(palette.VOID).inside(inside)) > inside.width * inside.height / 3
    assert len(plate.inside((*plate.box.topleft, plate.box.width, 1))) > plate.box.width / 2
