"""The chips that show and switch the picture's layers."""

from functools import partial

from pygame import Rect

from game.recording.view import LAYERS
from game.render.text import font_for
from game.ui.services import Services
from game.ui.settings import ACTIONS

_TEXT_SIZE, _PADDING = 12, 13


def layer_keys(services: Services, x: int, y: int) -> None:
    """A chip for each layer, lit while it is on."""
    for layer in LAYERS:
        label = f"{services.settings.key_name(layer)}  {ACTIONS[layer].label}"
        # Measured as it is when lit, so that no chip moves when one is switched.
        width, _ = font_for(label, _TEXT_SIZE, bold=True).size(label)
        rect = Rect(x, y, width + 2 * _PADDING, 24)
        toggle = partial(services.toggle_layer, layer)
        services.screens.ui.button(rect, layer, label, toggle, on=layer in services.layers, size=_TEXT_SIZE)
        x = rect.right + 6
