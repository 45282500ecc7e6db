"""A gamepad's reticle and prompts, and the settings for the pad and for the colour of danger."""

from game.ui.screens.sandbox.sandbox import Sandbox
from tests.pictures.tour import SMALL
from tests.virtual_pad import VirtualPad


def test_the_reticle_and_the_pads_settings_look_right(tour):
    game = tour(size=SMALL)
    game.open(Sandbox, None, 1)
    pad = VirtualPad(game)
    try:
        pad.tilt("right", 0.8, -0.4)
        game.shows("gamepad-fight")
        pad.press("start")
        pad.choose("Settings")
        game.shows("settings-gamepad")
        pad.choose("page colours", "danger yellow")
        game.shows("settings-colours")
    finally:
        pad.unplug()
