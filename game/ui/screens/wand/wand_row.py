"""A row of cards that can be dragged into order, and the tooltip of a card."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, line_up
from game.gfx.painter import Painter
from game.i18n import N_, _, shipped_text
from game.render.hud.cards import card_colour, card_facts, draw_card, draw_warning, mana_words, type_name
from game.spells.editing import CardPlace, Flaw
from game.ui.kit.tips import Tip, draw_tip
from game.ui.kit.widgets import Widgets
from game.ui.screens.wand.phrases import SEPARATOR

FIRST_RULE_OF_WANDS = N_("Square cards fire, and round cards change every card to their right.")
OTHER_RULES_OF_WANDS = N_(
    "A circuit casts the next few branches at once, and a trigger carries the next one. "
    "A branch ends with its action, and nothing in it reaches further."
)
FLAW_ADVICE = {
    Flaw.IDLE: N_("It does nothing where it stands. Put an action to its right."),
    Flaw.EMPTY_CARRIER: N_("It carries nothing. Put an action to its right."),
    Flaw.LONE_BRANCH: N_("It has only one branch to cast. Put another action to its right."),
}
_LEAST_STEP, _GAP = 20, 6


def card_tip(content: Content, card: str, footer: str = "", flaw: Flaw | None = None) -> Tip:
    def draw(paint: Painter, rect: Rect) -> None:
        spell = content.spells[card]
        draw_tip(
            paint,
            rect,
            (name_of(content.spells, card), 17, card_colour(spell)),
            (SEPARATOR.join((type_name(spell).capitalize(), mana_words(spell))), 13, palette.DIM),
            (shipped_text(spell.description), 14, palette.TEXT),
            (SEPARATOR.join(card_facts(spell, content.effects)), 13, palette.DIM),
            (_(FLAW_ADVICE[flaw]) if flaw else "", 13, palette.WARNING),
            (footer, 13, palette.GOLD),
        )

    return draw


class DraggedCard(NamedTuple):
    """A card that is being dragged, and where it came from."""

    source: CardPlace
    card: str


def dragged_card(ui: Widgets) -> DraggedCard | None:
    carried: DraggedCard | None = ui.zones.pressed.carries if ui.zones.pressed and ui.zones.dragging else None
    return carried


class CardRow(NamedTuple):
    """The slots of a wand or a bag, and what happens when a card there is moved, clicked or discarded."""

    name: str
    cards: Sequence[str]
    slots: int
    move: Callable[[CardPlace, CardPlace], object]
    click: Callable[[CardPlace], object] | None
    discard: Callable[[CardPlace], object]
    footer: Callable[[str], str]  # Gives the last line of a card's tooltip, which says what a click does.
    flaws: Mapping[int, Flaw]

    def draw(self, ui: Widgets, content: Content, area: Rect) -> None:
        # A bag can be overfull when a mod's cards return. The extra cards appear as others are removed.
        shown = min(self.slots, (area.width + _GAP) // _LEAST_STEP)
        side = min(area.height, (area.width + _GAP) // max(shown, 1) - _GAP)
        carried = dragged_card(ui)
        for index, rect in enumerate(line_up(centre(area, height=side), [side] * shown, _GAP)):
            place, id_, flaw = CardPlace(self.name, index), f"{self.name} {index}", self.flaws.get(index)
            drop = partial(self._drop, place)
            card = self.cards[index] if index < len(self.cards) else ""
            lifted = carried is not None and carried.source == place
            draw_card(ui.paint, rect, content.spells.get(card), faded=lifted or flaw is Flaw.IDLE)
            if flaw:
                draw_warning(ui.paint, rect)
            if carried and ui.zones.is_hot(rect):
                ui.paint.plate(rect.inflate(4, 4), None, palette.WHITE, corner=6, border=2)
            if card not in content.spells:
                ui.zone(rect, id_, drop=drop, stop=True)
                continue
            ui.zone(
                rect,
                id_,
                click=self.click and partial(self.click, place),
                other=partial(self.discard, place),
                shift=partial(self._shift, ui, place, side + _GAP),
                carries=DraggedCard(place, card),
                drop=drop,
                tip=card_tip(content, card, self.footer(card), flaw),
            )

    def _drop(self, to: CardPlace, carried: DraggedCard) -> None:
        self.move(carried.source, to)

    def _shift(self, ui: Widgets, place: CardPlace, step: int, way: int) -> None:
        if 0 <= place.slot + way < len(self.cards) and ui.zones.focus:
            self.move(place, CardPlace(self.name, place.slot + way))
            ui.zones.focus = (ui.zones.focus[0] + way * step, ui.zones.focus[1])


def draw_dragged_card(ui: Widgets, content: Content) -> None:
    """Draws the dragged card under the pointer. Call this last, so that the card is on top."""
    if carried := dragged_card(ui):
        rect = Rect(0, 0, 48, 48).move_to(center=ui.zones.pointer)
        draw_card(ui.paint, rect, content.spells.get(carried.card))
