"""A row of cards that can be dragged into order, and the tooltip of a card."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.idle_flight import Idle
from game.content.schema.spell import ACTION, Spell
from game.gfx import palette
from game.gfx.layout import centre, line_up
from game.gfx.painter import Painter
from game.gfx.text import figure
from game.i18n import N_, _
from game.render.hud.cards import (
    card_colour,
    card_facts,
    draw_card,
    draw_warning,
    mana_words,
    rarity_name,
    type_name,
)
from game.spells.editing import CardPlace, Flaw
from game.ui.kit.tips import Tip, draw_tip
from game.ui.kit.widgets import Widgets
from game.ui.screens.wand.phrases import SEPARATOR
from game.ui.screens.wand.plain_words import card_description

FIRST_RULE_OF_WANDS = N_("Square cards fire, and round cards change every card to their right.")
OTHER_RULES_OF_WANDS = N_(
    "A circuit casts the next few spells at once, and a trigger carries the next one. "
    "A round card inside one of those spells changes only that spell."
)
_FLAW_ADVICE = {
    Flaw.IDLE: N_("It does nothing where it stands. Put an action to its right."),
    Flaw.EMPTY_CARRIER: N_("It carries nothing. Put an action to its right."),
    Flaw.LONE_BRANCH: N_("It has only one spell to cast. Put another action to its right."),
}
_LEAST_STEP, _GAP = 20, 6


def flaw_advice(flaw: Flaw | Idle, name: str) -> str:
    """`name` is that of the card or the key that has the flaw."""
    if isinstance(flaw, Flaw):
        return _(_FLAW_ADVICE[flaw])
    return _("{name} {cause}.").format(name=name, cause=flaw.cause)


def card_numbers(spell: Spell, content: Content) -> list[str]:
    """Returns the card's own numbers, and for an action the wait that the wand's rules add to those."""
    facts = card_facts(spell, content.effects)
    if spell.type == ACTION and (wait := content.rules.wand.extra_action_wait):
        words = _("{seconds} s more wait beside another action, unless carried or in a circuit")
        facts.append(words.format(seconds=figure(wait)))
    return facts


def card_tip(content: Content, card: str, footer: str = "", flaw: Flaw | Idle | None = None) -> Tip:
    def draw(paint: Painter, rect: Rect) -> None:
        spell = content.spells[card]
        rarity = () if spell.rarity == "common" else (rarity_name(spell),)
        draw_tip(
            paint,
            rect,
            (name_of(content.spells, card), 17, card_colour(spell)),
            (SEPARATOR.join((type_name(spell).capitalize(), *rarity, mana_words(spell))), 13, palette.DIM),
            (card_description(spell, content), 14, palette.TEXT),
            (SEPARATOR.join(card_numbers(spell, content)), 13, palette.DIM),
            (flaw_advice(flaw, name_of(content.spells, card)) if flaw else "", 13, palette.WARNING),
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
    flaws: Mapping[int, Flaw | Idle]

    def draw(self, ui: Widgets, content: Content, area: Rect) -> list[Rect]:
        """Returns the place of each slot."""
        # A bag can be overfull when a mod's cards return. The extra cards appear as others are removed.
        shown = min(self.slots, (area.width + _GAP) // _LEAST_STEP)
        side = min(area.height, (area.width + _GAP) // max(shown, 1) - _GAP)
        carried = dragged_card(ui)
        places = line_up(centre(area, height=side), [side] * shown, _GAP)
        for index, rect in enumerate(places):
            place, id_, flaw = CardPlace(self.name, index), f"{self.name} {index}", self.flaws.get(index)
            drop = partial(self._drop, place)
            card = self.cards[index] if index < len(self.cards) else ""
            lifted = carried is not None and carried.source == place
            is_idle = flaw is Flaw.IDLE or isinstance(flaw, Idle)
            draw_card(ui.paint, rect, content.spells.get(card), faded=lifted or is_idle)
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
        return places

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
