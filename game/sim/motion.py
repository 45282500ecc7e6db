"""The compiled middle of a tick: players move, enemies move, and bullets fly.

The kernel returns whenever Python has work to do, and then resumes. If it is given a `Stretch` of several
ticks, it runs one after another for as long as nothing else happens (see `quiet.py`).
"""

from typing import NamedTuple

import numpy as np

from game import limits
from game.jit.decorators import inlined, tick_kernel
from game.sim.actors.chase import EVENTS_EACH, ChaseData, move_enemies
from game.sim.actors.health import only_rallies_nobody
from game.sim.actors.player_manager import can_pay, move_players, regained
from game.sim.bullets.movement import Flight, fly, remove_ended
from game.sim.core.columns import Players
from game.sim.core.event_log import Log, continue_in_next_tick, emit, is_overloaded
from game.sim.core.events import CAST, HIT, NO_MANA
from game.sim.core.maths import NEVER, unit
from game.sim.core.pool import Ints, Record, Records

# Where the kernel resumes. From 0 up, it is the number of bullets that have flown on this tick.
AFTER_REQUESTS, BETWEEN_TICKS, AFTER_TIMERS, AFTER_COMMANDS = range(-4, 0)
# Why it returned. The first two stop in the middle of the bodies' moves.
OUT_OF_ROOM, BEFORE_BULLETS = 0, 1
RULES_DUE, REQUESTS_DUE = 2, 3  # The bodies have moved. With only requests left, the tick may still be quiet.
COMMANDS_DUE, TIMERS_DUE = 4, 5  # It has begun a tick.
DONE = 6

BOUNDS = np.dtype(
    [
        ("last", "i8"),
        ("commands_at", "i8"),  # From this tick on, Python must apply the commands.
        ("rules_at", "i8"),  # From this tick on, the rules must end each tick. They must do that too after:
        ("events", "i8"),  # an event of these types, given as bits;
        ("hits", "i8"),  # more hits than this;
        ("damage", "f8"),  # this much damage from those hits;
        ("roam", "f8"),  # a walk of this many px by a player;
        ("head_on", "i8"),  # a hit that is head-on.
    ]
)
# What the kernel keeps up for a player, and then what it needs for that.
SEAT = np.dtype(
    [
        *((name, "f8") for name in ("mana", "aim_x", "aim_y")),
        *((name, "i8") for name in ("hits", "casts")),  # In this call.
        *((name, "f8") for name in ("mana_a_tick", "most_mana", "start_x", "start_y", "at_x", "at_y")),
        ("aims", "i8"),  # Whether the player aims at (at_x, at_y).
        ("casts_at", "i8"),  # From this tick on, the player tries to cast on every tick, at this cost.
        ("cost", "f8"),
    ]
)


class Scene(NamedTuple):
    """All the bodies and the bullets."""

    players: Players
    chase: ChaseData
    flight: Flight
    kept_words: Ints  # See `jit/references.py`.


class Stretch(NamedTuple):
    """The ticks that the kernel may begin and end by itself."""

    bounds: Records  # One row.
    seats: Records


ONE_TICK = Stretch(np.array([(NEVER, 0, 0, 0, 0, 0.0, 0.0, 0)], BOUNDS), np.zeros(0, SEAT))


@tick_kernel
def move_bodies(
    scene: Scene,
    stretch: Stretch,
    timer_at: int,
    pauses: bool,
    tick: int,
    flown: int,
    bullets: int,
) -> tuple[int, bool, int, int, int]:
    """Returns why it stopped, whether it changed the seats, and the new `tick`, `flown` and `bullets`.

    `bullets` is how many there are. It stops before them if the enemies left a request, or if it `pauses`.
    """
    players, chase, flight = scene.players, scene.chase, scene.flight
    log, tally, bounds = chase.log, chase.log.tally[0], stretch.bounds[0]
    seats, went_on, is_first = stretch.seats[: chase.players.number], False, True
    for seat in seats:
        seat["hits"] = seat["casts"] = 0
    while True:
        if flown == AFTER_REQUESTS:
            _count_events(bounds, seats, log)
            flown, went_on = BETWEEN_TICKS, True
        if flown < 0 and not _has_room(log):
            return OUT_OF_ROOM, went_on, tick, flown, bullets
        if flown == BETWEEN_TICKS:
            if tick >= bounds["last"]:
                return DONE, went_on, tick, flown, bullets
            continue_in_next_tick(log)
            tick, flown = tick + 1, AFTER_TIMERS
            if tick >= bounds["commands_at"] or _can_cast(seats, tick):
                return COMMANDS_DUE, went_on, tick, flown, bullets
            if tick >= timer_at:
                return TIMERS_DUE, went_on, tick, flown, bullets
        if flown == AFTER_TIMERS:
            _repeat_commands(seats, players, log, tick)
            flown, went_on = AFTER_COMMANDS, True
        if flown == AFTER_COMMANDS:
            move_players(players, chase.players.number, chase.terrain, tick)
            move_enemies(chase, tally["enemies"], tick, is_first)
            flown, is_first = 0, False
            if pauses or _has_real_requests(chase):
                return BEFORE_BULLETS, went_on, tick, flown, bullets
        flown = fly(flight, flown, bullets, tick)
        if flown < bullets and not is_overloaded(log):
            return OUT_OF_ROOM, went_on, tick, flown, bullets
        flown, bullets = flown - tally["ended"], remove_ended(flight, bullets)
        has_requests = _has_real_requests(chase)
        if tick >= bounds["rules_at"] or flown < bullets or not _is_quiet(bounds, seats, players, log):
            return RULES_DUE, went_on, tick, flown, bullets
        if has_requests:
            return REQUESTS_DUE, went_on, tick, flown, bullets
        flown = AFTER_REQUESTS


@inlined
def _can_cast(seats: Records, tick: int) -> bool:
    can = False
    for seat in seats:
        mana = regained(seat["mana"], seat["mana_a_tick"], seat["most_mana"])
        can |= tick >= seat["casts_at"] and can_pay(mana, seat["cost"])
    return can


@inlined
def _repeat_commands(seats: Records, players: Players, log: Log, tick: int) -> None:
    """On a quiet tick, mana regenerates, and the players' commands only aim and report a lack of mana."""
    for i in range(len(seats)):
        seat = seats[i]
        seat["mana"] = regained(seat["mana"], seat["mana_a_tick"], seat["most_mana"])
        if seat["aims"]:
            last = (seat["aim_x"], seat["aim_y"])
            seat["aim_x"], seat["aim_y"] = unit(
                seat["at_x"] - players.x[i], seat["at_y"] - players.y[i], last
            )
        if tick >= seat["casts_at"]:
            event = emit(log, NO_MANA, players.x[i], players.y[i])
            event["player"], event["amount"] = i, seat["cost"]


@inlined
def _has_real_requests(chase: ChaseData) -> bool:
    """Drops the requests if Python would do nothing for them."""
    tally = chase.log.tally[0]
    if tally["requests"] and only_rallies_nobody(chase.enemies, chase.log):
        tally["requests"] = 0
    return bool(tally["requests"])


@inlined
def _is_quiet(bounds: Record, seats: Records, players: Players, log: Log) -> bool:
    """Whether the tick kept within the bounds, and the log has room for the next one."""
    tally, hits, damage = log.tally[0], 0, 0.0
    is_quiet = _has_room(log) and not tally["types"] & bounds["events"]
    for i in range(len(seats)):
        walk = abs(players.x[i] - seats[i]["start_x"]) + abs(players.y[i] - seats[i]["start_y"])
        is_quiet &= walk < bounds["roam"]
    for event in log.events[tally["earlier"] : tally["events"]]:
        if event["type"] == HIT:
            hits, damage = hits + 1, damage + event["amount"]
            is_quiet &= not (bounds["head_on"] and event["flag"])
    return bool(is_quiet and hits <= bounds["hits"] and damage < bounds["damage"])


@inlined
def _count_events(bounds: Record, seats: Records, log: Log) -> None:
    """Ends a quiet tick."""
    tally = log.tally[0]
    for event in log.events[tally["earlier"] : tally["events"]]:
        if event["type"] == HIT:
            bounds["hits"] -= 1
            bounds["damage"] -= event["amount"]
        if event["player"] >= 0:
            seats[event["player"]]["hits"] += event["type"] == HIT
            seats[event["player"]]["casts"] += event["type"] == CAST


@inlined
def _has_room(log: Log) -> bool:
    """Whether the log can hold all that the enemies and a lack of mana may add in a tick."""
    tally = log.tally[0]
    needed = tally["events"] + tally["requests"] + EVENTS_EACH * tally["enemies"] + limits.PLAYERS
    return bool(needed < len(log.events))
