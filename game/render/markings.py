"""What is drawn on the floor: camps with their leashes, and warnings."""

from math import atan2, cos, radians, sin

import numpy as np
import pygame

from game.i18n import _
from game.recording.view import Lens
from game.render import palette, shapes, sprites
from game.render.budget import SCREENS
from game.render.painter import Painter
from game.sim.core.columns import RETURNING, SHOVED
from game.sim.core.pool import Floats, Record, Records
from game.sim.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot, camps

CHEST_OFFSET = 62  # How far above its home a camp's chest stands.
_MOST_SHOWN = 64


def draw_camps(surface: pygame.Surface, snapshot: Snapshot, lens: Lens, rings: bool) -> None:
    shown = 0
    for (x, y, leash), has_loot in camps(snapshot).items():
        at, radius = lens.to_screen(x, y), leash * lens.zoom
        if not (-radius < at[0] < surface.width + radius and -radius < at[1] < surface.height + radius):
            continue
        if (shown := shown + 1) > 4 * _MOST_SHOWN:
            return
        if rings:
            shapes.ring(
                surface, at, radius, palette.LEASH, width=2.2, opacity=0.9, dashed=True, scale=lens.scale
            )
            sprites.blit_centred(surface, sprites.picture("home", round(84 * lens.zoom)), *at)
        if has_loot:
            sprites.blit_centred(
                surface,
                sprites.picture("chest", round(46 * lens.zoom)),
                at[0],
                at[1] - CHEST_OFFSET * lens.zoom,
            )


def _returning(snapshot: Snapshot) -> list[int]:
    slots: list[int] = np.flatnonzero(snapshot.enemies["tags"] & RETURNING)[:_MOST_SHOWN].tolist()
    return slots


def draw_ways_home(surface: pygame.Surface, snapshot: Snapshot, at: Floats, lens: Lens) -> None:
    for i in _returning(snapshot):
        home = lens.to_screen(snapshot.enemies["home_x"][i], snapshot.enemies["home_y"][i])
        shapes.dashed_line(surface, home, (at[0, i], at[1, i]), palette.LEASH, scale=lens.scale)


def draw_returning_tips(paint: Painter, snapshot: Snapshot, at: Floats, radii: Floats) -> None:
    for i in _returning(snapshot):
        x, y = paint.to_units((at[0, i], at[1, i] - 1.3 * radii[i]))
        words = _("Shoved: no interception") if snapshot.enemies["tags"][i] & SHOVED else _("Returning")
        if abs(x) + abs(y) < 1e5:
            paint.text_at(words, (x, y - 12), 15, palette.LEASH, "midbottom", bold=True, outline=True)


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
    """Those nearest to landing come first in the budget. The rest still have their rings."""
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
    shapes.lines(
        surface, np.array(rays), palette.DANGER, width=2.5, opacity=0.25 + 0.65 * progress, scale=lens.scale
    )


def _draw_lane(surface: pygame.Surface, telegraph: Record, lens: Lens) -> None:
    (x, y), length, progress = _measure(telegraph, lens)
    across, down = telegraph["dx"] * length, telegraph["dy"] * length
    for share, opacity in ((1.0, 0.15), (progress, 0.3)):
        lane = np.array([(x, y, x + across * share, y + down * share)])
        shapes.lines(
            surface, lane, palette.DANGER, width=min(16 * lens.zoom, 40 * lens.scale), opacity=opacity
        )


def _measure(telegraph: Record, lens: Lens) -> tuple[tuple[float, float], float, float]:
    """Its place and radius on the screen, and its progress."""
    at = lens.to_screen(float(telegraph["x"]), float(telegraph["y"]))
    return at, float(telegraph["radius"]) * lens.zoom, min(max(float(telegraph["progress"]), 0.0), 1.0)


_TELEGRAPHS = {SPAWN_MARK: _draw_spawn_mark, CIRCLE: _draw_circle, FAN: _draw_fan, LANE: _draw_lane}


def draw_telegraphs(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    telegraphs = snapshot.telegraphs[: 4 * _MOST_SHOWN]
    if len(telegraphs):
        _fill_circles(surface, telegraphs, lens)
    for telegraph in telegraphs:
        if painter := _TELEGRAPHS.get(telegraph["shape"]):  # A recording may hold any number here.
            painter(surface, telegraph, lens)
