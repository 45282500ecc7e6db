"""Walls of stone blocks. A wall's top, front and outline together fill exactly the rectangle that blocks."""

from collections.abc import Sequence
from math import floor

import pygame

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.ground.noise import dice
from game.render.ground.region import Box, Region, shaded, toned
from game.sim.io.decor import Decor

RIM = 46.0  # The thickness of the wall round the arena. World pixels, here and below.
_OUTLINE, _FRONT, _BLOCK, _BRICK, _BEVEL = 2.5, 18.0, 48.0, 26.0, 2.5
_SMALLEST_BLOCK = 6  # Screen pixels. Farther away, a wall is one colour.


def rim_of(width: float, height: float) -> list[Box]:
    """Returns the four walls that stand just outside the arena."""
    across = width + 2 * RIM
    return [
        (-RIM, -RIM, across, RIM),
        (-RIM, 0, RIM, height),
        (width, 0, RIM, height),
        (-RIM, height, across, RIM),
    ]


def front_of(wall: Box) -> float:
    """Returns the height of the wall's front, which is the lowest part of its rectangle."""
    return min(_FRONT, 0.38 * wall[3])


def draw_walls(image: pygame.Surface, region: Region, walls: Sequence[Box], decor: Decor) -> None:
    """Draws layer by layer, so that walls that touch or overlap look like one."""
    stone, near = palette.unpacked(decor.wall), [wall for wall in walls if region.touches(wall, 1)]
    parts = []
    for x, y, width, height in near:
        pygame.draw.rect(image, palette.VOID, region.rect((x, y, width, height)), 0, region.length(3))
        edge, front = min(_OUTLINE, width / 4, height / 4), front_of((x, y, width, height))
        top = (x + edge, y + edge, width - 2 * edge, height - edge - front)
        parts.append((top, (x + edge, y + height - front, width - 2 * edge, front - edge)))
    has_detail = _BLOCK * region.zoom >= _SMALLEST_BLOCK
    for _, face in parts:
        _fill(image, region, face, shaded(stone, 0.72 if has_detail else 0.5))
        if has_detail:
            _draw_front(image, region, face, stone)
    for top, _ in parts:
        _fill(image, region, top, shaded(stone, 0.5 if has_detail else 0))
        for block in _split(region, top, _BLOCK, _BLOCK) if has_detail else ():
            _draw_block(image, region, block, decor)


def _fill(image: pygame.Surface, region: Region, box: Box, colour: Colour) -> None:
    image.fill(colour, region.rect(box).clip(image.get_rect()))


def _split(region: Region, box: Box, width: float, height: float) -> list[Box]:
    """Splits a box into equal parts of about that size, and returns those in the region."""
    spans = []
    for start, length, wanted, first in (
        (box[0], box[2], width, region.left),
        (box[1], box[3], height, region.top),
    ):
        count = max(round(length / wanted), 1)
        step = max(length / count, 1e-6)
        low, high = (floor((edge - start) / step) for edge in (first, first + region.side))
        spans.append([(start + n * step, step) for n in range(max(low - 1, 0), min(high + 2, count))])
    return [(x, y, across, down) for x, across in spans[0] for y, down in spans[1]]


def _draw_front(image: pygame.Surface, region: Region, face: Box, stone: Colour) -> None:
    left, top, width, height = face
    for course, (offset, darkness) in enumerate(((0, 0.44), (_BRICK / 2, 0.56))):
        row = (left - offset, top + course * height / 2 + 1, width + 2 * offset, height / 2 - 1)
        for x, y, across, down in _split(region, row, _BRICK, height):
            start, end = max(x + 0.7, left), min(x + across - 0.7, left + width)
            if end > start and down > 0.5:
                tone = darkness + 0.09 * dice(round(x), round(y), 7)[0]
                _fill(image, region, (start, y, end - start, down), shaded(stone, tone))


def _draw_block(image: pygame.Surface, region: Region, block: Box, decor: Decor) -> None:
    x, y, width, height = block
    tone, wear, along, _ = dice(round(x), round(y), 8)
    colour, bevel = toned(palette.unpacked(decor.wall), 1 - 0.14 * tone), region.length(_BEVEL)
    rect = region.rect((x + 0.6, y, width - 1.2, height - 1))
    if min(rect.size) <= 3 * bevel:
        pygame.draw.rect(image, colour, rect)
        return
    pygame.draw.rect(image, shaded(colour, 0.2), rect, 0, bevel)
    lit = pygame.Rect(rect.left, rect.top, rect.width - bevel, rect.height - bevel)
    pygame.draw.rect(image, palette.mix(colour, palette.WHITE, 0.22), lit, 0, bevel)
    pygame.draw.rect(image, colour, rect.inflate(-2 * bevel, -2 * bevel), 0, bevel)
    if min(width, height) < 20:
        return
    start = x + width * (0.3 + 0.4 * along)
    if wear < 0.25:
        crack = [region.point(start + dx, y + 1 + dy) for dx, dy in ((0, 0), (3, 6), (-2, 10), (1, 15))]
        pygame.draw.lines(image, shaded(colour, 0.42), False, crack, region.length(1.5))
    elif wear > 0.6:
        for dx, dy, radius in ((0, 0.6, 2.4), (6, 0.45, 1.5)):
            spot = region.point(start + dx - 3, y + height * dy)
            pygame.draw.circle(image, shaded(colour, 0.17), spot, region.length(radius))
