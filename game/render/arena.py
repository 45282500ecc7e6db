"""The floor, the walls and the grid."""

from functools import lru_cache
from math import ceil, floor

import numpy as np
import pygame

from game.render import palette, shapes, sprites
from game.render.raster import new_surface
from game.render.view import Lens
from game.sim.snapshot import Snapshot, Stage
from game.sim.spatial_grid import CELL

_TILE = 256.0


@lru_cache(maxsize=8)
def _tile(size: int) -> pygame.Surface:
    tile = new_surface((size, size))
    tile.fill(palette.PANEL)
    tile.blit(sprites.picture("floor", size), (0, 0))
    return tile


def _on_screen(
    surface: pygame.Surface, lens: Lens, x: float, y: float, width: float, height: float
) -> pygame.Rect:
    """Clipped to a little beyond the surface, so that its numbers stay small at any zoom."""
    left, top = (min(max(round(v), -40), 8000) for v in lens.to_screen(x, y))
    right, bottom = (min(max(round(v), -40), 8000) for v in lens.to_screen(x + width, y + height))
    return pygame.Rect(left, top, max(right - left, 1), max(bottom - top, 1))


def draw_floor(surface: pygame.Surface, stage: Stage, lens: Lens) -> None:
    ground = _on_screen(surface, lens, 0, 0, stage.width, stage.height)
    if not ground.contains(surface.get_rect()):
        surface.fill(palette.VOID)
    step = _TILE * lens.zoom
    while not 128 <= step <= 512:  # Seen from afar the stones grow, instead of turning to noise.
        step *= 2 if step < 128 else 0.5
    tile, visible = _tile(ceil(step)), ground.clip(surface.get_rect())

    def starts(low: int, high: int, shift: float) -> list[int]:
        return [
            floor(shift + n * step) for n in range(floor((low - shift) / step), ceil((high - shift) / step))
        ]

    surface.set_clip(visible)
    columns, rows = (
        starts(visible.left, visible.right, lens.shift_x),
        starts(visible.top, visible.bottom, lens.shift_y),
    )
    surface.fblits([(tile, (x, y)) for y in rows for x in columns])
    surface.set_clip(None)
    pygame.draw.rect(surface, palette.WALL, ground.inflate(12, 12), 6, border_radius=6)


def draw_walls(surface: pygame.Surface, stage: Stage, lens: Lens) -> None:
    lip = max(round(6 * min(lens.zoom, 1.5)), 1)
    for wall in stage.walls:
        rect = _on_screen(surface, lens, *wall)
        if rect.colliderect(surface.get_rect()):
            pygame.draw.rect(surface, palette.VOID, rect.move(lip // 2, lip), border_radius=lip)
            pygame.draw.rect(surface, palette.WALL, rect, border_radius=lip // 2)
            top = pygame.Rect(rect.left, rect.top, rect.width, max(rect.height - lip, 1))
            pygame.draw.rect(surface, palette.WALL_TOP, top, border_radius=lip // 2)
            if min(top.size) > 4 * lip:
                pygame.draw.rect(surface, palette.WALL, top.inflate(-2 * lip, -2 * lip), 1)


def draw_grid(surface: pygame.Surface, snapshot: Snapshot, lens: Lens) -> None:
    """The spatial grid, with the cells that hold an enemy lit."""
    step = CELL * lens.zoom
    if step < 4:
        return
    cells = np.unique(np.column_stack((snapshot.enemies["x"] // CELL, snapshot.enemies["y"] // CELL)), axis=0)
    for column, row in cells.tolist():
        area = _on_screen(surface, lens, column * CELL, row * CELL, CELL, CELL)
        surface.fill(palette.GRID, area.clip(surface.get_rect()))
    across = [(x, 0, x, surface.height) for x in np.arange(lens.shift_x % step, surface.width, step)]
    down = [(0, y, surface.width, y) for y in np.arange(lens.shift_y % step, surface.height, step)]
    shapes.lines(surface, np.array(across + down).reshape(-1, 4), palette.EDGE, 1.0, 0.6)
