"""Where enemies enter a battle: camps at the start, and hunters on spots that are marked first."""

from game.content.schema.campaign import Wave
from game.sim.battle.plan import Arrival, Plan
from game.sim.commands import Point, Spawn
from game.sim.core.maths import cos_sin_degrees, ticks
from game.sim.core.timers import BattleDue
from game.sim.space.terrain import stand_clear
from game.sim.state import State

_GROUP_RADIUS = 70.0
_ON_ONE_SIDE = 6  # A larger group comes from several sides.
_TRIES = 24


def camp_guard(wave: Wave, kind: str, at: Point, home: Point, camp: int) -> Spawn:
    return Spawn(
        kind, at, home=home, vigour=wave.camp_health, healing=wave.camp_healing, power=wave.power, camp=camp
    )


def pitch_camps(state: State, wave: Wave, began: int) -> None:
    sites = list(state.content.arenas[wave.arena].camps)
    for number, camp in enumerate(wave.camps):
        home = sites.pop(state.random.below(len(sites))) if sites else _far_place(state)
        for index in range(camp.count):
            cos, sin = cos_sin_degrees(360 * index / camp.count)
            off = state.content.enemies[camp.kind].radius if camp.count > 1 else 0.0
            at = (home[0] + cos * off, home[1] + sin * off)
            state.enemies.spawn(camp_guard(wave, camp.kind, at, home, number), began)


def warn(state: State, plan: Plan, kind: str, count: int, vigour: float) -> None:
    due = state.tick + max(ticks(state.content.rules.battle.spawn_warning), 1)
    for index in range(count):
        if index % _ON_ONE_SIDE == 0:
            x, y = _far_place(state)
        dx, dy = (state.random.between(-_GROUP_RADIUS, _GROUP_RADIUS) for _ in "xy")
        at_x, at_y = stand_clear(state.terrain, x + dx, y + dy, 20.0)
        plan.arrivals.append(Arrival(due, kind, float(at_x), float(at_y), vigour))
    state.timers.add(due, BattleDue("arrive"))


def arrive(state: State, plan: Plan) -> None:
    for each in plan.arrivals:
        if each.due <= state.tick:
            hunter = Spawn(each.kind, (each.x, each.y), vigour=each.vigour, power=plan.power, pace=plan.pace)
            state.enemies.spawn(hunter, state.tick)
    plan.arrivals = [each for each in plan.arrivals if each.due > state.tick]


def _far_place(state: State) -> tuple[float, float]:
    """Somewhere in view of a player, but not on top of any."""
    terrain, least = state.terrain, state.content.rules.battle.spawn_distance
    players = [state.players.position(slot) for slot in state.players.alive()]
    around = players[state.random.below(len(players))] if players else (terrain.width / 2, terrain.height / 2)
    for _ in range(_TRIES):
        (dx, dy), distance = state.random.direction(), state.random.between(least, 1.4 * least)
        x, y = stand_clear(terrain, around[0] + dx * distance, around[1] + dy * distance, _GROUP_RADIUS)
        if all((x - px) * (x - px) + (y - py) * (y - py) >= least * least for px, py in players):
            break
    return float(x), float(y)
