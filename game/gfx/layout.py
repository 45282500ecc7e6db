"""Splitting rectangles, in design units. Nothing here draws, or changes a rectangle that it is given.

header, body = cut_top(pad(ui.area, 16), 40, gap=8)
done, title = cut_right(header, ui.button_width(label), gap=8)
left, right = columns(body, (2, 1), gap=8)
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal

from pygame import Rect

Align = Literal["left", "center", "right"]
LEAST_HEIGHT, MOST_HEIGHT = 450, 1440  # The picture's height in pixels. Beyond this range it is scaled.


def cut_top(rect: Rect, height: int, gap: int = 0) -> tuple[Rect, Rect]:
    """Returns the strip, and the rest after a gap. No `cut_` function takes more than the rectangle has."""
    strip, rest = _cut(rect.height, height, gap)
    return Rect(rect.topleft, (rect.width, strip)), Rect(rect.left, rect.bottom - rest, rect.width, rest)


def cut_bottom(rect: Rect, height: int, gap: int = 0) -> tuple[Rect, Rect]:
    strip, rest = _cut(rect.height, height, gap)
    return Rect(rect.left, rect.bottom - strip, rect.width, strip), Rect(rect.topleft, (rect.width, rest))


def cut_left(rect: Rect, width: int, gap: int = 0) -> tuple[Rect, Rect]:
    strip, rest = _cut(rect.width, width, gap)
    return Rect(rect.topleft, (strip, rect.height)), Rect(rect.right - rest, rect.top, rest, rect.height)


def cut_right(rect: Rect, width: int, gap: int = 0) -> tuple[Rect, Rect]:
    strip, rest = _cut(rect.width, width, gap)
    return Rect(rect.right - strip, rect.top, strip, rect.height), Rect(rect.topleft, (rest, rect.height))


def columns(rect: Rect, weights: int | Sequence[float], gap: int = 0) -> list[Rect]:
    """Splits the whole width into columns: by a list of weights, or into that many equal parts."""
    return [Rect(rect.left + at, rect.top, size, rect.height) for at, size in _share(rect.w, weights, gap)]


def rows(rect: Rect, weights: int | Sequence[float], gap: int = 0) -> list[Rect]:
    """Splits the whole height into rows: by a list of weights, or into that many equal parts."""
    return [Rect(rect.left, rect.top + at, rect.width, size) for at, size in _share(rect.h, weights, gap)]


def stack(rect: Rect, heights: Sequence[int], gap: int = 0) -> list[Rect]:
    """Strips of the given heights, from the top down."""
    strips = []
    for height in heights:
        strip, rect = cut_top(rect, height, gap)
        strips.append(strip)
    return strips


def line_up(rect: Rect, widths: Sequence[int], gap: int = 0, align: Align = "left") -> list[Rect]:
    """Strips of the given widths, side by side. If they are too wide together, all shrink in proportion."""
    return columns(aligned(rect, span(widths, gap), align), widths, gap)


def span(sizes: Sequence[int], gap: int = 0) -> int:
    """Returns the total length that `stack` or `line_up` needs."""
    return sum(sizes) + gap * max(len(sizes) - 1, 0)


def pad(rect: Rect, x: int, y: int | None = None) -> Rect:
    """Shrinks a rectangle by `x` at the left and right, and by `y` (by default `x`) at the top and bottom."""
    return centre(rect, max(rect.width - 2 * x, 0), max(rect.height - 2 * (x if y is None else y), 0))


def centre(rect: Rect, width: int | None = None, height: int | None = None) -> Rect:
    """Returns a box in the middle of `rect`, and no larger. A size that is not given stays that of `rect`."""
    width = rect.width if width is None else min(width, rect.width)
    height = rect.height if height is None else min(height, rect.height)
    return Rect(rect.left + (rect.width - width) // 2, rect.top + (rect.height - height) // 2, width, height)


def aligned(rect: Rect, width: int, align: Align) -> Rect:
    """A strip of that width at the left, in the middle or at the right."""
    if align == "center":
        return centre(rect, width)
    return cut_left(rect, width)[0] if align == "left" else cut_right(rect, width)[0]


def _cut(whole: int, wanted: int, gap: int) -> tuple[int, int]:
    strip = min(max(wanted, 0), whole)
    return strip, max(whole - strip - gap, 0)


def _share(whole: int, weights: int | Sequence[float], gap: int) -> list[tuple[int, int]]:
    """The start and the size of each part."""
    parts = [1.0] * weights if isinstance(weights, int) else weights
    gaps = max(len(parts) - 1, 1)
    gap = min(gap, whole // gaps)
    room, total = whole - gap * (len(parts) - 1), sum(parts) or 1
    edges = [round(room * before / total) for before in accumulate(parts, initial=0.0)]
    return [(start + gap * number, end - start) for number, (start, end) in enumerate(pairwise(edges))]
