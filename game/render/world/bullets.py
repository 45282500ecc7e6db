"""Draws bullets, their lock lines and their turning circles. A bolt is a bullet that a player cast."""

from math import floor, hypot

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.jit.decorators import inlined, kernel
from game.render.raster import shapes
from game.render.raster.overdraw import SCREENS, WIDEST_GLOW, length_seen, radius_cap
from game.render.raster.pixels import (
    Canvas,
    block,
    canvas_of,
    dot,
    first_prefetch_row,
    hairline,
    is_far,
    line,
    prefetch,
)
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io.snapshot import Scenery
from game.view import Lens

_CIRCLES_SHOWN = 12
_LARGEST_BOLT, _LARGEST_HOSTILE = 120.0, 200.0  # From the middle to the edge, in units.
_HOSTILE_CELL = 8  # In a crowd, only one hostile bullet is drawn per square of this many units.
_HOSTILE_CROWD = 2000
_WHITE = palette.packed(palette.WHITE)


@inlined
def _draw_tiny_bolt(canvas: Canvas, x: float, y: float, radius: float, colour: int, scale: float) -> None:
    """Draws a bolt that is too small for a disc: a small white block, with a coloured one on each side."""
    side = max(int(scale + 0.5), 1)
    weight = min(scale / side, 1.0)  # Blocks that are larger than a unit are fainter.
    left, top = floor(x - (side - 1) / 2), floor(y - (side - 1) / 2)
    block(canvas, left, top, side, _WHITE, int(230 * weight))
    share = int(128 * weight * weight * radius / scale)
    for across, down in ((-side, 0), (side, 0), (0, -side), (0, side)):
        block(canvas, left + across, top + down, side, colour, share)


@kernel
def draw_bolts(canvas: Canvas, bullets: Records, at: Floats, colours: Ints, lens: Lens) -> None:
    """`at` holds the bullets' positions in screen pixels, here and in the functions below."""
    scale, glow = lens.scale, 1.7 * lens.zoom / lens.scale
    cores = Lens(0.85 * lens.zoom, 0.0, 0.0, scale)
    cap = radius_cap(canvas, bullets, at, 0, cores, _LARGEST_BOLT, 1 + glow)
    next_row = first_prefetch_row(canvas, len(bullets), lens)
    for i, bullet in enumerate(bullets):
        if bullet["hostile"]:
            continue
        x, y, colour = at[0, i], at[1, i], colours[bullet["element"]]
        radius = min(bullet["radius"] * cores.zoom, cap)
        next_row = prefetch(canvas, next_row, y + 12)
        if radius < 2 * scale:
            _draw_tiny_bolt(canvas, x, y, radius, colour, scale)
        else:
            halo = radius + min(glow * radius + 0.6 * scale, WIDEST_GLOW * scale)
            dot(canvas, x, y, radius, halo, colour, 1.0)
            dot(canvas, x, y, 0.55 * radius, 0.55 * radius + 1, _WHITE, 0.95)


@inlined
def _row_of(ids: Ints, id_: int) -> int:
    """Finds the row of `id_` in the sorted `ids`. The first guess is right unless earlier enemies died."""
    row = min(id_ - ids[0], len(ids) - 1)
    if row <= 0 or ids[row] == id_:
        return max(row, 0)
    size, row = row + 1, 0
    while size > 1:
        row += size // 2 if ids[row + size // 2] <= id_ else 0
        size -= size // 2
    return row


@kernel
def draw_locks(
    canvas: Canvas,
    bullets: Records,
    at: Floats,
    colours: Ints,
    ids: Ints,
    enemy_at: Floats,
    lock_colours: Ints,
    lens: Lens,
) -> None:
    """Draws a line from each homing bullet to its target, and sets that target's entry in `lock_colours`."""
    # Half of the pixel budget is given out per bullet, so that skipped lines are spread over the picture.
    pixels_left = SCREENS * canvas.width * canvas.height / 2
    allowance, next_row = pixels_left / max(len(bullets), 1), first_prefetch_row(canvas, len(bullets), lens)
    for i, bullet in enumerate(bullets):
        pixels_left += allowance
        next_row = prefetch(canvas, next_row, at[1, i] + 32)
        if bullet["target"] < 0 or bullet["homing"] <= 0 or not len(ids):
            continue
        row = _row_of(ids, bullet["target"])
        if ids[row] == bullet["target"]:
            lock_colours[row] = colours[bullet["element"]]
            start, end = (at[0, i], at[1, i]), (enemy_at[0, row], enemy_at[1, row])
            seen = length_seen(canvas, start, end)
            if seen == 0 or pixels_left < 0:
                continue
            pixels_left -= seen * lens.scale * (1 if is_far(lens) else 2)
            if is_far(lens):
                hairline(canvas, start, end, lock_colours[row], 0.22 * lens.scale)
            else:
                line(canvas, start, end, lens.scale, lock_colours[row], 0.3)


@kernel
def draw_lock_marks(
    canvas: Canvas, enemy_at: Floats, radii: Floats, lock_colours: Ints, scale: float
) -> None:
    """Draws four corners around each enemy that a bullet has locked on to."""
    for i in range(len(lock_colours)):
        if lock_colours[i] < 0 or radii[i] < 3 * scale:
            continue
        reach, arm, width = 1.25 * radii[i] + 2 * scale, 0.5 * radii[i], min(radii[i] / 7, 2 * scale)
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            x, y = enemy_at[0, i] + across * reach, enemy_at[1, i] + down * reach
            for end in ((x - across * arm, y), (x, y - down * arm)):
                if width < scale:
                    hairline(canvas, end, (x, y), lock_colours[i], 0.7 * scale)
                else:
                    line(canvas, (x, y), end, width, lock_colours[i], 0.9)


@kernel
def _hostile_cap(canvas: Canvas, bullets: Records, at: Floats, lens: Lens) -> float:
    """Returns the largest half-width for a hostile bullet's image, which is twice the bullet's radius."""
    return radius_cap(
        canvas, bullets, at, 1, Lens(2 * lens.zoom, 0.0, 0.0, lens.scale), _LARGEST_HOSTILE, 1.0
    )


def draw_hostile(surface: pygame.Surface, bullets: Records, at: Floats, lens: Lens) -> None:
    with canvas_of(surface) as canvas:
        cap = _hostile_cap(canvas[0], bullets, at, lens)
    rows = np.flatnonzero(bullets["hostile"])
    if len(rows) > _HOSTILE_CROWD:
        x, y = at[:, rows]
        rows = rows[(-cap < x) & (x < surface.width + cap) & (-cap < y) & (y < surface.height + cap)]
        across, down = at[:, rows] // (_HOSTILE_CELL * lens.scale)
        rows = rows[np.unique(across * 2**16 + down, return_index=True)[1]]
    radii = np.minimum(bullets["radius"][rows] * lens.zoom, cap / 2)
    for radius, x, y in zip(radii.tolist(), *at[:, rows].tolist(), strict=True):
        sprites.blit_centred(surface, sprites.hostile_bullet(round(radius)), x, y)


def draw_turning_circles(
    surface: pygame.Surface, scenery: Scenery, bullets: Records, at: Floats, lens: Lens
) -> None:
    """Draws the tightest turn that each of the newest homing bullets can make, to either side."""
    homing = np.flatnonzero(bullets["homing"] > 1e-3)
    for i in homing[np.argsort(bullets["id"][homing])[-_CIRCLES_SHOWN:]].tolist():
        bullet = bullets[i]
        dx, dy = (bullet[name] / bullet["homing"] * lens.zoom for name in ("vx", "vy"))
        colour = palette.element_colour(scenery.elements[bullet["element"]])
        for side in (-1, 1):
            centre = (at[0, i] - side * dy, at[1, i] + side * dx)
            shapes.ring(surface, centre, hypot(dx, dy), colour, width=1.0, opacity=0.3, scale=lens.scale)
