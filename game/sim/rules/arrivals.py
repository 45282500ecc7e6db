"""Chooses where enemies spawn. Camps appear at the start, and hunters appear after a warning on the floor."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from math import inf
from operator import attrgetter

from game.content.schema.campaign import Wave
from game.content.schema.combat import Enemy
from game.content.schema.ranges import unchecked
from game.sim.core.maths import cos_sin_degrees, ticks
from game.sim.core.timers import BattleDue
from game.sim.io.commands import PlantFlag, Point, Spawn
from game.sim.rules import spawning
from game.sim.space.queries import is_in_view, nearest_free_point, wall_ahead
from game.sim.state.battle import Arrival, Group, Plan
from game.sim.state.state import State

_GROUP_RADIUS = 70.0
_ON_ONE_SIDE = 6  # A larger group comes from several sides.
_CROWD, _SIDES = 36, 3  # A group above _CROWD comes from only _SIDES sides, to leave a way out.
_SPOT_RADIUS = 20.0  # The least free space around a spawn warning or a flag.
_TRIES = 24
_STEPS_A_HUNTER = 4  # Of the tick's work. A huge wave is warned of, and so arrives, over several ticks.
_LIKENESS = attrgetter("kind", "vigour", "elite")
_ANY_SPAWN = vars(Spawn("", (0.0, 0.0)))


def camp_guard(wave: Wave, kind: str, at: Point, home: Point, camp: int) -> Spawn:
    return Spawn(
        kind,
        at,
        home=home,
        vigour=wave.camp_health,
        healing=wave.camp_healing,
        power=wave.power,
        pace=wave.camp_pace,
        camp=camp,
        home_ground=wave.home_ground or "",
    )


def spawn_camps(state: State, wave: Wave, began: int) -> None:
    sites = list(state.content.arenas[wave.arena].camps)
    for number, camp in enumerate(wave.camps):
        kind, leader = state.content.enemies[camp.kind], state.enemies.pool.next_id
        site = camp.at or (sites.pop(state.random.below(len(sites))) if sites else _spawn_point(state, kind))
        home = nearest_free_point(state.terrain, *site, kind.radius)  # The site may be in a wall, or outside.
        for at in _ring(state, home, camp.count, kind.radius if camp.count > 1 else 0.0, kind.radius):
            guard = camp_guard(wave, camp.kind, at, home, number)
            spawning.spawn(state, replace(guard, velocity=camp.velocity), began)
        places = _ring(state, home, len(camp.escorts), 2 * kind.radius)
        for escort, at in zip(camp.escorts, places, strict=True):
            spawning.spawn(state, replace(camp_guard(wave, escort, at, home, number), follows=leader), began)


def plant_flags(state: State, wave: Wave) -> None:
    for flag in wave.flags:
        at = nearest_free_point(state.terrain, *flag.at, _SPOT_RADIUS)
        state.flags.plant(PlantFlag(at, flag.leash, flag.return_speed, flag.effects))


def warn(state: State, plan: Plan, group: Group, vigour: float) -> None:
    """Picks a place for each hunter of a group, and starts the timer that spawns them after the warning."""
    kind, rules = state.content.enemies.get(group.kind) or Enemy(), state.content.rules.battle
    due = state.tick + max(ticks(rules.spawn_warning), 1)
    vigour *= rules.elite_health if group.elite else 1
    on_one_side = _ON_ONE_SIDE if group.count <= _CROWD else -(-group.count // _SIDES)
    state.backlog.spend(_STEPS_A_HUNTER * group.count)
    alive, room = state.players.alive(), max(kind.radius, _SPOT_RADIUS)
    for index in range(group.count):
        if index % on_one_side == 0:
            centre = _spawn_point(state, kind)
        x = centre[0] + state.random.between(-_GROUP_RADIUS, _GROUP_RADIUS)
        y = centre[1] + state.random.between(-_GROUP_RADIUS, _GROUP_RADIUS)
        at = nearest_free_point(state.terrain, x, y, room)
        at = at if _has_path_to_a_player(state, kind, at, alive) else centre
        plan.arrivals.append(Arrival(due, group.kind, *at, vigour, group.elite))
    state.timers.add(due, BattleDue("arrive"))


def arrive(state: State, plan: Plan) -> None:
    due = [each for each in plan.arrivals if each.due <= state.tick]
    for (kind, vigour, elite), alike in groupby(due, _LIKENESS):
        places = [(each.x, each.y) for each in alike]
        # A plan's ranges lie within those of a `Spawn`, so they are not checked again.
        fields = _ANY_SPAWN | {"kind": kind, "vigour": vigour, "power": plan.power, "pace": plan.pace}
        if elite:
            for at in places:
                spawning.spawn(
                    state, unchecked(Spawn, fields | {"at": at, "effects": (elite,), "elite": True})
                )
        elif (slot := spawning.spawn(state, unchecked(Spawn, fields | {"at": places[0]}))) is not None:
            state.enemies.add_twins(slot, places[1:], state.tick)
    plan.arrivals = [each for each in plan.arrivals if each.due > state.tick]


def _ring(state: State, home: Point, count: int, off: float, radius: float = _SPOT_RADIUS) -> Iterator[Point]:
    for index in range(count):
        cos, sin = cos_sin_degrees(360 * index / count)
        yield _step_from(state, home, cos * off, sin * off, radius)


def _spawn_point(state: State, kind: Enemy) -> Point:
    """Returns a random point near a player, but not too near any player, that has a path to a player."""
    terrain, least = state.terrain, state.content.rules.battle.spawn_distance
    alive = state.players.alive()
    players = [state.players.position(slot) for slot in alive]
    around = players[state.random.below(len(players))] if players else (terrain.width / 2, terrain.height / 2)

    def clearance_squared(at: Point) -> float:
        return min(((at[0] - x) * (at[0] - x) + (at[1] - y) * (at[1] - y) for x, y in players), default=inf)

    offsets = []
    for _ in range(_TRIES):
        (dx, dy), distance = state.random.direction(), state.random.between(least, 1.4 * least)
        offsets.append((dx * distance, dy * distance))
        x, y = around[0] + dx * distance, around[1] + dy * distance
        at = nearest_free_point(terrain, x, y, max(kind.radius, _GROUP_RADIUS))
        if clearance_squared(at) >= least * least and _has_path_to_a_player(state, kind, at, alive):
            return at
    # The player is walled in, or the arena is small. Take the farthest point on a straight walk.
    return max((_step_from(state, around, *offset, kind.radius) for offset in offsets), key=clearance_squared)


def _has_path_to_a_player(state: State, kind: Enemy, at: Point, alive: list[int]) -> bool:
    for player in alive:
        if state.enemies.can_reach(kind, *at, player):
            return True
    return not alive


def _step_from(state: State, start: Point, dx: float, dy: float, radius: float) -> Point:
    """Returns `start` moved by (dx, dy), stopping just before the first wall."""
    share = min(0.99 * wall_ahead(state.terrain, *start, dx, dy, 0.0), 1.0)
    x, y = start[0] + dx * share, start[1] + dy * share
    clear = nearest_free_point(state.terrain, x, y, radius)
    return clear if is_in_view(state.terrain, x, y, *clear, 0.0) else (x, y)
