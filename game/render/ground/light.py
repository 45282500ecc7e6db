"""Where the lamps stand, the pools of light round them, and the walls' shadows."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.gfx import palette
from game.render.ground.noise import Field, smooth
from game.render.ground.region import Box, Region
from game.render.ground.walls import RIM, front_of
from game.sim.io.decor import Decor

Point = tuple[float, float]

LAMP_SIZE = 52.0  # World pixels, here and below.
POOL = 270.0  # How far a lamp's light reaches.
_LAMPS_APART, _RIM_LAMPS_APART = 200.0, 400.0
_THINNEST_STAND = 36.0  # A thinner wall has no room for a lamp.
_SHADOW, _SHADOW_BLUR = (13.0, 19.0), 7.0  # The light comes from the top left.
_CONTACT = 26.0  # The floor darkens within this distance of a wall on every side.
WALL_REACH = _CONTACT + _SHADOW_BLUR  # A wall changes nothing that is farther away.
_GLOW = 0.075  # How much of the light's colour is added in the middle of a pool.
_DUSK = 420.0  # Beyond the edge, the land fades to darkness over this distance.


def place_lamps(width: float, height: float, walls: Sequence[Box]) -> list[Point]:
    """Lamps stand only on walls, so that they never look like something more to walk round."""
    lamps: list[Point] = []
    across, down = (max(round(side / _RIM_LAMPS_APART), 1) for side in (width, height))
    for n in range(across):
        lamps += [((n + 0.5) * width / across, y - 8) for y in (-RIM / 2, height + RIM / 2)]
    for n in range(down):
        lamps += [(x, (n + 0.5) * height / down) for x in (-RIM / 2, width + RIM / 2)]
    taken: dict[tuple[int, int], Point] = {}  # By cell, so that a maze of walls is quick to go through.
    for wall in walls:
        left, top, wide, tall = wall
        x, y = left + wide / 2, top + (tall - front_of(wall)) / 2
        column, row = int(x // _LAMPS_APART), int(y // _LAMPS_APART)
        near = (taken.get((column + i, row + j)) for i in (-1, 0, 1) for j in (-1, 0, 1))
        is_free = all(not lamp or abs(complex(*lamp) - complex(x, y)) > _LAMPS_APART for lamp in near)
        if is_free and min(wide, tall) >= _THINNEST_STAND and 0 < x < width and 0 < y < height:
            taken[column, row] = (x, y)
            lamps.append((x, y))
    return lamps


def _distance(xs: Field, ys: Field, box: Box) -> Field:
    x, y, width, height = box
    across, down = np.maximum(x - xs, xs - x - width).clip(0), np.maximum(y - ys, ys - y - height).clip(0)
    distance: Field = np.hypot(across, down)
    return distance


def draw_shadows(image: pygame.Surface, region: Region, walls: Sequence[Box]) -> None:
    if not (near := [wall for wall in walls if region.touches(wall, WALL_REACH)]):
        return
    xs, ys = region.nodes()
    dark = np.zeros_like(xs + ys)
    for wall in near:
        contact = (1 - _distance(xs, ys, wall) / _CONTACT).clip(0) ** 2
        dark = np.maximum(dark, 0.35 * contact)
        for share in (0.4, 1.0):  # The nearer copy joins the shadow to the wall's corners.
            cast = _distance(xs - share * _SHADOW[0], ys - share * _SHADOW[1], wall)
            dark = np.maximum(dark, 0.5 * (1 - cast / _SHADOW_BLUR))
    tint = 255 - dark[..., None] * np.array((255, 250, 215), np.float32)
    image.blit(region.enlarged(tint), special_flags=pygame.BLEND_RGB_MULT)


def draw_light(
    image: pygame.Surface, region: Region, decor: Decor, arena: Box, lamps: Sequence[Point], salt: int
) -> None:
    xs, ys = region.nodes()
    pools = np.zeros_like(xs + ys)
    for x, y in lamps:
        if region.touches((x, y, 0, 0), POOL):
            pools = np.maximum(pools, (1 - np.hypot(xs - x, ys - y) / POOL).clip(0))
    lit = (0.75 * smooth(xs, ys, 380, salt + 9) + 1.2 * pools).clip(0, 1)[..., None]
    shade, light = (np.array(palette.unpacked(colour), np.float32) for colour in (decor.shade, decor.light))
    daylight = 1 - (_distance(xs, ys, arena) - RIM).clip(0, _DUSK)[..., None] * (0.85 / _DUSK)
    image.blit(region.enlarged((shade + (255 - shade) * lit) * daylight), special_flags=pygame.BLEND_RGB_MULT)
    if pools.any():
        glow = (pools * pools * (3 - 2 * pools))[..., None] * light * _GLOW
        image.blit(region.enlarged(glow), special_flags=pygame.BLEND_RGB_ADD)
