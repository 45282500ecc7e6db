"""The results of a search: the best wands, and what each card is worth. Every figure is measured in full."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.content.catalog import Content
from game.dps.measuring import Against
from game.experiments.search.deck import Deck
from game.experiments.wands.ranking import ADDS_SOMETHING
from game.spells.evaluator import evaluate
from game.spells.rows import Row

OUTCLASSED = 0.5  # A wand is outclassed if it deals less than this share of the best wand's damage.
MANDATORY = 1.5  # A card is mandatory if the best wand is this many times as strong as any without it.
_PREFIX = {Against.ONE: "", Against.CROWD: "crowd_"}  # The prefix of a card's keys in the JSON.


class Worth(NamedTuple):
    """What one card is worth against one kind of target."""

    gain: float  # The damage per second that `wand` loses without the card.
    wand: Row  # The wand from `Ranking.best_use`.
    dps: float  # The damage per second of `wand`.
    best_without: float  # The damage per second of the best wand that lacks the card.
    best: float  # The damage per second of the best wand of all.

    @property
    def is_dead(self) -> bool:
        return self.gain <= ADDS_SOMETHING * self.dps or self.dps < OUTCLASSED * self.best

    @property
    def is_mandatory(self) -> bool:
        return self.best > 0 and self.best >= MANDATORY * self.best_without


@dataclass
class Findings:
    """The result of a survey. `to_data` is what `wands --json` prints."""

    content: Content
    deck: Deck
    cards: list[str]  # The cards that were tried together. Each has a `Worth`.
    too_weak: list[str]  # The cards that were left out to stay within `search.MOST_CARDS`.
    best: Mapping[Against, list[Row]]
    dps: Mapping[Against, Mapping[Row, float]]
    worths: Mapping[Against, Mapping[str, Worth]]
    screened: int

    def to_data(self) -> dict[str, Any]:
        cards = sorted(map(self._card, self.cards), key=lambda card: (-card["gain"], -card["crowd_gain"]))
        deck = self.deck
        return {
            "best": list(self._wands(Against.ONE)),
            "cards": cards,
            "best_crowd": list(self._wands(Against.CROWD)),
            "dead": [card["id"] for card in cards if card["dead"]],
            "mandatory": [card["id"] for card in cards if card["mandatory"] or card["crowd_mandatory"]],
            "left_out": {
                "not_for_sale": deck.not_for_sale,
                "without": deck.without,
                "do_not_fit": sorted(set(deck.cards) - {*self.cards, *self.too_weak}),
                "too_weak_alone": self.too_weak,
            },
            "slots": deck.slots,
            "gold": deck.gold,
            "screened": self.screened,
        }

    def _wands(self, against: Against) -> Iterator[dict[str, Any]]:
        for row in self.best[against]:
            yield {
                "cards": list(row),
                "gold": self.deck.cost(row),
                "dps": self.dps[Against.ONE][row],
                "crowd_dps": self.dps[Against.CROWD][row],
                "mana": evaluate(row, self.content).mana_cost,
            }

    def _card(self, card: str) -> dict[str, Any]:
        row: dict[str, Any] = {"id": card, "gold": self.deck.price(card)}
        worths = {against: self.worths[against][card] for against in Against}
        for against, worth in worths.items():
            paid = self.deck.price(card) * worth.wand.count(card)
            figures = {
                "gain": worth.gain,
                "gain_per_gold": round(worth.gain / paid, 2) if paid else None,
                "wand": list(worth.wand),
                "wand_dps": worth.dps,
                "best_without": worth.best_without,
                "mandatory": worth.is_mandatory,
            }
            row |= {_PREFIX[against] + key: value for key, value in figures.items()}
        return row | {"dead": all(worth.is_dead for worth in worths.values())}
