"""Copying and pasting text. If the system has no clipboard, the user gets a notice."""

import pygame

from game.i18n import _
from game.ui.kit.notices import Notices


def copy_text(notices: Notices, text: str, done: str) -> None:
    try:
        pygame.scrap.put_text(text)
        notices.say(done)
    except pygame.error as error:
        _refuse(notices, error)


def pasted_text(notices: Notices) -> str | None:
    try:
        return pygame.scrap.get_text()
    except pygame.error as error:
        _refuse(notices, error)
        return None


def _refuse(notices: Notices, error: pygame.error) -> None:
    notices.refuse(_("the clipboard is not available ({error})").format(error=error))
