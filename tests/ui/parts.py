"""Shows one part of a screen alone, which is far quicker to draw than the whole screen."""

from game.ui.kit.screen import Screen
from tests.ui.fit import texts


def show(game, draw):
    """Opens a screen that only calls `draw(ui)`. Returns the texts that it shows."""
    screen = Screen(game.app.screens)
    screen.draw = lambda surface: draw(game.app.ui)
    game.app.screens.open(screen)
    return texts(game)


def after(shown, label, count=1):
    """Returns the texts that are drawn right after `label`, such as the values of a table's row."""
    start = shown.index(label) + 1
    return shown[start : start + count]
