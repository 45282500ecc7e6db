"""The chips that show and switch the picture's layers."""

from functools import partial

from pygame import Rect

from game.i18n import _
from game.recording.view import LAYERS
from game.render.layout import cut_right
from game.ui.kit.widgets import Choice
from game.ui.services import Services
from game.ui.settings import ACTIONS

_TEXT_SIZE = 12


def layer_keys(services: Services, box: Rect) -> Rect:
    """A chip for each layer at the right of `box`, lit while it is on. Returns what is left of `box`."""
    ui = services.screens.ui
    chips = [
        Choice(
            layer,
            "  ".join((services.settings.key_name(layer), _(ACTIONS[layer].label))),
            partial(services.toggle_layer, layer),
        )
        for layer in LAYERS
    ]
    strip, box = cut_right(box, ui.chips_width(chips, _TEXT_SIZE), gap=8)
    ui.chips(strip, chips, services.layers, _TEXT_SIZE)
    return box
