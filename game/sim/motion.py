"""The compiled middle of a tick: players move, enemies move, and bullets fly.

The kernel returns whenever Python has work to do, and then resumes. If it is given a `Stretch` of several
ticks, it runs one after another for as long as nothing else happens (see `quiet.py`).
"""

from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined, tick_kernel
from game.sim.actors.chase import EVENTS_EACH, ChaseData, move_enemies
from game.sim.actors.health import only_rallies_nobody
from game.sim.actors.player_manager import move_players
from game.sim.bullets.movement import Flight, fly, remove_ended
from game.sim.core.columns import Players
from game.sim.core.event_log import Log, continue_in_next_tick, emit, is_overloaded
from game.sim.core.events import CAST, HIT, NO_MANA
from game.sim.core.maths import NEVER, unit
from game.sim.core.pool import Floats

# As the number of bullets that have flown: the tick is over, or its players and enemies have yet to move.
BETWEEN_TICKS, NOT_BEGUN = -2, -1
# Why the kernel returned. With QUIET, its tick is over. With FINISHED, only the rules at its end are left.
QUIET, FINISHED, BEFORE_BULLETS, OUT_OF_ROOM = range(4)
# The columns of `Stretch.seats`. Python writes the first three: whether the player aims, and at which point.
# Each call writes the rest: the last direction of that aim, where the player began, and two counts of events.
AIMS, AT_X, AT_Y, AIM_X, AIM_Y, START_X, START_Y, HITS, CASTS = SEAT_COLUMNS = range(9)


class Hunger(NamedTuple):
    """From the tick `since` on, a player tries to cast on every tick, and has less mana than `cost`."""

    since: int
    player: int
    cost: float


class Stretch(NamedTuple):
    """The ticks that one call may begin and end. A request, or what is named here, needs the rules."""

    last: int
    rules_at: int  # A tick.
    events: int  # Types, as bits.
    roam: float  # A player has gone this many px.
    hits: int  # There have been more hits than this.
    damage: float  # Those hits have dealt this much.
    head_on: bool  # A hit was head-on.
    hunger: Hunger
    seats: Floats  # [player, column]


NO_HUNGER = Hunger(NEVER, 0, 0.0)
ONE_TICK = Stretch(0, 0, 0, 0.0, 0, 0.0, False, NO_HUNGER, np.zeros((0, len(SEAT_COLUMNS))))


@tick_kernel
def move_bodies(
    players: Players,
    chase: ChaseData,
    flight: Flight,
    stretch: Stretch,
    pauses: bool,
    tick: int,
    flown: int,
    bullets: int,
) -> tuple[int, int, int, int]:
    """Returns why it stopped, and the new `tick`, `flown` and `bullets`. `bullets` is how many there are.

    It stops before the bullets if the enemies left a request, or if it `pauses`.
    """
    log, tally, seats = chase.log, chase.log.tally[0], stretch.seats
    hits, damage = 0, 0.0
    for i in range(len(seats)):
        seats[i, START_X], seats[i, START_Y] = players.x[i], players.y[i]
        seats[i, AIM_X] = seats[i, AIM_Y] = seats[i, HITS] = seats[i, CASTS] = 0.0
    while True:
        if flown < 0 and not _has_room(log):
            return OUT_OF_ROOM, tick, flown, bullets
        if flown == BETWEEN_TICKS:
            if tick >= stretch.last:
                return QUIET, tick, flown, bullets
            continue_in_next_tick(log)
            tick, flown = tick + 1, NOT_BEGUN
            _repeat_commands(stretch, players, log, tick)
        if flown == NOT_BEGUN:
            move_players(players, chase.players.number, chase.terrain, tick)
            move_enemies(chase, tally["enemies"], tick)
            flown = 0
            if pauses or _has_real_requests(chase):
                return BEFORE_BULLETS, tick, flown, bullets
        flown = fly(flight, flown, bullets, tick)
        if flown < bullets and not is_overloaded(log):
            return OUT_OF_ROOM, tick, flown, bullets
        flown, bullets = flown - tally["ended"], remove_ended(flight, bullets)
        if _has_real_requests(chase) or tick >= stretch.rules_at or flown < bullets:
            return FINISHED, tick, flown, bullets
        is_quiet, events = _is_quiet(stretch, players, log), log.events[tally["earlier"] : tally["events"]]
        for event in events:
            if event["type"] == HIT:
                hits, damage = hits + 1, damage + event["amount"]
                is_quiet &= not (stretch.head_on and event["flag"])
        if not is_quiet or hits > stretch.hits or damage >= stretch.damage:
            return FINISHED, tick, flown, bullets
        for event in events:
            if event["player"] >= 0:
                seats[event["player"], HITS] += event["type"] == HIT
                seats[event["player"], CASTS] += event["type"] == CAST
        flown = BETWEEN_TICKS


@inlined
def _repeat_commands(stretch: Stretch, players: Players, log: Log, tick: int) -> None:
    """On a quiet tick, the players' commands only aim, and report a lack of mana."""
    for i in range(len(stretch.seats)):
        seat = stretch.seats[i]
        if seat[AIMS] and players.hp[i] > 0:
            last = (seat[AIM_X], seat[AIM_Y])
            seat[AIM_X], seat[AIM_Y] = unit(seat[AT_X] - players.x[i], seat[AT_Y] - players.y[i], last)
    if tick >= stretch.hunger.since:
        player = stretch.hunger.player
        event = emit(log, NO_MANA, players.x[player], players.y[player])
        event["player"], event["amount"] = player, stretch.hunger.cost


@inlined
def _has_real_requests(chase: ChaseData) -> bool:
    """Drops the requests if Python would do nothing for them."""
    tally = chase.log.tally[0]
    if tally["requests"] and only_rallies_nobody(chase.enemies, chase.log):
        tally["requests"] = 0
    return bool(tally["requests"])


@inlined
def _is_quiet(stretch: Stretch, players: Players, log: Log) -> bool:
    """Whether the tick did nothing that ends the stretch, and the log has room for the next one."""
    tally, seats = log.tally[0], stretch.seats
    for i in range(len(seats)):
        if abs(players.x[i] - seats[i, START_X]) + abs(players.y[i] - seats[i, START_Y]) >= stretch.roam:
            return False
    return _has_room(log) and not tally["types"] & stretch.events


@inlined
def _has_room(log: Log) -> bool:
    """Whether the log can hold all that the enemies may do in a tick."""
    tally = log.tally[0]
    return bool(tally["events"] + tally["requests"] + EVENTS_EACH * tally["enemies"] < len(log.events))
