"""The sparks, rings, numbers, flashes and shake that events leave. None of it touches the simulation."""

from collections import defaultdict, deque
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.effects import labels
from game.render.effects.sparks import Sparks
from game.render.raster import shapes
from game.sim.core.pool import Ints
from game.view import Lens

_RING_TICKS, _FLASH_TICKS, _SHAKE_TICKS = 20, 3, 12
_GROWTH_TICKS, _FLOURISH_TICKS = 30, 54
_RAYS = 16
_MOST_RINGS = 24
MOST_SHAKE = 8.0
_FLASH_SLOTS = 2**15
_LONG_AGO = -99


class Ring(NamedTuple):
    """A ring that spreads to `radius` as it fades."""

    at: tuple[float, float]
    radius: float
    colour: Colour
    born: int


class Shake:
    """The strongest recent jolt, dying away. Its strength is in units."""

    def __init__(self) -> None:
        self._strength, self._since = 0.0, 0

    def jolt(self, strength: float, tick: int) -> None:
        if strength > self.strength_at(tick):
            self._strength, self._since = min(strength, MOST_SHAKE), tick

    def strength_at(self, now: float) -> float:
        return self._strength * min(max(1 - (now - self._since) / _SHAKE_TICKS, 0.0), 1.0)


class Particles:
    """What recent events have left to be drawn. Being hurt is kept by seat, since only that seat feels it."""

    def __init__(self) -> None:
        self.sparks = Sparks()
        self.labels = labels.Labels()
        self.rings = deque[Ring](maxlen=_MOST_RINGS)
        self.flourishes = deque[Ring](maxlen=4)  # Apart, so that a crowd's rings push none out.
        self.growths = deque[tuple[int, float, int]](maxlen=64)  # An enemy, its leash's gain, and the tick.
        self.ground_shake = Shake()
        self.hurt_shakes = defaultdict[int, Shake](Shake)
        self.hurt_at = defaultdict[int, int](lambda: _LONG_AGO)
        self._flashed_at = np.full(_FLASH_SLOTS, _LONG_AGO, np.int64)  # By enemy id, wrapping.

    def flashing(self, ids: Ints, tick: int) -> NDArray[np.bool_]:
        return np.less(tick - self._flashed_at[ids % _FLASH_SLOTS], _FLASH_TICKS)

    def shake(self, now: float, seat: int, scale: float) -> tuple[int, int]:
        strength = scale * max(self.ground_shake.strength_at(now), self.hurt_shakes[seat].strength_at(now))
        return round(strength * sin(now * 2.1)), round(strength * cos(now * 2.9))

    def ungrown(self, now: float) -> dict[int, float]:
        """By enemy, how much of its leash's gain is still to be shown."""
        left = ((enemy, gain, 1 - (now - born) / _GROWTH_TICKS) for enemy, gain, born in self.growths)
        return {enemy: gain * min(share, 1.0) ** 2 for enemy, gain, share in left if share > 0}

    def draw_gilding(self, surface: pygame.Surface, now: float, scale: float) -> None:
        """A gold frame round the whole picture, for as long as a flourish lasts."""
        if self.flourishes and (left := 1 - (now - self.flourishes[-1].born) / _FLOURISH_TICKS) > 0:
            pygame.draw.rect(surface, palette.GOLD, surface.get_rect(), max(round(9 * left * scale), 1))

    def draw_rings(self, surface: pygame.Surface, lens: Lens, now: float) -> None:
        for flourish in self.flourishes:
            if (left := min(1 - (now - flourish.born) / _FLOURISH_TICKS, 1.0)) > 0:
                _draw_flourish(surface, flourish, left, lens)
        for ring in self.rings:
            if (left := min(1 - (now - ring.born) / _RING_TICKS, 1.0)) > 0:
                at, radius = lens.to_screen(*ring.at), ring.radius * lens.zoom * (1 - left**4)
                shapes.ring(
                    surface, at, radius, ring.colour, width=1 + 5 * left, opacity=left, scale=lens.scale
                )

    def flash(self, ids: Ints, tick: int) -> None:
        """With a gap between flashes, or an enemy under steady fire would stay white."""
        slots = ids % _FLASH_SLOTS
        self._flashed_at[slots[tick - self._flashed_at[slots] > 3 * _FLASH_TICKS]] = tick


def _draw_flourish(surface: pygame.Surface, flourish: Ring, left: float, lens: Lens) -> None:
    """Rays that turn as they fly out, and rings behind them."""
    at, reach = lens.to_screen(*flourish.at), flourish.radius * lens.zoom
    angles = np.arange(_RAYS) * tau / _RAYS + 0.5 * left
    ways = np.column_stack((np.cos(angles), np.sin(angles))) * np.resize((1.0, 0.65), (_RAYS, 1))
    rays = np.hstack((at + ways * reach * (1 - left) ** 1.5, at + ways * reach * (1 - left**5)))
    shapes.lines(surface, rays, flourish.colour, 1 + 5 * left, left, scale=lens.scale)
    for share in (0.35, 0.6, 1.0):
        radius = share * reach * (1 - left**4)
        shapes.ring(surface, at, radius, flourish.colour, 1 + 5 * left**2, left, scale=lens.scale)
