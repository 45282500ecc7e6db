"""Measures how strong a build is: a bot fights with it until it falls, in a wave that keeps rising.

The wave's enemies come at their usual rate without end. Each newcomer's health is in proportion to all the
health destroyed so far, so the wave soon outgrows any build. Once the bot falls behind, newcomers are also
faster and hit harder, so it cannot run for ever. The score is the health destroyed. A build with twice the
damage has the same fight against twice the health, so it scores twice as much, and takes about as long.
A build that lives longer destroys more too.

A seed fixes the wave, the enemies and the sides that they come from. So compare builds on the same seeds.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from math import fsum
from typing import NamedTuple

from game.bots.fighter import play_tick
from game.bots.habits import HabitPilot, Habits
from game.bots.pilot import REACTION_TICKS
from game.campaign.fight import start_ledger
from game.campaign.run import player_with, waves_in_order
from game.content.catalog import Content
from game.content.schema.campaign import Group, Wave
from game.errors import BadInputError
from game.match.local import LocalMatch
from game.sim.core.events import HIT, SPAWN, bits_of
from game.sim.core.maths import TICK_RATE, Generator
from game.sim.io.commands import Point, Spawn
from game.sim.io.ledger import Source
from game.sim.rules.arrivals import camp_guard
from game.sim.rules.wave_dealing import generate_wave
from game.sim.space.queries import nearest_free_point
from game.sim.world import World

_LATE_SHARE = 0.4  # The late waves are this share of a run, at its end.
_OPENING = 3.0  # The fight opens with this many seconds of the wave's hunters.
_RISE_TIME = 3.0  # As much health comes in this many seconds as has been destroyed in all.
_EASING = 0.95  # The least factor on an enemy's real health starts at 1, and shrinks by this at each turn.
_KEEPING_UP = 3.5  # With more seconds of hunters alive, newcomers' speed and damage rise in proportion.
_LONGEST = 45 * TICK_RATE  # A build that cannot fall is stopped here.
_MOST_BEHIND = 4.0  # The largest factor on speed and damage. At this factor no more hunters come.
_MOST_VIGOUR = 1e6
_PACK, _PACK_RADIUS = 8, 60.0  # A larger group comes in packs of this many, each from its own side.
_LEAST_SPAN = 20.0  # In seconds. A wave whose enemies all come at once is spread over this long.
_TRIES = 8  # For a free place to spawn.
_HITS, _SPAWNS = bits_of(HIT), bits_of(SPAWN)


class Build(NamedTuple):
    """All that a player brings to a fight."""

    cards: tuple[str, ...]
    relics: tuple[str, ...] = ()  # These include the relics of the start.
    upgrades: tuple[tuple[str, int], ...] = ()  # How many of each of the shop's upgrades.
    habits: Habits = Habits()


class Outcome(NamedTuple):
    score: float  # The health destroyed, without overkill and without what was healed again.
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


@lru_cache(maxsize=256)
def _dealt_wave(content: Content, id_: str, seed: int) -> tuple[Wave, list[Group]]:
    """Returns the wave for this seed, and its hunters as small packs in a random order."""
    wave, random = generate_wave(content, id_, seed), Generator(seed)
    packs = [
        group.model_copy(update={"count": min(group.count - sent, _PACK)})
        for group in wave.hunters
        for sent in range(0, group.count, _PACK)
    ]
    return wave, [packs.pop(random.below(len(packs))) for _ in range(len(packs))]


class _RisingWave:
    """Chooses the enemies to spawn. There is always one camp, so that the leash has its part in the fight."""

    def __init__(self, world: World, wave: Wave, packs: list[Group], seed: int) -> None:
        self._world, self._wave, self._random = world, wave, Generator(seed)
        self._packs, self._level, self._pressure = cycle(packs), 1.0, 1.0
        span, enemies = max(wave.span, _LEAST_SPAN), world.content.enemies
        self._packs_a_turn = len(packs) / span * REACTION_TICKS / TICK_RATE
        self._packs_due = len(packs) / span * _OPENING
        self._usual_crowd = max(sum(pack.count for pack in packs) / span * _KEEPING_UP, _PACK)
        hunters = fsum(enemies[pack.kind].hp * pack.count for pack in packs) * wave.hunter_health
        camps = fsum(enemies[camp.kind].hp for camp in wave.camps) * wave.camp_health
        self._usual_health = (hunters or camps) / span * _RISE_TIME
        kinds = [kind for camp in wave.camps for kind in (camp.kind, *camp.escorts)]
        self._guards = [kind for kind in kinds if not world.content.enemies[kind].passive] or kinds

    def turn(self, destroyed: float) -> Iterator[Spawn]:
        """Call this every `REACTION_TICKS`, with the health destroyed so far."""
        wave, pool = self._wave, self._world.enemies.pool
        self._level = max(destroyed / self._usual_health, self._level * _EASING)
        self._pressure = max(pool.count / self._usual_crowd, 1.0)
        self._packs_due += self._packs_a_turn
        while self._packs_due >= 1:
            self._packs_due -= 1
            if self._pressure < _MOST_BEHIND:
                yield from self._hunters(next(self._packs))
        if self._guards and not (pool.columns.camp[: pool.count] >= 0).any():
            kind = self._guards[0]
            home = self._place(kind, self._world.content.enemies[kind].leash / 2)
            guard = camp_guard(wave, kind, home, home, 0)
            yield replace(guard, vigour=self._risen(guard.vigour), healing=self._risen(guard.healing))

    def _risen(self, factor: float) -> float:
        return min(factor * self._level, _MOST_VIGOUR)

    def _hunters(self, pack: Group) -> Iterator[Spawn]:
        wave, content, (x, y) = self._wave, self._world.content, self._place(pack.kind)
        vigour = self._risen(wave.hunter_health * (content.rules.battle.elite_health if pack.elite else 1))
        for _ in range(pack.count):
            dx, dy = (self._random.between(-_PACK_RADIUS, _PACK_RADIUS) for _axis in "xy")
            yield Spawn(
                pack.kind,
                nearest_free_point(self._world.terrain, x + dx, y + dy, content.enemies[pack.kind].radius),
                vigour=vigour,
                power=wave.power * self._pressure,
                pace=wave.hunter_pace * self._pressure,
                effects=(pack.elite,) if pack.elite else (),
                elite=bool(pack.elite),
            )

    def _place(self, kind_id: str, farther: float = 0.0) -> Point:
        """Returns a free place at the usual distance from the player, with a path to them if it finds one."""
        world = self._world
        kind, least = world.content.enemies[kind_id], world.content.rules.battle.spawn_distance
        (x, y), away = world.players.position(0), least + _PACK_RADIUS + farther
        random = Generator(self._random.bits())  # The number of tries must not change the later packs.
        for _ in range(_TRIES):
            dx, dy = random.direction()
            at = nearest_free_point(world.terrain, x + dx * away, y + dy * away, kind.radius + _PACK_RADIUS)
            is_clear = (at[0] - x) * (at[0] - x) + (at[1] - y) * (at[1] - y) >= least * least
            if is_clear and world.enemies.can_reach(kind, *at, 0):
                break
        return at


def trial_fight(
    content: Content,
    build: Build,
    seed: int,
    waves: Sequence[str] = (),
    on_start: Callable[[LocalMatch], None] | None = None,
) -> Outcome:
    """Consecutive seeds take `waves` in turn, which are the late waves by default."""
    waves = waves or late_waves(content)
    wave, packs = _dealt_wave(content, waves[seed % len(waves)], seed)
    arena = content.arenas[wave.arena]
    centre = (arena.width / 2, arena.height / 2)
    player = player_with(content, build.cards, build.relics, dict(build.upgrades), centre)
    size, look = (arena.width, arena.height), wave.look or arena.look
    world = World(content, size, arena.walls, seed, [player], look=look)
    match, ledger, rising = LocalMatch(world), start_ledger(world), _RisingWave(world, wave, packs, seed)
    if on_start:
        on_start(match)
    pilot, pool = HabitPilot(match, build.habits), world.enemies.pool
    arrived, counted = list[float](), pool.next_id  # Each enemy's full health, and the next id to count.

    def destroyed() -> float:
        return max(fsum(arrived) - fsum(pool.columns.hp[: pool.count].tolist()), 0.0)

    while world.tick < _LONGEST:
        if world.tick % REACTION_TICKS == 0:
            if not world.players.alive():
                break
            match.command(*rising.turn(destroyed()))
        play_tick(match, pilot, hurry=_SPAWNS)  # Each newcomer must be counted before it can die.
        if pool.next_id != counted:
            first = pool.columns.id[: pool.count].searchsorted(counted)
            arrived += pool.columns.max_hp[first : pool.count].tolist()
            counted = pool.next_id
        if world.log.has_any(_HITS):
            ledger.add_events(world.log)
    return Outcome(round(destroyed(), 2), world.tick / TICK_RATE, ledger.dealt_by(0))
