"""Compares a drawn frame with its small reference picture in `reference/`.

After a change that is meant to show, rewrite the pictures that differ, and look at them before you commit:

    SPELLFORGE_UPDATE_PICTURES=1 python run.py test tests/pictures
"""

import os
import tempfile
from math import ceil
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

REFERENCE = Path(__file__).parent / "reference"
_MOST_HEIGHT = 240  # Averaging down to this height removes most differences in anti-aliasing.
_STEP = 8  # Stored colours are rounded to this step, which halves the size of the files.
_PIXEL_TOLERANCE = 28  # For one pixel, of 255. This finds a small, sharp change, such as another digit.
_BLOCK, _BLOCK_TOLERANCE = 8, 7  # For the mean of a block. This finds a wide, faint one, such as a highlight.


def assert_looks_like(name, surface):
    __tracebackhide__ = True
    whole = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    small, path = whole.reduce(ceil(whole.height / _MOST_HEIGHT)), REFERENCE / f"{name}.png"
    changed = _changed_pixels(small, path)
    if not changed.any():
        return
    if os.environ.get("SPELLFORGE_UPDATE_PICTURES"):
        small.point(lambda value: value // _STEP * _STEP + _STEP // 2).save(path, optimize=True)
        return
    scratch = Path(tempfile.mkdtemp(prefix="spellforge-picture-"))
    new, difference = scratch / f"{name}.png", scratch / f"{name}-difference.png"
    whole.save(new)
    marks = Image.fromarray(changed.astype(np.uint8) * 150).resize(whole.size, Image.Resampling.NEAREST)
    Image.composite(Image.new("RGB", whole.size, "magenta"), whole, marks).save(difference)
    raise AssertionError(
        f"{changed.sum():,} pixels differ from {path}\nnow: {new}\nthe difference: {difference}\n"
        "If the change is meant, run the test again with SPELLFORGE_UPDATE_PICTURES=1."
    )


def _changed_pixels(small, path):
    """Returns a mask. Every pixel has changed if the reference is missing or has another size."""
    width, height = small.size
    if path.exists():
        with Image.open(path) as reference:
            if reference.size == small.size:
                sharp = _distance(small, reference) > _PIXEL_TOLERANCE
                wide = _distance(small.reduce(_BLOCK), reference.reduce(_BLOCK)) > _BLOCK_TOLERANCE
                return sharp | wide.repeat(_BLOCK, 0).repeat(_BLOCK, 1)[:height, :width]
    return np.ones((height, width), bool)


def _distance(one, other):
    return np.maximum.reduce([*abs(np.asarray(one, np.int16) - other).transpose(2, 0, 1)])
