"""Opens the window before anything slow is imported."""

import gc

import pygame

from game.gfx import palette, sprites
from game.i18n import set_language, system_language
from game.ui.shell.window import Window


def open_window(language: str | None) -> Window:
    """Import a screen only after this, and give it to `run_app`. `language` is that of --language."""
    window = Window()
    stage = window.stage
    stage.fill(palette.VOID)
    sprites.blit_centred(stage, sprites.picture("emblem", stage.height // 5), *stage.get_rect().center)
    window.show()
    gc.disable()  # Importing makes a million lasting objects, and collecting among them is wasted time.
    preferred = [locale["language"] for locale in pygame.system.get_pref_locales()]
    set_language(language or system_language(preferred))
    return window
