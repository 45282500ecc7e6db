"""Cached images of creatures, icons and lights, at any size."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import art, palette
from game.gfx.art import LARGEST
from game.gfx.palette import Colour

TURNS = 48  # How many rotations a creature is drawn in.
VARIANTS = 4
PLAIN, FLASH, GHOST, KILLED = range(VARIANTS)
_FRAME_PER_RADIUS = 128 / 44  # A creature's body is a circle of radius 44 in a frame of 128.


@art.cached(256)
def picture(name: str, size: int, folder: str = "sprites") -> pygame.Surface:
    return art.load(folder, name, min(max(size, 2), LARGEST))


@art.cached(256)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    image = picture(name, size, "icons").copy()
    image.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return image


@art.cached(128)
def creature(name: str, radius: int, turn: int, variant: int) -> pygame.Surface:
    """Returns a creature's image, `turn` steps clockwise from facing right. `radius` is in half pixels."""
    size = min(max(round(radius / 2 * _FRAME_PER_RADIUS), 4), LARGEST)
    finer = picture(name, 2 * size)  # Turning blurs, so it is turned at twice the size.
    body = pygame.transform.rotozoom(finer, -360 * turn / TURNS, size / finer.width)
    if variant == FLASH:
        body.fill((130, 130, 130), special_flags=pygame.BLEND_RGB_ADD)
    elif variant == GHOST:
        body.fill((20, 45, 85), special_flags=pygame.BLEND_RGB_ADD)
        body.fill((190, 215, 255, 175), special_flags=pygame.BLEND_RGBA_MULT)
    elif variant == KILLED:
        body = pygame.transform.grayscale(body)
        body.fill((255, 255, 255, 200), special_flags=pygame.BLEND_RGBA_MULT)
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    if variant in (PLAIN, FLASH):
        pygame.draw.circle(image, (*palette.VOID, 110), (size * 0.52, size * 0.57), size * 0.35)
    image.blit(body, body.get_rect(center=(size // 2, size // 2)))
    return image


@art.cached(2048)
def creature_pixels(name: str, radius: int, turn: int, variant: int) -> NDArray[np.uint32]:
    return np.frombuffer(pygame.image.tobytes(creature(name, radius, turn, variant), "BGRA"), "<u4")


@lru_cache(maxsize=64)
def glow(radius: int, colour: Colour, strength: float) -> pygame.Surface:
    """A pool of light, to be blitted with BLEND_RGB_ADD."""
    axis = np.linspace(-1, 1, 2 * min(max(radius, 1), LARGEST))
    light = np.clip(1 - np.hypot(*np.meshgrid(axis, axis)), 0, 1) ** 2 * strength
    image = pygame.Surface(light.shape, depth=32)
    pygame.surfarray.blit_array(image, (light[..., None] * colour).astype(np.uint8))
    return image


@lru_cache(maxsize=32)
def hostile_bullet(radius: int) -> pygame.Surface:
    """Returns a hostile bullet: a diamond, so that it differs from a bolt in shape as well as colour."""
    size = 4 * min(max(radius, 2), 200)
    image = pygame.Surface((2 * size, 2 * size), pygame.SRCALPHA)
    for share, colour in (
        (1, (*palette.DANGER, 70)),
        (0.78, palette.WHITE),
        (0.66, palette.DANGER),
        (0.26, palette.VOID),
    ):
        reach = size * share
        corners = [(size - reach, size), (size, size - reach), (size + reach, size), (size, size + reach)]
        pygame.draw.polygon(image, colour, corners)
    return pygame.transform.smoothscale(image, (size, size))


def blit_centred(surface: pygame.Surface, image: pygame.Surface, x: float, y: float, flags: int = 0) -> None:
    if abs(x) < 1e6 and abs(y) < 1e6:
        surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)), special_flags=flags)
