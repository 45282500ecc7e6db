from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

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
