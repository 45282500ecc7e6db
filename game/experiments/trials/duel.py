"""A duel: one cast, from a random distance and aim, at one target that cannot die."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.content.catalog import Content
from game.dps.dummies import MOTIONS, TARGET, UNKILLABLE, velocity, with_target
from game.sim.core.events import HIT
from game.sim.core.maths import TICK_RATE, Generator, cos_sin_degrees, ticks
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot

_CENTRE = 4096.0  # The arena is so large that its edges play no part.
_LONGEST = 30 * TICK_RATE
_LOOK_EVERY = 15  # The ticks between the caster's steps, and between checks for bolts still in flight.


@dataclass(frozen=True, kw_only=True)
class Duel:
    """`target` is one of the lab's motions, or a kind of enemy. The caster backs away from an enemy."""

    target: str = "still"
    distance: tuple[float, float] = (250.0, 400.0)
    aim: float = 15.0  # The largest error of the aim, in degrees.
    target_speed: float = 150.0  # The speed of a dummy that follows a motion.

    def time_to_hit(self, content: Content, weapon: Sequence[str] | Shot, seed: int) -> float | None:
        """Returns the seconds until the first hit, or None for a miss. `weapon` is a wand or one shot."""
        random = Generator(seed)
        distance = random.between(*self.distance)
        dx, dy = cos_sin_degrees(random.between(-self.aim, self.aim))
        follows_motion = self.target in MOTIONS and self.target not in content.enemies
        setup: list[c.Command] = [
            c.AddPlayer((_CENTRE, _CENTRE), () if isinstance(weapon, Shot) else tuple(weapon), True, True),
            c.Spawn(TARGET if follows_motion else self.target, (_CENTRE + distance, _CENTRE), hp=UNKILLABLE),
        ]
        world = World(with_target(content), (2 * _CENTRE,) * 2, seed=random.bits(), setup=setup)
        # The motion starts at a random phase. Otherwise every trial would see the same first step.
        phase, wind_up = random.below(10_000), ticks(content.abilities[content.rules.player.cast].windup)
        commands: list[c.Command] = [
            c.Launch(weapon, np.array([(_CENTRE, _CENTRE, dx, dy)]))
            if isinstance(weapon, Shot)
            else c.Cast(0, (_CENTRE + dx * distance, _CENTRE + dy * distance))
        ]
        walk = (0.0, 0.0)
        while world.tick < _LONGEST:
            if follows_motion:
                before, walk = walk, velocity(self.target, self.target_speed, world.tick + phase)
                if walk != before:
                    commands.append(c.Steer(np.array([0]), np.array([walk])))
            world.step(commands)
            commands = []
            if world.log.event_count and HIT in world.events["type"].tolist():
                return world.tick / TICK_RATE
            if world.tick % _LOOK_EVERY == 0:
                if world.tick > wind_up and not _cast_in_flight(world):
                    break
                if not follows_motion:
                    commands.append(_keep_away(world, distance))
        return None


def _cast_in_flight(world: World) -> bool:
    pool, shots = world.bullets.pool, world.bullets.shots
    return any(not shots[row].hostile for row in pool.columns.shot[: pool.count].tolist())


def _keep_away(world: World, distance: float) -> c.Move:
    (x, y), (other_x, other_y) = world.players.position(0), world.enemies.position(0)
    dx, dy = x - other_x, y - other_y
    return c.Move(0, (dx, dy) if dx * dx + dy * dy < distance * distance else (0.0, 0.0))
