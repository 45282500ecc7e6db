"""Draws bullets and their turning circles. A bolt is a bullet that a player cast."""

from math import atan2, cos, floor, hypot, inf, sin, sqrt, tau

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.jit.decorators import inlined, kernel, parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster import shapes
from game.render.raster.decals import Decals, draw_decal
from game.render.raster.overdraw import SCREENS
from game.render.raster.pixels import (
    AHEAD,
    CROWD,
    ROWS_AHEAD,
    Canvas,
    block,
    canvas_of,
    dot,
    first_prefetch_row,
    misses_band,
    mix_in,
    prefetch_rows,
)
from game.render.world.compact_bullets import CompactBullets
from game.render.world.interpolation import on_screen, place_of, rows_near_band
from game.render.world.locks import THREAT_STRENGTH
from game.sim.core.pool import Ints, Record, Records
from game.sim.io.snapshot import Scenery
from game.view import Lens

_CIRCLES_SHOWN = 12  # For each side.
_LARGEST_BOLT, _LARGEST_HOSTILE = 120.0, 200.0  # From the middle to the edge, in units.
_CORE = 0.85  # The radius of a bolt's disc, as a share of the bullet's.
_WIDEST_GLOW = 14.0  # Units beyond a bullet's edge.
_LEAST_CAP = 1.9  # In units. Bullets never shrink below this radius.
_SHAPE_PER_RADIUS = 3.4  # A decal's frame holds the bolt's tail and glow as well as its body.
_LARGEST_SHAPE = 40.0  # In units. A larger bolt is a disc, since its decal would look coarse.
_SHAPE_SCREENS = 0.6
_FLICKER_TICKS = 3
_HOSTILE_CELL = 8  # In a crowd, only one hostile bullet is drawn per square of this many units.
_HOSTILE_CROWD = 2000
_WHITE = palette.packed(palette.WHITE)


@inlined
def _block_side(scale: float) -> int:
    return max(int(scale + 0.5), 1)


@inlined
def _tiny_shares(scale: float) -> tuple[int, float]:
    """Returns a tiny bolt's opacities out of 256: of its core, and of its sides for each pixel of radius."""
    weight = min(scale / _block_side(scale), 1.0)  # Blocks that are larger than a unit are fainter.
    return int(230 * weight), 128 * weight * weight / scale


@inlined
def _draw_tiny_bolt(canvas: Canvas, x: float, y: float, radius: float, colour: int, scale: float) -> None:
    """Draws a bolt that is too small for a disc: a small white block, with a coloured one on each side."""
    side, (core, per_radius) = _block_side(scale), _tiny_shares(scale)
    left, top = floor(x - (side - 1) / 2), floor(y - (side - 1) / 2)
    block(canvas, left, top, side, _WHITE, core)
    for across, down in ((-side, 0), (side, 0), (0, -side), (0, side)):
        block(canvas, left + across, top + down, side, colour, int(per_radius * radius))


@inlined
def _draw_specks(
    canvas: Canvas, bullets: Records, share: float, colours: Ints, cap: float, lens: Lens
) -> None:
    """Draws bolts that are all tiny, with blocks of one pixel. Only those at an edge check each pixel."""
    (core, per_radius), width = _tiny_shares(lens.scale), canvas.width
    for i, bullet in enumerate(bullets):
        prefetch(bullets, i + AHEAD)
        x, y = place_of(bullet, share, lens)
        if y < canvas.top - 1 or y >= canvas.bottom + 1 or bullet["hostile"]:
            continue
        radius, colour = min(bullet["radius"] * _CORE * lens.zoom, cap), colours[np.uint64(bullet["element"])]
        if not (canvas.top + 1 <= y < canvas.bottom - 1 and 1 <= x < width - 1):
            if -1 <= x < width + 1:
                _draw_tiny_bolt(canvas, x, y, radius, colour, lens.scale)
            continue
        index, side_share = int(y) * width + int(x), int(per_radius * radius)
        prefetch(canvas.pixels, index + ROWS_AHEAD * width)
        mix_in(canvas, index - width, colour, side_share)
        mix_in(canvas, index - 1, colour, side_share)
        mix_in(canvas, index, _WHITE, core)
        mix_in(canvas, index + 1, colour, side_share)
        mix_in(canvas, index + width, colour, side_share)


@inlined
def _is_seen(canvas: Canvas, at: tuple[float, float], reach: float) -> bool:
    return -reach < at[0] < canvas.width + reach and -reach < at[1] < canvas.height + reach


@inlined
def _size_cap(
    canvas: Canvas, bullets: Records, share: float, lens: Lens, hostile: int, size: float, glow: float
) -> float:
    """Returns the largest half-width in pixels at which one side's bullets fit the pixel budget.

    A bullet's half-width is `size` times its radius. It paints out to `glow` times that, or to
    `_WIDEST_GLOW` beyond its edge if that is less.
    """
    cap, least = (_LARGEST_HOSTILE if hostile else _LARGEST_BOLT) * lens.scale, _LEAST_CAP * lens.scale
    budget = SCREENS * canvas.width * canvas.height
    while cap > least:
        painted = widest = 0.0
        for bullet in bullets:
            radius = min(bullet["radius"] * size * lens.zoom, cap)
            reach = min(glow * radius, radius + _WIDEST_GLOW * lens.scale)
            if bullet["hostile"] == hostile and _is_seen(canvas, place_of(bullet, share, lens), reach):
                painted, widest = painted + 4 * reach * reach, max(widest, radius)
        if painted <= budget:
            break
        cap = max(widest * min(sqrt(budget / painted), 0.95), least)
    return cap


@inlined
def _has_room_for_shapes(canvas: Canvas, bullets: Records, share: float, lens: Lens) -> bool:
    """Whether the bolts in view are few and small enough for their shapes, which cost more than discs."""
    pixels_left = _SHAPE_SCREENS * canvas.width * canvas.height
    for bullet in bullets:
        reach = _SHAPE_PER_RADIUS * bullet["radius"] * lens.zoom
        if _is_seen(canvas, place_of(bullet, share, lens), reach) and not bullet["hostile"]:
            pixels_left -= 2 * reach * reach  # A shape fills about half of its frame.
    return pixels_left >= 0


@inlined
def _pose(bullet: Record, look: Record, now: float) -> tuple[int, tuple[float, float], float]:
    """Returns a bolt's decal, its direction and its flip. The id keeps two bolts out of step."""
    beat = int(now / _FLICKER_TICKS) + bullet["id"]
    flip = -1.0 if look["frames"] > 1 and beat // look["frames"] % 2 else 1.0
    angle = look["spin"] * now + bullet["id"] if look["spin"] else atan2(bullet["vy"], bullet["vx"])
    return look["decal"] + beat % look["frames"], (cos(angle), sin(angle)), flip


@parallel_kernel
def draw_bolts(
    canvas: Canvas,
    compact: CompactBullets,
    share: float,
    colours: Ints,
    looks: Records,
    sheet: Decals,
    lens: Lens,
    now: float,
) -> None:
    """`share` says how much of its last move each bullet has made, here and in the functions below.

    `colours` and `looks` have a row for each element.
    """
    bullets, scale, glow = compact.rows, lens.scale, 1.7 * lens.zoom / lens.scale
    cap = compact.widest * _CORE * lens.zoom
    if cap > _LEAST_CAP * scale:
        cap = min(_size_cap(canvas, bullets, share, lens, 0, _CORE, 1 + glow), cap)
    if cap < 2 * scale and _block_side(scale) == 1:
        first, stop = rows_near_band(canvas, bullets, lens, compact.disorder * lens.zoom + 2)
        _draw_specks(canvas, bullets[first:stop], share, colours, cap, lens)
        return
    has_shapes = len(bullets) < CROWD and _has_room_for_shapes(canvas, bullets, share, lens)
    next_row = first_prefetch_row(canvas, len(bullets), lens)
    margin = inf if has_shapes else cap + (_WIDEST_GLOW + 1) * scale + 2
    for i, bullet in enumerate(bullets):
        prefetch(bullets, i + AHEAD)
        x, y = place_of(bullet, share, lens)
        if misses_band(canvas, y, y, margin) or bullet["hostile"]:
            continue
        radius, colour = min(bullet["radius"] * _CORE * lens.zoom, cap), colours[bullet["element"]]
        next_row = prefetch_rows(canvas, next_row, y + 12)
        if radius < 2 * scale:
            _draw_tiny_bolt(canvas, x, y, radius, colour, scale)
        elif has_shapes and radius < _LARGEST_SHAPE * scale and looks[bullet["element"]]["decal"] >= 0:
            decal, facing, flip = _pose(compact.whole[compact.order[i]], looks[bullet["element"]], now)
            reach = _SHAPE_PER_RADIUS * bullet["radius"] * lens.zoom
            draw_decal(canvas, sheet, decal, (x, y, reach), facing, flip, colour, 1.0)
        else:
            halo = radius + min(glow * radius + 0.6 * scale, _WIDEST_GLOW * scale)
            dot(canvas, x, y, radius, halo, colour, 1.0)
            dot(canvas, x, y, 0.55 * radius, 0.55 * radius + 1, _WHITE, 0.95)


@kernel
def _hostile_cap(canvas: Canvas, bullets: Records, share: float, lens: Lens) -> float:
    """Returns the largest half-width for a hostile bullet's image, which is twice the bullet's radius."""
    return _size_cap(canvas, bullets, share, lens, 1, 2.0, 1.0)


def draw_hostile(
    surface: pygame.Surface, bullets: Records, compact: CompactBullets, share: float, lens: Lens
) -> None:
    """`bullets` are the hostile rows of the snapshot, in drawing order."""
    moves = compact.rows.take(compact.hostile)
    cap, at = _hostile_cap(canvas_of(surface), moves, share, lens), on_screen(moves, share, lens)
    if not len(bullets):
        return
    if len(bullets) > _HOSTILE_CROWD:
        x, y = at
        rows = np.flatnonzero(
            (-cap < x) & (x < surface.width + cap) & (-cap < y) & (y < surface.height + cap)
        )
        across, down = at[:, rows] // (_HOSTILE_CELL * lens.scale)
        rows = rows[np.unique(across * 2**16 + down, return_index=True)[1]]
        bullets, at = bullets.take(rows), at[:, rows]
    columns = [bullets[name].tolist() for name in ("radius", "homing", "vx", "vy")]
    for radius, homing, vx, vy, left, top in zip(*columns, *at.tolist(), strict=True):
        size = round(min(radius * lens.zoom, cap / 2))
        if homing > 0:  # Only a missile points anywhere.
            image = sprites.missile(size, round(atan2(vy, vx) / tau * sprites.TURNS) % sprites.TURNS)
        else:
            image = sprites.hostile_bullet(size)
        sprites.blit_centred(surface, image, left, top)


def draw_turning_circles(
    surface: pygame.Surface, scenery: Scenery, compact: CompactBullets, share: float, lens: Lens
) -> None:
    """Draws the tightest turn that each of the newest homing bullets can make, to either side."""
    bullets = compact.whole
    is_homing = (bullets["homing"] > 1e-3) & (bullets["caster"] < 0)  # A caster steers it in place of homing.
    newest = [np.flatnonzero(is_homing & (bullets["hostile"] == side))[-_CIRCLES_SHOWN:] for side in (0, 1)]
    for row in np.concatenate(newest).tolist():
        bullet, i = bullets[row], (compact.order == row).argmax()
        x, y = on_screen(compact.rows[i : i + 1], share, lens)[:, 0]
        opacity = 0.3 * (THREAT_STRENGTH if bullet["hostile"] else 1.0)
        dx, dy = (bullet[name] / bullet["homing"] * lens.zoom for name in ("vx", "vy"))
        colour = palette.element_colour(scenery.elements[bullet["element"]])
        for side in (-1, 1):
            centre = (x - side * dy, y + side * dx)
            shapes.ring(surface, centre, hypot(dx, dy), colour, width=1.0, opacity=opacity, scale=lens.scale)
