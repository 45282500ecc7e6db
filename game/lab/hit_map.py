"""Measures the hit map: at which positions a target would be hit, and how soon.

Many cells' bolts and targets fly in one real world at once. Each cell has its own copy of the lab's caster
and walls, and the copies are too far apart to affect each other.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, sqrt

import numpy as np

from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.lab.turning import CASTER_X, Setup
from game.sim.core.columns import NOBODY, PlayerBodies
from game.sim.core.events import HIT
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World

_SPAWNS_PER_STEP = 150
_ROOMS_PER_WORLD = 64  # Every bolt is tested against every wall of its world.


def hit_times(
    content: Content, setup: Setup, rate: float, targets: Floats, seconds: Floats
) -> Iterator[None]:
    """Fills `seconds` with the time to hit each target (NaN for a miss). Yields after each short step."""
    seconds[:] = np.nan
    setup = replace(setup, shot=replace(setup.shot, homing=float(rate)))
    count = _ROOMS_PER_WORLD if setup.has_room else len(targets)
    for first in range(0, len(targets), count):
        yield from _in_one_world(content, setup, targets[first : first + count], seconds[first:])


def _in_one_world(content: Content, setup: Setup, targets: Floats, seconds: Floats) -> Iterator[None]:
    shot, side = setup.shot, ceil(sqrt(len(targets)))
    spacing = ceil(setup.reach + shot.homing_range + 2 * shot.radius + 2 * np.abs(targets).max())
    origins = (np.column_stack(np.divmod(np.arange(len(targets)), side)) + 1.0) * spacing
    walls = [wall for x, y in origins.tolist() for wall in setup.walls(x, y)]
    world = World(with_target(content), ((side + 1) * spacing,) * 2, walls)
    for first in range(0, len(targets), _SPAWNS_PER_STEP):
        places = (origins + targets)[first : first + _SPAWNS_PER_STEP].tolist()
        world.step([c.Spawn(TARGET, (x, y), UNKILLABLE) for x, y in places])
        yield
    if shot.needs_caster:
        world.step([c.AddPlayer((spacing + CASTER_X, spacing), (), invulnerable=True)])
    rays = np.hstack((origins, np.broadcast_to((1.0, 0.0), origins.shape)))
    world.bullets.launch(shot, rays, NOBODY, world.next_move)
    if shot.needs_caster:
        _give_each_bolt_a_caster(world, origins)
    tick = 0
    while world.bullets.pool.count:
        # A beam takes one tick. Thousands of them take more, so their targets wait for them.
        is_waiting = shot.beam > 0 and tick > 0
        commands = []
        if setup.motion != "still":
            velocities = np.zeros(targets.shape) if is_waiting else setup.velocities(targets, tick)
            commands.append(c.Steer(np.arange(len(targets)), velocities))
        world.step(commands)
        tick += not is_waiting
        seconds[world.events["enemy"][world.events["type"] == HIT]] = tick / TICK_RATE
        yield


def _give_each_bolt_a_caster(world: World, origins: Floats) -> None:
    """A world has few seats, so the bolts are shown a copy of its one player's body at each origin."""
    count, body = len(origins), world.players.as_targets._asdict()
    copies = {name: np.repeat(column[:1], count) for name, column in body.items() if name != "number"}
    copies |= {"x": origins[:, 0] + CASTER_X, "y": origins[:, 1].copy()}
    world.players.as_targets = PlayerBodies(**copies, number=count)
    world.bullets.pool.columns.caster[:count] = np.arange(count)
    world.log.arguments.drop()
