"""Warnings on the floor: where an enemy is about to appear, or to strike."""

from math import atan2, cos, radians, sin
from typing import NamedTuple

import numpy as np
import pygame

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.raster import shapes
from game.render.raster.overdraw import SCREENS
from game.render.raster.pixels import is_far
from game.sim.core.pool import Records
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot
from game.view import Lens

_MOST_SHOWN = 256
_MOST_BOLD = 24  # With more warnings than this, each is one thin line.
_THIN_WIDTH = 2.5
_CROSS = np.array(((-1, -1, 1, 1), (-1, 1, 1, -1)))
_WIDEST_CROSSED = 24.0  # A spawn mark's radius, in world pixels.
_FAN_START = 0.35  # As a share of a ray's length.

_Stroke = tuple[Colour, float]  # A colour and a width.


class _Telegraph(NamedTuple):
    """A row of a snapshot's `telegraphs`. Its plain numbers are far quicker to compute with than NumPy's."""

    shape: int
    x: float
    y: float
    radius: float
    dx: float
    dy: float
    spread: float
    progress: float


def _strokes(count: int, lens: Lens) -> list[_Stroke]:
    """Returns the lines that make a warning's outline. Like a hostile bullet, it has a dark edge."""
    if count > _MOST_BOLD or is_far(lens):
        return [(palette.DANGER, _THIN_WIDTH)]
    return [(palette.VOID, 7.5), (palette.DANGER, 4.5)]


def _draw_spawn_mark(
    surface: pygame.Surface, telegraph: _Telegraph, lens: Lens, strokes: list[_Stroke]
) -> None:
    """Draws a closing ring and a cross. A wide mark, as around a summoner, has no cross to hide it."""
    (x, y), radius, progress = _measure(telegraph, lens)
    arm, opacity = 0.45 * radius, 0.5 + 0.5 * progress
    closing = radius * (1.7 - 0.8 * progress)
    shapes.ring(
        surface, (x, y), closing, palette.DANGER, width=2.8, opacity=opacity, dashed=True, scale=lens.scale
    )
    if telegraph.radius <= _WIDEST_CROSSED:
        cross = (x, y, x, y) + arm * _CROSS
        for colour, width in strokes:
            shapes.lines(surface, cross, colour, width, opacity, scale=lens.scale)


def _draw_swarm(surface: pygame.Surface, marks: Records, lens: Lens) -> None:
    """Many spawn marks are small crosses that grow. Their rings would overlap in a scribble."""
    places = np.column_stack((marks["x"], marks["y"]) * 2) * lens.zoom + (lens.shift_x, lens.shift_y) * 2
    arms = (3 + 3 * np.clip(marks["progress"], 0, 1)) * lens.zoom
    crosses = places[:, None] + arms[:, None, None] * _CROSS
    shapes.lines(surface, crosses.reshape(-1, 4), palette.DANGER, _THIN_WIDTH, scale=lens.scale)


def _draw_circle(surface: pygame.Surface, telegraph: _Telegraph, lens: Lens, strokes: list[_Stroke]) -> None:
    at, radius, _progress = _measure(telegraph, lens)
    for colour, width in strokes:
        shapes.ring(surface, at, radius, colour, width, scale=lens.scale)


def _fill_circles(surface: pygame.Surface, telegraphs: Records, lens: Lens) -> None:
    """Fills the circles that strike soonest, until the pixel budget is spent. The rest have only rings."""
    circles = [_Telegraph._make(row) for row in telegraphs.tolist() if row[0] == CIRCLE]
    pixels_left = SCREENS * surface.width * surface.height
    for telegraph in sorted(circles, key=lambda each: -each.progress):
        at, radius, progress = _measure(telegraph, lens)
        pixels_left -= shapes.disc(surface, at, radius * progress, palette.DANGER, opacity=0.3)
        if pixels_left <= 0:
            return


def _draw_fan(surface: pygame.Surface, telegraph: _Telegraph, lens: Lens, strokes: list[_Stroke]) -> None:
    (x, y), radius, progress = _measure(telegraph, lens)
    heading, spread = atan2(telegraph.dy, telegraph.dx), telegraph.spread
    half, count = radians(spread) / 2, 3 + int(spread // 20) if spread else 1
    reach = radius * (0.55 + 0.6 * progress)
    angles = [heading - half + 2 * half * n / max(count - 1, 1) for n in range(count)]
    start = _FAN_START * reach  # The rays leave the enemy's face free.
    rays = np.array(
        [(x + cos(a) * start, y + sin(a) * start, x + cos(a) * reach, y + sin(a) * reach) for a in angles]
    )
    for colour, width in strokes:
        shapes.lines(surface, rays, colour, width, 0.5 + 0.5 * progress, scale=lens.scale)


def _draw_lane(surface: pygame.Surface, telegraph: _Telegraph, lens: Lens, strokes: list[_Stroke]) -> None:
    (x, y), length, progress = _measure(telegraph, lens)
    across, down = telegraph.dx * length, telegraph.dy * length
    width = min(16 * lens.zoom, 40 * lens.scale)
    for share, opacity in ((1.0, 0.15), (progress, 0.3)):
        lane = np.array([(x, y, x + across * share, y + down * share)])
        shapes.lines(surface, lane, palette.DANGER, width=width, opacity=opacity)
    aside_x, aside_y = -telegraph.dy * width / 2, telegraph.dx * width / 2
    starts = ((x + aside_x, y + aside_y), (x - aside_x, y - aside_y))
    edges = np.array([(left, top, left + across, top + down) for left, top in starts])
    for colour, stroke_width in strokes:
        shapes.lines(surface, edges, colour, 0.6 * stroke_width, 0.5 + 0.5 * progress, scale=lens.scale)


def _measure(telegraph: _Telegraph, lens: Lens) -> tuple[tuple[float, float], float, float]:
    """Returns a warning's position and radius on the screen, and its progress from 0 to 1."""
    at = lens.to_screen(telegraph.x, telegraph.y)
    return at, telegraph.radius * lens.zoom, min(max(telegraph.progress, 0.0), 1.0)


_TELEGRAPHS = {SPAWN_MARK: _draw_spawn_mark, CIRCLE: _draw_circle, FAN: _draw_fan, LANE: _draw_lane}


def draw_fills(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    """Fills are drawn on the floor, under enemies and players."""
    if len(snapshot.telegraphs):
        _fill_circles(surface, snapshot.telegraphs[:_MOST_SHOWN], lens)


def draw_outlines(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    """Outlines are drawn over enemies and bolts, so that a crowd never hides a coming attack."""
    shown = snapshot.telegraphs[:_MOST_SHOWN]
    if len(shown) > _MOST_BOLD:
        is_arrival = (shown["shape"] == SPAWN_MARK) & (shown["radius"] <= _WIDEST_CROSSED)
        if np.count_nonzero(is_arrival) > _MOST_BOLD // 2:
            _draw_swarm(surface, shown[is_arrival], lens)
            shown = shown[~is_arrival]
    strokes = _strokes(len(shown), lens)
    for telegraph in map(_Telegraph._make, shown.tolist()):
        if painter := _TELEGRAPHS.get(telegraph.shape):  # A recording may hold any number here.
            painter(surface, telegraph, lens, strokes)
