"""The sandbox's wand: any card, any number of them, and no gold."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.content.catalog import Content
from game.i18n import _
from game.spells.editing import CardPlace, flaws_of
from game.spells.evaluator import Wand, WandRefusedError, evaluate, usable_part
from game.ui.kit.notices import Notices
from game.ui.kit.widgets import Widgets
from game.ui.screens.wand.card_list import CardList
from game.ui.screens.wand.clipboard import clipboard_choices
from game.ui.screens.wand.wand_row import CardRow

_LEAST_SLOTS, _MOST_SLOTS_SHOWN = 10, 30


class FreeWand:
    """Edits a wand through the card list and the card row. Each valid change goes to `on_change`."""

    def __init__(
        self, notices: Notices, content: Content, wand: Wand, on_change: Callable[[tuple[str, ...]], object]
    ) -> None:
        self._notices, self._content = notices, content
        self._on_change = on_change
        self.list = CardList(self.set_cards)
        self.wand = wand

    def set_cards(self, cards: Sequence[str]) -> None:
        try:
            self.wand = evaluate(cards, self._content)
        except WandRefusedError as refusal:
            self._notices.refuse(str(refusal))
        else:
            self._on_change(self.wand.cards)

    def follow(self, content: Content, wand: Wand) -> None:
        """Replaces the wand with one that was already evaluated with `content`."""
        self._content, self.wand = content, wand

    def adopt(self, content: Content) -> None:
        """Keeps as much of the wand as the new data allows."""
        self._content, self.wand = content, usable_part(self.wand.cards, content)

    def draw_clipboard(self, ui: Widgets, rect: Rect) -> None:
        ui.buttons(rect, clipboard_choices(self._notices, self.wand.cards, self.set_cards), size=13)

    def draw_list(self, ui: Widgets, panel: Rect) -> None:
        self.list.draw(ui, panel, self._content, self.wand.cards)

    def draw_row(self, ui: Widgets, area: Rect) -> None:
        cards = self.wand.cards
        slots = min(max(len(cards) + 1, _LEAST_SLOTS), _MOST_SLOTS_SHOWN)
        hint = _("Drag to reorder. Click to remove.")
        row = CardRow(
            "wand",
            cards,
            slots,
            move=self._move,
            click=self._remove,
            discard=self._remove,
            footer=lambda card: hint,
            flaws=flaws_of(self.wand, self._content),
        )
        row.draw(ui, self._content, area)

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
