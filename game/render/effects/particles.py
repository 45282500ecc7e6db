"""Keeps and draws the sparks, rings, labels, flashes and screen shake that events have started."""

from collections import defaultdict, deque
from math import cos, sin
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import palette
from game.gfx.palette import Colour
from game.jit.decorators import kernel, parallel_kernel
from game.render.effects.labels import Labels
from game.render.magic.layers import Magic
from game.render.raster import shapes
from game.render.raster.pixels import Canvas, line
from game.sim.core.events import HIT
from game.sim.core.pool import Ints, Records
from game.view import Lens

_RING_TICKS, _FLASH_TICKS, _SHAKE_TICKS = 20, 3, 12
_FLASH_GAP = 20  # Ticks from one flash of an enemy to its next: three a second at most.
_GROWTH_TICKS = 30
_MOST_RINGS, _MOST_SPARKS = 24, 1024
MOST_SHAKE = 8.0  # In design units.
_FLASH_SLOTS = 2**15  # A power of two, so that a mask wraps an id.
_LONG_AGO = -99
_SPARK = np.dtype([*((name, "f8") for name in ("x", "y", "dx", "dy", "born", "life")), ("colour", "i8")])


@kernel
def _draw_sparks(canvas: Canvas, sparks: Records, lens: Lens, now: float) -> None:
    """A spark's position is computed from its age, so sparks need no update on each tick."""
    width = max(2.4 * min(lens.zoom, 1.5 * lens.scale), lens.scale)
    for spark in sparks:
        left = 1 - (now - spark["born"]) / max(spark["life"], 1.0)
        if 0 < left <= 1:
            head, tail = (1 - left * left) * lens.zoom, (1 - min(left + 0.14, 1.0) ** 2) * lens.zoom
            x, y = spark["x"] * lens.zoom + lens.shift_x, spark["y"] * lens.zoom + lens.shift_y
            start = (x + spark["dx"] * tail, y + spark["dy"] * tail)
            end = (x + spark["dx"] * head, y + spark["dy"] * head)
            line(canvas, start, end, width, spark["colour"], min(1.6 * left, 1.0))


@parallel_kernel
def _flash(happened: Records, flashed_at: Ints, tick: int) -> None:
    """Flashes have a gap, or an enemy under steady fire would stay white."""
    for event in happened:
        slot = np.uint64(event["enemy"] & (_FLASH_SLOTS - 1))
        is_due = (event["type"] == HIT) & (tick - flashed_at[slot] >= _FLASH_GAP)
        flashed_at[slot] = tick if is_due else flashed_at[slot]


class Sparks:
    """A ring buffer of sparks: new sparks replace the oldest."""

    def __init__(self) -> None:
        self._scatter = np.random.default_rng(0).normal(size=(_MOST_SPARKS, 2)) * 0.5
        self._sparks = np.zeros(_MOST_SPARKS, _SPARK)
        self._sparks["born"] = -1e9
        self._next = 0

    def burst(
        self, at: tuple[float, float], colour: Colour, tick: int, *, count: int, reach: float, life: int = 20
    ) -> None:
        first = self._next if self._next + count <= _MOST_SPARKS else 0
        self._next = first + count
        sparks = self._sparks[first : self._next]
        sparks["x"], sparks["y"] = at
        sparks["dx"], sparks["dy"] = self._scatter[first : self._next].T * reach
        sparks["born"], sparks["life"], sparks["colour"] = tick - 1, life, palette.packed(colour)

    def draw(self, canvas: Canvas, lens: Lens, now: float) -> None:
        _draw_sparks(canvas, self._sparks, lens, float(now))


class LiveRing(NamedTuple):
    """A ring that spreads to `radius` as it fades."""

    at: tuple[float, float]
    radius: float
    colour: Colour
    born: int


class ScreenShake:
    """The strongest recent shake, which fades out. Its strength is in design units."""

    def __init__(self) -> None:
        self._strength, self._since = 0.0, 0

    def start(self, strength: float, tick: int) -> None:
        if strength > self.strength_at(tick):
            self._strength, self._since = min(strength, MOST_SHAKE), tick

    def strength_at(self, now: float) -> float:
        return self._strength * min(max(1 - (now - self._since) / _SHAKE_TICKS, 0.0), 1.0)


class Particles:
    """The effects that are running. Being hurt is kept per seat, since only that player's screen shows it."""

    def __init__(self) -> None:
        self.sparks = Sparks()
        self.labels = Labels()
        self.rings = deque[LiveRing](maxlen=_MOST_RINGS)
        self.magic = Magic()
        self.growths = deque[tuple[int, float, int]](maxlen=64)  # Enemy id, added leash length, and tick.
        self.ground_shake = ScreenShake()
        self.hurt_shakes = defaultdict[int, ScreenShake](ScreenShake)
        self.hurt_at = defaultdict[int, int](lambda: _LONG_AGO)
        self._flashed_at = np.full(_FLASH_SLOTS, _LONG_AGO, np.int64)  # Indexed by enemy id modulo its size.

    def flashing(self, ids: Ints, tick: int) -> NDArray[np.bool_]:
        ages: Ints = tick - self._flashed_at[ids & (_FLASH_SLOTS - 1)]
        return ages < _FLASH_TICKS

    def shake(self, now: float, seat: int, scale: float) -> tuple[int, int]:
        strength = scale * max(self.ground_shake.strength_at(now), self.hurt_shakes[seat].strength_at(now))
        # Two unrelated frequencies make the motion look random.
        punch = scale * self.magic.punch_at(now)
        return round(strength * sin(now * 2.1) + punch.real), round(strength * cos(now * 2.9) + punch.imag)

    def pending_growth(self, now: float) -> dict[int, float]:
        """For each enemy id, the part of its leash's growth that the animation has not shown yet."""
        left = ((enemy, gain, 1 - (now - born) / _GROWTH_TICKS) for enemy, gain, born in self.growths)
        return {enemy: gain * min(share, 1.0) ** 2 for enemy, gain, share in left if share > 0}

    def draw_rings(self, surface: pygame.Surface, lens: Lens, now: float) -> None:
        for ring in self.rings:
            if (left := min(1 - (now - ring.born) / _RING_TICKS, 1.0)) > 0:
                at, radius = lens.to_screen(*ring.at), ring.radius * lens.zoom * (1 - left**4)
                shapes.ring(surface, at, radius, ring.colour, 1 + 5 * left, left, scale=lens.scale)

    def flash(self, happened: Records, tick: int) -> None:
        """Makes the enemies flash that these events hit."""
        _flash(happened, self._flashed_at, int(tick))
