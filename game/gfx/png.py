"""Reads a PNG of any colour type and depth as 8-bit RGBA."""

import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game import limits
from game.errors import BadInputError
from game.i18n import _

_DEPTH_AT = 24  # The place in the file of the number of bits in a sample.


def read_png(path: Path) -> Image.Image:
    """Pillow alone clips 16-bit greys to white, and misses a transparent colour at most depths."""
    too_large = _("is larger than the limit of {most:,} px a side").format(most=limits.PICTURE_SIDE)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["PNG"]) as image:
            if max(image.size) > limits.PICTURE_SIDE:
                raise BadInputError(too_large)
            if image.mode not in ("1", "L", "I;16", "RGB"):
                return image.convert("RGBA")
            clear_colour = image.info.pop("transparency", None)
            eight_bits = (
                Image.fromarray((np.asarray(image) >> 8).astype("u1")) if image.mode == "I;16" else image
            )
            decoded = eight_bits.convert("RGBA")
            if clear_colour is not None:
                decoded.putalpha(Image.fromarray(~_has_colour(path, image, clear_colour)).convert("L"))
            return decoded
    except Image.DecompressionBombError:
        raise BadInputError(too_large) from None


def _has_colour(path: Path, image: Image.Image, colour: int | tuple[int, ...]) -> NDArray[np.bool_]:
    """Returns which pixels have this colour, which is given at the file's own depth."""
    with path.open("rb") as file:
        depth = file.read(_DEPTH_AT + 1)[-1]
    samples = np.atleast_3d(np.asarray(image.convert("L") if image.mode == "1" else image))
    if depth < 8:
        samples = samples >> (8 - depth)
    elif depth == 16 and image.mode == "RGB":
        # Pillow keeps the high byte of each sample. Reading the samples as little-endian gives the low one.
        with Image.open(path, formats=["PNG"]) as low:
            low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
            samples = samples.astype("u2") << 8 | np.asarray(low)
    return np.asarray((samples == (np.array(colour) & (2**depth - 1))).all(axis=2))
