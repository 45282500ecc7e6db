"""The scenes that the benchmark times. Tests use the same ones."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.content.catalog import Content
from game.content.schema.ranges import unchecked
from game.errors import BadInputError
from game.jit.decorators import tick_kernel
from game.sim.core.columns import NOBODY
from game.sim.core.events import END
from game.sim.core.maths import Generator
from game.sim.core.pool import Floats, Records
from game.sim.io import commands as c
from game.sim.rules.arrivals import camp_guard
from game.sim.world import World
from game.spells.evaluator import evaluate

_SIDE, _ENEMIES, _BULLETS = 2048.0, 500, 1500
_WALK, _UNKILLABLE = 60.0, 1e12
_LIFETIME_TICKS = 120
_CLEARANCE = 420.0  # This is just beyond the default homing range of 400 px.


@tick_kernel
def _reseat(events: Records, seat_of: NDArray[np.int32], next_id: int, seats: Floats, rays: Floats) -> int:
    """Fills `rays` with the starting places of the bullets that ended, and returns how many."""
    count, mask = 0, len(seat_of) - 1
    for event in events:
        if event["type"] == END:
            seat_of[(next_id + count) & mask] = seat_of[event["bullet"] & mask]
            count += 1
    for n in range(count):  # With no branch in this loop, the processor fetches many rows at once.
        seat = seat_of[(next_id + n) & mask]
        for part in range(4):
            rays[n, part] = seats[seat, part]
    return count


class Crowd:
    """Unkillable walking dummies and homing, bouncing sparks. A spent spark starts again where it began."""

    def __init__(self, content: Content, scale: int) -> None:
        if "dummy" not in content.enemies:
            raise BadInputError('the benchmark needs the enemy "dummy"')
        spark = evaluate(["spark_bolt"], content).volley
        if not spark:
            raise BadInputError('the benchmark needs "spark_bolt" to be an action')
        self._shot = replace(spark[0][1], homing=3.0, bounce=1, lifetime=_LIFETIME_TICKS / 60)
        self._random, self._side = Generator(1), _SIDE * sqrt(scale)
        dummies = (self._dummy(n, _ENEMIES * scale) for n in range(_ENEMIES * scale))
        self.world = World(content, (self._side, self._side), setup=dummies)
        self._starts = np.array([self._random_start() for _ in range(_BULLETS * scale)])
        # A ring buffer from a bullet's id to its start. It grows to hold every id since the oldest bullet's.
        power_of_two = 1 << len(self._starts).bit_length()
        self._start_of, self._oldest_id = np.arange(power_of_two, dtype=np.int32), 0
        self._rays = self._starts.copy()

    def next_commands(self) -> Sequence[c.Command]:
        return (unchecked(c.Launch, {"shot": self._shot, "rays": self._free_starts(), "caster": NOBODY}),)

    def _free_starts(self) -> Floats:
        world, count = self.world, len(self._starts)
        if world.tick:
            pool = world.bullets.pool
            while len(self._start_of) < pool.next_id + count - self._oldest_id:
                self._start_of = np.tile(self._start_of, 2)  # Each id finds its old entry in either half.
            count = _reseat(world.events, self._start_of, pool.next_id, self._starts, self._rays)
            self._oldest_id = pool.columns.id.item(0) if pool.count else pool.next_id
        return self._rays[:count].copy()

    def _anywhere(self) -> tuple[float, float]:
        return self._random.between(0, self._side), self._random.between(0, self._side)

    def _dummy(self, number: int, count: int) -> c.Spawn:
        dx, dy = self._random.direction()
        return c.Spawn("dummy", self._anywhere(), _UNKILLABLE, velocity=(dx * _WALK, dy * _WALK))

    def _random_start(self) -> tuple[float, ...]:
        return (*self._anywhere(), *self._random.direction())


class OutOfRange(Crowd):
    """The dummies walk along lines, and the sparks fly down the lanes between, never near enough to lock."""

    @property
    def _lanes(self) -> int:
        return int(self._side / 1000)

    def _dummy(self, number: int, count: int) -> c.Spawn:
        lines = self._lanes + 1
        at = (self._side * (number + 0.5) / count, self._side * (number % lines) / self._lanes)
        return c.Spawn("dummy", at, _UNKILLABLE, velocity=(_WALK if number // lines % 2 else -_WALK, 0.0))

    def _random_start(self) -> tuple[float, ...]:
        random, lane = self._random, self._side / self._lanes
        y = lane * random.below(self._lanes) + random.between(_CLEARANCE, lane - _CLEARANCE)
        return (random.between(0, self._side), y, 1.0 if random.below(2) else -1.0, 0.0)


class Flights(Crowd):
    """The crowd, with an equal share of its launches for each way of flying. A player is their caster."""

    _WAYS: tuple[dict[str, Any], ...] = (
        {},
        {"ricochet": 3},
        {"turn_back": 0.2, "pierce": 1},
        {"orbit": 600.0, "rehit": 0.5, "pierce": 1, "lifetime": 0.75},
        {"weave": 18.0},
        {"homing_delay": 0.3},
        {"beam": 700.0, "speed": 900.0},  # As long and as fast as Chain Lightning.
        {"hostile": True, "element": "hostile", "lifetime": 0.25},  # Else most would soon be these idle ones.
    )

    def __init__(self, content: Content, scale: int) -> None:
        super().__init__(content, scale)
        self._shots = deque(replace(self._shot, **keys) for keys in self._WAYS)

    def next_commands(self) -> Sequence[c.Command]:
        middle, rays, ways = self._side / 2, self._free_starts(), len(self._shots)
        commands: list[c.Command] = [] if self.world.tick else [c.AddPlayer((middle, middle), None, True)]
        self._shots.rotate()
        for way, shot in enumerate(self._shots):
            share = rays[len(rays) * way // ways : len(rays) * (way + 1) // ways]
            commands.append(c.Launch(shot, share, -1 if shot.hostile else 0))
        return commands


class LateBattle:
    """The ninth wave's arena and strength, with every kind of enemy replaced as it dies.

    An invulnerable player laps the camps with a wand that burns, slows, dazes, shoves and triggers.
    """

    _WAND = (
        "modifier_homing", "modifier_bounce", "modifier_stun", "modifier_knockback", "circuit_fan",
        "fire_bolt", "frost_bolt", "trigger_bolt", "blast",
    )  # fmt: skip
    _HUNTERS = ("swarmer", "hunter", "swarmer", "shooter", "swarmer", "dodger")
    _COUNT = 120

    def __init__(self, content: Content, scale: int) -> None:
        waves = sorted(content.waves.values(), key=lambda wave: wave.order)
        if not waves:
            raise BadInputError("the battle benchmark needs a wave")
        self._wave = waves[max(len(waves) - 2, 0)]
        self._arena = arena = content.arenas[self._wave.arena]
        self._random, self._count = Generator(1), self._COUNT * scale
        player = c.AddPlayer((arena.width * 0.3, arena.height * 0.3), self._WAND, True, True)
        look = self._wave.look or arena.look
        self.world = World(content, (arena.width, arena.height), arena.walls, 1, [player], look=look)

    def next_commands(self) -> Sequence[c.Command]:
        world, random, wave = self.world, self._random, self._wave
        x, y = world.players.position(0)
        commands: list[c.Command] = [c.Cast(0, (x + 100, y + 40 - world.tick % 80))]
        if world.tick % 240 == 0:
            commands.append(c.Move(0, ((1, 0), (0, 0.7), (-1, 0), (0, -0.7))[world.tick // 240 % 4]))
        if world.tick % 1800 == 0:
            commands += self._missing_camps()
        pool = world.enemies.pool
        for number in range(pool.next_id, pool.next_id + self._count - pool.count):
            at = (random.between(0, self._arena.width), random.between(0, self._arena.height))
            commands.append(
                c.Spawn(self._HUNTERS[number % 6], at, vigour=wave.hunter_health, power=wave.power)
            )
        return commands

    def _missing_camps(self) -> list[c.Command]:
        enemies = self.world.enemies.pool
        held = enemies.columns.camp[: enemies.count].tolist()
        return [
            camp_guard(self._wave, "guardian" if camp else "warden", site, site, camp)
            for camp, site in enumerate(self._arena.camps)
            if camp not in held
        ]
