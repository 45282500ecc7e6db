"""Measures the hit map: at which positions a target would be hit, and how soon.

All cells' bolts and targets fly in one real world at once. The pairs are too far apart to affect each other.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, sqrt

import numpy as np

from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.lab.turning import Setup
from game.sim.core.events import HIT
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World

_SPAWNS_PER_STEP = 150


def hit_times(
    content: Content, setup: Setup, rate: float, targets: Floats, seconds: Floats
) -> Iterator[None]:
    """Fills `seconds` with the time to hit each target (NaN for a miss). Yields after each short step."""
    seconds[:] = np.nan
    side = ceil(sqrt(len(targets)))
    spacing = ceil(setup.reach + setup.shot.homing_range + 2 * setup.shot.radius + 2 * np.abs(targets).max())
    origins = (np.column_stack(np.divmod(np.arange(len(targets)), side)) + 1.0) * spacing
    world = World(with_target(content), ((side + 1) * spacing,) * 2)
    for first in range(0, len(targets), _SPAWNS_PER_STEP):
        places = (origins + targets)[first : first + _SPAWNS_PER_STEP].tolist()
        world.step([c.Spawn(TARGET, (x, y), UNKILLABLE) for x, y in places])
        yield
    rays = np.hstack((origins, np.broadcast_to((1.0, 0.0), origins.shape)))
    commands: list[c.Command] = [c.Launch(replace(setup.shot, homing=float(rate)), rays)]
    for tick in range(max(ticks(setup.shot.lifetime), 1)):
        if setup.motion != "still":
            commands.append(c.Steer(np.arange(len(targets)), setup.velocities(targets, tick)))
        world.step(commands)
        commands = []
        seconds[world.events["enemy"][world.events["type"] == HIT]] = (tick + 1) / TICK_RATE
        yield
