"""Copying and pasting text. If that fails, the user gets a notice."""

import pygame

from game.i18n import _
from game.ui.kit.notices import Notices


def copy_text(notices: Notices, text: str, done: str = "") -> bool:
    """Returns whether the text was copied. If it was, shows `done`."""
    try:
        pygame.scrap.put_text(text)
    except pygame.error as error:
        _refuse(notices, error)
        return False
    if done:
        notices.say(done)
    return True


def pasted_text(notices: Notices) -> str | None:
    try:
        return pygame.scrap.get_text()
    except pygame.error as error:
        _refuse(notices, error)
    except UnicodeDecodeError:
        notices.refuse(_("what the clipboard holds is not UTF-8 text"))
    return None


def _refuse(notices: Notices, error: pygame.error) -> None:
    notices.refuse(_("the clipboard is not available ({error})").format(error=error))
