"""A row of cards that can be dragged into order, and the tooltip of a card."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.schema.spell import TYPE_NAMES
from game.render import palette
from game.render.cards import card_colour, card_facts, draw_card
from game.render.painter import Painter
from game.render.text import figure
from game.spells.editing import CardPlace
from game.ui.kit.tips import Tip, draw_tip
from game.ui.kit.widgets import Widgets

FIRST_RULE_OF_WANDS = "Square cards fire, and round cards change every card to their right."
HOW_WANDS_WORK = (
    f"{FIRST_RULE_OF_WANDS} "
    "A circuit casts the next few branches at once, and a trigger carries the next one. "
    "A branch ends with its action, and nothing in it reaches further."
)
_LEAST_STEP = 20


def card_tip(content: Content, card: str, footer: str = "") -> Tip:
    def draw(paint: Painter, rect: Rect) -> None:
        spell = content.spells[card]
        draw_tip(
            paint,
            rect,
            (name_of(content.spells, card), 17, card_colour(spell)),
            (
                f"{TYPE_NAMES[spell.type].capitalize()}  ·  {figure(spell.meta.mana_cost)} mana",
                13,
                palette.DIM,
            ),
            (spell.description, 14, palette.TEXT),
            (", ".join(card_facts(spell)), 13, palette.DIM),
            (footer, 13, palette.GOLD),
        )

    return draw


class Carried(NamedTuple):
    """A card that is being dragged, and where it came from."""

    source: CardPlace
    card: str


def carried_card(ui: Widgets) -> Carried | None:
    carried: Carried | None = ui.zones.pressed.carries if ui.zones.pressed and ui.zones.dragging else None
    return carried


class CardRow(NamedTuple):
    """The slots of a wand or a bag, and what happens when a card there is moved, clicked or discarded."""

    name: str
    cards: Sequence[str]
    slots: int
    move: Callable[[CardPlace, CardPlace], object]
    click: Callable[[CardPlace], object] | None
    discard: Callable[[CardPlace], object]
    footer: Callable[[str], str]  # What a card's tooltip says of clicking it.
    idle: Sequence[int] = ()

    def draw(self, ui: Widgets, content: Content, area: Rect) -> None:
        # Cards that come back with a mod can overfill a bag. Those beyond the row move up as others leave.
        shown = min(self.slots, (area.width + 6) // _LEAST_STEP)
        step = min(area.height + 6, (area.width + 6) // max(shown, 1))
        carried = carried_card(ui)
        for index in range(shown):
            rect, place = (
                Rect(area.left + index * step, area.centery - (step - 6) // 2, step - 6, step - 6),
                CardPlace(self.name, index),
            )
            drop = partial(self._drop, place)
            card = self.cards[index] if index < len(self.cards) else None
            lifted = carried is not None and carried.source == place
            draw_card(
                ui.paint, rect, content.spells.get(card) if card else None, lifted or index in self.idle
            )
            if carried and ui.zones.is_hot(rect):
                pygame.draw.rect(ui.surface, palette.WHITE, rect.inflate(4, 4), 2, border_radius=6)
            if card not in content.spells:
                ui.zone(rect, f"{self.name} {index}", drop=drop)
                continue
            assert card
            footer = ("It does nothing where it stands.\n" if index in self.idle else "") + self.footer(card)
            ui.zone(
                rect,
                f"{self.name} {index}",
                click=self.click and partial(self.click, place),
                other=partial(self.discard, place),
                shift=partial(self._shift, ui, place, step),
                carries=Carried(place, card),
                drop=drop,
                tip=card_tip(content, card, footer),
            )

    def _drop(self, to: CardPlace, carried: Carried) -> None:
        self.move(carried.source, to)

    def _shift(self, ui: Widgets, place: CardPlace, step: int, way: int) -> None:
        if 0 <= place.slot + way < len(self.cards) and ui.zones.focus:
            self.move(place, CardPlace(self.name, place.slot + way))
            ui.zones.focus = (ui.zones.focus[0] + way * step, ui.zones.focus[1])


def draw_carried(ui: Widgets, content: Content) -> None:
    """The card under the pointer during a drag. Call it last."""
    if carried := carried_card(ui):
        rect = Rect(0, 0, 48, 48)
        rect.center = ui.zones.pointer
        draw_card(ui.paint, rect, content.spells.get(carried.card))
