"""Copying and pasting a wand as text."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from game.i18n import _
from game.spells.editing import wand_from_text, wand_to_text
from game.spells.evaluator import WandRefusedError
from game.ui.kit.notices import Notices
from game.ui.kit.widgets import Choice


def copy_wand(notices: Notices, cards: Sequence[str]) -> None:
    try:
        pygame.scrap.put_text(wand_to_text(cards))
        notices.say(_("Wand copied as text"))
    except pygame.error as error:
        _refuse_clipboard(notices, error)


def _refuse_clipboard(notices: Notices, error: pygame.error) -> None:
    notices.refuse(_("the clipboard is not available ({error})").format(error=error))


def clipboard_choices(
    notices: Notices, cards: Sequence[str], set_cards: Callable[[list[str]], object]
) -> list[Choice]:
    def paste() -> None:
        try:
            set_cards(wand_from_text(pygame.scrap.get_text()))
        except WandRefusedError as refusal:
            notices.refuse(str(refusal))
        except pygame.error as error:
            _refuse_clipboard(notices, error)

    return [Choice("Copy", _("Copy"), partial(copy_wand, notices, cards)), Choice("Paste", _("Paste"), paste)]
