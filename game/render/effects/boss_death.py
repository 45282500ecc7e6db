"""A boss's death: it shudders while light breaks out of it, and then it bursts into pieces."""

from cmath import rect
from math import sin, tau
from typing import NamedTuple

import numpy as np
import pygame

from game.gfx import art, figures, palette, sprites
from game.gfx.palette import Colour
from game.render.raster import shapes
from game.view import Lens

BURST_TICKS, DEATH_TICKS = 48, 200  # When it bursts, in time with its sound, and when its pieces are gone.
_RAYS, _BLASTS, _BLAST_TICKS, _PIECES_A_SIDE, _COINS = 9, 9, 16, 4, 26
_FLIGHT_TICKS, _FADE_TICKS, _FIREBALL_TICKS, _FLASH_TICKS = 55, 40, 34, 16
_SHOCKWAVE = 900.0  # World pixels.
_SCATTER = np.random.default_rng(1).random((64, 3)).tolist()


class BossDeath(NamedTuple):
    x: float
    y: float
    radius: float
    sprite: str
    colour: Colour
    born: int

    def draw(self, surface: pygame.Surface, lens: Lens, now: float, flashes: bool) -> None:
        age, at = max(now - self.born, 0.0), complex(*lens.to_screen(self.x, self.y))
        radius = min(self.radius * lens.zoom, surface.height / 2)
        if age >= DEATH_TICKS or abs(at) > 4 * surface.width:
            return
        if age < BURST_TICKS:
            self._draw_shudder(surface, at, radius, age, flashes)
            return
        age -= BURST_TICKS
        self._draw_fireball(surface, at, radius, age, lens)
        self._draw_pieces(surface, at, radius, age)
        if flashes and age < _FLASH_TICKS:
            light = palette.mix(self.colour, (0, 0, 0), 0.35 + 0.65 * age / _FLASH_TICKS)
            surface.fill(light, special_flags=pygame.BLEND_RGB_ADD)

    def _draw_shudder(
        self, surface: pygame.Surface, at: complex, radius: float, age: float, flashes: bool
    ) -> None:
        share, bright = age / BURST_TICKS, palette.mix(self.colour, palette.WHITE, 0.7)
        glow = sprites.glow(64 * round(radius / 12 + 1), self.colour, round(0.3 + 0.7 * share, 1))
        sprites.blit_centred(surface, glow, at.real, at.imag, pygame.BLEND_RGB_ADD)
        for number, (turn, length, _spare) in enumerate(_SCATTER[:_RAYS]):
            if (grown := min(6 * (share - 0.8 * number / _RAYS), 1.0)) > 0:
                way = rect(radius * (3 + 4 * length) * grown, tau * (4 * number + turn) / _RAYS + 0.3 * share)
                for width, tone in ((0.07, self.colour), (0.035, bright)):
                    widest = complex(0.6, width)
                    _polygon(
                        surface, tone, (at, at + way * widest, at + 1.3 * way, at + way * widest.conjugate())
                    )
        swell = round(1 + 0.2 * share**3, 2)
        variant = figures.FLASH if flashes and share > 0.75 else figures.PLAIN
        body = _body(
            self.sprite, figures.frame_size(radius), figures.Pose(swell, swell, fierce=True), variant
        )
        shaken = at + radius * (0.03 + 0.09 * share) * complex(sin(2.1 * age), sin(2.9 * age))
        body.draw(surface, shaken.real, shaken.imag)
        for number, (turn, off, size) in enumerate(_SCATTER[_RAYS : _RAYS + _BLASTS]):
            if 0 <= (life := (age - number * (BURST_TICKS - 10) / _BLASTS) / _BLAST_TICKS) < 1:
                place = at + rect(radius * (0.6 + 0.6 * off), tau * (0.4 * number + turn / 4))
                _puff(surface, place, radius * (0.35 + 0.3 * size), self.colour, life)

    def _draw_fireball(
        self, surface: pygame.Surface, at: complex, radius: float, age: float, lens: Lens
    ) -> None:
        for reach, ticks in ((1.0, 50), (0.55, 60)):
            if (left := 1 - age / ticks) > 0:
                size = _SHOCKWAVE * reach * lens.zoom * (1 - left**3)
                shapes.ring(
                    surface, (at.real, at.imag), size, self.colour, 1 + 9 * left, left, scale=lens.scale
                )
        for number, (turn, off, size) in enumerate(_SCATTER[:12]):
            if (life := age / (_FIREBALL_TICKS * (0.8 + 0.6 * off))) < 1:
                place = at + rect(
                    radius * (1.5 + 2 * off) * (1 - (1 - life) ** 3), tau * (number + turn) / 12
                )
                _puff(surface, place, radius * (0.8 + 0.6 * size), self.colour, life)
        if age < _FIREBALL_TICKS:
            _puff(surface, at, 2.4 * radius, self.colour, age / _FIREBALL_TICKS)

    def _draw_pieces(self, surface: pygame.Surface, at: complex, radius: float, age: float) -> None:
        """The body's picture is cut into shards, which are thrown out with a shower of coins."""
        flown = min(age / _FLIGHT_TICKS, 1.0)
        out, up = 1 - (1 - flown) ** 2, 4 * flown * (1 - flown)
        opacity = round(255 * min((DEATH_TICKS - BURST_TICKS - age) / _FADE_TICKS, 1.0))
        image = _body(self.sprite, figures.frame_size(radius), figures.Pose(), figures.PLAIN).image
        width, height = image.width // _PIECES_A_SIDE, image.height // _PIECES_A_SIDE
        for number, (far, spin, high) in enumerate(_SCATTER[: _PIECES_A_SIDE**2] if width and height else ()):
            row, column = divmod(number, _PIECES_A_SIDE)
            shard = _shard(image.subsurface(column * width, row * height, width, height), far, spin)
            piece = pygame.transform.rotozoom(shard, 900 * (spin - 0.5) * out, 1.25)
            start = complex((column + 0.5) * width, (row + 0.5) * height) - complex(*image.size) / 2
            place = at + start * (1 + (2 + 4 * far) * out) - 1j * radius * (0.5 + 1.5 * high) * up
            piece.set_alpha(opacity)
            sprites.blit_centred(surface, piece, place.real, place.imag)
        coin = sprites.zoomed("coin", 2 * round(radius / 5) + 2).copy()
        coin.set_alpha(opacity)
        for far, turn, high in _SCATTER[-_COINS:]:
            place = at + radius * (rect((1 + 4.5 * far) * out, tau * turn) - 1j * (1.5 + 2.5 * high) * up)
            sprites.blit_centred(surface, coin, place.real, place.imag)


@art.cached(4)
def _body(sprite: str, size: int, pose: figures.Pose, variant: int) -> figures.Figure:
    return figures.body(sprite, size, figures.RIGHT, pose, variant)


def _shard(square: pygame.Surface, one: float, other: float) -> pygame.Surface:
    """Cuts an uneven shape with a dark edge from a picture. The two numbers, from 0 to 1, vary it."""
    width, height = square.size
    corners = [(one * width / 2, 0), (width, other * height / 2), (width * (1 - other / 2), height)]
    corners.append((0, height * (1 - one / 2)))
    shard = pygame.Surface(square.size, pygame.SRCALPHA)
    pygame.draw.polygon(shard, palette.WHITE, corners)
    pygame.draw.polygon(shard, palette.VOID, corners, max(width // 8, 1))
    shard.blit(square, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return shard


def _puff(surface: pygame.Surface, at: complex, radius: float, colour: Colour, life: float) -> None:
    """Draws a ball of fire in three tones, which swells and then shrinks. `life` runs from 0 to 1."""
    size = radius * min(0.4 + 4 * life, 1.0) * (1 - life**3)
    for share, tone in (
        (1.0, palette.mix(colour, (120, 40, 20), 0.35 + 0.5 * life)),
        (0.85 - 0.5 * life, colour),
        (0.6 - life, palette.WHITE),
    ):
        if share > 0:
            lit = at - size * (1 - share) * (0.3 + 0.3j)
            pygame.draw.aacircle(surface, tone, (lit.real, lit.imag), size * share)


def _polygon(surface: pygame.Surface, colour: Colour, corners: tuple[complex, ...]) -> None:
    points = [(corner.real, corner.imag) for corner in corners]
    pygame.draw.polygon(surface, colour, points)
    pygame.draw.aalines(surface, colour, True, points)
