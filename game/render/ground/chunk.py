"""Paints one chunk of an arena, from the bottom up."""

from typing import NamedTuple

import pygame

from game.gfx import art, palette
from game.render.ground import light, props, walls
from game.render.ground.patches import draw_patches
from game.render.ground.paving import paved
from game.render.ground.region import Box, Region, toned
from game.render.raster.pixels import new_surface
from game.sim.io.decor import Decor

_LAMP_LIFT = 7.0  # A lamp's picture is this far above its foot, in world pixels.


class Site(NamedTuple):
    """All that a chunk's picture depends on, apart from its region."""

    decor: Decor
    arena: Box
    walls: tuple[Box, ...]  # With the rim round the arena.
    lamps: tuple[light.Point, ...]

    @staticmethod
    def of(decor: Decor, width: float, height: float, inner_walls: tuple[Box, ...]) -> "Site":
        lamps = light.place_lamps(width, height, inner_walls) if decor.lamp else ()
        return Site(decor, (0, 0, width, height), (*walls.rim_of(width, height), *inner_walls), tuple(lamps))

    @property
    def salt(self) -> int:
        """Varies the patches and props between looks. Moving a wall in the designer does not change it."""
        return self.decor.floor % 251

    def changes_to(self, other: "Site") -> list[tuple[Box, float]]:
        """Returns each wall and lamp that only one of the sites has, and how far round it that shows."""
        changes = [(wall, light.WALL_REACH) for wall in {*self.walls} ^ {*other.walls}]
        return changes + [((*lamp, 0, 0), light.POOL) for lamp in {*self.lamps} ^ {*other.lamps}]


@art.cached(40)
def _without_walls(decor: Decor, arena: Box, salt: int, region: Region) -> pygame.Surface:
    """This is the slow part. It is kept, so that dragging a wall in the designer does not repeat it."""
    image = new_surface((region.pixels, region.pixels))
    inside = region.rect(arena).clip(image.get_rect())
    if inside != image.get_rect():
        outside = palette.unpacked(decor.outside)
        image.fill(outside)
        draw_patches(image, region, toned(outside, 1.3), 0.5, salt + 20)
        props.draw_outside_props(image, region, decor, arena, salt)
    if inside:
        floor = paved(region, decor)
        draw_patches(floor, region, palette.unpacked(decor.patch), decor.patch_cover, salt)
        props.draw_floor_props(floor, region, decor, arena, salt)
        image.blit(floor, inside, inside)
    return image


def forget_floors() -> None:
    """Frees what is kept for moving walls, which a fight does not do."""
    _without_walls.cache_clear()  # type: ignore[attr-defined]


def paint_chunk(site: Site, region: Region) -> pygame.Surface:
    decor, arena, salt = site.decor, site.arena, site.salt
    image = _without_walls(decor, arena, salt, region).copy()
    light.draw_shadows(image, region, site.walls)
    walls.draw_walls(image, region, site.walls, decor)
    light.draw_light(image, region, decor, arena, site.lamps, salt)
    for x, y in site.lamps:
        props.draw_prop(image, region, decor.lamp or "", (x, y - _LAMP_LIFT), light.LAMP_SIZE)
    return image
