"""What every wand editor shares: where a new card goes, and a wand as text."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.spell import ACTION, MODIFIER
from game.spells.evaluator import WandRefusedError

_LONGEST_TEXT = 100_000


class CardPlace(NamedTuple):
    row: str  # "wand", "bag", or wherever else cards come from.
    slot: int


def natural_slot(cards: Sequence[str], card: str, content: Content) -> int:
    """Where a card has an effect: an action at the end, anything else after the leading modifiers."""
    if content.spells[card].type == ACTION:
        return len(cards)
    return next((n for n, held in enumerate(cards) if content.spells[held].type != MODIFIER), len(cards))


def with_card(cards: Sequence[str], card: str, content: Content) -> list[str]:
    slot = natural_slot(cards, card, content)
    return [*cards[:slot], card, *cards[slot:]]


def wand_to_text(cards: Sequence[str]) -> str:
    """The same list that a scenario's `wand` takes."""
    return json.dumps(list(cards), ensure_ascii=False)


def wand_from_text(text: str) -> list[str]:
    """Also takes bare ids between commas or spaces, as they might be typed in a chat."""
    text = text[:_LONGEST_TEXT]
    try:
        cards = json.loads(text)
    except (ValueError, RecursionError):
        cards = re.findall(r"[^\s,\[\]\"'`“”]+", text)
    if not cards or not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise WandRefusedError(
            'the clipboard holds no wand; one looks like ["modifier_homing", "spark_bolt"]'
        )
    return cards
