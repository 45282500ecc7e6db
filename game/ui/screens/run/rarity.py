"""How the shop shows a card's rarity: with a frame and a word, so that colour is not the only sign."""

import pygame
from pygame import Rect

from game.content.schema.spell import Spell
from game.gfx import palette
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.render.hud.cards import rarity_name

_TAB_HEIGHT, _WORD_SIZE, _BRACKET = 14, 11, 20
_COLOURS = {"uncommon": palette.STEEL, "rare": palette.RELIC}


def draw_rarity_frame(paint: Painter, offer: Rect, spell: Spell) -> None:
    """An uncommon card has brackets at its corners. A rare one has a thick frame, set with diamonds."""
    if spell.rarity == "common":
        return
    is_rare = spell.rarity == "rare"
    colour, frame = _COLOURS[spell.rarity], offer.inflate(-2, -2)
    if is_rare:
        paint.plate(offer.inflate(2, 2), None, colour, corner=10, border=4)
    for x, across in ((frame.left, _BRACKET), (frame.right, -_BRACKET)):
        for y, down in ((frame.top, _BRACKET), (frame.bottom, -_BRACKET)):
            if is_rare:
                _draw_diamond(paint, x + across // 10, y + down // 10, colour)
            else:
                paint.lines(((x + across, y), (x, y), (x, y + down)), colour, 3)


def draw_rarity_word(paint: Painter, offer: Rect, spell: Spell) -> None:
    """Call this after drawing a locked offer's frame, which would cross the word."""
    if spell.rarity == "common":
        return
    is_rare, colour, words = spell.rarity == "rare", _COLOURS[spell.rarity], rarity_name(spell)
    tab = Rect(0, 0, paint.width(words, _WORD_SIZE, bold=True) + 18, _TAB_HEIGHT)
    tab.center = (offer.centerx, offer.top + 1)
    paint.plate(tab, colour if is_rare else palette.VOID, colour, corner=_TAB_HEIGHT // 2)
    paint.text(words, tab, _WORD_SIZE, palette.VOID if is_rare else colour, "center", bold=True)


def _draw_diamond(paint: Painter, x: int, y: int, colour: Colour) -> None:
    for ink, reach in ((palette.VOID, 8), (colour, 6), (palette.WHITE, 2)):
        corners = ((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach))
        pygame.draw.polygon(paint.surface, ink, [paint.to_pixels(corner) for corner in corners])
