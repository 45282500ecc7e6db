"""How one place on the shop's shelf looks."""

import pygame
from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.schema.spell import TYPE_NAMES
from game.render import palette, shapes
from game.render.cards import card_colour, card_facts, draw_card
from game.render.text import figure, write, write_wrapped
from game.ui.gold import draw_gold
from game.ui.kit.widgets import Widgets


def draw_sold(surface: pygame.Surface, rect: Rect) -> None:
    shapes.plate(surface, rect, palette.VOID, palette.RAISED)
    write(surface, "Sold", rect.center, 16, palette.FAINT, "center")


def draw_offer(ui: Widgets, rect: Rect, content: Content, card: str, *, price: int, affordable: bool) -> None:
    """Under the pointer, its numbers take the place of its description."""
    surface, spell, hot = ui.surface, content.spells[card], ui.zones.is_hot(rect)
    left, right, width = rect.left + 12, rect.right - 14, rect.width - 20
    edge = card_colour(spell) if affordable else palette.EDGE
    shapes.plate(surface, rect, palette.RAISED if hot else palette.PANEL, edge)
    draw_card(ui.paint, Rect(left, rect.top + 12, 48, 48), spell, faded=not affordable)
    draw_gold(ui.paint, price, Rect(right - 90, rect.top + 9, 90, 30), dimmed=not affordable)
    mana = f"{figure(spell.meta.mana_cost)} mana"
    write(surface, mana, (right, rect.top + 50), 13, palette.MANA, "midright")
    write(surface, name_of(content.spells, card), (left, rect.top + 78), 17, bold=True, width=width)
    write(surface, TYPE_NAMES[spell.type], (left, rect.top + 98), 12, card_colour(spell))
    if hot or not spell.description:
        words, ink = ", ".join(card_facts(spell)), palette.TEXT
    else:
        words, ink = spell.description, palette.DIM
    write_wrapped(surface, words, Rect(left, rect.top + 108, width, 86), 12 if hot else 13, ink)
