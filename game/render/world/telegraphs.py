"""Warnings on the floor: where an enemy is about to appear, or to strike."""

from math import atan2, cos, radians, sin

import numpy as np
import pygame

from game.gfx import palette
from game.render.raster import shapes
from game.render.raster.overdraw import SCREENS
from game.sim.core.pool import Record, Records
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot
from game.view import Lens

_MOST_SHOWN = 256


def _draw_spawn_mark(surface: pygame.Surface, telegraph: Record, lens: Lens) -> None:
    (x, y), radius, progress = _measure(telegraph, lens)
    arm, opacity = 0.45 * radius, 0.3 + 0.7 * progress
    closing = radius * (1.7 - 0.8 * progress)
    shapes.ring(
        surface, (x, y), closing, palette.DANGER, width=2.0, opacity=opacity, dashed=True, scale=lens.scale
    )
    cross = [(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)]
    shapes.lines(surface, np.array(cross), palette.DANGER, width=2.5, opacity=opacity, scale=lens.scale)


def _draw_circle(surface: pygame.Surface, telegraph: Record, lens: Lens) -> None:
    at, radius, _progress = _measure(telegraph, lens)
    shapes.ring(surface, at, radius, palette.DANGER, width=2.5, scale=lens.scale)


def _fill_circles(surface: pygame.Surface, telegraphs: Records, lens: Lens) -> None:
    """Fills the circles that strike soonest, until the pixel budget is spent. The rest have only rings."""
    circles, pixels_left = telegraphs[telegraphs["shape"] == CIRCLE], SCREENS * surface.width * surface.height
    for telegraph in circles[np.argsort(-circles["progress"], kind="stable")]:
        at, radius, progress = _measure(telegraph, lens)
        pixels_left -= shapes.disc(surface, at, radius * progress, palette.DANGER, opacity=0.22)
        if pixels_left <= 0:
            return


def _draw_fan(surface: pygame.Surface, telegraph: Record, lens: Lens) -> None:
    (x, y), radius, progress = _measure(telegraph, lens)
    heading, spread = atan2(telegraph["dy"], telegraph["dx"]), telegraph["spread"]
    half, count = radians(spread) / 2, 3 + int(spread // 20) if spread else 1
    reach = radius * (0.55 + 0.6 * progress)
    angles = np.linspace(heading - half, heading + half, count)
    rays = [(x, y, x + cos(angle) * reach, y + sin(angle) * reach) for angle in angles]
    opacity = 0.25 + 0.65 * progress
    shapes.lines(surface, np.array(rays), palette.DANGER, width=2.5, opacity=opacity, scale=lens.scale)


def _draw_lane(surface: pygame.Surface, telegraph: Record, lens: Lens) -> None:
    (x, y), length, progress = _measure(telegraph, lens)
    across, down = telegraph["dx"] * length, telegraph["dy"] * length
    width = min(16 * lens.zoom, 40 * lens.scale)
    for share, opacity in ((1.0, 0.15), (progress, 0.3)):
        lane = np.array([(x, y, x + across * share, y + down * share)])
        shapes.lines(surface, lane, palette.DANGER, width=width, opacity=opacity)


def _measure(telegraph: Record, lens: Lens) -> tuple[tuple[float, float], float, float]:
    """Returns a warning's position and radius on the screen, and its progress from 0 to 1."""
    at = lens.to_screen(float(telegraph["x"]), float(telegraph["y"]))
    return at, float(telegraph["radius"]) * lens.zoom, min(max(float(telegraph["progress"]), 0.0), 1.0)


_TELEGRAPHS = {SPAWN_MARK: _draw_spawn_mark, CIRCLE: _draw_circle, FAN: _draw_fan, LANE: _draw_lane}


def draw_fills(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    """Fills are drawn on the floor, under enemies and players."""
    if len(snapshot.telegraphs):
        _fill_circles(surface, snapshot.telegraphs[:_MOST_SHOWN], lens)


def draw_outlines(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    """Outlines are drawn over enemies and bolts, so that a crowd never hides a coming attack."""
    for telegraph in snapshot.telegraphs[:_MOST_SHOWN]:
        if painter := _TELEGRAPHS.get(telegraph["shape"]):  # A recording may hold any number here.
            painter(surface, telegraph, lens)
