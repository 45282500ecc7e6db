"""Two short drills that rate a wand for a player: one runner that zigzags, and a crowd that closes in.

The wizard stands still, holds the cast button, and aims at where the nearest dummy is, with no lead. So a
slow, straight bolt often misses the runner, and homing, speed and size all count. The crowd rewards bounces,
pierces and blasts. A wall behind them sends ricochets back. Only with a wand that orbits does the wizard
walk, to bring the ring to the dummies.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import fsum
from typing import NamedTuple

import numpy as np

from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.dps.pace import pace_of
from game.sim.core.events import CAST, bits_of
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import Wand

STAND = (700.0, 700.0)
WALL_DISTANCE = 380.0
FIRING_TICKS, LANDING_TICKS = 4 * TICK_RATE, TICK_RATE  # After the last cast, bolts get time to land.
_SIZE, _WALL = (1400, 1400), (STAND[0] + WALL_DISTANCE, STAND[1] - 400, 60, 800)
_RING_SLACK = 10.0  # px. The wizard stops walking when the dummy is this near to the ring.
_CASTS = bits_of(CAST)
_AIM_TICKS = 3  # The aim is renewed this often.
_TICKS_A_STEP = 4  # So that a screen can run `scoring` within a frame.


class Course(NamedTuple):
    """Where the dummies start, relative to the wizard, and the velocity that they take at given ticks."""

    places: tuple[c.Point, ...]
    legs: dict[int, c.Point]


# The legs differ in length, so that no rate of casting falls into step with them.
RUNNER = Course(
    ((310, -85),),
    {
        0: (-60, 125), 74: (-115, -30), 100: (-30, -135), 158: (-110, 25), 186: (-45, 125), 232: (-90, 10),
        262: (-45, 0),
    },
)  # fmt: skip
CROWD = Course(
    ((215, 35), (238, -2), (252, 68), (296, -32), (310, 40)),
    {0: (-40, -75), 66: (-45, 70), 140: (-45, -60), 190: (-40, 25), 232: (0, 0)},
)
COURSES = (RUNNER, CROWD)
_with_target = lru_cache(maxsize=2)(with_target)


def _ring_of(wand: Wand) -> float:
    """Returns the radius at which most of the wand's damage circles the wizard, or 0 if it flies away."""
    circling = [shot for _angle, shot in wand.volley if shot.orbit]
    if 2 * fsum(shot.damage for shot in circling) <= fsum(shot.damage for _angle, shot in wand.volley):
        return 0.0
    return max(circling, key=lambda shot: shot.damage).orbit


class Drill:
    """One course in a real world. The shop's preview plays the same drill that gives its figures."""

    def __init__(self, content: Content, player: c.AddPlayer, course: Course) -> None:
        self._course, (x, y) = course, STAND
        dummies = (c.Spawn(TARGET, (x + dx, y + dy), UNKILLABLE) for dx, dy in course.places)
        setup: list[c.Command] = [replace(player, at=STAND), *dummies]
        self.world = World(_with_target(content), _SIZE, [_WALL], setup=setup)
        caster = self.world.players.casters[0]
        self._pace = pace_of(content, player, caster.wand)
        # A full pool would last for most of a drill, but for little of a wave.
        caster.mana = min(caster.mana, self._pace.cost)
        self._ring = _ring_of(caster.wand)
        self._cast: list[c.Command] = []
        self._cast_ticks: list[int] = []

    @property
    def done(self) -> bool:
        return self.world.tick >= FIRING_TICKS + LANDING_TICKS

    def next_commands(self) -> list[c.Command]:
        tick = self.world.tick
        if tick >= FIRING_TICKS:
            self._cast = [c.Move(0, (0, 0))] if self._ring else []
        elif tick % _AIM_TICKS == 0:
            self._cast = self._aim()
        if (velocity := self._course.legs.get(tick)) is None:
            return self._cast
        count = len(self._course.places)
        return [c.Steer(np.arange(count), np.full((count, 2), velocity, float)), *self._cast]

    def step(self, most_ticks: int = 1) -> None:
        world, commands = self.world, self.next_commands()
        if most_ticks > 1:
            world.step_until(min(world.tick + most_ticks, self._held_until()), commands, _CASTS)
        else:
            world.step(commands)
        if world.log.has_any(_CASTS):
            self._cast_ticks.append(world.tick)

    @property
    def damage_a_second(self) -> float:
        """The damage of an average cast times the rate of casting, so one cast more or less is no change."""
        casts, pool = self._cast_ticks, self.world.enemies.pool
        if not casts:
            return 0.0
        damage = float((UNKILLABLE - pool.columns.hp[: pool.count]).sum())
        damage += UNKILLABLE * (len(self._course.places) - pool.count)
        span = casts[-1] - casts[0]
        rate = (len(casts) - 1) * TICK_RATE / span if span else self._pace.steady_rate
        return damage / len(casts) * rate

    def _held_until(self) -> int:
        """The last tick for which the present commands would still do."""
        tick = self.world.tick
        last = FIRING_TICKS + LANDING_TICKS
        if tick < FIRING_TICKS:
            # Until the next cast the aim changes nothing, unless the wizard walks by it.
            ready = self.world.players.actor(0).ready_at.get(self.world.content.rules.player.cast, 0)
            idle = tick if self._ring else max(tick, ready - 1 - _AIM_TICKS)
            last = min(idle - idle % _AIM_TICKS + _AIM_TICKS, FIRING_TICKS)
        return min([last, *(turn for turn in self._course.legs if turn > tick)])

    def _aim(self) -> list[c.Command]:
        x, y = target = self._nearest()
        if not self._ring:
            return [c.Cast(0, target)]
        wizard = self.world.players.pool.columns
        way = x - wizard.x.item(0), y - wizard.y.item(0)
        is_far = way[0] * way[0] + way[1] * way[1] > (self._ring + _RING_SLACK) ** 2
        return [c.Move(0, way if is_far else (0, 0)), c.Cast(0, target)]

    def _nearest(self) -> c.Point:
        """The dummies keep their formation, so the first of them stays the nearest."""
        pool = self.world.enemies.pool
        return (pool.columns.x.item(0), pool.columns.y.item(0)) if pool.count else (_WALL[0], STAND[1])


class Score(NamedTuple):
    """Damage a second in each of `COURSES`."""

    runner: float
    crowd: float

    @property
    def overall(self) -> float:
        return (self.runner + self.crowd) / 2


def scoring(content: Content, player: c.AddPlayer, most_ticks: int = _TICKS_A_STEP) -> Iterator[Score | None]:
    """Runs the drills in small steps. It yields None after each step, and the score at the end."""
    figures = []
    for course in COURSES:
        drill = Drill(content, player, course)
        while not drill.done:
            yield None
            drill.step(most_ticks)
        figures.append(drill.damage_a_second)
    yield Score(*figures)


def score_of(content: Content, player: c.AddPlayer) -> Score:
    return next(score for score in scoring(content, player, TICK_RATE) if score is not None)
