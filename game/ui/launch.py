"""Opens the window before anything slow is imported, and loads the game behind it."""

import gc

from game.render import palette, sprites
from game.ui.window import Window


def open_loaded_window() -> Window | None:
    """Import a screen only after this, and give it to `run_app`."""
    window = Window()
    stage = window.stage
    stage.fill(palette.VOID)
    sprites.blit_centred(stage, sprites.picture("emblem", stage.height // 5), *stage.get_rect().center)
    window.show()
    gc.disable()  # Loading makes a million lasting objects, and collecting among them is wasted time.
    from game.tools.warmup import warm_up

    warm_up()
    return window
