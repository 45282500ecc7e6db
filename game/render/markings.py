"""What is drawn on the floor: camps with their leashes, and warnings."""

from math import atan2, cos, hypot, radians, sin

import numpy as np
import pygame

from game.recording.view import Lens
from game.render import palette, shapes, sprites
from game.render.text import write
from game.sim.core.columns import RETURNING
from game.sim.core.pool import Floats
from game.sim.snapshot import CIRCLE, FAN, SPAWN_MARK, Snapshot, camps

_MOST_SHOWN = 64


def draw_camps(surface: pygame.Surface, snapshot: Snapshot, lens: Lens, rings: bool) -> None:
    for (x, y, leash), has_loot in camps(snapshot).items():
        at, radius = lens.to_screen(x, y), leash * lens.zoom
        if not (-radius < at[0] < surface.width + radius and -radius < at[1] < surface.height + radius):
            continue
        if rings:
            shapes.ring(surface, at, radius, palette.LEASH, 2.2, 0.9, dashed=True)
            sprites.blit_centred(surface, sprites.picture("home", round(84 * lens.zoom)), *at)
        if has_loot:
            sprites.blit_centred(
                surface, sprites.picture("chest", round(46 * lens.zoom)), at[0], at[1] - 62 * lens.zoom
            )


def _returning(snapshot: Snapshot) -> list[int]:
    slots: list[int] = np.flatnonzero(snapshot.enemies["tags"] & RETURNING)[:_MOST_SHOWN].tolist()
    return slots


def draw_ways_home(surface: pygame.Surface, snapshot: Snapshot, at: Floats, lens: Lens) -> None:
    for i in _returning(snapshot):
        home = lens.to_screen(snapshot.enemies["home_x"][i], snapshot.enemies["home_y"][i])
        shapes.dashed_line(surface, home, (at[0, i], at[1, i]), palette.LEASH)


def draw_returning_tips(surface: pygame.Surface, snapshot: Snapshot, at: Floats, radii: Floats) -> None:
    for i in _returning(snapshot):
        write(
            surface,
            "Returning",
            (at[0, i], at[1, i] - 1.3 * radii[i] - 12),
            15,
            palette.LEASH,
            "midbottom",
            bold=True,
            outline=True,
        )


def draw_telegraphs(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    danger = palette.DANGER
    for shape, world_x, world_y, size, dx, dy, spread, progress in snapshot.telegraphs[
        : 4 * _MOST_SHOWN
    ].tolist():
        (x, y), radius = lens.to_screen(world_x, world_y), size * lens.zoom
        progress = min(max(progress, 0.0), 1.0)
        if shape == SPAWN_MARK:
            arm = 0.45 * radius
            shapes.ring(
                surface,
                (x, y),
                radius * (1.7 - 0.8 * progress),
                danger,
                2.0,
                0.3 + 0.7 * progress,
                dashed=True,
            )
            cross = [(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)]
            shapes.lines(surface, np.array(cross), danger, 2.5, 0.3 + 0.7 * progress)
        elif shape == CIRCLE:
            shapes.disc(surface, (x, y), radius * progress, danger, 0.22)
            shapes.ring(surface, (x, y), radius, danger, 2.5)
        elif shape == FAN:
            heading, half = atan2(dy, dx), radians(spread) / 2
            angles = np.linspace(heading - half, heading + half, 1 if not spread else 3 + int(spread // 20))
            reach = radius * (0.55 + 0.6 * progress)
            rays = [(x, y, x + cos(angle) * reach, y + sin(angle) * reach) for angle in angles]
            shapes.lines(surface, np.array(rays), danger, 2.5, 0.25 + 0.65 * progress)
        elif hypot(dx, dy):
            for share, opacity in ((1.0, 0.15), (progress, 0.3)):
                lane = np.array([(x, y, x + dx * radius * share, y + dy * radius * share)])
                shapes.lines(surface, lane, danger, min(16 * lens.zoom, 40), opacity)
