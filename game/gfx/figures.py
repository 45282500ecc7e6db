"""Cached pictures of a body in a pose.

A shipped sprite whose root has `class="upright"` stands on the floor, and is mirrored to face left. Groups in
it with the classes below are its moving parts. Any other sprite, such as a mod's, is seen from above and is
turned to face its way. Both kinds squash and swell.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.content.media import shipped_names
from game.gfx import art, palette, sprites
from game.gfx.art import LARGEST
from game.gfx.sprites import TURNS
from game.storage import shipped

VARIANTS = 4
PLAIN, FLASH, GHOST, KILLED = range(VARIANTS)
RIGHT, LEFT = 0, TURNS // 2  # The only two turns of an upright sprite.
STRIDE = 8  # The frames in a pair of steps.
FRAME_PER_RADIUS = 128 / 44  # A body is a circle of radius 44 in a frame of 128.
FEET = 46 / 128  # How far below its centre an upright body meets the floor, as a share of its frame.
_STEP_LENGTH, _STEP_HEIGHT, _FLAP_DEGREES = 9, 8, 8  # In the units of the SVG.
_SHADOW = (*palette.VOID, 105)
_DRAWING_SIZES = (32, 64, 96, 128, 192, 288, 480, 736)
_FINE_ENOUGH = 480  # A smaller body is drawn larger than it is shown, so that it stays sharp when it swells.


class Pose(NamedTuple):
    """One frame of an animation."""

    wide: float = 1.0
    tall: float = 1.0
    lean: int = 0  # Degrees forward.
    hop: float = 0.0  # The height above the floor, as a share of the frame.
    stride: int | None = None  # Which frame of a pair of steps the moving parts are in.
    fierce: bool = False  # Shows the face of an attack.


class Build(NamedTuple):
    """What a sprite can do."""

    upright: bool = False
    walks: bool = False
    flies: bool = False


class Figure(NamedTuple):
    """A picture, and where its top left corner is from the body's centre."""

    image: pygame.Surface
    left: int
    top: int

    def draw(self, surface: pygame.Surface, x: float, y: float) -> None:
        if abs(x) < 1e6 and abs(y) < 1e6:
            surface.blit(self.image, (round(x) + self.left, round(y) + self.top))


@cache
def _source(name: str) -> str:
    return shipped("assets", "sprites", f"{name}.svg").read_text("utf-8")


def is_from_mod(name: str) -> bool:
    return ("sprites", name) in art.in_use().files


@art.cached(1024)
def build_of(name: str) -> Build:
    if is_from_mod(name) or name not in shipped_names("sprites") or 'class="upright"' not in _source(name):
        return Build()
    walks = 'class="step"' in _source(name)
    return Build(upright=True, walks=walks, flies=not walks and 'class="counter-flap"' in _source(name))


def alternative(name: str, ending: str) -> str | None:
    """Returns the sprite `name` + `ending`, if there is one. A shipped one never replaces a mod's picture."""
    other = name + ending
    is_shipped = other in shipped_names("sprites") and not is_from_mod(name)
    return other if is_shipped or is_from_mod(other) else None


@art.cached(256)
def in_phase(name: str, phase: int) -> str:
    """Returns the sprite for a phase, counted from 1. A phase without one keeps that of the phase before."""
    found = (alternative(name, f"_phase_{number}") for number in range(phase, 1, -1))
    return next(filter(None, found), name)


@art.cached_in(12, lambda packed: len(packed[0]))
def _packed(
    name: str, size: int, stride: int | None, fierce: bool, lean: int
) -> tuple[bytes, tuple[int, int]]:
    """Draws an upright sprite with its parts moved. A margin of a quarter of `size` leaves room to lean.

    Returns the compressed pixels and their size. Flat colours pack well, and unpack faster than SVG draws.
    """
    text = _source(name).replace('viewBox="0 0 128 128"', 'viewBox="0 0 160 160"')
    text = text.replace("translate(64 64)", f"translate(80 80) rotate({lean} 0 {128 * FEET})")
    if fierce:
        text = text.replace('class="fierce" display="none"', "")
    if stride is not None:
        for step, flap, sign in (("step", "flap", 1), ("other-step", "counter-flap", -1)):
            forward, up = sign * cos(tau * stride / STRIDE), -sign * sin(tau * stride / STRIDE)
            shift = f"translate({_STEP_LENGTH * forward:.2f} {-_STEP_HEIGHT * max(up, 0):.2f})"
            text = text.replace(f'class="{step}"', f'transform="{shift}"')
            text = text.replace(f'class="{flap}"', f'transform="rotate({_FLAP_DEGREES * forward:.2f})"')
    image = pygame.image.load_sized_svg(BytesIO(text.encode()), (size * 5 // 4,) * 2)
    return zlib.compress(pygame.image.tobytes(image, "RGBA"), 1), image.size


@art.cached_in(8, art.bytes_of)
def _drawing(name: str, size: int, stride: int | None, fierce: bool, lean: int) -> pygame.Surface:
    pixels, sides = _packed(name, size, stride, fierce, lean)
    return pygame.image.frombuffer(zlib.decompress(pixels, bufsize=4 * sides[0] * sides[1]), sides, "RGBA")


def _drawn_at(size: int) -> int:
    """Drawings come in few sizes, so that a camera that zooms only has to scale them."""
    least = min(1.25 * size, max(size, _FINE_ENOUGH))
    return next((side for side in _DRAWING_SIZES if side >= least), LARGEST)


def prepare(name: str, size: int, poses: Iterable[Pose]) -> None:
    """Does the slow part of drawing an upright sprite in those poses. Any thread may call this."""
    for pose in poses if build_of(name).upright else ():
        _packed(name, _drawn_at(size), pose.stride, pose.fierce, pose.lean)


def _upright_body(name: str, size: int, turn: int, pose: Pose) -> pygame.Surface:
    drawing = _drawing(name, _drawn_at(size), pose.stride, pose.fierce, pose.lean)
    width, height = (max(2 * round(size * 5 / 8 * share), 2) for share in (pose.wide, pose.tall))
    return pygame.transform.flip(pygame.transform.smoothscale(drawing, (width, height)), turn == LEFT, False)


def _turned_body(name: str, size: int, turn: int, pose: Pose) -> pygame.Surface:
    # Turning blurs, so it is turned at about twice the size.
    finer = sprites.picture(name, art.stepped(2 * size, digits=3))
    body = pygame.transform.rotozoom(finer, -360 * turn / TURNS, size / finer.width)
    stretched = (max(round(body.width * pose.wide), 1), max(round(body.height * pose.tall), 1))
    return body if stretched == body.size else pygame.transform.smoothscale(body, stretched)


def body(name: str, size: int, turn: int, pose: Pose, variant: int) -> Figure:
    """Returns a body without its shadow. `size` is the side of its frame at rest, in pixels."""
    upright = build_of(name).upright
    image = (_upright_body if upright else _turned_body)(name, size, turn, pose)
    if variant == FLASH:
        light = image.copy()  # Its own colours are added, so its outlines stay dark.
        light.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
        image.blit(light, special_flags=pygame.BLEND_RGB_ADD)
        image.fill((28, 28, 28), special_flags=pygame.BLEND_RGB_ADD)
    elif variant == GHOST:
        image.fill((20, 45, 85), special_flags=pygame.BLEND_RGB_ADD)
        image.fill((190, 215, 255, 175), special_flags=pygame.BLEND_RGBA_MULT)
    elif variant == KILLED:
        image = pygame.transform.grayscale(image)
        image.fill((255, 255, 255, 200), special_flags=pygame.BLEND_RGBA_MULT)
    sink = size * (FEET * (1 - pose.tall) - pose.hop) if upright else 0  # Squashed feet stay on the floor.
    shown = image.get_bounding_rect()
    left, top = shown.left - image.width // 2, shown.top - image.height // 2 + round(sink)
    return Figure(image.subsurface(shown), left, top)


def silhouette(image: pygame.Surface, colour: palette.Colour, opacity: int = 255) -> pygame.Surface:
    """Returns the picture's shape in one colour."""
    shape = image.copy()
    shape.fill((0, 0, 0, opacity), special_flags=pygame.BLEND_RGBA_MULT)
    shape.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return shape


def frame_size(radius: float) -> int:
    return art.stepped(min(max(round(radius * FRAME_PER_RADIUS), 4), LARGEST))


@art.cached(128)
def _shadow(width: int, height: int) -> pygame.Surface:
    image = pygame.Surface((2 * width, 2 * height), pygame.SRCALPHA)
    image.fill((*palette.VOID, 0))
    pygame.draw.ellipse(image, _SHADOW, image.get_rect())
    return pygame.transform.smoothscale(image, (width, height))


def creature(name: str, size: int, turn: int, pose: Pose, variant: int) -> Figure:
    """Returns a body on its shadow. A ghost has no shadow."""
    figure = body(name, size, turn, pose, variant)
    if variant not in (PLAIN, FLASH):
        return figure
    width = size * pose.wide * (0.72 - pose.hop)
    height, below = (0.3 * width, FEET * size) if build_of(name).upright else (width, 0.07 * size)
    shadow = _shadow(max(round(width), 1), max(round(height), 1))
    floor = shadow.get_rect(center=(round(0.02 * size), round(below)))
    whole = floor.union(figure.image.get_rect(topleft=(figure.left, figure.top)))
    image = pygame.Surface(whole.size, pygame.SRCALPHA)
    image.blit(shadow, floor.move(-whole.left, -whole.top))
    figure.draw(image, -whole.left, -whole.top)
    return Figure(image, whole.left, whole.top)


@art.cached_in(8, lambda stamp: stamp[0].nbytes)
def creature_pixels(
    name: str, size: int, turn: int, pose: Pose, variant: int, width_step: int
) -> tuple[NDArray[np.uint32], tuple[int, int, int, int]]:
    """Returns `creature` for a kernel: its pixels as 0xAARRGGBB, and its left, top, width and height.

    Clear pixels on the right make the width a multiple of `width_step`.
    """
    image, left, top = creature(name, size, turn, pose, variant)
    rows = np.zeros((image.height, -(-image.width // width_step) * width_step), np.uint32)
    pixels = np.frombuffer(pygame.image.tobytes(image, "BGRA"), "<u4")
    rows[:, : image.width] = pixels.reshape(image.height, image.width)
    return rows.ravel(), (left, top, rows.shape[1], image.height)
