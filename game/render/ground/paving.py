"""The floor's stones. Each kind of paving gives the outline of the stone in one cell of a grid."""

from collections.abc import Callable, Sequence
from math import floor
from typing import NamedTuple

import pygame

from game.content.schema.look import Paving
from game.gfx import palette
from game.gfx.palette import Colour
from game.render.ground.noise import dice
from game.render.ground.region import Region, shaded, toned
from game.sim.io.decor import Decor

Outline = Sequence[complex]  # Corners as x + iy, clockwise on the screen, in units of a stone's width.

_FINER = 2  # Stones are drawn this much larger and then shrunk, which smooths their edges.
_MOST_ACROSS = 14  # With more stones across a chunk they would be noise, so the floor is left bare.
_JOINT, _BEVEL, _CHAMFER = 1.9, 2.2, 8.0  # World pixels.
_CRACKED = 0.13  # The share of the stones.


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)


def _corner(column: int, row: int) -> complex:
    across, down, _, _ = dice(column, row, 1)
    return complex(column / 2 + (across - 0.5) * 0.3, 0.8 * row + (down - 0.5) * 0.4)


def _flagstone(column: int, row: int) -> list[Outline]:
    first = 2 * column + row % 2
    corners = [(first + n, row) for n in (0, 1, 2)] + [(first + n, row + 1) for n in (2, 1, 0)]
    points = [_corner(*corner) for corner in corners]
    if dice(column, row, 2)[0] < 0.2:  # Broken in two.
        return [[points[n] for n in (0, 1, 4, 5)], points[1:5]]
    return [points]


def _slab(column: int, row: int) -> list[Outline]:
    left, right = (n + (row % 2 + dice(n, row, 1)[0] - 1) / 2 for n in (column, column + 1))
    return [_box(left, 0.55 * row, right, 0.55 * (row + 1))]


def _diamond(column: int, row: int) -> list[Outline]:
    centre = complex(column + row % 2 / 2, row / 2)
    return [[centre + corner for corner in (-0.5j, 0.5, 0.5j, -0.5)]]


def _hexagon(column: int, row: int) -> list[Outline]:
    centre = complex(column + row % 2 / 2, 0.84 * row)
    upper = (-0.5 - 0.28j, -0.56j, 0.5 - 0.28j)
    return [[centre + side * corner for side in (1, -1) for corner in upper]]


def _plate(column: int, row: int) -> list[Outline]:
    roll = dice(column, row, 1)[0]
    across, down = (1, 1) if roll < 0.45 else (2, 1) if roll < 0.65 else (1, 2) if roll < 0.85 else (2, 2)
    return [
        _box(column + i / across, row + j / down, column + (i + 1) / across, row + (j + 1) / down)
        for i in range(across)
        for j in range(down)
    ]


class _Pattern(NamedTuple):
    stones: Callable[[int, int], list[Outline]]
    row_height: float
    chequer: float = 0.0  # How much darker every other row is.
    has_rivets: bool = False


_PATTERNS: dict[Paving, _Pattern] = {
    "flagstones": _Pattern(_flagstone, 0.8),
    "slabs": _Pattern(_slab, 0.55),
    "diamonds": _Pattern(_diamond, 0.5, chequer=0.1),
    "hexagons": _Pattern(_hexagon, 0.84),
    "plates": _Pattern(_plate, 1.0, has_rivets=True),
}


def paved(region: Region, decor: Decor) -> pygame.Surface:
    """Returns the region's floor, with nothing on it."""
    stone, pattern, size = palette.unpacked(decor.floor), _PATTERNS[decor.paving], decor.stone_size
    fine = region._replace(pixels=region.pixels * _FINER)
    image = pygame.Surface((fine.pixels, fine.pixels), depth=32)
    is_bare = region.side > _MOST_ACROSS * size
    image.fill(shaded(stone, 0.08 if is_bare else 0.42))
    for column, row in () if is_bare else region.cells(size, size * pattern.row_height, size):
        for number, outline in enumerate(pattern.stones(column, row)):
            corners = [corner * size for corner in outline]
            xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
            if region.touches((min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))):
                tone, warmth, *wear = dice(column, row, 3 + number)
                red, green, blue = toned(stone, 1 - 0.17 * tone - pattern.chequer * (row % 2))
                colour = (red, green, round(blue * (1 - 0.09 * warmth)))
                _draw_stone(image, fine, corners, colour, wear, pattern.has_rivets)
    return pygame.transform.smoothscale(image, (region.pixels, region.pixels))


def _toward(start: complex, end: complex, distance: float) -> complex:
    return start + (end - start) * min(distance / (abs(end - start) or 1), 0.4)


def _draw_stone(
    image: pygame.Surface,
    region: Region,
    corners: list[complex],
    colour: Colour,
    wear: Sequence[float],
    has_rivets: bool,
) -> None:
    zoom, origin = region.zoom, complex(region.left, region.top)

    def points(shape: Sequence[complex], shift: complex = 0) -> list[tuple[int, int]]:
        return [(floor((at := (point + shift - origin) * zoom).real), floor(at.imag)) for point in shape]

    centre, cut = sum(corners) / len(corners), []
    for n, corner in enumerate(corners):
        chamfer = _CHAMFER * (0.4 + (wear[0] * 7.3 * (n + 1)) % 1) * (0.5 if has_rivets else 1)
        cut += [
            _toward(corner, beside, chamfer) for beside in (corners[n - 1], corners[n + 1 - len(corners)])
        ]
    rim, top = ([_toward(point, centre, inset) for point in cut] for inset in (_JOINT, _JOINT + _BEVEL))
    pygame.draw.polygon(image, shaded(colour, 0.16), points(rim))
    pygame.draw.polygon(image, toned(colour, 1.17), points(top, -_BEVEL * (0.6 + 0.8j)))
    pygame.draw.polygon(image, colour, points(top))
    if has_rivets:
        for rivet in (_toward(corner, centre, 13) for corner in corners):
            pygame.draw.circle(image, shaded(colour, 0.3), points([rivet], 1 + 1j)[0], region.length(2.6))
            pygame.draw.circle(image, toned(colour, 1.2), points([rivet])[0], region.length(2.2))
    elif wear[1] < _CRACKED:
        start = rim[int(wear[0] * len(rim))]
        crack = [start + (centre - start) * bend for bend in (0, 0.35 + 0.12j, 0.6 - 0.1j, 1.05 + 0.14j)]
        pygame.draw.lines(image, shaded(colour, 0.3), False, points(crack), region.length(1.6))
    elif wear[1] > 0.6:
        for n in range(3):
            pit = centre + (top[int(wear[0] * len(top))] - centre) * (0.6, 0.45 + 0.2j, -0.3 - 0.4j)[n]
            pygame.draw.circle(image, shaded(colour, 0.13), points([pit])[0], region.length(2.8 - 0.6 * n))
