"""Pictures from `props/`: those scattered on the floor and beyond the edge, and the centrepiece."""

from itertools import product

import numpy as np
import pygame

from game.gfx import art
from game.render.ground.noise import dice, smooth
from game.render.ground.region import Box, Region
from game.sim.io.decor import Decor

_FLOOR_CELL, _FLOOR_SIZES = 88, (48, 60, 72)  # World pixels, here and below.
_OUTSIDE_CELL, _OUTSIDE_SIZES = 92, (116, 144, 172)
_CENTREPIECE = 400
_FLOOR_OPACITY = 170  # The floor shows through a prop, so that even a mod's bright one stays quiet.
_FARTHEST_SIDE = 1280  # A chunk that is wider than this has no scattered props. They would be specks.


@art.cached(96)
def picture(name: str, size: int, is_mirrored: bool = False, opacity: int = 255) -> pygame.Surface:
    if is_mirrored:
        return pygame.transform.flip(picture(name, size, False, opacity), True, False)
    image = art.load("props", name, min(max(size, 2), art.LARGEST))
    if size > art.LARGEST:
        image = pygame.transform.smoothscale(image, (size, size))
    image.fill((255, 255, 255, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    return image


def prepare(region: Region, decor: Decor) -> None:
    """Draws the look's shipped pictures, at the sizes that chunks like this one need."""
    for names, sizes, opacity in (
        ((decor.centrepiece,) if decor.centrepiece else (), (_CENTREPIECE,), _FLOOR_OPACITY),
        (decor.props, _FLOOR_SIZES, _FLOOR_OPACITY),
        (decor.outside_props, _OUTSIDE_SIZES, 255),
    ):
        for name, size in product(names, sizes):
            if ("props", name) not in art.in_use().files:
                picture(name, region.length(size), False, opacity)


def draw_prop(
    image: pygame.Surface,
    region: Region,
    name: str,
    at: tuple[float, float],
    size: float,
    *,
    is_mirrored: bool = False,
    opacity: int = 255,
) -> None:
    if region.touches((*at, 0, 0), size / 2 + 1) and region.length(size) <= 2 * art.LARGEST:
        prop, (x, y) = picture(name, region.length(size), is_mirrored, opacity), region.point(*at)
        image.blit(prop, (x - prop.width // 2, y - prop.height // 2))


def draw_floor_props(image: pygame.Surface, region: Region, decor: Decor, arena: Box, salt: int) -> None:
    """Props gather in drifts and leave the ground between them clear, as litter does."""
    centre = (arena[2] / 2, arena[3] / 2)
    if decor.centrepiece:
        draw_prop(image, region, decor.centrepiece, centre, _CENTREPIECE, opacity=_FLOOR_OPACITY)
    if not decor.props or region.side > _FARTHEST_SIDE:
        return
    cells = np.array(list(region.cells(_FLOOR_CELL, _FLOOR_CELL, _FLOOR_SIZES[-1] / 2)))
    places = (cells * _FLOOR_CELL).astype(np.float32)
    drifts = smooth(places[:, 0], places[:, 1], 300, salt + 5)
    for (column, row), drift in zip(cells.tolist(), drifts.tolist(), strict=True):
        chance, across, down, _ = dice(column, row, salt)
        x, y = (column + 0.15 + 0.7 * across) * _FLOOR_CELL, (row + 0.15 + 0.7 * down) * _FLOOR_CELL
        is_on_centrepiece = decor.centrepiece and abs(complex(x, y) - complex(*centre)) < 0.55 * _CENTREPIECE
        if chance < 0.08 + 0.7 * drift * drift and not is_on_centrepiece:
            which, size, side, _ = dice(column, row, salt + 1)
            name, width = decor.props[int(which * len(decor.props))], _FLOOR_SIZES[int(size * 3)]
            draw_prop(image, region, name, (x, y), width, is_mirrored=side < 0.5, opacity=_FLOOR_OPACITY)


def draw_outside_props(image: pygame.Surface, region: Region, decor: Decor, arena: Box, salt: int) -> None:
    if not decor.outside_props or region.side > _FARTHEST_SIDE:
        return
    cells = region.cells(_OUTSIDE_CELL, _OUTSIDE_CELL, _OUTSIDE_SIZES[-1] / 2)
    for column, row in sorted(cells, key=lambda cell: cell[::-1]):  # Lower ones stand in front.
        which, across, down, size = dice(column, row, salt + 2)
        x, y = (column + 0.1 + 0.8 * across) * _OUTSIDE_CELL, (row + 0.1 + 0.8 * down) * _OUTSIDE_CELL
        beyond = max(-x, -y, x - arena[2], y - arena[3])
        if beyond > 55 and dice(column, row, salt + 3)[0] < 0.8:
            name = decor.outside_props[int(which * len(decor.outside_props))]
            draw_prop(image, region, name, (x, y), _OUTSIDE_SIZES[int(size * 3)])
