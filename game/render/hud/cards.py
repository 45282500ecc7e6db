"""How a card looks, and what its tooltip says."""

from collections.abc import Mapping

import pygame

from game.content.catalog import name_of
from game.content.schema.builds import Relic
from game.content.schema.keys import KeyInfo, Named, keys_of
from game.content.schema.spell import ACTION, CIRCUIT, MODIFIER, TYPE_NAMES, Meta, Spell
from game.gfx import palette
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.gfx.text import figure
from game.i18n import N_, _, pgettext

_CORNERS = {ACTION: 5, MODIFIER: 99, CIRCUIT: 0}  # The shape tells the type, as well as the colour.
_ICON_BY_KEY = {
    "beam": "ray",
    "turn_back": "boomerang",
    "homing_delay": "late_lock",
    **{key: key for key in ("orbit", "ricochet", "weave", "homing", "bounce", "pierce", "curve")},
    **{key: key for key in ("acceleration", "knockback", "blast")},
}
_MAIN_KEYS = (
    *("damage", "damage_mult", "trigger", "beam", "orbit", "turn_back", "ricochet", "weave"),
    *("copies", "effects", "homing", "homing_delay", "bounce", "pierce", "blast"),
)
_TRIGGERS = {
    "hit": N_("triggers on a hit"),
    "expire": N_("triggers at its end"),
    "timer": N_("triggers on a timer"),
}

_PAYLOAD_RULES = {
    ("payload_mana", "each"): N_("each copy pays for its payload"),
    ("payload_lands", "one"): N_("its payload flies out"),
}


def card_colour(spell: Spell) -> Colour:
    if spell.type == ACTION and spell.element:
        return palette.element_colour(spell.element)
    return palette.CARD_TYPES[spell.type]


def icon_of(spell: Spell) -> str:
    if spell.glyph:
        return spell.glyph
    if spell.type == MODIFIER:
        return next((icon for key, icon in _ICON_BY_KEY.items() if getattr(spell.meta, key)), "modifier")
    return "fork" if spell.type == CIRCUIT else "trigger" if spell.meta.trigger else "bolt"


def draw_card(paint: Painter, rect: pygame.Rect, spell: Spell | None, faded: bool = False) -> None:
    """Draws a spell's card, or an empty slot if `spell` is None."""
    if spell is None:
        paint.plate(rect, palette.VOID, palette.RAISED, corner=5)
        return
    colour = palette.FAINT if faded else card_colour(spell)
    face, edge = palette.mix(palette.PANEL, colour, 0.14), palette.mix(palette.PANEL, colour, 0.75)
    paint.plate(rect, face, edge, corner=_CORNERS[spell.type], border=2 if rect.width > 30 else 1)
    paint.icon(icon_of(spell), rect, colour, 0.64)


def draw_relic(paint: Painter, rect: pygame.Rect, relic: Relic, lit: bool = False) -> None:
    face, ink = (palette.RELIC, palette.VOID) if lit else (palette.VOID, palette.RELIC)
    paint.plate(rect, face, palette.mix(palette.PANEL, palette.RELIC, 0.6), corner=rect.width // 3)
    paint.icon(relic.glyph, rect, ink, 0.68)


def draw_warning(paint: Painter, card: pygame.Rect) -> None:
    """Draws an exclamation mark on the corner of a card that has no effect in its slot."""
    radius = min(max(card.width // 5, 6), 9)
    x, y = card.right - radius + 2, card.top + radius - 2
    paint.circle((x, y), radius + 1, palette.VOID)
    paint.circle((x, y), radius, palette.WARNING)
    paint.lines(((x, y - radius * 0.5), (x, y + radius * 0.05)), palette.VOID, 2)
    paint.lines(((x, y + radius * 0.5),) * 2, palette.VOID, 2)


def type_name(spell: Spell) -> str:
    return pgettext("choice", TYPE_NAMES[spell.type])


def rarity_name(spell: Spell) -> str:
    return keys_of(Spell)["rarity"].translate(spell.rarity).capitalize()


def mana_words(spell: Spell) -> str:
    return _("{amount} mana").format(amount=figure(spell.meta.mana_cost))


def trigger_words(trigger: str) -> str:
    return _(_TRIGGERS[trigger])


def card_facts(spell: Spell, effects: Mapping[str, Named]) -> list[str]:
    """Returns a phrase for each value that the card sets, with the most important first."""
    keys, facts = keys_of(Meta), []
    for name in dict.fromkeys((*_MAIN_KEYS, *keys)):
        value = getattr(spell.meta, name)
        if value in (None, (), 0) or name in ("mana_cost", "shop_cost"):
            continue
        if name == "trigger":
            facts.append(trigger_words(value))
        elif name == "effects":
            facts += [effect_words(effects, effect) for effect in value]
        elif name == "caster_effects":
            facts += [_("gives you {effect}").format(effect=name_of(effects, effect)) for effect in value]
        elif isinstance(value, str):
            facts += [_(_PAYLOAD_RULES[name, value])] if (name, value) in _PAYLOAD_RULES else []
        else:
            base = keys[name.removesuffix("_mult")]
            label = base.translate(base.label).lower()
            added = spell.type == MODIFIER or name in ("wait", "copies")
            facts.append(f"{label} {_amount(value, keys[name], added)}")
    return facts


def effect_words(effects: Mapping[str, Named], effect: str) -> str:
    return _("applies {effect}").format(effect=name_of(effects, effect))


def _amount(value: float, info: KeyInfo, added: bool) -> str:
    """Formats a value with its unit. Counts and health have no unit, and degrees have no space before it."""
    if info.unit == "×":
        return f"×{figure(value)}"
    number = f"+{figure(value)}" if added and value > 0 else figure(value)
    if info.kind is int or info.unit == "hp":
        return number
    unit = info.translate(info.unit)
    return f"{number}{unit}" if info.unit in ("°", "") else f"{number} {unit}"
