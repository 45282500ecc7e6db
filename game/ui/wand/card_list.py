"""Every card in the data, searchable, with a click to toggle and + and − to stack."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.schema.spell import ACTION, CIRCUIT, MODIFIER
from game.render import palette, shapes
from game.render.cards import draw_card
from game.render.text import write
from game.spells.editing import CardPlace, with_card
from game.ui.kit.widgets import Widgets
from game.ui.search import Search
from game.ui.wand.wand_row import Carried, card_tip

_ORDER = {MODIFIER: 0, ACTION: 1, CIRCUIT: 2}


def toggled(cards: Sequence[str], card: str, content: Content) -> list[str]:
    """A wand's only action is swapped for another, not joined by it or taken away."""
    actions = [held for held in cards if content.spells[held].type == ACTION]
    if content.spells[card].type == ACTION and len(actions) == 1:
        return [card if held == actions[0] else held for held in cards]
    return [held for held in cards if held != card] if card in cards else with_card(cards, card, content)


def _without_last(cards: Sequence[str], card: str) -> list[str]:
    place = max(n for n, held in enumerate(cards) if held == card)
    return [*cards[:place], *cards[place + 1 :]]


class CardList:
    """The list beside a free wand. It keeps only its search."""

    def __init__(self, set_cards: Callable[[list[str]], object]) -> None:
        self._set_cards = set_cards
        self._search = Search(lambda spell: _ORDER[spell.type])

    def draw(self, ui: Widgets, panel: Rect, content: Content, cards: Sequence[str]) -> None:
        found, counts = self._search.matches(content.spells), Counter(cards)
        ui.panel(panel, f"Cards ({len(found):,})  ·  click to toggle", 0.94)
        search = Rect(panel.left + 12, panel.top + 34, panel.width - 24, 28)
        self._search.draw(ui, search)
        area = Rect(panel.left + 8, search.bottom + 6, panel.width - 12, panel.bottom - search.bottom - 12)
        for index, row in ui.rows(area, self._search.scroll, len(found), 32):
            card = found[index]
            count, body = counts[card], Rect(row.left, row.top + 1, row.width - 80, 30)
            if count or ui.zones.is_hot(body):
                shapes.plate(
                    ui.surface,
                    body,
                    palette.HOVER if ui.zones.is_hot(body) else palette.RAISED,
                    palette.GOLD if count else None,
                    corner=6,
                )
            draw_card(ui.paint, Rect(body.left + 3, body.top + 2, 26, 26), content.spells[card])
            write(
                ui.surface,
                name_of(content.spells, card),
                (body.left + 36, body.centery),
                15,
                palette.GOLD if count else palette.TEXT,
                width=body.width - 40,
            )
            toggle = partial(self._edit, toggled, cards, card, content)
            ui.zone(
                body,
                card,
                click=toggle,
                carries=Carried(CardPlace("list", index), card),
                tip=card_tip(content, card),
            )
            fewer = partial(self._edit, _without_last, cards, card) if count else None
            more = partial(self._edit, with_card, cards, card, content)
            ui.button(Rect(body.right + 4, row.top + 4, 24, 24), f"- {card}", "–", fewer)
            write(
                ui.surface,
                str(count or ""),
                (body.right + 40, row.centery),
                14,
                palette.GOLD,
                "center",
                bold=True,
            )
            ui.button(Rect(body.right + 52, row.top + 4, 24, 24), f"+ {card}", "+", more)

    def card_at(self, index: int) -> str | None:
        return self._search.found[index] if index < len(self._search.found) else None

    def _edit(self, change: Callable[..., list[str]], *arguments: object) -> None:
        self._set_cards(change(*arguments))
