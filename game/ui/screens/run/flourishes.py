"""What moves in the shop: a bought card's flight, sparks, and figures that float away.

All of it is drawn over a screen that already shows the true state, so it never delays a player.
"""

from collections.abc import Callable
from functools import partial
from math import cos, pi, sin
from typing import NamedTuple

import pygame
from pygame import Rect

from game.content.schema.spell import Spell
from game.gfx import palette
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.render.hud.cards import card_colour, draw_card

FLIGHT_SECONDS = 0.3
_BURST_SECONDS, _FLOAT_SECONDS, _DEAL_SECONDS, _COIN_SECONDS = 0.45, 1.1, 0.22, 0.35
_DEAL_GAP, _COIN_GAP = 0.05, 0.04  # Seconds from one card, or one coin, to the next.
_COINS, _SPARKS = 5, 12
_ARC, _CARD_SIDE = 46, 56
_GOLDEN = 0.618034  # Its multiples spread evenly over 0 to 1, which scatters things without randomness.


class _Flourish(NamedTuple):
    begins: float
    seconds: float
    draw: Callable[[Painter, float], None]  # Takes the share of its time that has passed.


class Flourishes:
    """The shop's clock, and the animations that are under way."""

    def __init__(self) -> None:
        self.age = 0.0
        self._running: list[_Flourish] = []

    def update(self, seconds: float) -> None:
        self.age += seconds
        self._running = [each for each in self._running if self.age < each.begins + each.seconds]

    def fly(self, spell: Spell, start: Rect, end: Rect) -> None:
        self._add(0, FLIGHT_SECONDS, partial(_draw_flight, spell, start, end))
        self.burst(end, card_colour(spell), FLIGHT_SECONDS)

    def burst(self, place: Rect, colour: Colour, delay: float = 0.0) -> None:
        self._add(delay, _BURST_SECONDS, partial(_draw_burst, place, colour))

    def coins(self, start: Rect, end: Rect) -> None:
        for number in range(_COINS):
            self._add(number * _COIN_GAP, _COIN_SECONDS, partial(_draw_coin, number, start, end))

    def say(self, words: str, place: Rect, colour: Colour, delay: float = 0.0) -> None:
        self._add(delay, _FLOAT_SECONDS, partial(_draw_words, words, place, colour))

    def deal(self, places: list[Rect]) -> None:
        """Uncovers new offers from left to right."""
        for number, place in enumerate(places):
            wait = number * _DEAL_GAP
            self._add(0, wait + _DEAL_SECONDS, partial(_draw_cover, place, wait / (wait + _DEAL_SECONDS)))

    def draw(self, paint: Painter) -> None:
        for begins, seconds, draw in self._running:
            if self.age > begins:
                paint.begin_layer()
                draw(paint, (self.age - begins) / seconds)

    def _add(self, delay: float, seconds: float, draw: Callable[[Painter, float], None]) -> None:
        self._running.append(_Flourish(self.age + delay, seconds, draw))


def _along(start: Rect, end: Rect, share: float, arc: float) -> tuple[int, int]:
    eased = share * share * (3 - 2 * share)
    x, y = pygame.Vector2(start.center).lerp(end.center, eased)
    return round(x), round(y - arc * sin(pi * share))


def _draw_flight(spell: Spell, start: Rect, end: Rect, paint: Painter, share: float) -> None:
    draw_card(paint, end, None)  # The slot looks empty until the card lands.
    for back in range(6, 0, -1):
        if (earlier := share - 0.045 * back) > 0:
            colour = palette.mix(card_colour(spell), palette.PANEL, back / 8)
            paint.circle(_along(start, end, earlier, _ARC), 12 - 1.5 * back, colour)
    side = end.width + 4 * round(_CARD_SIDE / 8 * sin(pi * share))  # In steps, since each size is cached.
    draw_card(paint, Rect(0, 0, side, side).move_to(center=_along(start, end, share, _ARC)), spell)


def _draw_burst(place: Rect, colour: Colour, paint: Painter, share: float) -> None:
    out = 1 - (1 - share) ** 3
    ink = palette.mix(palette.WHITE, colour, min(3 * share, 1))
    if share < 0.7:
        grown = 2 * round(10 * out)
        paint.plate(place.inflate(grown, grown), None, ink, corner=12, border=round(5 - 6 * share))
    for number in range(_SPARKS):
        angle, reach = 2 * pi * number / _SPARKS, (18 + 30 * (number * _GOLDEN % 1)) * out
        x = place.centerx + cos(angle) * (place.width / 2 + reach)
        y = place.centery + sin(angle) * (place.height / 2 + reach) + 18 * share * share
        paint.circle((x, y), 1 + 3.5 * (1 - share), ink)


def _draw_coin(number: int, start: Rect, end: Rect, paint: Painter, share: float) -> None:
    paint.picture("coin", Rect(0, 0, 22, 22).move_to(center=_along(start, end, share, 8 - 12 * number)))


def _draw_words(words: str, place: Rect, colour: Colour, paint: Painter, share: float) -> None:
    size = 24 if 0.05 < share < 0.18 else 20
    rise = round(26 * (1 - (1 - share) ** 3))
    badge = Rect(0, 0, paint.width(words, size, bold=True) + 20, size + 10)
    badge = badge.move_to(midbottom=(place.centerx, place.top + 16 - rise)).clamp(paint.area)
    paint.plate(badge, colour, palette.VOID, corner=14, border=2)
    paint.text(words, badge, size, palette.VOID, "center", bold=True)


def _draw_cover(place: Rect, wait: float, paint: Painter, share: float) -> None:
    opened = max(share - wait, 0) / (1 - wait)
    cover = place.inflate(-round(place.width * opened * opened), 0)
    paint.plate(cover, palette.RAISED, palette.GOLD, corner=10, border=2)
    if cover.width > _CARD_SIDE:
        paint.picture("emblem", Rect(0, 0, _CARD_SIDE, _CARD_SIDE).move_to(center=place.center))
