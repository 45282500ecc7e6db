"""The compiled middle of a tick: players move, enemies move, and bullets fly.

The kernel returns whenever Python has work to do, and then resumes. If it is given a `Stretch` of several
ticks, it runs one after another for as long as nothing else happens (see `quiet.py`).
"""

from typing import NamedTuple

from game.jit.decorators import inlined, tick_kernel
from game.sim.actors.chase import EVENTS_EACH, ChaseData, move_enemies
from game.sim.actors.health import only_rallies_nobody
from game.sim.actors.player_manager import TRAIL_TICKS, Walkers, move_players
from game.sim.bullets.movement import Flight, fly, remove_ended
from game.sim.core.event_log import Log, continue_in_next_tick, emit, is_overloaded
from game.sim.core.events import HIT, NO_MANA
from game.sim.core.maths import NEVER

NOT_BEGUN = -1  # As the number of bullets that have flown: the players and enemies have yet to move.
# Why the kernel returned. After the first two, the tick's bullets have flown. With QUIET, that tick was the
# last of the stretch, and it was quiet too.
FINISHED, QUIET, BEFORE_BULLETS, OUT_OF_ROOM = range(4)


class Hunger(NamedTuple):
    """From the tick `since` on, a player tries to cast on every tick, and has less mana than `cost`."""

    since: int
    player: int
    cost: float


class Stretch(NamedTuple):
    """The ticks that one call may run. It ends early after a request, and after what is named here."""

    first: int
    last: int
    events: int  # Types, as bits.
    roam: float  # A player has gone this many px from where they began.
    hits: int  # There have been more hits than this.
    head_on: bool  # A hit was head-on.
    hunger: Hunger


NO_HUNGER = Hunger(NEVER, 0, 0.0)
ONE_TICK = Stretch(0, 0, 0, 0.0, 0, False, NO_HUNGER)


@tick_kernel
def move_bodies(
    walkers: Walkers,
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
    log, tally = chase.log, chase.log.tally[0]
    hits = 0
    while True:
        if flown == NOT_BEGUN:
            move_players(walkers, chase.terrain, tick)
            move_enemies(chase, tally["enemies"], tick)
            flown = 0
            if pauses or _has_real_requests(chase):
                return BEFORE_BULLETS, tick, flown, bullets
        flown = fly(flight, flown, bullets, tick)
        if flown < bullets and not is_overloaded(log):
            return OUT_OF_ROOM, tick, flown, bullets
        flown, bullets = flown - tally["ended"], remove_ended(flight, bullets)
        if _has_real_requests(chase) or tick > stretch.last or flown < bullets:
            return FINISHED, tick, flown, bullets
        if not _is_quiet(stretch, walkers, log):
            return FINISHED, tick, flown, bullets
        for event in log.events[tally["earlier"] : tally["events"]]:
            hits += event["type"] == HIT
            if hits > stretch.hits or (stretch.head_on and event["type"] == HIT and event["flag"]):
                return FINISHED, tick, flown, bullets
        if tick == stretch.last:
            return QUIET, tick, flown, bullets
        continue_in_next_tick(log)
        tick, flown = tick + 1, NOT_BEGUN
        if tick >= stretch.hunger.since:
            player = stretch.hunger.player
            event = emit(log, NO_MANA, walkers.players.x[player], walkers.players.y[player])
            event["player"], event["amount"] = player, stretch.hunger.cost


@inlined
def _has_real_requests(chase: ChaseData) -> bool:
    """Drops the requests if Python would do nothing for them."""
    tally = chase.log.tally[0]
    if tally["requests"] and only_rallies_nobody(chase.enemies, chase.log):
        tally["requests"] = 0
    return bool(tally["requests"])


@inlined
def _is_quiet(stretch: Stretch, walkers: Walkers, log: Log) -> bool:
    """Whether the tick did nothing that ends the stretch, and the log has room for the next one."""
    tally, players, began = log.tally[0], walkers.players, stretch.first % TRAIL_TICKS
    for i in range(walkers.number):
        dx, dy = players.x[i] - walkers.trail[began, i, 0], players.y[i] - walkers.trail[began, i, 1]
        if abs(dx) + abs(dy) >= stretch.roam:
            return False
    has_room = tally["events"] + EVENTS_EACH * tally["enemies"] < len(log.events)
    return bool(has_room and not tally["types"] & stretch.events)
