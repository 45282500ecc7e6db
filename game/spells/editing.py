"""What every wand editor shares: where a new card goes, which cards are wasted, and a wand as text."""

import json
import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.content.catalog import Content
from game.content.idle_flight import Idle
from game.content.schema.spell import ACTION, MODIFIER, Spell
from game.i18n import _
from game.spells.evaluator import Wand, WandRefusedError, usable_part
from game.spells.idle import idle_modifiers

_LONGEST_TEXT = 100_000


class CardPlace(NamedTuple):
    """A slot of a row of cards."""

    row: str  # "wand", "bag", or wherever else cards come from.
    slot: int


class Flaw(Enum):
    """Why a card does less than it could where it stands."""

    IDLE = auto()  # It reaches no projectile.
    EMPTY_CARRIER = auto()  # A trigger with no payload.
    LONE_BRANCH = auto()  # A circuit with nothing to cast beside its first branch.


def flaws_of(wand: Wand, content: Content) -> dict[int, Flaw | Idle]:
    """The flaw of each slot that has one. For a modifier that changes no projectile, it is the reason."""
    flaws: dict[int, Flaw | Idle] = {**dict.fromkeys(wand.idle, Flaw.IDLE), **idle_modifiers(wand, content)}
    for _depth, node in wand.nodes():
        meta = content.spells[wand.cards[node.slot]].meta
        firing = sum(1 for child in node.children if child.volley)
        if node.shot and meta.trigger and not firing:
            flaws[node.slot] = Flaw.EMPTY_CARRIER
        elif not node.shot and firing == 1 and meta.branches != 1:
            flaws[node.slot] = Flaw.LONE_BRANCH
    return flaws


def ends_branch(spell: Spell) -> bool:
    """Whether the card is an action with no trigger."""
    return spell.type == ACTION and not spell.meta.trigger


def natural_slot(cards: Sequence[str], card: str, content: Content) -> int:
    """The slot in which a new card will have an effect.

    A modifier or a circuit goes after the leading modifiers, and a trigger just before the first action that
    it can carry. Any other action goes last, which is where an empty carrier or circuit looks for one.
    """
    spell, held = content.spells[card], [content.spells[id_] for id_ in cards]
    if ends_branch(spell):
        return len(cards)
    if spell.type == ACTION:
        return next((slot for slot, other in enumerate(held) if ends_branch(other)), len(cards))
    return next((slot for slot, other in enumerate(held) if other.type != MODIFIER), len(cards))


def with_card(cards: Sequence[str], card: str, content: Content) -> list[str]:
    slot = natural_slot(cards, card, content)
    return [*cards[:slot], card, *cards[slot:]]


def toggled(cards: Sequence[str], card: str, content: Content) -> list[str]:
    """Adds a card, or takes out every copy of it.

    A wand's only plain action is never taken out. Another takes its place, unless there is a branch to fill.
    """
    plain = [held for held in cards if ends_branch(content.spells[held])]
    if ends_branch(content.spells[card]) and len(plain) == 1:
        if card in plain or not _wants_action(cards, content):
            return [card if held in plain else held for held in cards]
    elif card in cards:
        return [held for held in cards if held != card]
    return with_card(cards, card, content)


def _wants_action(cards: Sequence[str], content: Content) -> bool:
    flaws = flaws_of(usable_part(cards, content), content).values()
    return Flaw.EMPTY_CARRIER in flaws or Flaw.LONE_BRANCH in flaws


def wand_to_text(cards: Sequence[str]) -> str:
    """The cards as a JSON list, which is also what a scenario's `wand` takes."""
    return json.dumps(list(cards), ensure_ascii=False)


def wand_from_text(text: str) -> list[str]:
    """Reads a JSON list, or bare ids between commas or spaces, as they might be typed in a chat."""
    text = text[:_LONGEST_TEXT]
    try:
        cards = json.loads(text)
    except (ValueError, RecursionError):
        cards = re.findall(r"[^\s,\[\]\"'`“”]+", text)
    if not cards or not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise WandRefusedError(
            _("the clipboard holds no wand; one looks like {example}").format(
                example=wand_to_text(["modifier_homing", "spark_bolt"])
            )
        )
    return cards
