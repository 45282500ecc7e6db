"""Keeps and draws motes: the flames, splinters, puffs and stars that effects are made of."""

from math import cos, sin, tau
from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined, kernel
from game.render.raster.decals import NAMES, Decals, decals, draw_decal
from game.render.raster.pixels import Canvas
from game.sim.core.pool import Records
from game.view import Lens

_LARGEST_ZOOM = 3.0  # In design units. Motes grow no further, so that a close view cannot make them slow.
_NEVER = -1e9


class Spray(NamedTuple):
    """Motes of one kind. Lengths are multiples of the burst's size, times are ticks, and angles are turns."""

    decal: str
    motes: int = 1
    life: float = 16
    size: float = 1.0  # A mote's radius at first.
    end_size: float = 0.0
    start: float = 0.0  # How far from the middle it starts.
    reach: float = 0.0  # How far it flies, slowing down.
    aim: float = 0.0  # The middle of the fan, from the burst's direction.
    fan: float = 1.0
    chance: float = 0.5  # From 0 to 1: how much the motes differ.
    spin: float = 0.0  # How far it turns in its life, either way.
    swirl: float = 0.0  # How far it circles the middle in its life.
    above: float = 0.0  # How far up the screen it starts.
    rise: float = 0.0  # How far up the screen it drifts, speeding up.
    flat: float = 0.0  # From 0 to 1: how much the circle of motes is flattened, as if seen from the side.
    delay: float = 0.0  # The motes start one after another within this time.
    opacity: float = 1.0
    fade: float = 0.0  # The last share of its life, in which it fades.
    colour: int = -1  # By default, the burst's.
    is_upright: bool = False  # Otherwise it points along its way.
    is_looping: bool = False
    is_flash: bool = False  # It is left out if flashes are turned off.


_WHOLE = ("decal", "motes", "colour", "is_upright", "is_looping", "is_flash", "is_last")
_SPRAY = np.dtype([(name, "i8" if name in _WHOLE else "f8") for name in (*Spray._fields, "is_last")])
# One start of a recipe. `angle` is in radians, and `seed` makes its motes differ from another burst's.
BURST = np.dtype(
    [
        *((name, "f8") for name in ("x", "y", "angle", "size", "born", "ends")),
        *((name, "i8") for name in ("recipe", "colour", "seed")),
    ]
)


class Recipe(NamedTuple):
    """Sprays that start together, and are drawn in order."""

    first: int  # The row of its first spray.
    life: float


_sprays = np.zeros(0, _SPRAY)


def recipe(*sprays: Spray) -> Recipe:
    """Adds a recipe to the table that the kernel reads. Call it once, when a module is imported."""
    global _sprays
    rows = [(NAMES.index(each.decal), *each[1:], n == len(sprays)) for n, each in enumerate(sprays, 1)]
    _sprays = np.concatenate((_sprays, np.array(rows, _SPRAY)))
    return Recipe(len(_sprays) - len(rows), max(each.life + each.delay for each in sprays))


@inlined
def _noise(seed: int) -> tuple[float, float, float]:
    """Returns three numbers from 0 to 1 that depend only on the seed."""
    bits = (seed & 0xFFFFFFF) * 0x2C1B3C6D & 0xFFFFFFFF
    bits = (bits ^ bits >> 15) * 0x297A2D39 & 0xFFFFFFFF
    bits ^= bits >> 14
    return (bits & 1023) / 1024, (bits >> 10 & 1023) / 1024, (bits >> 20 & 1023) / 1024


@kernel
def _draw(
    canvas: Canvas, sheet: Decals, sprays: Records, bursts: Records, lens: Lens, now: float, flashes: bool
) -> None:
    for burst in bursts:
        if not burst["born"] <= now < burst["ends"]:
            continue
        unit = burst["size"] * min(lens.zoom, _LARGEST_ZOOM * lens.scale)
        row, is_done = burst["recipe"], False
        while not is_done:
            spray = sprays[row]
            row, is_done, chance = row + 1, spray["is_last"] != 0, spray["chance"]
            for number in range(spray["motes"] if flashes or not spray["is_flash"] else 0):
                one, two, three = _noise(burst["seed"] * 7919 + row * 131 + number)
                age = (now - burst["born"] - spray["delay"] * two) / spray["life"] / (1 - 0.6 * chance * one)
                if spray["is_looping"]:
                    age = (age + (number / spray["motes"] if spray["swirl"] == 0 else 0.0)) % 1.0
                if not 0 <= age < 1:
                    continue
                eased = 1 - (1 - age) * (1 - age) * (1 - age)
                place = (number + 0.5 + 2 * chance * (three - 0.5)) / spray["motes"] - 0.5
                angle = burst["angle"] + tau * (spray["aim"] + spray["fan"] * place + spray["swirl"] * age)
                way = (spray["start"] + spray["reach"] * eased * (1 - chance * two)) * unit
                up = (spray["above"] + spray["rise"] * age * age) * unit
                x = burst["x"] * lens.zoom + lens.shift_x + way * cos(angle)
                y = burst["y"] * lens.zoom + lens.shift_y + way * sin(angle) * (1 - spray["flat"]) - up
                growth = spray["end_size"] - spray["size"]
                size = spray["size"] + growth * (eased if growth > 0 else age * age)
                if spray["is_looping"] and growth < 0:
                    size *= min(6 * age, 1.0)
                angle = (0.0 if spray["is_upright"] else angle) + tau * spray["spin"] * eased * (2 * one - 1)
                draw_decal(
                    canvas,
                    sheet,
                    spray["decal"],
                    (x, y, size * unit * (1 - 0.6 * chance * three)),
                    (cos(angle), sin(angle)),
                    1.0 if spray["is_upright"] or one < 0.5 else -1.0,
                    burst["colour"] if spray["colour"] < 0 else spray["colour"],
                    spray["opacity"] * min((1 - age) / max(spray["fade"], 1e-9), 1.0),
                )


def draw_bursts(canvas: Canvas, bursts: Records, lens: Lens, now: float, flashes: bool) -> None:
    _draw(canvas, decals(), _sprays, bursts, lens, float(now), flashes)


class Allowance:
    """Lets `most` things start at once, and `per_tick` over time. So a crowd adds no more cost or clutter."""

    def __init__(self, per_tick: float, most: int) -> None:
        self._per_tick, self._most = per_tick, most
        self._left, self._tick = float(most), 0

    def take(self, tick: int) -> bool:
        self._left = min(self._left + max(tick - self._tick, 0) * self._per_tick, self._most)
        self._tick = tick
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Bursts:
    """A ring buffer of bursts: a new one replaces the oldest."""

    def __init__(self, room: int) -> None:
        self._bursts = np.zeros(room, BURST)
        self._count, self._ends = 0, _NEVER

    def add(
        self, what: Recipe, at: tuple[float, float], colour: int, born: float, size: float, angle: float = 0.0
    ) -> None:
        ends, seed = born + what.life, int(born * 61 + at[0] * 7 + at[1] * 13) % 2**20
        self._bursts[self._count % len(self._bursts)] = (
            *at,
            angle,
            size,
            born,
            ends,
            what.first,
            colour,
            seed,
        )
        self._count, self._ends = self._count + 1, max(self._ends, ends)

    def draw(self, canvas: Canvas, lens: Lens, now: float, flashes: bool) -> None:
        if now < self._ends:
            draw_bursts(canvas, self._bursts, lens, now, flashes)
