"""The arcs that bullets leave: a ring of short segments, which outlive the bullets that drew them."""

import numpy as np

from game.jit.decorators import inlined, kernel
from game.render.raster.overdraw import SCREENS, length_seen
from game.render.raster.pixels import Canvas, first_cold_row, hairline, is_far, line, warm
from game.sim.core.events import END
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.io.snapshot import Snapshot
from game.view import Lens

FADE_TICKS = 48
# In a great crowd the ring holds fewer ticks, so arcs shorten and their cost stops growing.
_SEGMENTS = 2**15
_LEAST_TICKS = 6
_CROWD = 10_000  # Segments.
_BATCH = 128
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
    ring: Records,
    written: int,
    bullets: Records,
    was: Floats,
    before: Records,
    events: Records,
    colours: Ints,
    tick: int,
) -> int:
    for i, bullet in enumerate(bullets):
        _put(
            ring,
            written,
            (was[0, i], was[1, i]),
            (bullet["x"], bullet["y"]),
            colours[bullet["element"]],
            tick,
        )
        written += 1
    j = 0
    for event in events:  # The last stretch of each bullet that ended. These come in order of id.
        if event["type"] == END:
            while j < len(before) and before[j]["id"] < event["bullet"]:
                j += 1
            if j < len(before) and before[j]["id"] == event["bullet"]:
                start = (before[j]["x"], before[j]["y"])
                _put(ring, written, start, (event["x"], event["y"]), colours[event["detail"]], tick)
                written += 1
    return written


@inlined
def _oldest_affordable(
    canvas: Canvas, ring: Records, first: int, written: int, lens: Lens, faded: float, width: float
) -> int:
    """The newest segments come first in the budget. Those from before the tick `faded` cannot be seen."""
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
def _stretch(segment: Record, lens: Lens, now: float) -> tuple[tuple[float, float], tuple[float, float]]:
    """Its ends on screen. `now` lies between the last two ticks, and the newest is drawn only that far."""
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
            start, end = _stretch(segment, lens, now)
            thinned = max(width * (0.4 + 0.6 * strength), lens.scale)
            line(canvas, start, end, thinned, segment["colour"], 0.85 * strength)


@kernel
def _draw_from_afar(
    canvas: Canvas, ring: Records, written: int, a_tick: int, lens: Lens, now: float, fade: float
) -> None:
    """Each tick added about `a_tick` segments, from the top down. Those of one band are drawn together.

    Every band has its share of the budget, and spends it on its newest segments first.
    """
    first, cold_row = max(written - len(ring), 0), first_cold_row(canvas, a_tick, lens)
    pixels_left, ration = 0.0, SCREENS * canvas.width * canvas.height / lens.scale / a_tick
    for newest in range(written - a_tick, written, _BATCH):
        count = min(_BATCH, written - newest)
        pixels_left += ration * count
        leader = ring[np.uint64((newest + count - 1) & (len(ring) - 1))]
        cold_row = warm(canvas, cold_row, leader["y0"] * lens.zoom + lens.shift_y + 32)
        for stop in range(newest + count, first, -a_tick):
            if pixels_left < 0 or now - ring[np.uint64((stop - 1) & (len(ring) - 1))]["tick"] > FADE_TICKS:
                break
            for number in range(max(stop - count, first), stop):
                segment = ring[np.uint64(number & (len(ring) - 1))]
                strength = 1 - max(now - segment["tick"], 0.0) * fade
                if strength > 0:
                    start, end = _stretch(segment, lens, now)
                    pixels_left -= hairline(
                        canvas, start, end, segment["colour"], 0.7 * strength * lens.scale
                    )


class Trails:
    """The newest segments of every bullet's path. The ring grows only for a crowd or for whole paths."""

    def __init__(self) -> None:
        self._ring = np.zeros(_SEGMENTS, _SEGMENT)
        self._written = 0
        self._last_tick = 1  # How many segments it added.

    def extend(
        self, before: Snapshot, now: Snapshot, bullets: Records, was: Floats, colours: Ints, whole: bool
    ) -> None:
        """`bullets` are those of `now` in the order of drawing, and `was` their places a tick ago."""
        wanted = self._written + 2 * len(now.bullets) if whole else _LEAST_TICKS * len(now.bullets)
        while len(self._ring) < min(wanted, 2**21):
            self._grow()
        written = _extend(
            self._ring,
            self._written,
            bullets,
            was,
            before.bullets,
            now.events,
            colours,
            now.tick,
        )
        self._written, self._last_tick = written, max(written - self._written, 1)

    def draw(self, canvas: Canvas, lens: Lens, now: float, whole: bool) -> None:
        span = float(FADE_TICKS)
        if self._written > len(self._ring):
            span = min(span, max(now - self._ring[self._written % len(self._ring)]["tick"], 1.0))
        now, fade = float(now), 0.0 if whole else 1 / float(span)
        if is_far(lens) and self._written > _CROWD and not whole:
            a_tick = max(self._last_tick, _BATCH)
            _draw_from_afar(canvas, self._ring, self._written, a_tick, lens, now, fade)
        else:
            width = 2.4 * lens.scale if whole else min(3.4 * lens.zoom, 4 * lens.scale)
            _draw(canvas, self._ring, self._written, lens, now, fade, width)

    def _grow(self) -> None:
        kept = min(self._written, len(self._ring))
        in_order = np.roll(self._ring, kept - self._written)
        self._ring, self._written = np.concatenate((in_order, np.zeros_like(in_order))), kept
