"""Events turned into sparks, rings, numbers, flashes and shake. None of it touches the simulation."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin

import numpy as np
import pygame
from numpy.typing import NDArray

from game.kernel import kernel
from game.recording.view import Lens
from game.render import palette, shapes, text
from game.render.palette import Colour
from game.render.raster import FAR_ZOOM, Canvas, line
from game.sim.core import events as e
from game.sim.core.pool import Ints, Records
from game.sim.snapshot import Snapshot

_SPARK = np.dtype([*((name, "f8") for name in ("x", "y", "dx", "dy", "born", "life")), ("colour", "i8")])
_SPARKS = 1024
_HITS_SHOWN = 4  # Of one tick's; beyond that they are noise.
_NUMBERS = 40
_NUMBER_TICKS, _RING_TICKS, _MERGE_TICKS, _FLASH_TICKS = 42, 20, 22, 3
_NUMBER_LANES = {palette.WARNING: (-40, 50), palette.TEXT: (42, 6), palette.GOLD: (72, 30)}  # From the enemy.
_FLASH_SLOTS = 2**15
_NOTABLE = np.isin(
    np.arange(64),
    (e.KILL, e.HEAL, e.LEASH_BREAK, e.HURT, e.DEATH, e.BLAST, e.SLAM, e.DASH, e.LOOT, e.WITHDRAW),
)


@kernel
def _draw_sparks(canvas: Canvas, sparks: Records, lens: Lens, now: float) -> None:
    """A spark's place is a function of its age, so nothing needs stepping."""
    for spark in sparks:
        left = 1 - (now - spark["born"]) / max(spark["life"], 1.0)
        if 0 < left <= 1:
            head, tail = (1 - left * left) * lens.zoom, (1 - min(left + 0.14, 1.0) ** 2) * lens.zoom
            x, y = spark["x"] * lens.zoom + lens.shift_x, spark["y"] * lens.zoom + lens.shift_y
            start, end = (
                (x + spark["dx"] * tail, y + spark["dy"] * tail),
                (x + spark["dx"] * head, y + spark["dy"] * head),
            )
            line(
                canvas, start, end, max(2.4 * min(lens.zoom, 1.5), 1.0), spark["colour"], min(1.6 * left, 1.0)
            )


@dataclass
class _Label:
    x: float
    y: float
    born: int
    colour: Colour
    size: int
    words: str = ""
    amount: float = 0.0
    enemy: int = -1
    life: int = _NUMBER_TICKS


@lru_cache(maxsize=1024)
def _label_image(says: str | float, size: int, colour: Colour, strength: int) -> pygame.Surface:
    """`strength` runs from 0, nearly faded, to 3."""
    words = says if isinstance(says, str) else text.figure(round(says, 0 if says >= 1 else 1))
    image = text.line(words, size, colour, True, 0, True).copy()
    image.fill((255, 255, 255, 63 + 64 * strength), special_flags=pygame.BLEND_RGBA_MULT)
    return image


class Particles:
    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._scatter = self._random.normal(size=(_SPARKS, 2)) * 0.5
        self._sparks = np.zeros(_SPARKS, _SPARK)
        self._sparks["born"] = -1e9
        self._next_spark = 0
        self._numbers = deque[_Label](maxlen=_NUMBERS)
        self._heals = deque[_Label](maxlen=_NUMBERS)
        self._cheers = deque[_Label](maxlen=8)
        self._rings = deque[tuple[float, float, float, Colour, int]](maxlen=24)
        self._struck_at = np.full(_FLASH_SLOTS, -99, np.int64)  # By id, wrapping.
        self._shake = (0.0, 0)
        self.hurt_at = -99

    def take(self, snapshot: Snapshot) -> None:
        events, tick, stage = snapshot.events, snapshot.tick, snapshot.stage
        if not len(events):
            return
        types = events["type"]
        blows = np.flatnonzero((types == e.HIT) | (types == e.DAMAGE))
        # With a gap between flashes, or an enemy under steady fire would stay white.
        struck = events["enemy"][types == e.HIT] % _FLASH_SLOTS
        self._struck_at[struck[tick - self._struck_at[struck] > 3 * _FLASH_TICKS]] = tick
        shown = np.concatenate((blows[:_HITS_SHOWN], np.flatnonzero(_NOTABLE[types])[:24]))
        for type_, detail, _, enemy, player, flag, x, y, amount in events[shown].tolist():
            if type_ == e.HIT:
                self._burst(
                    x,
                    y,
                    7 if flag else 4,
                    60 if flag else 42,
                    palette.element_colour(stage.elements[detail]),
                    tick,
                )
                self._count(
                    x, y, enemy, amount, palette.GOLD if flag else palette.TEXT, 21 if flag else 15, tick
                )
            elif type_ == e.DAMAGE:
                self._count(x, y, enemy, amount, palette.WARNING, 13, tick)
            elif type_ == e.KILL:
                look = stage.looks[detail]
                self._death(x, y, look.radius, palette.CREATURES[look.sprite], flag, tick)
            elif type_ == e.HEAL:
                above = 26 if self._heals and self._heals[-1].born == tick else 0
                self._heals.append(
                    _Label(x - 62, y - above, tick, palette.HEAL, 20, f"+{amount:,.0f}", life=56)
                )
            elif type_ in (e.LEASH_BREAK, e.WITHDRAW):
                self._rings.append((x, y, 70, palette.LEASH, tick))
            elif type_ in (e.HURT, e.DEATH):
                self.hurt_at = tick
                self._burst(x, y, 12, 70, palette.DANGER, tick)
                self._jolt(6, tick)
            elif type_ == e.BLAST:
                colour = palette.element_colour(stage.elements[detail])
                self._rings.append((x, y, amount, colour, tick))
                self._burst(x, y, 8, 1.2 * amount, colour, tick)
            elif type_ == e.SLAM:
                self._rings.append((x, y, amount, palette.DANGER, tick))
                self._burst(x, y, 24, 1.2 * amount, palette.DANGER, tick)
                self._jolt(4, tick)
            elif type_ == e.DASH:
                self._burst(
                    x, y, 8 if player >= 0 else 4, 34, palette.WHITE if player >= 0 else palette.DIM, tick
                )
            elif type_ == e.LOOT:
                self._burst(x, y - 62, 40, 130, palette.GOLD, tick)
                self._cheers.append(
                    _Label(x, y - 70, tick, palette.GOLD, 18, "A card for your bag", life=120)
                )

    def flashing(self, ids: Ints, tick: int) -> NDArray[np.bool_]:
        return np.less(tick - self._struck_at[ids % _FLASH_SLOTS], _FLASH_TICKS)

    def shake(self, now: float) -> tuple[int, int]:
        strength = self._shake_left(now)
        return round(strength * sin(now * 2.1)), round(strength * cos(now * 2.9))

    def draw_sparks(self, canvas: Canvas, lens: Lens, now: float) -> None:
        _draw_sparks(canvas, self._sparks, lens, float(now))

    def draw_over(self, surface: pygame.Surface, lens: Lens, now: float, heals: bool) -> None:
        for x, y, radius, colour, born in self._rings:
            if (left := min(1 - (now - born) / _RING_TICKS, 1.0)) > 0:
                shapes.ring(
                    surface,
                    lens.to_screen(x, y),
                    radius * lens.zoom * (1 - left**4),
                    colour,
                    1 + 5 * left,
                    left,
                )
        labels = []
        for label in (*self._numbers, *(self._heals if heals else ()), *self._cheers):
            if (age := max(now - label.born, 0) / label.life) < 1:
                size = label.size if lens.zoom > FAR_ZOOM else round(0.75 * label.size)
                x, y = lens.to_screen(label.x, label.y)
                image = _label_image(
                    label.words or label.amount, size, label.colour, min(int(11 * (1 - age)), 3)
                )
                labels.append((image, (x - image.width / 2, y - 14 - 44 * age)))
        surface.fblits(labels)

    def _count(
        self, x: float, y: float, enemy: int, amount: float, colour: Colour, size: int, tick: int
    ) -> None:
        """Blows that land close together on one enemy add up in one number."""
        for label in reversed(self._numbers):
            if tick - label.born > _MERGE_TICKS:
                break
            if label.enemy == enemy and label.colour == colour:
                label.amount += amount
                return
        across, down = _NUMBER_LANES[colour]
        self._numbers.append(_Label(x + across, y + down, tick, colour, size, "", amount, enemy))

    def _death(self, x: float, y: float, radius: float, colour: Colour, intercepted: bool, tick: int) -> None:
        self._burst(x, y, round(min(radius, 60)), 5 * radius, colour, tick)
        self._rings.append((x, y, 2.4 * radius, colour, tick))
        self._jolt(radius / 8, tick)
        if intercepted:
            self._burst(x, y, 70, 260, palette.GOLD, tick, life=44)
            self._rings.extend((x, y, size, palette.GOLD, tick) for size in (130, 220))
            self._cheers.append(_Label(x, y - 125, tick, palette.GOLD, 34, "INTERCEPTED!", life=110))
            self._cheers.append(_Label(x, y - 82, tick, palette.GOLD, 17, "Bonus gold", life=110))
            self._jolt(8, tick)

    def _burst(
        self, x: float, y: float, count: int, reach: float, colour: Colour, tick: int, life: int = 20
    ) -> None:
        first = self._next_spark if self._next_spark + count <= _SPARKS else 0
        self._next_spark = first + count
        sparks = self._sparks[first : first + count]
        sparks[:] = (x, y, 0, 0, tick - 1, life, palette.packed(colour))
        sparks["dx"], sparks["dy"] = self._scatter[first : first + count].T * reach

    def _shake_left(self, now: float) -> float:
        strength, since = self._shake
        return strength * min(max(1 - (now - since) / 12, 0.0), 1.0)

    def _jolt(self, strength: float, tick: int) -> None:
        if strength > self._shake_left(tick):
            self._shake = (min(strength, 8.0), tick)
