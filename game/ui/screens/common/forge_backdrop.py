"""The forge's glow and embers, which lie behind the shop and behind the menus that fill the screen."""

from functools import lru_cache
from math import sin

import pygame

from game.gfx import palette
from game.gfx.painter import Painter

_EMBERS = 36
_GOLDEN = 0.618034  # Its multiples spread evenly over 0 to 1, which scatters things without randomness.
_SOOT, _GLOW, _EMBER = (20, 15, 24), (74, 34, 22), (255, 150, 60)


def draw_forge(paint: Painter, seconds: float = 0.0) -> None:
    """The embers rise as `seconds` grows."""
    paint.surface.blit(_glow(paint.surface.size), (0, 0))
    area = paint.area
    for number in range(_EMBERS):
        own = number * _GOLDEN % 1
        rise = (own * 7 + seconds * (0.04 + 0.05 * own)) % 1
        x = area.width * (number + 0.5) / _EMBERS + 14 * sin(seconds + number)
        colour = palette.mix(_EMBER, _SOOT, 0.25 + 0.45 * rise)
        paint.circle((x, area.height * (1 - rise)), 1 + 1.4 * own, colour)


@lru_cache(maxsize=1)
def _glow(size: tuple[int, int]) -> pygame.Surface:
    """Soot, with the glow of the fire from below."""
    small = pygame.Surface((16, 9))
    for x in range(16):
        for y in range(9):
            heat = (y / 8) ** 2 * (1 - 0.5 * abs(x - 7.5) / 7.5) + 0.3 * (y == 0) * max(1 - x / 6, 0)
            small.set_at((x, y), palette.mix(_SOOT, _GLOW, heat))
    return pygame.transform.smoothscale(small, size)
