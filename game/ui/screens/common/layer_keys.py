"""The row of buttons that switch the picture's layers on and off."""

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
    labels = {layer: f"{services.settings.key_name(layer)}  {_(ACTIONS[layer].label)}" for layer in LAYERS}
    return [Choice(layer, label, partial(services.toggle_layer, layer)) for layer, label in labels.items()]


def layer_keys_width(services: Services) -> int:
    return services.screens.ui.chips_width(_chips(services), _TEXT_SIZE)


def layer_keys(services: Services, box: Rect) -> Rect:
    """Draws a button for each layer at the right of `box`. Returns the unused part of `box`."""
    strip, box = cut_right(box, layer_keys_width(services), gap=8)
    services.screens.ui.chips(strip, _chips(services), services.layers, _TEXT_SIZE)
    return box
