"""Draws the arcs that bullets leave. A ring buffer keeps their segments, even after a bullet is gone."""

import numpy as np

from game.jit.decorators import inlined, kernel
from game.render.raster.overdraw import SCREENS, length_seen
from game.render.raster.pixels import Canvas, first_prefetch_row, hairline, is_far, line, prefetch
from game.sim.core.pool import Floats, Ints, Record, Records
from game.view import Lens

FADE_TICKS = 48
# In a large crowd the buffer holds fewer ticks, so arcs get shorter and their cost stops growing.
_SEGMENTS, _MOST_SEGMENTS = 2**15, 2**21  # Powers of two, so that a mask wraps an index.
_LEAST_TICKS = 6
_CROWD = 10_000  # Segments.
_BATCH = 128  # How many of a tick's segments make one band of the picture.
_SEGMENT = np.dtype([*((name, "f4") for name in ("x0", "y0", "x1", "y1")), ("colour", "u4"), ("tick", "i4")])


@inlined
def _put(
    ring: Records, number: int, start: tuple[float, float], end: tuple[float, float], colour: int, tick: int
) -> None:
    segment = ring[number & (len(ring) - 1)]
    segment["x0"], segment["y0"], segment["x1"], segment["y1"] = start[0], start[1], end[0], end[1]
    segment["colour"], segment["tick"] = colour, tick


@kernel
def _extend(
    ring: Records, written: int, bullets: Records, was: Floats, legs: Records, colours: Ints, tick: int
) -> int:
    for i, bullet in enumerate(bullets):
        start, end = (was[0, i], was[1, i]), (bullet["x"], bullet["y"])
        _put(ring, written, start, end, colours[bullet["element"]], tick)
        written += 1
    for leg in legs:
        _put(ring, written, (leg["x0"], leg["y0"]), (leg["x1"], leg["y1"]), colours[leg["element"]], tick)
        written += 1
    return written


@inlined
def _oldest_affordable(
    canvas: Canvas, ring: Records, first: int, written: int, lens: Lens, faded: float, width: float
) -> int:
    """Returns the oldest segment to draw: within the pixel budget, and no older than the tick `faded`."""
    pixels_left = SCREENS * canvas.width * canvas.height
    for number in range(written - 1, first - 1, -1):
        segment = ring[np.uint64(number & (len(ring) - 1))]
        start = (segment["x0"] * lens.zoom + lens.shift_x, segment["y0"] * lens.zoom + lens.shift_y)
        end = (segment["x1"] * lens.zoom + lens.shift_x, segment["y1"] * lens.zoom + lens.shift_y)
        pixels_left -= width * length_seen(canvas, start, end)
        if pixels_left < 0 or segment["tick"] < faded:
            return number + 1
    return first


@inlined
def _screen_ends(segment: Record, lens: Lens, now: float) -> tuple[tuple[float, float], tuple[float, float]]:
    """Returns a segment's ends on screen. The newest is cut at `now`, so that it stops at its bullet."""
    x, y = segment["x0"] * lens.zoom + lens.shift_x, segment["y0"] * lens.zoom + lens.shift_y
    reach = lens.zoom * min(now - segment["tick"] + 1, 1.0)
    return (x, y), (x + (segment["x1"] - segment["x0"]) * reach, y + (segment["y1"] - segment["y0"]) * reach)


@kernel
def _draw(
    canvas: Canvas, ring: Records, written: int, lens: Lens, now: float, fade: float, width: float
) -> None:
    first = max(written - len(ring), 0)
    if fade > 0:
        first = _oldest_affordable(canvas, ring, first, written, lens, now - 1 / fade, max(width, lens.scale))
    for number in range(first, written):
        segment = ring[np.uint64(number & (len(ring) - 1))]
        strength = 1 - max(now - segment["tick"], 0.0) * fade
        if strength > 0:
            start, end = _screen_ends(segment, lens, now)
            thinned = max(width * (0.4 + 0.6 * strength), lens.scale)
            line(canvas, start, end, thinned, segment["colour"], 0.85 * strength)


@kernel
def _draw_from_afar(
    canvas: Canvas, ring: Records, written: int, per_tick: int, lens: Lens, now: float, fade: float
) -> None:
    """Draws the arcs of a large crowd band by band, from the top of the picture down.

    Each tick added about `per_tick` segments in that order, so a band's segments lie `per_tick` apart in the
    buffer. Every band has its own share of the pixel budget, and spends it on its newest segments first.
    """
    first, next_row = max(written - len(ring), 0), first_prefetch_row(canvas, per_tick, lens)
    pixels_left, allowance = 0.0, SCREENS * canvas.width * canvas.height / lens.scale / per_tick
    for newest in range(written - per_tick, written, _BATCH):
        count = min(_BATCH, written - newest)
        pixels_left += allowance * count
        leader = ring[np.uint64((newest + count - 1) & (len(ring) - 1))]
        next_row = prefetch(canvas, next_row, leader["y0"] * lens.zoom + lens.shift_y + 32)
        for stop in range(newest + count, first, -per_tick):
            if pixels_left < 0 or now - ring[np.uint64((stop - 1) & (len(ring) - 1))]["tick"] > FADE_TICKS:
                break
            for number in range(max(stop - count, first), stop):
                segment = ring[np.uint64(number & (len(ring) - 1))]
                strength = 1 - max(now - segment["tick"], 0.0) * fade
                if strength > 0:
                    start, end = _screen_ends(segment, lens, now)
                    pixels_left -= hairline(
                        canvas, start, end, segment["colour"], 0.7 * strength * lens.scale
                    )


class Trails:
    """The newest segments of every bullet's path. The buffer grows only for a crowd or for whole paths."""

    def __init__(self) -> None:
        self._ring = np.zeros(_SEGMENTS, _SEGMENT)
        self._written = 0
        self._last_added = 1  # How many segments the last tick added.

    def extend(
        self, tick: int, bullets: Records, was: Floats, legs: Records, colours: Ints, whole: bool
    ) -> None:
        """Adds a tick: `legs`, and a segment from `was` to each of the bullets, given in drawing order."""
        wanted = self._written + 2 * len(bullets) + len(legs) if whole else _LEAST_TICKS * len(bullets)
        while len(self._ring) < min(wanted, _MOST_SEGMENTS):
            self._grow()
        written = _extend(self._ring, self._written, bullets, was, legs, colours, tick)
        self._written, self._last_added = written, max(written - self._written, 1)

    def draw(self, canvas: Canvas, lens: Lens, now: float, whole: bool) -> None:
        span = float(FADE_TICKS)
        if self._written > len(self._ring):
            span = min(span, max(now - self._ring[self._written % len(self._ring)]["tick"], 1.0))
        now, fade = float(now), 0.0 if whole else 1 / float(span)
        if is_far(lens) and self._written > _CROWD and not whole:
            per_tick = max(self._last_added, _BATCH)
            _draw_from_afar(canvas, self._ring, self._written, per_tick, lens, now, fade)
        else:
            width = 2.4 * lens.scale if whole else min(3.4 * lens.zoom, 4 * lens.scale)
            _draw(canvas, self._ring, self._written, lens, now, fade, width)

    def _grow(self) -> None:
        kept = min(self._written, len(self._ring))
        in_order = np.roll(self._ring, kept - self._written)
        self._ring, self._written = np.concatenate((in_order, np.zeros_like(in_order))), kept
