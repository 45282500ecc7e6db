"""A searchable list of all cards. A click puts a card in the wand or takes it out; + and − set how many."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.schema.spell import ACTION, CIRCUIT, MODIFIER
from game.gfx import palette
from game.gfx.layout import columns, cut_left, cut_right, cut_top, pad
from game.i18n import _
from game.render.hud.cards import draw_card
from game.spells.editing import CardPlace, toggled, with_card
from game.ui.kit.widgets import Widgets
from game.ui.screens.common.search import Search
from game.ui.screens.wand.wand_row import DraggedCard, card_tip

_ORDER = {MODIFIER: 0, ACTION: 1, CIRCUIT: 2}


def _without_last(cards: Sequence[str], card: str) -> list[str]:
    place = max(n for n, each in enumerate(cards) if each == card)
    return [*cards[:place], *cards[place + 1 :]]


def _draw_entry(ui: Widgets, body: Rect, content: Content, card: str, in_wand: bool) -> None:
    hovered = ui.zones.is_hot(body)
    if in_wand or hovered:
        fill = palette.HOVER if hovered else palette.RAISED
        ui.paint.plate(body, fill, palette.GOLD if in_wand else None, corner=6)
    inside = pad(body, 3, 2)
    face, name = cut_left(inside, inside.height, gap=7)
    draw_card(ui.paint, face, content.spells[card])
    ui.paint.text(name_of(content.spells, card), name, 15, palette.GOLD if in_wand else palette.TEXT)


class CardList:
    """The list beside the sandbox's wand. Its only state is the search; edits go to `set_cards`."""

    def __init__(self, set_cards: Callable[[list[str]], object]) -> None:
        self._set_cards = set_cards
        self._search = Search(lambda spell: _ORDER[spell.type])

    def draw(self, ui: Widgets, panel: Rect, content: Content, cards: Sequence[str]) -> None:
        found, counts = self._search.matches(content.spells), Counter(cards)
        title = _("Cards ({count})  ·  click to toggle").format(count=f"{len(found):,}")
        search, area = cut_top(ui.panel(panel, title, 0.94), 28, gap=6)
        self._search.draw(ui, search)
        for index, row in ui.rows(area, self._search.scroll, len(found), 32):
            card, count = found[index], counts[found[index]]
            stepper, body = cut_right(pad(row, 0, 1), 76, gap=4)
            _draw_entry(ui, body, content, card, in_wand=count > 0)
            ui.zone(
                body,
                card,
                click=partial(self._edit, toggled, cards, card, content),
                carries=DraggedCard(CardPlace("list", index), card),
                tip=card_tip(content, card),
            )
            minus, number, plus = columns(pad(stepper, 0, 3), (24, 28, 24))
            fewer = partial(self._edit, _without_last, cards, card) if count else None
            ui.button(minus, f"- {card}", "–", fewer)
            ui.paint.text(str(count or ""), number, 14, palette.GOLD, "center", bold=True)
            ui.button(plus, f"+ {card}", "+", partial(self._edit, with_card, cards, card, content))

    def card_at(self, index: int) -> str | None:
        return self._search.found[index] if index < len(self._search.found) else None

    def _edit(self, change: Callable[..., list[str]], *arguments: object) -> None:
        self._set_cards(change(*arguments))
