"""Cached images of sprites, icons and lights, at any size."""

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.gfx import art, palette
from game.gfx.art import LARGEST
from game.gfx.palette import Colour

_FINEST_GLOW = 48  # A radius in pixels.
TURNS = 48  # How many rotations a turning picture is drawn in.
# Each part of a missile is given as its upper half, in points x + iy. Its nose points along x.
_MISSILE_BODY = (1.02 + 0j, 0.72 + 0.17j, 0.44 + 0.28j, 0.28j, -0.42 + 0.6j, -0.66 + 0.6j, -0.42 + 0.2j)
_MISSILE_FLAME = (-0.4 + 0.24j, -0.8 + 0.27j, -0.74 + 0.14j, -1.24 + 0j)
_MISSILE_FLAME_CORE = (-0.4 + 0.12j, -0.7 + 0.1j, -0.92 + 0j)
_MISSILE_BAND = (0.46 + 0.27j, 0.32 + 0.28j)
_DIAMOND = np.array((1, 1j, -1, -1j))
_DIAMOND_FRAME, _MISSILE_FRAME = 1.1, 1.25  # Half of the image's width, in the shape's units.


@art.cached(256)
def picture(name: str, size: int, folder: str = "sprites") -> pygame.Surface:
    return art.load(folder, name, min(max(size, 2), LARGEST))


@art.cached(32)
def zoomed(name: str, size: int, folder: str = "sprites") -> pygame.Surface:
    """Like `picture`, for a thing in the arena. Its SVG is drawn in few sizes, since that is slow."""
    if size != (rounded := art.stepped(min(max(size, 2), LARGEST), digits=5)):
        return zoomed(name, rounded, folder)
    return pygame.transform.smoothscale(picture(name, 1 << (size - 1).bit_length(), folder), (size, size))


@art.cached(256)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    image = picture(name, size, "icons").copy()
    image.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return image


def glow(radius: int, colour: Colour, strength: float) -> pygame.Surface:
    """A pool of light, to be blitted with BLEND_RGB_ADD. A large one comes in few sizes."""
    return _glow(art.stepped(radius, digits=4) if radius > _FINEST_GLOW else radius, colour, strength)


@art.cached_in(12, art.bytes_of)
def _glow(radius: int, colour: Colour, strength: float) -> pygame.Surface:
    if radius > _FINEST_GLOW:  # Scaling is quicker than working out each pixel.
        side = 2 * min(radius, LARGEST)
        return pygame.transform.smoothscale(glow(_FINEST_GLOW, colour, strength), (side, side))
    axis = np.linspace(-1, 1, 2 * max(radius, 1))
    light = np.clip(1 - np.hypot(*np.meshgrid(axis, axis)), 0, 1) ** 2 * strength
    image = pygame.Surface(light.shape, depth=32)
    pygame.surfarray.blit_array(image, (light[..., None] * colour).astype(np.uint8))
    return image


def _shot_canvas(radius: int, frame: float) -> tuple[pygame.Surface, float]:
    """Returns a glow in the colour of danger, at twice the size, and the length of its body's unit."""
    unit = 4 * min(radius, 200)
    half = 2 * round(frame * unit / 2)
    image = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    image.fill((*palette.DANGER, 0))
    for step in range(8):
        pygame.draw.circle(
            image, (*palette.DANGER, 6 + 2 * step * step), (half, half), half * (0.9 - step / 20)
        )
    return image, unit


def _fill(image: pygame.Surface, colour: Colour, corners: ArrayLike, grown: float = 0.0) -> None:
    """Fills a shape whose points x + iy count from the image's middle, `grown` pixels larger on all sides."""
    places = np.asarray(corners) + complex(*image.size) / 2
    for shift in grown * np.exp(2j * np.pi * np.arange(8) / 8) if grown else (0,):
        pygame.draw.polygon(image, colour, [(at.real, at.imag) for at in (places + shift).tolist()])


def _tones_of_danger() -> tuple[Colour, Colour]:
    """Returns the lit tone and the shaded tone."""
    return palette.mix(palette.DANGER, palette.WHITE, 0.5), palette.mix(palette.DANGER, palette.VOID, 0.35)


@art.cached(32)
def hostile_bullet(radius: int) -> pygame.Surface:
    """Returns a hostile bullet: a cut diamond, so that it differs from a bolt in shape as well as colour."""
    image, unit = _shot_canvas(max(radius, 2), _DIAMOND_FRAME)
    lit, shaded = _tones_of_danger()
    for share, colour in ((1.08, palette.VOID), (0.88, palette.WHITE), (0.72, palette.DANGER)):
        _fill(image, colour, _DIAMOND * share * unit)
    _fill(image, lit, np.array((0, -1, -1j)) * 0.72 * unit)
    _fill(image, shaded, np.array((0, 1, 1j)) * 0.72 * unit)
    _fill(image, palette.DANGER, _DIAMOND * 0.5 * unit)
    _fill(image, palette.VOID, _DIAMOND * 0.22 * unit)  # No bolt has a dark heart.
    return pygame.transform.smoothscale_by(image, 0.5)


@art.cached(4 * TURNS)
def missile(radius: int, turn: int) -> pygame.Surface:
    """Returns a hostile bullet that homes, `turn` steps clockwise from flying right."""
    image, unit = _shot_canvas(max(radius, 3), _MISSILE_FRAME)
    pointing = unit * np.exp(2j * np.pi * turn / TURNS)
    for colour, upper_half, grown in (
        (palette.WARNING, _MISSILE_FLAME, 0.0),
        (palette.WHITE, _MISSILE_FLAME_CORE, 0.0),
        (palette.VOID, _MISSILE_BODY, 0.22),
        (palette.WHITE, _MISSILE_BODY, 0.1),
        (palette.DANGER, _MISSILE_BODY, 0.0),
        (_tones_of_danger()[1], _MISSILE_BODY[3:], 0.0),  # The fins.
        (palette.WHITE, _MISSILE_BAND, 0.0),
    ):
        _fill(image, colour, np.array([*upper_half, *np.conj(upper_half[::-1])]) * pointing, grown * unit)
    return pygame.transform.smoothscale_by(image, 0.5)


def blit_centred(surface: pygame.Surface, image: pygame.Surface, x: float, y: float, flags: int = 0) -> None:
    if abs(x) < 1e6 and abs(y) < 1e6:
        surface.blit(image, (round(x - image.width / 2), round(y - image.height / 2)), special_flags=flags)
