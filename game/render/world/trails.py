"""Draws the arcs that bullets leave. A ring buffer keeps their segments, even after a bullet is gone."""

from collections import deque
from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined, kernel, parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster.bands import in_bands
from game.render.raster.overdraw import SCREENS, length_seen
from game.render.raster.pixels import (
    AHEAD,
    CROWD,
    ROWS_AHEAD,
    Canvas,
    blend_at,
    first_prefetch_row,
    hairline,
    is_far,
    line,
    prefetch_rows,
)
from game.render.world.interpolation import MOVE, rows_near_band
from game.sim.core.pool import Ints, Record, Records
from game.view import Lens

FADE_TICKS = 48
# In a large crowd the buffer holds fewer ticks, so arcs get shorter and their cost stops growing.
_SEGMENTS, _MOST_SEGMENTS = 2**15, 2**21  # Powers of two, so that a mask wraps an index.
_LEAST_TICKS = 6
_CROWD = 10_000  # Segments.
_BATCH = 128  # How many of a tick's segments make one strip of the picture.
_USUAL_SEGMENT = 10.0  # How far a usual bullet flies in a tick, in world pixels.
_FAR_OPACITY = 0.7
_DOT_SCREENS = 0.15  # So much of the screen may get dots. With more bullets, the bolts cover the rest.
_SEGMENTS_A_THING = 3  # So many segments take about as long to draw as one bolt.
_SEGMENT = np.dtype([*MOVE, ("colour", "u4"), ("tick", "i4")])


@inlined
def _put(ring: Records, number: int, move: Record, colour: int, tick: int) -> None:
    segment = ring[np.uint64(number & (len(ring) - 1))]
    segment["x0"], segment["y0"], segment["x1"], segment["y1"] = (
        move["x0"],
        move["y0"],
        move["x1"],
        move["y1"],
    )
    segment["colour"], segment["tick"] = colour, tick


@kernel
def _extend(ring: Records, written: int, bullets: Records, legs: Records, colours: Ints, tick: int) -> int:
    for bullet in bullets:
        _put(ring, written, bullet, colours[bullet["element"]], tick)
        written += 1
    for leg in legs:
        _put(ring, written, leg, colours[leg["element"]], tick)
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


@parallel_kernel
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


@parallel_kernel
def _draw_dots(canvas: Canvas, segments: Records, disorder: float, lens: Lens, opacity: float) -> None:
    """Draws one pixel at the start of each segment. They are in the order of a tick's compact bullets."""
    first, stop = rows_near_band(canvas, segments, lens, disorder * lens.zoom + 1)
    for i in range(first, stop):
        prefetch(segments, i + 2 * AHEAD)
        segment = segments[np.uint64(i)]
        column = int(segment["x0"] * lens.zoom + lens.shift_x + 1) - 1
        row = int(segment["y0"] * lens.zoom + lens.shift_y + 1) - 1
        prefetch(canvas.pixels, (row + ROWS_AHEAD) * canvas.width + column)
        blend_at(canvas, column, row, segment["colour"], int(256 * opacity))


@parallel_kernel
def _draw_from_afar(
    canvas: Canvas, ring: Records, written: int, per_tick: int, lens: Lens, now: float, fade: float
) -> None:
    """Draws the arcs of a large crowd strip by strip, from the top of the picture down.

    Each tick added about `per_tick` segments in that order, so a strip's segments lie `per_tick` apart in the
    buffer. Every strip has its own share of the pixel budget, and spends it on its newest segments first.
    """
    first, next_row = max(written - len(ring), 0), first_prefetch_row(canvas, per_tick, lens)
    pixels_left, allowance = 0.0, SCREENS * canvas.width * canvas.height / lens.scale / per_tick
    for newest in range(written - per_tick, written, _BATCH):
        count = min(_BATCH, written - newest)
        pixels_left += allowance * count
        leader = ring[np.uint64((newest + count - 1) & (len(ring) - 1))]
        next_row = prefetch_rows(canvas, next_row, leader["y0"] * lens.zoom + lens.shift_y + 32)
        for stop in range(newest + count, first, -per_tick):
            age = now - ring[np.uint64((stop - 1) & (len(ring) - 1))]["tick"]
            if pixels_left < 0 or age > FADE_TICKS:
                break
            for number in range(max(stop - count, first), stop):
                segment = ring[np.uint64(number & (len(ring) - 1))]
                strength = 1 - max(now - segment["tick"], 0.0) * fade
                if strength > 0:
                    start, end = _screen_ends(segment, lens, now)
                    opacity = _FAR_OPACITY * strength * lens.scale
                    pixels_left -= hairline(canvas, start, end, segment["colour"], opacity)


class _Tick(NamedTuple):
    """Where the moves of one tick's bullets lie among all the segments that were ever written."""

    tick: int
    first: int
    stop: int
    disorder: float  # As in `CompactBullets`.


class Trails:
    """The newest segments of every bullet's path. The buffer grows only for a crowd or for whole paths."""

    def __init__(self) -> None:
        self._ring = np.zeros(_SEGMENTS, _SEGMENT)
        self._written = 0
        self._last_added = 1  # How many segments the last tick added.
        self._ticks = deque[_Tick](maxlen=FADE_TICKS)

    def extend(
        self, tick: int, bullets: Records, legs: Records, colours: Ints, whole: bool, disorder: float
    ) -> None:
        """Adds a tick: `legs`, and the last move of each of the compact bullets, given in drawing order."""
        wanted = self._written + 2 * len(bullets) + len(legs) if whole else _LEAST_TICKS * len(bullets)
        while len(self._ring) < min(wanted, _MOST_SEGMENTS):
            self._grow()
        self._ticks.append(_Tick(tick, self._written, self._written + len(bullets), disorder))
        written = _extend(self._ring, self._written, bullets, legs, colours, tick)
        self._written, self._last_added = written, max(written - self._written, 1)

    def draw(self, canvas: Canvas, lens: Lens, now: float, whole: bool) -> None:
        span = float(FADE_TICKS)
        if self._written > len(self._ring):
            span = min(span, max(now - self._ring[self._written % len(self._ring)]["tick"], 1.0))
        now, fade = float(now), 0.0 if whole else 1 / float(span)
        things = min(self._written, len(self._ring), FADE_TICKS * self._last_added) // _SEGMENTS_A_THING
        if _USUAL_SEGMENT * lens.zoom < 1 and self._last_added >= CROWD and is_far(lens) and not whole:
            self._draw_as_dots(canvas, lens, now, fade)
        elif is_far(lens) and self._written > _CROWD and not whole:
            per_tick = max(self._last_added, _BATCH)
            in_bands(things, _draw_from_afar, canvas, self._ring, self._written, per_tick, lens, now, fade)
        else:
            width = 2.4 * lens.scale if whole else min(3.4 * lens.zoom, 4 * lens.scale)
            in_bands(things, _draw, canvas, self._ring, self._written, lens, now, fade, width)

    def warm_up(self, canvas: Canvas, lens: Lens) -> None:
        """Calls the kernels that a frame calls only for a great crowd."""
        _draw_dots(canvas, self._ring[:0], 0.0, lens, 0.0)
        _draw_from_afar(canvas, self._ring, 0, _BATCH, lens, 0.0, 0.0)

    def _draw_as_dots(self, canvas: Canvas, lens: Lens, now: float, fade: float) -> None:
        """Draws segments that are shorter than a pixel: only those of every nth tick, and each as one dot."""
        every, room = round(1 / (_USUAL_SEGMENT * lens.zoom)), len(self._ring)
        most = max(int(_DOT_SCREENS * canvas.width * canvas.height / self._last_added), 1)
        for tick, first, stop, disorder in list(self._ticks)[-2::-every][:most]:  # Bolts hide the newest.
            opacity = min(_FAR_OPACITY * (1 - max(now - tick, 0.0) * fade) * lens.scale, 1.0)
            if opacity <= 0 or first < self._written - room:
                return
            start, end = first % room, first % room + stop - first
            for part in (self._ring[start:end], self._ring[: max(end - room, 0)]):
                in_bands(len(part), _draw_dots, canvas, part, disorder, lens, 1 - (1 - opacity) ** every)

    def _grow(self) -> None:
        kept = min(self._written, len(self._ring))
        in_order = np.roll(self._ring, kept - self._written)
        lost = self._written - kept
        ticks = [each._replace(first=each.first - lost, stop=each.stop - lost) for each in self._ticks]
        self._ticks = deque((each for each in ticks if each.first >= 0), FADE_TICKS)
        self._ring, self._written = np.concatenate((in_order, np.zeros_like(in_order))), kept
