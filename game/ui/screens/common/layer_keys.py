"""The chips that show and switch the picture's layers."""

from functools import partial

from pygame import Rect

from game.gfx.layout import cut_right
from game.i18n import _
from game.ui.kit.widgets import Choice
from game.ui.services.services import Services
from game.ui.services.settings import ACTIONS
from game.view import LAYERS

_TEXT_SIZE = 12


def _chips(services: Services) -> list[Choice]:
    return [
        Choice(
            layer,
            "  ".join((services.settings.key_name(layer), _(ACTIONS[layer].label))),
            partial(services.toggle_layer, layer),
        )
        for layer in LAYERS
    ]


def layer_keys_width(services: Services) -> int:
    return services.screens.ui.chips_width(_chips(services), _TEXT_SIZE)


def layer_keys(services: Services, box: Rect) -> Rect:
    """A chip for each layer at the right of `box`, lit while it is on. Returns what is left of `box`."""
    strip, box = cut_right(box, layer_keys_width(services), gap=8)
    services.screens.ui.chips(strip, _chips(services), services.layers, _TEXT_SIZE)
    return box
