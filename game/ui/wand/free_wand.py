"""The sandbox's wand: any card, any number of them, and no gold."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from game.spells.editing import CardPlace
from game.spells.evaluator import Wand, WandRefusedError, evaluate
from game.ui.wand.card_list import CardList
from game.ui.wand.wand_row import CardRow

if TYPE_CHECKING:
    from game.ui.app import App

_LEAST_SLOTS, _MOST_SLOTS_SHOWN = 10, 30


class FreeWand:
    def __init__(self, app: "App", wand: Wand, on_change: Callable[[tuple[str, ...]], object]) -> None:
        self._app = app
        self._on_change = on_change
        self.list = CardList(self.set_cards)
        self.wand = wand

    def set_cards(self, cards: Sequence[str]) -> None:
        try:
            self.wand = evaluate(cards, self._app.content)
        except WandRefusedError as refusal:
            self._app.refuse(str(refusal))
        else:
            self._on_change(self.wand.cards)

    def draw_list(self, panel: Rect) -> None:
        self.list.draw(self._app.ui, panel, self._app.content, self.wand.cards)

    def draw_row(self, area: Rect) -> None:
        cards = self.wand.cards
        slots = min(max(len(cards) + 1, _LEAST_SLOTS), _MOST_SLOTS_SHOWN)
        hint = "Drag to reorder. Click to remove."
        row = CardRow(
            "wand", cards, slots, self._move, self._remove, self._remove, lambda card: hint, self.wand.idle
        )
        row.draw(self._app.ui, self._app.content, area)

    def _move(self, source: CardPlace, to: CardPlace) -> None:
        cards = list(self.wand.cards)
        if source.row == "list":
            card = self.list.card_at(source.slot)
        else:
            card = cards.pop(source.slot) if source.slot < len(cards) else None
        if card:
            cards.insert(to.slot, card)
            self.set_cards(cards)

    def _remove(self, place: CardPlace) -> None:
        self.set_cards([card for index, card in enumerate(self.wand.cards) if index != place.slot])
