"""Copying and pasting a wand as text."""

from collections.abc import Callable, Sequence
from functools import partial

from game.i18n import _
from game.spells.editing import wand_from_text, wand_to_text
from game.spells.evaluator import WandRefusedError
from game.ui.kit.clipboard import copy_text, pasted_text
from game.ui.kit.notices import Notices
from game.ui.kit.widgets import Choice


def copy_wand(notices: Notices, cards: Sequence[str]) -> None:
    copy_text(notices, wand_to_text(cards), _("Wand copied as text"))


def clipboard_choices(
    notices: Notices, cards: Sequence[str], set_cards: Callable[[list[str]], object]
) -> list[Choice]:
    def paste() -> None:
        try:
            if (text := pasted_text(notices)) is not None:
                set_cards(wand_from_text(text))
        except WandRefusedError as refusal:
            notices.refuse(str(refusal))

    return [Choice("Copy", _("Copy"), partial(copy_wand, notices, cards)), Choice("Paste", _("Paste"), paste)]
