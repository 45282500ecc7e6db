"""Decals: the small pictures in `assets/magic/`, which a kernel draws at any size, angle and colour.

In those files, red stands for the colour that the caller gives. White stays white, and black stays black.
A picture points to the right, and lies within the circle that fits its frame.

Each picture is kept in a few levels of sharpness. A level has more texels than it will cover pixels, and is
already as soft as those pixels need. So the nearest texel gives a smooth edge, with no filtering.
"""

from functools import cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.jit.decorators import inlined
from game.render.raster.pixels import Canvas
from game.sim.core.pool import Floats
from game.storage import shipped

# The frames of one animation are neighbours.
NAMES = (
    "comet", "spark_1", "spark_2", "flame_1", "flame_2", "shard", "orb", "rock", "lance", "blade",
    "twinkle", "zigzag", "tongue", "puff", "snowflake", "splinter", "hoop", "streak", "flash", "muzzle",
    "slash", "star", "ice", "cracks",
)  # fmt: skip
_SHARPNESS = (12, 20, 32, 52, 84, 192)  # For each level, the width in pixels at which it looks best.
_SIDES = (32, 48, 80, 112, 160, 192)  # For each level, its width in texels.
_ONE = 1 << 16  # A place in a picture is a fixed-point number.
_NEARLY_ZERO = 1e-6


class Decals(NamedTuple):
    """All the pictures, as a kernel can read them."""

    texels: NDArray[np.uint32]  # [decal, texel]. A texel's bytes are its opacity, its colour and its white.
    boxes: Floats  # [decal]: left, right, top and bottom of what is drawn, from -1 to 1.


def _texels(picture: pygame.Surface, side: int) -> NDArray[np.uint32]:
    smooth = pygame.transform.smoothscale(picture.premul_alpha(), (side, side))
    channels = np.frombuffer(pygame.image.tobytes(smooth, "RGBA"), np.uint8).astype(np.uint32)
    opacity = channels[3::4]
    red = np.minimum(channels[::4], opacity)
    white = np.minimum(channels[1::4], red)
    texels: NDArray[np.uint32] = opacity << 16 | (red - white) << 8 | white
    return texels


@cache
def decals() -> Decals:
    texels, boxes = [], []
    for name in NAMES:
        path = shipped("assets", "magic", f"{name}.svg")
        pictures = [pygame.image.load_sized_svg(path, (size, size)) for size in _SHARPNESS]
        texels.append(np.concatenate(list(map(_texels, pictures, _SIDES))))
        box = pictures[-1].get_bounding_rect(4).inflate(8, 8)  # The softer levels reach a little further.
        boxes.append((box.left, box.right, box.top, box.bottom))
    return Decals(np.array(texels), np.clip(np.array(boxes) / _SHARPNESS[-1] * 2 - 1, -0.99, 0.99))


@inlined
def draw_decal(
    canvas: Canvas,
    sheet: Decals,
    decal: int,
    circle: tuple[float, float, float],
    facing: tuple[float, float],
    flip: float,
    colour: int,
    opacity: float,
) -> None:
    """Draws a decal in a circle (x, y, radius). `facing` is a unit vector, and a `flip` of -1 mirrors it."""
    x, y, radius = circle
    if not (radius > 0.5 and -radius < x < canvas.width + radius and -radius < y < canvas.height + radius):
        return
    level = first = 0
    while level < len(_SIDES) - 1 and 1.7 * radius > _SHARPNESS[level]:
        first += _SIDES[level] * _SIDES[level]
        level += 1
    side, share = _SIDES[level], int(opacity * 256)
    # (u, v) is a place in the picture, from -1 to 1. These are its steps for one pixel to the right.
    step_u = (facing[0] if abs(facing[0]) > _NEARLY_ZERO else _NEARLY_ZERO) / radius
    step_v = -flip * (facing[1] if abs(facing[1]) > _NEARLY_ZERO else _NEARLY_ZERO) / radius
    per_u, per_v, fixed = 1 / step_u, 1 / step_v, side * _ONE / 2
    u_step, v_step = int(step_u * fixed), int(step_v * fixed)
    left, right, top, bottom = (
        sheet.boxes[decal, 0], sheet.boxes[decal, 1], sheet.boxes[decal, 2], sheet.boxes[decal, 3]
    )  # fmt: skip
    red_blue, green = colour & 0xFF00FF, colour & 0xFF00
    for row in range(max(floor(y - radius), canvas.top), min(ceil(y + radius), canvas.bottom)):
        u, v = -flip * step_v * (row + 0.5 - y), flip * step_u * (row + 0.5 - y)
        a, b, c, d = (left - u) * per_u, (right - u) * per_u, (top - v) * per_v, (bottom - v) * per_v
        start = max(ceil(x - 0.5 + max(min(a, b), min(c, d))), 0)
        stop = min(ceil(x - 0.5 + min(max(a, b), max(c, d))), canvas.width)
        at_u = int((u + step_u * (start + 0.5 - x) + 1) * fixed)
        at_v = int((v + step_v * (start + 0.5 - x) + 1) * fixed)
        for index in range(row * canvas.width + start, row * canvas.width + stop):
            inside = min(np.uint64((at_v >> 16) * side + (at_u >> 16)), np.uint64(side * side - 1))
            texel = np.int64(sheet.texels[np.uint64(decal), np.uint64(first) + inside])
            at_u, at_v = at_u + u_step, at_v + v_step
            if texel:
                under, kept = np.int64(canvas.pixels[np.uint64(index)]), 256 - ((texel >> 16) * share >> 8)
                tint, white = (texel >> 8 & 255) * share >> 8, (texel & 255) * share >> 8
                canvas.pixels[np.uint64(index)] = (
                    ((under & 0xFF00FF) * kept + red_blue * tint + 0xFF00FF * white) >> 8 & 0xFF00FF
                    | ((under & 0xFF00) * kept + green * tint + 0xFF00 * white) >> 8 & 0xFF00
                    | 0xFF000000
                )
