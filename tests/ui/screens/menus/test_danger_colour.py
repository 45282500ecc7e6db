"""The setting for the colour of danger."""

import pygame

from game.gfx import palette, sprites
from game.ui.screens.menus.settings import SettingsScreen

RED, YELLOW = palette.DANGER_COLOURS["red"], palette.DANGER_COLOURS["yellow"]


def count(image, colour):
    return pygame.mask.from_threshold(image, colour, (20, 20, 20, 255)).count()


def test_another_colour_reaches_pictures_that_were_already_cached(small):
    game = small()
    game.open(SettingsScreen)
    for name, shown, gone in (("red", RED, YELLOW), ("yellow", YELLOW, RED)):
        game.click("page colours", f"danger {name}")
        for image in (sprites.hostile_bullet(12), sprites.missile(12, 3)):
            assert count(image, shown) and not count(image, gone)
        assert palette.element_colour("hostile") == palette.as_shown(RED) == shown
