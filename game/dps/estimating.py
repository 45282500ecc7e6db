"""Estimates the sustained damage of many wands quickly, from one cast of each in a shared world.

The estimate only decides which wands are worth a full measurement.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from game import limits
from game.content.catalog import Content
from game.dps.dummies import TARGET, UNKILLABLE, with_target
from game.dps.firing import COUNTED_TICKS, SETTLING_TICKS
from game.dps.measuring import DISTANCE, Against
from game.sim.core.events import CAST, DAMAGE, EVENT, HIT
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.pool import Records
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import Wand
from game.spells.rows import Row

MOST_AT_ONCE = limits.PLAYERS
# Each wand has its own lane. Lanes are staggered, so a bolt that flies straight down misses the next dummy.
_SPACING, _STAGGER = 4000.0, 61.0
_FIRING_TICKS = 3 * TICK_RATE  # An effect stacks up to a limit, so a wand with one fires for this long.
_LAST_TICK = 7 * TICK_RATE
_MOST_BYTES = 2**20  # A second with more events than fit in this is counted in parts.


def _lane_start(number: int) -> c.Point:
    return _SPACING / 2 + number * _STAGGER, _SPACING / 2 + number * _SPACING


def _casts_per_second(wand: Wand, content: Content, limited: bool) -> float:
    """Returns the rate that the wait and the starting mana allow, in the counted half of a `DamageTest`."""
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
    """Returns the estimated damage per second of up to `MOST_AT_ONCE` rows. A refused wand gets 0."""
    lanes, places = [_lane_start(number) for number in range(len(rows))], [(0.0, 0.0), *against.bystanders]
    setup: list[c.Command] = [
        c.AddPlayer(at, row, infinite_mana=True) for at, row in zip(lanes, rows, strict=True)
    ]
    setup += [c.Spawn(TARGET, (x + DISTANCE + dx, y + dy), UNKILLABLE) for x, y in lanes for dx, dy in places]
    size = (_SPACING + len(rows) * _STAGGER, len(rows) * _SPACING)
    world = World(with_target(content), size, setup=setup)

    wands = [caster.wand for caster in world.players.casters]
    rates = [
        _casts_per_second(wand, content, limited_mana) if wand.cards == row else 0.0
        for wand, row in zip(wands, rows, strict=True)
    ]
    script: dict[int, list[c.Command]] = {}
    for seat, (x, y) in enumerate(lanes):
        cast = c.Cast(seat, (x + DISTANCE, y))
        for tick in _firing_ticks(wands[seat], rates[seat]):
            script.setdefault(tick, []).append(cast)

    casts, direct, from_effects = _fire(world, script, len(places))
    return [
        round(direct[seat] / max(casts[seat], 1) * rate + from_effects[seat], 2)
        for seat, rate in enumerate(rates)
    ]


def _events_by_second(world: World, script: dict[int, list[c.Command]]) -> Iterator[tuple[int, Records]]:
    """Plays the script. Yields each second's number with its events, which is quicker than each tick's."""
    second, rows = 0, bytearray()
    while world.tick < _LAST_TICK and (world.tick < _FIRING_TICKS or world.bullets.pool.count):
        world.step(script.get(world.tick + 1, ()))
        if world.tick // TICK_RATE > second or len(rows) > _MOST_BYTES:
            yield second, np.frombuffer(rows, EVENT)
            second, rows = world.tick // TICK_RATE, bytearray()
        if world.log.event_count:
            rows += world.events.tobytes()
    yield second, np.frombuffer(rows, EVENT)


def _fire(world: World, script: dict[int, list[c.Command]], dummies: int) -> list[list[float]]:
    """Returns three lists, by lane: casts, damage from hits, and damage from effects in their best second."""
    lanes = world.players.pool.count
    casts, direct = np.zeros(lanes), np.zeros(lanes)
    from_effects = np.zeros((_LAST_TICK // TICK_RATE + 1, lanes))
    for second, events in _events_by_second(world, script):
        kind, lane, amount = events["type"], events["enemy"] // dummies, events["amount"]
        hits, over_time = (kind == HIT) & (lane == events["player"]), kind == DAMAGE
        np.add.at(casts, events["player"][kind == CAST], 1)
        np.add.at(direct, lane[hits], amount[hits])
        np.add.at(from_effects[second], lane[over_time], amount[over_time])
    return [casts.tolist(), direct.tolist(), from_effects.max(axis=0).tolist()]
