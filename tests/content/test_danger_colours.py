"""Each kind of sight has a colour for danger that stands out on the shipped floors and among the spells."""

import numpy as np
import pytest

from game.gfx import palette
from tests.colour_blindness import contrast, difference
from tests.content.test_looks import SHIPPED, floor_of

ADVISED = {"normal": "red", "protanopia": "yellow", "deuteranopia": "yellow", "tritanopia": "red"}
ELEMENTS = sorted({spell.element for spell in SHIPPED.spells.values()})


def least_contrast(name, sight):
    """Returns the contrast that a warning's outline reaches on 99% of the worst floor."""
    colour = palette.DANGER_COLOURS[name]
    return min(np.percentile(contrast(colour, floor_of(look), sight), 1) for look in SHIPPED.looks)


def least_difference(name, sight):
    friendly = [*map(palette.element_colour, ELEMENTS), palette.LEASH]
    return difference(palette.DANGER_COLOURS[name], friendly, sight).min()


@pytest.mark.parametrize(("sight", "name"), ADVISED.items())
def test_the_advised_colour_stands_out_on_every_floor_and_is_unlike_every_element(sight, name):
    assert least_contrast(name, sight) >= {"red": 2.4, "yellow": 7}[name]
    assert least_difference(name, sight) >= 30


def test_red_is_not_enough_without_red_or_green_cones():
    assert least_contrast("red", "protanopia") < 2.4
    assert least_difference("red", "deuteranopia") < 30
