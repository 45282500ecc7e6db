from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from game.gfx import layout
from game.gfx.layout import columns, cut_bottom, cut_left, cut_right, cut_top, line_up

rects = st.builds(Rect, st.integers(0, 99), st.integers(0, 99), st.integers(200, 999), st.integers(200, 999))
sizes, gaps = st.lists(st.integers(1, 20), min_size=1, max_size=6), st.integers(0, 12)


@given(rects, st.sampled_from([cut_top, cut_bottom, cut_left, cut_right]), st.integers(1, 150), gaps)
def test_a_strip_and_the_rest_make_up_the_whole(rect, cut, size, gap):
    strip, rest = cut(rect, size, gap)
    assert strip.union(rest) == rect and size in strip.size and not strip.colliderect(rest)


@given(rects, sizes, gaps)
def test_columns_fill_the_width_with_exact_gaps(rect, weights, gap):
    parts = columns(rect, weights, gap)
    assert (parts[0].left, parts[-1].right) == (rect.left, rect.right)
    assert all(right.left - left.right == gap for left, right in pairwise(parts))


@given(rects, sizes, gaps)
def test_strips_that_fit_keep_their_measured_widths(rect, widths, gap):
    parts = line_up(rect, widths, gap, "right")
    assert [part.width for part in parts] == widths and parts[-1].right == rect.right


BOX = Rect(10, 20, 100, 60)


@pytest.mark.parametrize(
    ("split", "arguments", "parts"),
    [
        (layout.cut_top, (10,), [(10, 20, 100, 10), (10, 30, 100, 50)]),
        (layout.cut_bottom, (10,), [(10, 70, 100, 10), (10, 20, 100, 50)]),
        (layout.cut_left, (10,), [(10, 20, 10, 60), (20, 20, 90, 60)]),
        (layout.cut_right, (10,), [(100, 20, 10, 60), (10, 20, 90, 60)]),
        (layout.cut_top, (10, 5), [(10, 20, 100, 10), (10, 35, 100, 45)]),
        (layout.cut_top, (99, 5), [(10, 20, 100, 60), (10, 80, 100, 0)]),
        (layout.cut_top, (-9,), [(10, 20, 100, 0), (10, 20, 100, 60)]),
        (layout.columns, ((3, 1),), [(10, 20, 75, 60), (85, 20, 25, 60)]),
        (layout.columns, (2, 500), [(10, 20, 0, 60), (110, 20, 0, 60)]),
        (layout.rows, (2,), [(10, 20, 100, 30), (10, 50, 100, 30)]),
        (layout.rows, ((1, 4), 10), [(10, 20, 100, 10), (10, 40, 100, 40)]),
        (layout.stack, ((10, 99),), [(10, 20, 100, 10), (10, 30, 100, 50)]),
        (layout.line_up, ((10, 20),), [(10, 20, 10, 60), (20, 20, 20, 60)]),
        (layout.line_up, ((10, 20), 10, "center"), [(40, 20, 10, 60), (60, 20, 20, 60)]),
        (layout.line_up, ((50, 150),), [(10, 20, 25, 60), (35, 20, 75, 60)]),
    ],
)
def test_a_box_is_split_exactly_and_no_part_leaves_it(split, arguments, parts):
    assert [tuple(part) for part in split(BOX, *arguments)] == parts


@pytest.mark.parametrize(
    ("place", "arguments", "box"),
    [
        (layout.pad, (5,), (15, 25, 90, 50)),
        (layout.pad, (5, 0), (15, 20, 90, 60)),
        (layout.pad, (99,), (60, 50, 0, 0)),
        (layout.centre, (20,), (50, 20, 20, 60)),
        (layout.centre, (None, 20), (10, 40, 100, 20)),
        (layout.centre, (500, 500), BOX),
    ],
)
def test_a_smaller_box_stands_in_the_middle(place, arguments, box):
    assert place(BOX, *arguments) == Rect(box)


def test_gaps_are_counted_only_between_parts():
    assert [layout.span([], 5), layout.span([7], 5), layout.span([7, 8], 5), layout.span([7, 8])] == [
        0,
        7,
        20,
        15,
    ]
