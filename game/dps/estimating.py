"""A quick guess at the sustained damage of many wands: one cast of each, all in one world.

The guess only decides which wands are worth a full measurement.
"""

from collections.abc import Sequence

import numpy as np

from game import limits
from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.dps.firing import COUNTED_TICKS, SETTLING_TICKS
from game.dps.measuring import DISTANCE, Against
from game.sim.core.events import CAST, DAMAGE, HIT
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import Wand
from game.spells.rows import Row

MOST_AT_ONCE = limits.PLAYERS
# Each wand has a booth. They are staggered, so that a bolt flying straight down misses the next one's dummy.
_ROOM, _STAGGER = 4000.0, 61.0
_FIRING_TICKS = 3 * TICK_RATE  # An effect stacks up to a limit, so a wand with one fires for this long.
_LAST_TICK = 7 * TICK_RATE


def _booth(number: int) -> c.Point:
    return _ROOM / 2 + number * _STAGGER, _ROOM / 2 + number * _ROOM


def _casts_a_second(wand: Wand, content: Content, limited: bool) -> float:
    """As its wait and the starting mana allow, over the part of a full measurement that counts."""
    player, cast = content.rules.player, content.abilities[content.rules.player.cast]
    cost = wand.mana_cost + cast.mana_cost if limited else 0.0
    if cost > player.mana or not wand.volley:
        return 0.0
    wait = max(ticks(cast.cooldown + wand.wait), ticks(cast.windup) + ticks(cast.recovery), 1)

    def casts_by(tick: int) -> float:
        return min(tick / wait, (player.mana + player.mana_regen * tick / TICK_RATE) / max(cost, 1e-9))

    return (casts_by(SETTLING_TICKS + COUNTED_TICKS) - casts_by(SETTLING_TICKS)) * TICK_RATE / COUNTED_TICKS


def _firing_ticks(wand: Wand, rate: float) -> range:
    if not rate:
        return range(0)
    has_effects = any(node.shot.effects for _, node in wand.nodes() if node.shot)
    return range(1, _FIRING_TICKS if has_effects else 2, max(round(TICK_RATE / rate), 1))


def screen(rows: Sequence[Row], content: Content, against: Against, limited_mana: bool = True) -> list[float]:
    """For up to `MOST_AT_ONCE` rows. One that the game refuses gets 0."""
    booths, places = [_booth(number) for number in range(len(rows))], [(0.0, 0.0), *against.bystanders]
    setup: list[c.Command] = [
        c.AddPlayer(at, row, infinite_mana=True) for at, row in zip(booths, rows, strict=True)
    ]
    setup += [
        c.Spawn(TARGET, (x + DISTANCE + dx, y + dy), UNKILLABLE) for x, y in booths for dx, dy in places
    ]
    size = (_ROOM + len(rows) * _STAGGER, len(rows) * _ROOM)
    world = World(with_target(content), size, setup=setup)

    wands = [caster.wand for caster in world.players.casters]
    rates = [
        _casts_a_second(wand, content, limited_mana) if wand.cards == row else 0.0
        for wand, row in zip(wands, rows, strict=True)
    ]
    script: dict[int, list[c.Command]] = {}
    for seat, (x, y) in enumerate(booths):
        cast = c.Cast(seat, (x + DISTANCE, y))
        for tick in _firing_ticks(wands[seat], rates[seat]):
            script.setdefault(tick, []).append(cast)

    casts, direct, lingering = _fire(world, script, len(places))
    return [
        round(direct[seat] / max(casts[seat], 1) * rate + lingering[seat], 2)
        for seat, rate in enumerate(rates)
    ]


def _fire(world: World, script: dict[int, list[c.Command]], dummies: int) -> list[list[float]]:
    """For each booth: its casts, the damage of all their hits, and that of effects in their worst second."""
    booths = world.players.pool.count
    casts, direct = np.zeros(booths), np.zeros(booths)
    lingering = np.zeros((_LAST_TICK // TICK_RATE + 1, booths))
    while world.tick < _LAST_TICK and (world.tick < _FIRING_TICKS or world.bullets.pool.count):
        world.step(script.get(world.tick + 1, ()))
        if len(events := world.events):
            kind, booth, amount = events["type"], events["enemy"] // dummies, events["amount"]
            hits, over_time = (kind == HIT) & (booth == events["player"]), kind == DAMAGE
            np.add.at(casts, events["player"][kind == CAST], 1)
            np.add.at(direct, booth[hits], amount[hits])
            np.add.at(lingering[world.tick // TICK_RATE], booth[over_time], amount[over_time])
    return [casts.tolist(), direct.tolist(), lingering.max(axis=0).tolist()]
