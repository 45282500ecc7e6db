"""The leash: an enemy that goes too far from home walks back and heals, and is weak to head-on hits."""

from math import sqrt

from game.jit.decorators import inlined
from game.sim.actors.health import heal
from game.sim.core.columns import (
    GHOSTLY,
    INVADED,
    KEEPS_GROUND,
    NOBODY,
    RETURNING,
    SHOVED,
    Enemies,
    PlayerBodies,
    Tethered,
)
from game.sim.core.event_log import INVASION, TURN_HOME, Log, emit, request
from game.sim.core.events import GROW, HOME, LEASH_BREAK
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record, slot_with


@inlined
def distance_home(bodies: Tethered, i: int) -> float:
    dx, dy = bodies.home_x[i] - bodies.x[i], bodies.home_y[i] - bodies.y[i]
    return sqrt(dx * dx + dy * dy)


@inlined
def is_past_leash(bodies: Tethered, i: int) -> bool:
    # Measured to home, so two players cannot tug it back and forth.
    return bool(bodies.leash[i] > 0 and distance_home(bodies, i) > bodies.leash[i])


@inlined
def _within_leash(enemies: Enemies, i: int, x: float, y: float) -> bool:
    dx, dy = enemies.home_x[i] - x, enemies.home_y[i] - y
    return bool(sqrt(dx * dx + dy * dy) <= enemies.leash[i])


@inlined
def check_leash(enemies: Enemies, i: int, push: tuple[float, float], tick: int, log: Log) -> None:
    """Starts a return if the enemy is past its leash. `push` is the knockback or dash in its last move."""
    if not is_past_leash(enemies, i):
        return
    enemies.tags[i] |= RETURNING | GHOSTLY
    unpushed_x, unpushed_y = enemies.x[i] - push[0], enemies.y[i] - push[1]
    if tick < enemies.shoved_until[i] and _within_leash(enemies, i, unpushed_x, unpushed_y):
        enemies.tags[i] |= SHOVED
    enemies.returning_since[i] = tick
    enemies.target[i] = NOBODY
    for player in range(len(enemies.threat)):
        enemies.threat[player, i] = 0.0
    enemies.push_x[i] = enemies.push_y[i] = 0.0
    enemies.push_until[i] = enemies.shoved_until[i] = 0
    emit(log, LEASH_BREAK, enemies.x[i], enemies.y[i])["enemy"] = enemies.id[i]
    request(log, TURN_HOME, i, NOBODY, 0)  # Its wind-up, stuns and slows end before the bullets move.


@inlined
def step_home(bodies: Tethered, i: int, speed: float) -> None:
    """Moves one tick straight toward home, through walls and crowds, so that the body always arrives."""
    distance = distance_home(bodies, i)
    pace = min(speed / distance, TICK_RATE) if distance > 1e-9 else 0.0
    bodies.vx[i] = (bodies.home_x[i] - bodies.x[i]) * pace
    bodies.vy[i] = (bodies.home_y[i] - bodies.y[i]) * pace
    bodies.x[i] += bodies.vx[i] / TICK_RATE
    bodies.y[i] += bodies.vy[i] / TICK_RATE


@inlined
def return_home(enemies: Enemies, i: int, kind: Record, tick: int, log: Log) -> bool:
    """Runs one tick of an enemy's return, with its healing. Returns True when the enemy arrives."""
    step_home(enemies, i, kind["return_speed"])
    if (tick - enemies.returning_since[i]) % TICK_RATE == 0:
        heal(enemies, i, kind["regen"] * enemies.healing[i], log)
    if distance_home(enemies, i) > kind["arrive_radius"] + 1e-9:
        return False
    heal(enemies, i, kind["arrival_heal"] * enemies.healing[i], log)
    enemies.tags[i] &= ~(RETURNING | GHOSTLY | SHOVED)
    emit(log, HOME, enemies.x[i], enemies.y[i])["enemy"] = enemies.id[i]
    grown = min(enemies.leash[i] + kind["leash_growth"], kind["leash_most"])
    if grown > enemies.leash[i] > 0:
        event = emit(log, GROW, enemies.home_x[i], enemies.home_y[i])
        event["enemy"], event["amount"] = enemies.id[i], grown - enemies.leash[i]
        enemies.leash[i] = grown
    return True


@inlined
def follow(enemies: Enemies, i: int, count: int) -> None:
    """Moves an escort's home to its leader. If the leader is gone, the home stays where it was."""
    leader = slot_with(enemies.id, count, enemies.follows[i])
    if leader < count and enemies.id[leader] == enemies.follows[i]:
        enemies.home_x[i], enemies.home_y[i] = enemies.x[leader], enemies.y[leader]


@inlined
def check_home_ground(enemies: Enemies, i: int, players: PlayerBodies, log: Log) -> None:
    """Leaves a request when the enemy's target enters or leaves its leash circle."""
    if enemies.tags[i] & KEEPS_GROUND:
        target = enemies.target[i]
        invaded = target != NOBODY and _within_leash(enemies, i, players.x[target], players.y[target])
        if invaded != (enemies.tags[i] & INVADED != 0):
            enemies.tags[i] ^= INVADED
            request(log, INVASION, i, target, 0)


@inlined
def is_head_on(enemies: Enemies, i: int, dx: float, dy: float) -> bool:
    """Whether a bullet with this heading flies against the enemy's walk home."""
    if not enemies.tags[i] & RETURNING:
        return False
    return bool(dx * (enemies.home_x[i] - enemies.x[i]) + dy * (enemies.home_y[i] - enemies.y[i]) < 0)


@inlined
def is_out_of_reach(enemies: Enemies, i: int, reach: float, players: PlayerBodies, player: int) -> bool:
    """Whether the player is outside both the attack reach and the leash circle of a chasing enemy."""
    if player < 0 or enemies.leash[i] <= 0 or enemies.tags[i] & RETURNING:
        return False
    x, y = players.x[player], players.y[player]
    dx, dy = x - enemies.x[i], y - enemies.y[i]
    return sqrt(dx * dx + dy * dy) > reach and not _within_leash(enemies, i, x, y)
