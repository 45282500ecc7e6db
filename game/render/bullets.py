"""Bullets, their lock lines and their turning circles."""

from math import hypot

import numpy as np
import pygame

from game.kernel import kernel
from game.render import palette, shapes, sprites
from game.render.raster import Canvas, dot, line
from game.render.view import Lens
from game.sim.pool import Floats, Ints, Records
from game.sim.snapshot import Snapshot

_CIRCLES_SHOWN = 12
_WHITE = palette.packed(palette.WHITE)


@kernel
def draw_bolts(canvas: Canvas, bullets: Records, at: Floats, colours: Ints, zoom: float) -> None:
    """`at` is in screen pixels, as in the other painters."""
    for i, bullet in enumerate(bullets):
        if not bullet["hostile"]:
            radius = min(max(bullet["radius"] * zoom * 0.85, 0.9), 120.0)
            dot(
                canvas,
                at[0, i],
                at[1, i],
                radius,
                radius + min(1.7 * radius * zoom + 0.6, 14.0),
                colours[bullet["element"]],
                1.0,
            )
            if radius > 2.5:
                dot(canvas, at[0, i], at[1, i], 0.55 * radius, 0.55 * radius + 1, _WHITE, 0.95)


@kernel
def draw_locks(
    canvas: Canvas, bullets: Records, at: Floats, colours: Ints, ids: Ints, enemy_at: Floats, marks: Ints
) -> None:
    """A line from each homing bullet to its target. Leaves in `marks` the colour of a lock on each enemy."""
    for i, bullet in enumerate(bullets):
        if bullet["target"] < 0 or bullet["homing"] <= 0 or not len(ids):
            continue
        slot, size = 0, len(ids)
        while size > 1:
            slot += size // 2 if ids[slot + size // 2] <= bullet["target"] else 0
            size -= size // 2
        if ids[slot] == bullet["target"]:
            marks[slot] = colours[bullet["element"]]
            line(canvas, (at[0, i], at[1, i]), (enemy_at[0, slot], enemy_at[1, slot]), 1.0, marks[slot], 0.3)


@kernel
def draw_lock_marks(canvas: Canvas, enemy_at: Floats, radii: Floats, marks: Ints) -> None:
    """Four corners around each locked enemy."""
    for i in range(len(marks)):
        if marks[i] < 0 or radii[i] < 3:
            continue
        reach, arm, width = 1.25 * radii[i] + 2, 0.5 * radii[i], min(radii[i] / 7, 2.0)
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            x, y = enemy_at[0, i] + across * reach, enemy_at[1, i] + down * reach
            for end in ((x - across * arm, y), (x, y - down * arm)):
                line(canvas, (x, y), end, width, marks[i], 0.9)


def draw_shards(surface: pygame.Surface, bullets: Records, at: Floats, zoom: float) -> None:
    for i in np.flatnonzero(bullets["hostile"]).tolist():
        sprites.blit_centred(surface, sprites.shard(round(bullets["radius"][i] * zoom)), at[0, i], at[1, i])


def draw_turning_circles(surface: pygame.Surface, snapshot: Snapshot, at: Floats, lens: Lens) -> None:
    """The tightest turn that each of the newest homing bullets can make, to either side."""
    for i in np.flatnonzero(snapshot.bullets["homing"] > 1e-3)[-_CIRCLES_SHOWN:].tolist():
        bullet = snapshot.bullets[i]
        dx, dy = (bullet[name] / bullet["homing"] * lens.zoom for name in ("vx", "vy"))
        colour = palette.element_colour(snapshot.stage.elements[bullet["element"]])
        for side in (-1, 1):
            shapes.ring(
                surface, (at[0, i] - side * dy, at[1, i] + side * dx), hypot(dx, dy), colour, 1.0, 0.3
            )
