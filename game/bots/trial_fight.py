"""Measures how strong a build is: a bot fights with it in two bouts, each against a `RisingWave`.

A real wave is lost either to its crowd or to its guard, and builds differ in which. So one bout has the
wave's hunters, and the other has only its guard. A real wave also lasts long enough for small wounds to add
up. So the health that the bot destroys counts only by the least share of its own health that it has had.

A seed fixes the wave, the enemies and the sides that they come from. So compare builds on the same seeds.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import fsum, sqrt
from typing import NamedTuple

from game.bots.fighter import play_tick
from game.bots.habits import HabitPilot, Habits
from game.bots.pilot import REACTION_TICKS
from game.bots.rising_wave import RisingWave, dealt_wave
from game.campaign.fight import start_ledger
from game.campaign.run import player_with, waves_in_order
from game.content.catalog import Content
from game.content.schema.campaign import Group, Wave
from game.errors import BadInputError
from game.match.local import LocalMatch
from game.sim.core.events import HIT, SPAWN, bits_of
from game.sim.core.maths import TICK_RATE
from game.sim.io.ledger import Source
from game.sim.world import World

_LATE_SHARE = 0.4  # The late waves are this share of a run, at its end.
_CROWD_SECONDS, _GUARD_SECONDS = 60, 40  # A bout ends at this time, if the bot has not fallen.
_LEAST_GUARD_SHARE = 0.01  # Of the crowd's score. A build that never beats the healing still scores.
_HITS, _SPAWNS = bits_of(HIT), bits_of(SPAWN)


class Build(NamedTuple):
    """All that a player brings to a fight."""

    cards: tuple[str, ...]
    relics: tuple[str, ...] = ()  # These include the relics of the start.
    upgrades: tuple[tuple[str, int], ...] = ()  # How many of each of the shop's upgrades.
    habits: Habits = Habits()


class Outcome(NamedTuple):
    score: float  # In points of health. Overkill and what was healed again do not count.
    seconds: float
    dealt: dict[Source, float]  # The damage by the card, ability or effect that dealt it.


def has_enemies(wave: Wave) -> bool:
    return bool(wave.hunters or (wave.budget and wave.pool) or wave.camps)


@lru_cache(maxsize=4)
def late_waves(content: Content) -> tuple[str, ...]:
    """Returns the last waves of a run. Those with a boss are left out, unless there are no others."""
    ids = [id_ for id_ in waves_in_order(content) if has_enemies(content.waves[id_])]
    if not ids:
        raise BadInputError("no wave in waves.json has any enemies")
    late = ids[-max(round(_LATE_SHARE * len(ids)), 1) :]
    plain = [id_ for id_ in late if not any(content.enemies[c.kind].boss for c in content.waves[id_].camps)]
    return tuple(plain or late)


def trial_fight(
    content: Content,
    build: Build,
    seed: int,
    waves: Sequence[str] = (),
    on_start: Callable[[LocalMatch], None] | None = None,
) -> Outcome:
    """Consecutive seeds take `waves` in turn, which are the late waves by default.

    The score is a geometric mean in which the crowd's bout counts three times, and the guard's once.
    """
    waves = waves or late_waves(content)
    wave, packs = dealt_wave(content, waves[seed % len(waves)], seed)
    crowd = _bout(content, build, seed, wave, packs, on_start)
    if not (packs and wave.camps):
        return crowd
    guard, dealt = _bout(content, build, seed, wave, [], on_start), Counter(crowd.dealt)
    dealt.update(guard.dealt)
    even_mean = sqrt(crowd.score * max(guard.score, _LEAST_GUARD_SHARE * crowd.score))
    score = sqrt(crowd.score * even_mean)
    return Outcome(round(score, 2), crowd.seconds + guard.seconds, dict(dealt))


def _bout(
    content: Content,
    build: Build,
    seed: int,
    wave: Wave,
    packs: list[Group],
    on_start: Callable[[LocalMatch], None] | None,
) -> Outcome:
    arena = content.arenas[wave.arena]
    centre = (arena.width / 2, arena.height / 2)
    player = player_with(content, build.cards, build.relics, dict(build.upgrades), centre)
    size, look = (arena.width, arena.height), wave.look or arena.look
    world = World(content, size, arena.walls, seed, [player], look=look)
    match, ledger, rising = LocalMatch(world), start_ledger(world), RisingWave(world, wave, packs, seed)
    if on_start:
        on_start(match)
    pilot, pool, body = HabitPilot(match, build.habits), world.enemies.pool, world.players.bodies
    arrived, counted = 0.0, pool.next_id  # The full health of all enemies so far, and the next id to count.
    score, destroyed, least_health = 0.0, 0.0, 1.0
    while least_health and world.tick < (_CROWD_SECONDS if packs else _GUARD_SECONDS) * TICK_RATE:
        match.command(*rising.turn(destroyed))
        for _ in _turn(match, pilot):
            if pool.next_id != counted:
                first = pool.columns.id[: pool.count].searchsorted(counted)
                arrived += fsum(pool.columns.max_hp[first : pool.count].tolist())
                counted = pool.next_id
            if world.log.has_any(_HITS):
                ledger.add_events(world.log)
        before, destroyed = destroyed, max(arrived - fsum(pool.cells.hp[: pool.count]), 0.0)
        score += (destroyed - before) * least_health
        least_health = min(least_health, body.hp[0] / body.max_hp[0])
    return Outcome(round(max(score, 0.0), 2), world.tick / TICK_RATE, ledger.dealt_by(0))


def _turn(match: LocalMatch, pilot: HabitPilot) -> Iterator[None]:
    """Plays until the next decision. It yields after each spawn, since a newcomer may soon die."""
    end = match.tick + REACTION_TICKS
    while match.tick < end:
        play_tick(match, pilot, hurry=_SPAWNS)
        yield
