"""Draws beams as bright lines that fade. A beam that can bounce is jagged, like lightning."""

from math import ceil, hypot, sin

import numpy as np

from game.gfx import palette
from game.jit.decorators import inlined, kernel
from game.render.raster.overdraw import SCREENS, length_seen
from game.render.raster.pixels import Canvas, dot, line
from game.sim.core.pool import Ints, Record, Records
from game.sim.io.beam_paths import BeamPaths
from game.view import Lens

FADE_TICKS = 20
_MOST_SEGMENTS = 2**15
_THINNEST, _WIDEST = 3.5, 40.0  # The width of a fresh beam, in units.
_GLOW, _CORE = 2.6, 0.45  # The widths of the glow and of the white core, as shares of the beam's width.
_JAG_LENGTH, _JAG_SWING = 16.0, 11.0  # In world pixels: between two kinks, and to each side at most.
_MOST_JAGS = 128  # In one segment.
_PIECE_COST = 8  # Beginning a piece takes about as long as painting this many pixels.
_THIN_SHARE = 0.25  # Thin lines get this share of the budget. More would hide the fight, and they are slow.
_WHITE = palette.packed(palette.WHITE)
# A straight part of a beam. `beam` is a number that all the parts of one beam share.
_SEGMENT = np.dtype(
    [
        *((name, "f8") for name in ("x0", "y0", "x1", "y1", "radius")),
        *((name, "i8") for name in ("colour", "is_jagged", "beam", "tick")),
    ]
)

Point = tuple[float, float]


@inlined
def _screen_ends(segment: Record, lens: Lens) -> tuple[Point, Point]:
    return (
        (segment["x0"] * lens.zoom + lens.shift_x, segment["y0"] * lens.zoom + lens.shift_y),
        (segment["x1"] * lens.zoom + lens.shift_x, segment["y1"] * lens.zoom + lens.shift_y),
    )


@inlined
def _width_of(segment: Record, lens: Lens) -> float:
    width = float(segment["radius"]) * lens.zoom * (0.8 if segment["is_jagged"] else 1.3)
    return min(max(width, _THINNEST * lens.scale), _WIDEST * lens.scale)


@inlined
def _pieces_of(segment: Record) -> int:
    length = hypot(segment["x1"] - segment["x0"], segment["y1"] - segment["y0"])
    return min(ceil(length / _JAG_LENGTH) * int(segment["is_jagged"]) + 1, _MOST_JAGS)


@inlined
def _draw_stroke(
    canvas: Canvas, segment: Record, lens: Lens, width: float, colour: int, opacity: float
) -> None:
    """Draws one line along the segment. Lightning still passes through both of the segment's ends."""
    start, end = _screen_ends(segment, lens)
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = max(hypot(dx, dy) / lens.zoom, 1e-9)
    pieces = _pieces_of(segment)
    swing, last = min(_JAG_SWING / length, 0.7 / pieces), start
    for piece in range(1, pieces + 1):
        # The kinks come from the place and the tick, so that every frame and every replay shows the same.
        noise = sin(piece * 12.9898 + int(segment["x1"]) + segment["tick"]) * 437.585 % 1.0
        aside = 0.0 if piece == pieces else swing * (noise - 0.25) / 0.75 * (1 - piece % 2 * 2)
        along = piece / pieces
        kink = (start[0] + dx * along - dy * aside, start[1] + dy * along + dx * aside)
        line(canvas, last, kink, width, colour, opacity)
        if opacity == 1 and width > 2:  # It fills the notch between two pieces, but shows through faint ones.
            dot(canvas, kink[0], kink[1], width / 2 - 0.2, width / 2 + 0.3, colour, 1.0)
        last = kink


@inlined
def _thin_cost(seen: float, pieces: int, lens: Lens) -> float:
    return (
        seen * (lens.scale + 1) + _PIECE_COST * pieces
    )  # A smooth line touches one pixel more than its width.


@kernel
def _draw(canvas: Canvas, segments: Records, lens: Lens, now: float) -> None:
    """Past the pixel budget, beams become thin lines. If those are too many, only every nth is drawn."""
    budget, thin_cost, full_cost = SCREENS * canvas.width * canvas.height, 0.0, 0.0
    for segment in segments:
        start, end = _screen_ends(segment, lens)
        seen, width, pieces = length_seen(canvas, start, end), _width_of(segment, lens), _pieces_of(segment)
        if seen > 0:
            thin_cost += _thin_cost(seen, pieces, lens)
            full_cost += seen * (width * (_GLOW + 1 + _CORE) + 3) + pieces * (width * width + 3 * _PIECE_COST)
    is_thin, pixels_left = full_cost > budget, _THIN_SHARE * budget
    every = 1  # A power of two, so that a beam that is shown stays while older ones fade.
    while is_thin and thin_cost > every * pixels_left:
        every *= 2
    for stroke in range(1 if is_thin else 3):  # All glows come first, so that none dims another beam's core.
        for row in range(len(segments) - 1, -1, -1):
            segment = segments[row]
            start, end = _screen_ends(segment, lens)
            left = min(1 - (now - segment["tick"]) / FADE_TICKS, 1.0)
            seen = length_seen(canvas, start, end)
            if left <= 0 or seen == 0 or segment["beam"] % every or pixels_left < 0:
                continue
            width, colour = max(_width_of(segment, lens) * left, lens.scale), segment["colour"]
            opacity = min(2.5 * left, 1.0)  # It fades by getting thinner at first.
            if is_thin:
                width, opacity = lens.scale, left
                pixels_left -= _thin_cost(seen, _pieces_of(segment), lens)
            elif stroke == 0:
                width, opacity = _GLOW * width, 0.22 * left * left
            elif stroke == 2:
                width, colour, opacity = _CORE * width, _WHITE, min(1.5 * left, 1.0) ** 2
            _draw_stroke(canvas, segment, lens, width, colour, opacity)


class Beams:
    """The segments of the beams that have not yet faded, oldest first."""

    def __init__(self) -> None:
        self._segments = np.zeros(0, _SEGMENT)
        self._count = 0

    def add(self, tick: int, events: Records, paths: BeamPaths, colours: Ints) -> None:
        """Adds a tick's beams, and forgets those that have faded."""
        if len(self._segments):
            self._segments = self._segments[np.searchsorted(self._segments["tick"], tick - FADE_TICKS) :]
        if not len(paths.rows):
            return
        is_first = paths.rows == paths.starts
        ends = np.flatnonzero(~is_first)[-_MOST_SEGMENTS:]
        new, starts = np.empty(len(ends), _SEGMENT), paths.starts[ends]
        for axis in "xy":
            new[f"{axis}0"] = events[axis][paths.rows[ends - 1]]
            new[f"{axis}1"] = events[axis][paths.rows[ends]]
        new["radius"], new["is_jagged"] = events["amount"][starts], events["flag"][starts]
        new["colour"], new["tick"] = colours[events["detail"][starts]], tick
        new["beam"] = self._count + np.cumsum(is_first)[ends]
        self._count += int(is_first.sum())
        self._segments = np.concatenate((self._segments, new))[-_MOST_SEGMENTS:]

    def draw(self, canvas: Canvas, lens: Lens, now: float) -> None:
        _draw(canvas, self._segments, lens, float(now))
