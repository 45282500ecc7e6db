"""The grid, and the plain floor and walls of an arena that has no look. `ground/` draws the looks."""

from math import ceil

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import art, palette, sprites
from game.jit.decorators import parallel_kernel
from game.render.raster import shapes
from game.render.raster.bands import in_bands
from game.render.raster.pixels import Canvas, canvas_of
from game.sim.io.snapshot import Scenery, Snapshot
from game.sim.space.spatial_grid import CELL
from game.view import Lens

_TILE = 256.0  # The side of a floor tile, in world pixels.
_FARTHEST = 16000  # Screen pixels.
_VOID = palette.packed(palette.VOID) | 0xFF000000


@art.cached(8)
def _tile(size: int) -> NDArray[np.uint32]:
    pixels = pygame.image.tobytes(sprites.picture("floor", size), "BGRA")
    tile: NDArray[np.uint32] = np.frombuffer(pixels, "<u4").reshape(size, size) | np.uint32(0xFF000000)
    return tile


@parallel_kernel
def _fill_floor(
    canvas: Canvas, tile: NDArray[np.uint32], step: float, lens: Lens, ground: tuple[int, int, int, int]
) -> None:
    """Fills the canvas: tiles `step` apart inside `ground` (left, top, right, bottom), and void outside."""
    left, top, right, bottom = ground
    for y in range(canvas.top, canvas.bottom):
        row = canvas.pixels[y * canvas.width : (y + 1) * canvas.width]
        x = left if top <= y < bottom else canvas.width
        for margin in (row[:x], row[max(x, right) :]):
            for n in range(len(margin)):
                margin[n] = _VOID
        stones = tile[min(int((y - lens.shift_y) % step), len(tile) - 1)]
        while x < right:
            source = stones[min(int((x - lens.shift_x) % step), len(tile) - 1) :]
            target = row[x:right]
            for n in range(min(len(source), len(target))):
                target[n] = source[n]
            x += len(source)


def _on_screen(
    surface: pygame.Surface, lens: Lens, x: float, y: float, width: float, height: float
) -> pygame.Rect:
    """Returns a world rectangle in screen pixels, clipped so that its numbers stay small at any zoom."""
    left, top = (min(max(round(v), -80), _FARTHEST) for v in lens.to_screen(x, y))
    right, bottom = (min(max(round(v), -80), _FARTHEST) for v in lens.to_screen(x + width, y + height))
    return pygame.Rect(left, top, max(right - left, 1), max(bottom - top, 1))


def draw_floor(surface: pygame.Surface, scenery: Scenery, lens: Lens, things: int = 0) -> None:
    """Under enough `things` it is drawn in bands, so that each core has its own rows in its cache."""
    ground = _on_screen(surface, lens, 0, 0, scenery.width, scenery.height)
    step = _TILE * lens.zoom
    most = min(512 * lens.scale, art.LARGEST)
    while not most / 4 <= step <= most:  # From far away the tiles are enlarged, or they would be noise.
        step *= 0.5 if step > most else 2
    seen = ground.clip(surface.get_rect()) or pygame.Rect()
    canvas = canvas_of(surface)
    in_bands(things, _fill_floor, canvas, _tile(ceil(step)), step, lens, (*seen.topleft, *seen.bottomright))
    rim = round(6 * lens.scale)
    pygame.draw.rect(surface, palette.WALL, ground.inflate(2 * rim, 2 * rim), rim, border_radius=rim)


def draw_walls(surface: pygame.Surface, scenery: Scenery, lens: Lens) -> None:
    lip = max(round(6 * min(lens.zoom, 1.5 * lens.scale)), 1)
    rects = [
        rect
        for wall in scenery.walls
        if (rect := _on_screen(surface, lens, *wall)).colliderect(surface.get_rect())
    ]
    tops = [pygame.Rect(rect.left, rect.top, rect.width, max(rect.height - lip, 1)) for rect in rects]
    shadows = [rect.move(lip // 2, lip) for rect in rects]
    # Layer by layer, so that walls that touch look like one.
    for colour, layer in ((palette.VOID, shadows), (palette.WALL, rects), (palette.WALL_TOP, tops)):
        for rect in layer:
            pygame.draw.rect(surface, colour, rect, border_radius=lip // 2)
    for top in tops:
        if min(top.size) > 4 * lip:
            inlay = top.inflate(-2 * lip, -2 * lip)
            pygame.draw.rect(surface, palette.WALL, inlay, max(round(lens.scale), 1))


def draw_grid(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    """Draws the spatial grid, and highlights the cells that hold an enemy."""
    step = CELL * lens.zoom
    if step < 4 * lens.scale:
        return
    cells = np.unique(np.column_stack((snapshot.enemies["x"] // CELL, snapshot.enemies["y"] // CELL)), axis=0)
    for column, row in cells.tolist():
        area = _on_screen(surface, lens, column * CELL, row * CELL, CELL, CELL)
        surface.fill(palette.GRID, area.clip(surface.get_rect()))
    across = [(x, 0, x, surface.height) for x in np.arange(lens.shift_x % step, surface.width, step)]
    down = [(0, y, surface.width, y) for y in np.arange(lens.shift_y % step, surface.height, step)]
    ends = np.array(across + down).reshape(-1, 4)
    shapes.lines(surface, ends, palette.EDGE, width=1.0, opacity=0.6, scale=lens.scale)
