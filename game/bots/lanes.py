"""Drills many wizards at once: each has a lane of one world, and fights in it for a few seconds.

Every lane has the same enemies, taken from a wave, and they chase, dodge, shield and die as in any fight. A
wizard keeps its distance, and aims as a `Pilot` does, from what it saw one turn ago. It does not dodge, so
two lanes differ in little but what their wizards cast. A lane is as wide as an arena, and has no walls
inside.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import numpy as np

from game import limits
from game.bots.pilot import REACTION_TICKS
from game.bots.trial_fight import has_enemies
from game.bots.volleys import standoff
from game.bots.worth import Bolt
from game.campaign.run import waves_in_order
from game.content.catalog import Content
from game.sim.core.columns import RETURNING
from game.sim.core.events import HURT, RELIC, bits_of
from game.sim.core.maths import TICK_RATE, Generator, turned, unit
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.rules.arrivals import camp_guard
from game.sim.rules.wave_dealing import generate_wave
from game.sim.world import World
from game.spells.shot import Shot, Volley

LANES, PLAYER_SECONDS = limits.PLAYERS, 8
_WIDTH, _SPACING = 1600.0, 4096.0
_FIRING_TURNS, _LANDING_TURNS = 13, 4  # After the last cast, bolts get time to land.
_MISAIM = (-1.5, 1.5)  # A turn has one bolt for each of these errors, in degrees.
_PACKS, _PACKS_WITH_A_CAMP, _PACK, _PACK_RADIUS = 6, 1, 3, 40.0
_NEAREST, _FARTHEST = 280.0, 520.0  # The distances at which packs start.
_KITING, _SLACK = 230.0, 30.0  # The distance that the wizard keeps from its target, and how exactly.
_SIDEWAYS = 0.7  # The wizard circles its target, with this weight against walking toward or away from it.
# A `Pilot` aims by the same numbers, and explains them.
_STALE = 1.5 * REACTION_TICKS / TICK_RATE
_LEAD, _OF_THE_WIDEST, _LONGEST_CURVE, _SLOWEST = 0.6, 0.85, 1.25, 100.0
_SPARE_HEALTH = 1e6  # A wizard has this much, and lacks as much. So it never falls, and all healing counts.
# The drill of a bolt is short, so harm counts this many times. A bolt that must be cast from near loses most.
_BOLT_HARM = 2.5
_MOST_CLEARED, _MORE_VIGOUR, _MOST_VIGOUR = 0.65, 2.0, 1e4  # See `drill_players`.
_EARLY_SHARE = 0.3  # The drills leave out this share of a run's waves.
_CAMP_EVERY = 3  # One drill in so many has a camp.
_ARRIVAL_TURNS, _DASH_TURNS = 16, 8  # The turns from one arrival of enemies, or one dash, to the next.
_COUNTED, _NO_SHOT = bits_of(HURT, RELIC), Shot(0, 0, 0, 0)


class _Target(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    shielded: bool


class Result(NamedTuple):
    score: float  # The health destroyed, reduced for the harm that the wizard took.
    healed: float
    activations: int  # Of the wizard's relics.
    cleared: float  # The share of the enemies' health that was destroyed.


def usual_waves(content: Content) -> list[str]:
    """Returns the waves of a run without its first few, which a bot wins with any wand."""
    ids = [id_ for id_ in waves_in_order(content) if has_enemies(content.waves[id_])]
    return ids[int(_EARLY_SHARE * len(ids)) :]


def _enemies_of(content: Content, seed: int, with_camp: bool) -> list[c.Spawn]:
    """Returns the enemies of one lane, placed around the origin."""
    waves, random, spawns = usual_waves(content), Generator(seed), []
    wave = generate_wave(content, waves[seed % len(waves)], seed)
    kinds = [kind for camp in wave.camps for kind in (camp.kind, *camp.escorts)]
    if kinds and (with_camp or not wave.hunters):
        kind = next((each for each in kinds if not content.enemies[each].passive), kinds[0])
        spawns.append(replace(camp_guard(wave, kind, (_NEAREST, 0), (_NEAREST, 0), 0), camp=-1))
    for _ in range((_PACKS_WITH_A_CAMP if spawns else _PACKS) * bool(wave.hunters)):
        group = wave.hunters[random.below(len(wave.hunters))]
        x, y = turned(random.between(_NEAREST, _FARTHEST), 0.0, random.between(-70, 70))
        for _ in range(min(group.count, _PACK)):
            dx, dy = (random.between(-_PACK_RADIUS, _PACK_RADIUS) for _axis in "xy")
            at, vigour = (x + dx, y + dy), wave.hunter_health
            spawns.append(c.Spawn(group.kind, at, vigour=vigour, power=wave.power, pace=wave.hunter_pace))
    return spawns


class _Wizard:
    """Moves and aims for a volley. It casts its own wand, and dashes now and then."""

    def __init__(self, seat: int, volley: Volley) -> None:
        self._seat, self._reach = seat, standoff(volley).distance
        self._shot = max((shot for _, shot in volley), key=lambda shot: shot.damage, default=_NO_SHOT)

    def turn(self, number: int, me: c.Point, target: _Target) -> list[c.Command]:
        move, (x, y) = self._plan(me, target)
        aim, dash = (me[0] + x * _KITING, me[1] + y * _KITING), number % _DASH_TURNS == _DASH_TURNS - 1
        return [c.Play(self._seat, Input(move=unit(*move), aim=aim, cast=True, dash=dash))]

    def _plan(self, me: c.Point, target: _Target) -> tuple[c.Point, c.Point]:
        """Returns the directions in which to move and to aim."""
        shot, dx, dy = self._shot, target.x - me[0], target.y - me[1]
        gap, (x, y) = sqrt(dx * dx + dy * dy), unit(dx, dy, (1.0, 0.0))
        inward = max(min((gap - min(self._reach, _KITING)) / _SLACK, 1.0), -1.0)
        move = inward * x - _SIDEWAYS * y, inward * y + _SIDEWAYS * x
        if target.shielded and shot.turn_radius and _LONGEST_CURVE * gap < self._reach:
            guided = max(gap - shot.speed * shot.homing_delay, 0.0)
            sin = min(_OF_THE_WIDEST * guided / (2 * max(shot.turn_radius, 1.0)), 1.0)
            cos = sqrt(1 - sin * sin)
            return move, (x * cos - y * sin, x * sin + y * cos)
        ahead = _STALE if shot.beam else _LEAD * gap / max(shot.speed, _SLOWEST)
        return move, unit(dx + target.vx * ahead, dy + target.vy * ahead, (x, y))


class _Launcher(_Wizard):
    """Has no wand. It launches one kind of bolt at a fixed rate, and stops early to let the last land."""

    def __init__(self, seat: int, bolt: Bolt) -> None:
        super().__init__(seat, (bolt,))
        self._angle = bolt[0]

    def turn(self, number: int, me: c.Point, target: _Target) -> list[c.Command]:
        move, aim = self._plan(me, target)
        if number >= _FIRING_TURNS:
            return [c.Move(self._seat, move)]
        rays = np.array([(*me, *turned(*aim, self._angle + error)) for error in _MISAIM])
        return [c.Move(self._seat, move), c.Launch(self._shot, rays, self._seat)]


def drill_bolts(content: Content, bolts: Sequence[Bolt], seed: int) -> list[float]:
    """Returns the score of each of up to `LANES` bolts."""
    world = _world(content, [c.AddPlayer((0, 0), ())] * len(bolts), seed)
    wizards = [_Launcher(seat, bolt) for seat, bolt in enumerate(bolts)]
    results = _play(world, wizards, seed, _FIRING_TURNS + _LANDING_TURNS, harm_weight=_BOLT_HARM)
    return [result.score for result in results]


def drill_players(content: Content, players: Sequence[c.AddPlayer], seed: int) -> list[Result]:
    """Drills up to `LANES` players for `PLAYER_SECONDS`.

    A player who runs out of enemies could show no gain. So enemies get more health until the first
    player leaves enough of it.
    """
    vigour = 1.0
    while (
        vigour < _MOST_VIGOUR
        and _drill_players(content, players[:1], seed, vigour)[0].cleared > _MOST_CLEARED
    ):
        vigour *= _MORE_VIGOUR
    return _drill_players(content, players, seed, vigour)


def _drill_players(
    content: Content, players: Sequence[c.AddPlayer], seed: int, vigour: float
) -> list[Result]:
    world = _world(content, players, seed)
    for caster in world.players.casters:  # A full pool would last for most of a drill, but little of a wave.
        caster.mana = min(caster.mana, caster.wand.mana_cost)
    wizards = [_Wizard(seat, caster.wand.volley) for seat, caster in enumerate(world.players.casters)]
    return _play(world, wizards, seed, PLAYER_SECONDS * TICK_RATE // REACTION_TICKS, vigour)


def _world(content: Content, players: Sequence[c.AddPlayer], seed: int) -> World:
    setup = [
        replace(player, at=(_WIDTH / 2, (lane + 0.5) * _SPACING), extra_health=2 * _SPARE_HEALTH)
        for lane, player in enumerate(players)
    ]
    world = World(content, (_WIDTH, len(players) * _SPACING), seed=seed, setup=setup)
    world.players.pool.columns.hp[: len(players)] -= _SPARE_HEALTH
    return world


def _arrivals(world: World, enemies: list[c.Spawn], vigour: float) -> Iterator[c.Command]:
    """Places the enemies in each lane, on the side of its wizard that has more room."""
    for lane in range(world.players.pool.count):
        x, y = world.players.position(lane)
        side = 1 if x <= _WIDTH / 2 else -1
        for spawn in enemies:
            at = (x + side * spawn.at[0], y + spawn.at[1])
            yield replace(
                spawn, at=at, home=spawn.home and at, vigour=min(spawn.vigour * vigour, _MOST_VIGOUR)
            )


def _play(
    world: World,
    wizards: Sequence[_Wizard],
    seed: int,
    turns: int,
    vigour: float = 1.0,
    harm_weight: float = 1.0,
) -> list[Result]:
    lanes, with_camp = len(wizards), seed % _CAMP_EVERY == _CAMP_EVERY - 1
    destroyed, harm, activations = np.zeros(lanes), np.zeros(lanes), np.zeros(lanes, int)
    health = world.players.pool.columns.hp[:lanes].copy()
    earlier = now = _enemies_in(world)
    for turn in range(turns):
        if turn % _ARRIVAL_TURNS == 0 and turns - turn >= _ARRIVAL_TURNS:
            enemies = _enemies_of(world.content, seed + turn, with_camp and not turn)
            world.step(list(_arrivals(world, enemies, vigour)))
            earlier, now = earlier if turn else _enemies_in(world), _enemies_in(world)
        targets = _targets(world, earlier)
        commands = [
            each
            for lane, at in targets
            for each in wizards[lane].turn(turn, world.players.position(lane), at)
        ]
        first, last = world.tick, world.tick + REACTION_TICKS
        while world.tick < last:
            if world.tick == first:
                world.step(commands)
            else:
                world.step_until(last)
            if world.log.has_any(_COUNTED):
                events = world.events
                hurts, relics = events[events["type"] == HURT], events[events["type"] == RELIC]
                harm += np.bincount(hurts["player"], hurts["amount"], lanes)
                activations += np.bincount(relics["player"], minlength=lanes)
        earlier, now = now, _enemies_in(world)
        left = np.zeros(world.enemies.pool.next_id)
        left[now["id"]] = now["hp"]
        destroyed += np.bincount(earlier["lane"], np.maximum(earlier["hp"] - left[earlier["id"]], 0), lanes)
    healed = np.maximum(np.round(world.players.pool.columns.hp[:lanes] - health + harm, 3), 0)
    scores = destroyed / (1 + harm_weight * harm / world.content.rules.player.hp)
    cleared = destroyed / np.maximum(destroyed + np.bincount(now["lane"], now["hp"], lanes), 1.0)
    return list(map(Result, *(each.tolist() for each in (scores, healed, activations, cleared))))


def _enemies_in(world: World) -> dict[str, np.ndarray]:
    pool, names = world.enemies.pool, ("id", "x", "y", "vx", "vy", "hp", "kind", "tags")
    seen = {name: getattr(pool.columns, name)[: pool.count].copy() for name in names}
    return seen | {"lane": np.minimum(seen["y"] // _SPACING, world.players.pool.count - 1).astype(int)}


def _targets(world: World, seen: dict[str, np.ndarray]) -> Iterator[tuple[int, _Target]]:
    """Yields each lane that has enemies, with the one that is nearest to its wizard."""
    bodies, lanes, kinds = world.players.pool.columns, seen["lane"], world.enemies.kinds.entries
    dx, dy = seen["x"] - bodies.x[lanes], seen["y"] - bodies.y[lanes]
    order = np.lexsort((dx * dx + dy * dy, lanes))
    rows = order[np.flatnonzero(np.diff(lanes[order], prepend=-1))]
    targets = (seen[name][rows].tolist() for name in ("lane", "x", "y", "vx", "vy", "kind", "tags"))
    for lane, x, y, vx, vy, kind, tags in zip(*targets, strict=True):
        yield lane, _Target(x, y, vx, vy, shielded=kinds[kind].shield > 0 and not tags & RETURNING)
