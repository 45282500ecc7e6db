"""The worst cases of the benchmark. For these, the slowest tick matters more than the median."""

from collections.abc import Sequence

import numpy as np

from game.content.catalog import Content
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot

_SIDE, _MIDDLE = 4096.0, (2080.0, 2080.0)
_SEEKER = Shot(350.0, 0.0, 6.0, 1.0, homing=3.0, homing_range=2000.0)


def _ring_of_rays(count: int, radius: float) -> Floats:
    """Returns rays (x, y, dx, dy) that start on a circle round the middle and point along it."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    cos, sin = np.cos(angles), np.sin(angles)
    return np.column_stack((_MIDDLE[0] + radius * cos, _MIDDLE[1] + radius * sin, -sin, cos))


class OneCell:
    """Every second, 500 swarmers start again on one point, with 1,500 homing bolts around them."""

    def __init__(self, content: Content, scale: int) -> None:
        self.world = World(content, (_SIDE, _SIDE), setup=[c.AddPlayer(_MIDDLE, (), True)])
        self._scale = scale

    def next_commands(self) -> Sequence[c.Command]:
        if self.world.tick % 60:
            return ()
        return [
            c.Clear(),
            *[c.Spawn("swarmer", _MIDDLE)] * (500 * self._scale),
            c.Launch(_SEEKER, _ring_of_rays(1500 * self._scale, 150)),
        ]


class LostLocks:
    """1,500 bolts lock one enemy. It dies, and all of them search a far crowd of 500 on the same tick."""

    def __init__(self, content: Content, scale: int) -> None:
        crowd = [c.Spawn("dummy", (x, y)) for x, y, _, _ in _ring_of_rays(500 * scale, 1500).tolist()]
        self.world, self._scale = World(content, (_SIDE, _SIDE), setup=crowd), scale

    def next_commands(self) -> Sequence[c.Command]:
        if self.world.tick % 60 == 0:
            return [c.Spawn("dummy", _MIDDLE), c.Launch(_SEEKER, _ring_of_rays(1500 * self._scale, 400))]
        return [c.Kill(self.world.enemies.pool.next_id - 1)] if self.world.tick % 60 == 20 else ()


class Growth:
    """The pools double again and again in mid-fight: each tick adds an enemy and 25 bolts that stay."""

    def __init__(self, content: Content, scale: int) -> None:
        self.world, self._scale = World(content, (_SIDE, _SIDE)), scale

    def next_commands(self) -> Sequence[c.Command]:
        tick, stays = self.world.tick, Shot(0.0, 0.0, 6.0, 3600.0)
        return [
            *[c.Spawn("dummy", (tick % 64 * 60, tick // 64 % 9 * 60))] * self._scale,
            c.Launch(stays, _ring_of_rays(25 * self._scale, 900)),
        ]


class Triggers:
    """Nested triggers near the limit of projectiles, cast without pause into a ring of dummies."""

    _TIMERS = ("modifier_ring", "timer_bolt") * 2
    _WAND = (*_TIMERS, "modifier_ring", "trigger_bolt", "modifier_twin", "fire_bolt")

    def __init__(self, content: Content, scale: int) -> None:
        crowd = [c.Spawn("dummy", (x, y), 1e12) for x, y, _, _ in _ring_of_rays(100 * scale, 500).tolist()]
        player = c.AddPlayer(_MIDDLE, self._WAND, invulnerable=True, infinite_mana=True)
        self.world = World(content, (_SIDE, _SIDE), setup=[player, *crowd])

    def next_commands(self) -> Sequence[c.Command]:
        return [c.Cast(0, (0, 0))]
