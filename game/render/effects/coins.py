"""A kill's gold pops out as coins, which fly to the player. The world has counted the gold already."""

from collections import deque
from math import cos, sin, tau
from random import Random
from typing import NamedTuple

import pygame

from game.gfx import art, palette, sprites
from game.sim.core import events
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_POP_TICKS, _FLIGHT_TICKS, _GLINT_TICKS = 26, 20, 6
_TICKS_APART = 2  # The coins of one tick leave one after another, in a stream.
_MOST_COINS, _MOST_A_TICK = 64, 14
_SIZE, _HEIGHT = 23, 34.0  # In world pixels.
_SPIN = (1.0, 1.0, 0.8, 0.5, 0.8)  # A coin's width as it turns.
_SPIN_TICKS = 4


class _Coin(NamedTuple):
    born: int
    leaves: int  # The tick at which it starts to fly.
    x: float
    y: float
    dx: float  # From where it appears to where it lands.
    dy: float


class Coins:
    """One coin for each piece of gold that a tick's kills added to the wave's count, up to a limit."""

    def __init__(self) -> None:
        self._coins = deque[_Coin](maxlen=_MOST_COINS)
        self._gold: int | None = None

    def feed(self, snapshot: Snapshot) -> None:
        tick, before = snapshot.tick, self._gold
        while self._coins and tick > self._coins[0].leaves + _FLIGHT_TICKS + _GLINT_TICKS:
            self._coins.popleft()
        self._gold = snapshot.gold
        if self._gold is None or before is None or self._gold <= before:
            return
        kills = snapshot.events[snapshot.events["type"] == events.KILL]
        # The snapshot does not say which kill paid, so the largest bodies come first.
        kills = sorted(kills, key=lambda kill: -snapshot.scenery.looks[kill["detail"]].radius)
        random, count = Random(tick), min(self._gold - before, _MOST_A_TICK) if kills else 0
        for number in range(count):
            kill, leaves = kills[number % len(kills)], tick + _POP_TICKS + _TICKS_APART * number
            angle, reach = tau * (number + random.random()) / count, random.uniform(14, 28 + 4 * count)
            x, y = float(kill["x"]), float(kill["y"])
            self._coins.append(_Coin(tick, leaves, x, y, reach * cos(angle), 0.7 * reach * sin(angle)))

    def draw(self, surface: pygame.Surface, lens: Lens, now: float, player: Point) -> None:
        """`player` is where the coins fly to, in the world. In a party every player gets all the gold."""
        size, glint = round(_SIZE * lens.zoom), 0.0
        for coin in self._coins:
            pop = min(max(now + 1 - coin.born, 0.0) / _POP_TICKS, 1.0)
            flight = max(now - coin.leaves, 0.0) / _FLIGHT_TICKS
            if flight >= 1:
                glint = max(glint, 1 - (now - coin.leaves - _FLIGHT_TICKS) / _GLINT_TICKS)
                continue
            out, up = 1 - (1 - pop) ** 2, _HEIGHT * abs(sin(tau * pop**1.5)) * (1 - pop)
            x, y = coin.x + coin.dx * out, coin.y + coin.dy * out - 1.6 * up
            pull = flight * flight * (1.5 * flight - 0.5)  # It draws back a little, then speeds up.
            at = lens.to_screen(x + (player[0] - x) * pull, y + (player[1] - y) * pull)
            spin = int((now + coin.leaves) / _SPIN_TICKS) % len(_SPIN)
            sprites.blit_centred(surface, _coin(size, spin), *at)
        if glint > 0:
            light = sprites.glow(round(2.6 * size), palette.GOLD, round(0.8 * glint, 1))
            sprites.blit_centred(surface, light, *lens.to_screen(*player), pygame.BLEND_RGB_ADD)


@art.cached(16)
def _coin(size: int, spin: int) -> pygame.Surface:
    face = sprites.picture("coin", size)
    return pygame.transform.smoothscale(face, (max(round(face.width * _SPIN[spin]), 1), face.height))
