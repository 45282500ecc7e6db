"""A duel: one cast, from a random distance and aim, at one target that cannot die."""

from collections import deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.content.catalog import Content
from game.dps.dummies import MOTIONS, TARGET, UNKILLABLE, velocity, with_target
from game.errors import BadInputError
from game.experiments.trials.base import Experiment, Values, require_a_cast, require_one_of
from game.experiments.trials.measures import Measure, share
from game.sim.core.columns import NOBODY
from game.sim.core.events import HIT, bits_of
from game.sim.core.maths import TICK_RATE, Generator, cos_sin_degrees, ticks
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot

_CENTRE = 4096.0  # The arena is so large that its edges play no part.
_LONGEST = 30.0  # Seconds.
_FARTHEST = 2000
_LEAST_ROOM = 50
_HITS = bits_of(HIT)
_STAND = c.Move(0, (0.0, 0.0))
_LOOK_EVERY = 15  # The ticks between the caster's steps, and between checks for bolts still in flight.


@dataclass(frozen=True, kw_only=True)
class Duel:
    """`target` is one of the lab's motions, or a kind of enemy. The caster backs away from an enemy."""

    target: str = "still"
    distance: tuple[float, float] = (250.0, 400.0)
    aim: float = 15.0  # The largest error of the aim, in degrees.
    target_speed: float = 150.0  # The speed of a dummy that follows a motion.
    within: float | None = None  # A hit after this many seconds counts as a miss.
    room: float | None = None  # Walls stand this far behind and beside the two. With None there are none.

    def time_to_hit(self, content: Content, weapon: Sequence[str] | Shot, seed: int) -> float | None:
        """Returns the seconds until the first hit, or None for a miss. `weapon` is a wand or one shot."""
        last = deque(self.cast(content, weapon, seed, hurries=True), maxlen=1)  # It ends at its first hit.
        return last[0].tick / TICK_RATE if last and _has_hit(last[0]) else None

    def cast(
        self, content: Content, weapon: Sequence[str] | Shot, seed: int, hurries: bool = False
    ) -> Iterator[World]:
        """Yields the world after each tick, until the cast has hit or can no longer hit.

        If it `hurries`, it leaves out quiet ticks.
        """
        random = Generator(seed)
        distance = random.between(*self.distance)
        dx, dy = cos_sin_degrees(random.between(-self.aim, self.aim))
        follows_motion = self.target in MOTIONS and self.target not in content.enemies
        start = self.room or _CENTRE  # The caster's x and y.
        size = (2 * start + distance, 2 * start) if self.room else (2 * start, 2 * start)
        setup: list[c.Command] = [
            c.AddPlayer((start, start), () if isinstance(weapon, Shot) else tuple(weapon), True, True),
            c.Spawn(TARGET if follows_motion else self.target, (start + distance, start), hp=UNKILLABLE),
        ]
        world = World(with_target(content), size, seed=random.bits(), setup=setup)
        # The motion starts at a random phase. Otherwise every trial would see the same first step.
        phase, wind_up = random.below(10_000), ticks(content.abilities[content.rules.player.cast].windup)
        commands: list[c.Command] = [
            c.Launch(weapon, np.array([(start, start, dx, dy)]), 0 if weapon.needs_caster else NOBODY)
            if isinstance(weapon, Shot)
            else c.Cast(0, (start + dx * distance, start + dy * distance))
        ]
        walk, end = (0.0, 0.0), _last_tick_within(self.within or _LONGEST)
        while world.tick < end:
            last = min(world.tick + _LOOK_EVERY - world.tick % _LOOK_EVERY, end)
            if follows_motion:
                before, walk = walk, velocity(self.target, self.target_speed, world.tick + phase)
                if walk != before:
                    commands.append(c.Steer(np.array([0]), np.array([walk])))
                else:
                    last = self._walks_until(walk, phase, range(world.tick + 1, last))
            world.step_until(last if hurries and world.tick else 0, commands, _HITS)  # Cast only once.
            commands = []
            yield world
            if _has_hit(world):
                return
            if world.tick % _LOOK_EVERY == 0:
                if world.tick > wind_up and not _cast_in_flight(world):
                    return
                if not follows_motion:
                    commands.append(_keep_away(world, distance))

    def _walks_until(self, walk: c.Point, phase: int, coming: range) -> int:
        turns = (tick for tick in coming if velocity(self.target, self.target_speed, tick + phase) != walk)
        return next(turns, coming.stop)


@dataclass(frozen=True, kw_only=True)
class Duels(Duel, Experiment):
    """The experiment `duel`. An empty `wand` stands for the starting wand."""

    kind: ClassVar = "duel"
    measures: ClassVar = (
        share("hit_rate", "casts that hit"),
        Measure("time_to_hit", "time to hit (s)", low=0, high=_LONGEST),
    )
    default_trials: ClassVar = 200
    trials_per_task: ClassVar = 50

    wand: tuple[str, ...] = ()

    def title(self, varied: Container[str]) -> str:
        against = "each target" if "target" in varied else self.target
        within = f", within {self.within:g} s" if self.within and "within" not in varied else ""
        room = f", {self.room:g} px from the walls" if self.room and "room" not in varied else ""
        return f"{' + '.join(self.wand) or 'The starting wand'} against {against}{room}{within}"

    def measures_for(self, content: Content) -> tuple[Measure, ...]:
        hit_rate, time_to_hit = self.measures
        return hit_rate, time_to_hit._replace(high=self.within or _LONGEST)

    @property
    def has_walls(self) -> bool:
        return self.room is not None

    def cards(self, content: Content) -> frozenset[str]:
        return frozenset(self._wand(content))

    def check(self, content: Content) -> None:
        require_one_of("target", self.target, [*MOTIONS, *content.enemies])
        require_a_cast(self._wand(content), content)
        if not 0 <= self.distance[0] <= self.distance[1] <= _FARTHEST:
            raise BadInputError(
                f"the distance should run from a least to a most, within 0 to {_FARTHEST:,} px"
            )
        if not 0 <= self.aim <= 180:
            raise BadInputError(f"the aim should be 0 to 180 degrees off, but is {self.aim:g}")
        if self.within is not None and not 1 / TICK_RATE <= self.within <= _LONGEST:
            raise BadInputError(f"within should be one tick to {_LONGEST:g} seconds, but is {self.within:g}")
        if self.room is not None and not _LEAST_ROOM <= self.room <= _FARTHEST:
            raise BadInputError(f"the room should be {_LEAST_ROOM} to {_FARTHEST:,} px, but is {self.room:g}")

    def play(self, content: Content, seed: int) -> Iterator[World]:
        return self.cast(content, self._wand(content), seed)

    def values(self, content: Content, seed: int) -> Values:
        seconds = self.time_to_hit(content, self._wand(content), seed)
        return [int(seconds is not None), seconds]

    def _wand(self, content: Content) -> tuple[str, ...]:
        return self.wand or content.rules.wand.cards


def _last_tick_within(seconds: float) -> int:
    nearest = round(seconds * TICK_RATE)
    return nearest if nearest / TICK_RATE <= seconds else nearest - 1


def _has_hit(world: World) -> bool:
    return world.log.has_any(_HITS)


def _cast_in_flight(world: World) -> bool:
    pool, shots = world.bullets.pool, world.bullets.shots
    return any(not shots[row].hostile for row in pool.columns.shot[: pool.count].tolist())


def _keep_away(world: World, distance: float) -> c.Move:
    (x, y), (other_x, other_y) = world.players.position(0), world.enemies.position(0)
    dx, dy = x - other_x, y - other_y
    return c.Move(0, (dx, dy)) if dx * dx + dy * dy < distance * distance else _STAND
