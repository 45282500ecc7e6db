"""How a card looks, and what its tooltip says."""

import pygame

from game.content.schema.keys import keys_of
from game.content.schema.spell import ACTION, CIRCUIT, MODIFIER, Meta, Spell
from game.render import palette
from game.render.painter import Painter
from game.render.palette import Colour
from game.render.text import figure

_CORNERS = {ACTION: 5, MODIFIER: 99, CIRCUIT: 0}  # The shape tells the type, as well as the colour.
_ICON_BY_KEY = ("homing", "bounce", "pierce", "curve", "acceleration", "knockback", "blast")


def card_colour(spell: Spell) -> Colour:
    if spell.type == ACTION and spell.element:
        return palette.element_colour(spell.element)
    return palette.CARD_TYPES[spell.type]


def icon_of(spell: Spell) -> str:
    if spell.glyph:
        return spell.glyph
    if spell.type == MODIFIER:
        return next((key for key in _ICON_BY_KEY if getattr(spell.meta, key)), "modifier")
    return "fork" if spell.type == CIRCUIT else "trigger" if spell.meta.trigger else "bolt"


def draw_card(paint: Painter, rect: pygame.Rect, spell: Spell | None, faded: bool = False) -> None:
    """With no spell, an empty slot."""
    if spell is None:
        paint.plate(rect, palette.VOID, palette.RAISED, corner=5)
        return
    colour = palette.FAINT if faded else card_colour(spell)
    face, edge = palette.mix(palette.PANEL, colour, 0.14), palette.mix(palette.PANEL, colour, 0.75)
    paint.plate(rect, face, edge, corner=_CORNERS[spell.type], border=2 if rect.width > 30 else 1)
    paint.icon(icon_of(spell), rect, colour, 0.64)


def card_facts(spell: Spell) -> list[str]:
    """One phrase for each number that the card sets, straight from the schema."""
    facts = []
    for name, info in keys_of(Meta).items():
        value = getattr(spell.meta, name)
        if value in (None, (), 0) or name in ("mana_cost", "shop_cost"):
            continue
        label = name.removesuffix("_mult").replace("_", " ")
        if not isinstance(value, int | float):
            facts.append(f"{label} {value if isinstance(value, str) else ', '.join(value)}")
        elif info.unit == "×":
            facts.append(f"{label} ×{figure(value)}")
        else:
            sign = "+" if value > 0 and (spell.type == MODIFIER or name in ("wait", "copies")) else ""
            facts.append(f"{label} {sign}{figure(value)}{_suffix(info.unit, whole=info.kind is int)}")
    return facts


def _suffix(unit: str, whole: bool) -> str:
    """A count or an amount of health needs no unit, and degrees need no space."""
    if whole or unit == "hp":
        return ""
    return unit if unit == "°" else f" {unit}"
