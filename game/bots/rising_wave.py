"""A wave that keeps rising: its enemies come at their usual rate without end.

Each newcomer's health is in proportion to all the health destroyed so far, so the wave soon outgrows any
build, and a build with twice the damage has the same fight against twice the health. Once the player falls
behind, newcomers are also faster and hit harder, so nobody can run for ever.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from math import fsum

from game.bots.pilot import REACTION_TICKS
from game.content.catalog import Content
from game.content.schema.campaign import Group, Wave
from game.sim.core.maths import TICK_RATE, Generator
from game.sim.io.commands import Point, Spawn
from game.sim.rules.arrivals import camp_guard
from game.sim.rules.wave_dealing import generate_wave
from game.sim.space.queries import nearest_free_point
from game.sim.world import World

_OPENING = 3.0  # The fight opens with this many seconds of the wave's hunters.
_RISE_TIME = 5.0  # As much health comes in this many seconds as has been destroyed in all.
_EASING = 0.95  # The least factor on an enemy's real health starts at 1, and shrinks by this at each turn.
_KEEPING_UP = 3.5  # With more seconds of hunters alive, newcomers' speed and damage rise in proportion.
_MOST_BEHIND = 4.0  # The largest factor on speed and damage. At this factor no more hunters come.
_MOST_VIGOUR = 1e6
_PACK, _PACK_RADIUS = 8, 60.0  # A larger group comes in packs of this many, each from its own side.
_LEAST_SPAN = 20.0  # In seconds. A wave whose enemies all come at once is spread over this long.
_TRIES = 8  # For a free place to spawn.
_LONE_POWER = 2.0  # The factor on the damage of a guard that has no hunters to help it.


@lru_cache(maxsize=256)
def dealt_wave(content: Content, id_: str, seed: int) -> tuple[Wave, list[Group]]:
    """Returns the wave for this seed, and its hunters as small packs in a random order."""
    wave, random = generate_wave(content, id_, seed), Generator(seed)
    packs = [
        group.model_copy(update={"count": min(group.count - sent, _PACK)})
        for group in wave.hunters
        for sent in range(0, group.count, _PACK)
    ]
    return wave, [packs.pop(random.below(len(packs))) for _ in range(len(packs))]


class RisingWave:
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
        self._usual_health = hunters / span * _RISE_TIME or camps
        self._easing, self._guard_power = (_EASING, 1.0) if packs else (1.0, _LONE_POWER)
        kinds = [kind for camp in wave.camps for kind in (camp.kind, *camp.escorts)]
        self._guards = [kind for kind in kinds if not world.content.enemies[kind].passive] or kinds

    def turn(self, destroyed: float) -> Iterator[Spawn]:
        """Call this every `REACTION_TICKS`, with the health destroyed so far."""
        wave, pool = self._wave, self._world.enemies.pool
        self._level = max(destroyed / self._usual_health, self._level * self._easing)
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
            vigour, healing = self._risen(guard.vigour), self._risen(guard.healing)
            yield replace(guard, vigour=vigour, healing=healing, power=guard.power * self._guard_power)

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
