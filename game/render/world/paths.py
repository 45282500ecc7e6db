"""Works out each bullet's path between two snapshots, which hold only where the live bullets are.

A bullet may be cast, bounce and end between two snapshots, most often for a watcher, whose snapshots are
three ticks apart. The events give the corners of its path. No event says where a bullet began, so a new
bullet is matched to the cast that fits it best. This needs nothing that an old recording lacks.
"""

from math import hypot, inf

import numpy as np

from game.jit.decorators import inlined, kernel
from game.sim.core.columns import NOBODY
from game.sim.core.events import BOUNCE, CAST, END, HIT, VOLLEY
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats, Record, Records
from game.sim.io.snapshot import Snapshot

Point = tuple[float, float]

# A straight part of a path. A live bullet's last part is not listed: it runs from `was` to the bullet.
LEG = np.dtype([*((name, "f8") for name in ("x0", "y0", "x1", "y1")), ("element", "i8")])

_MUZZLE = 12.0  # How far from its caster's centre an arc starts, in px.
_LONGEST_FLIGHT = 3 / TICK_RATE  # The most seconds that a bullet flies before it is in a snapshot.
_WIDEST_CASTER = 100.0  # px.
_WIDEST_MISS = 0.6  # How far a bullet may have left its first course, as a share of the way that it has come.
_SAME_PLACE = 0.25  # px. A recording rounds a position to an eighth of a pixel.
_PAYLOAD_REACH = 24.0  # px.
_MOST_TRIED = 128  # How many events are tried as the start of one bullet. This bounds the cost in a crowd.


@inlined
def _muzzle_of(source: Record, x: float, y: float) -> Point:
    """Returns where a bullet left this event on its way to (x, y)."""
    dx, dy = x - source["x"], y - source["y"]
    share = _MUZZLE / max(hypot(dx, dy), _MUZZLE) if source["type"] in (CAST, VOLLEY) else 0.0
    return source["x"] + dx * share, source["y"] + dy * share


@inlined
def _start_of_flying(bullet: Record, sources: Records) -> Point:
    """Returns where a new bullet began: the source most nearly behind it, or else where it is."""
    x, y, speed = bullet["x"], bullet["y"], max(hypot(bullet["vx"], bullet["vy"]), 1e-9)
    start, least = (x, y), inf
    for source in sources:
        dx, dy = x - source["x"], y - source["y"]
        distance = hypot(dx, dy)
        miss = hypot(dx - bullet["vx"] / speed * distance, dy - bullet["vy"] / speed * distance)
        is_near = distance <= speed * _LONGEST_FLIGHT + _WIDEST_CASTER
        if is_near and miss <= _WIDEST_MISS * distance + _SAME_PLACE and miss < least:
            start, least = _muzzle_of(source, x, y), miss
    return start


@inlined
def _start_of_turned(corner: Record, owner: int, hostile: bool, casts: Records, players: Records) -> Point:
    """Returns where a new bullet began that has already bounced or ended at `corner`, or else that corner.

    Its first course is unknown, so the nearest caster is chosen, and one who aims at the corner is preferred.
    """
    x, y = corner["x"], corner["y"]
    start, least = (x, y), inf
    for cast in casts:
        seat = cast["player"]
        if hostile != (seat == NOBODY) or (owner != NOBODY and owner != seat):
            continue
        dx, dy = x - cast["x"], y - cast["y"]
        cost = distance = hypot(dx, dy)
        if 0 <= seat < len(players):
            aim_x, aim_y = players[seat]["aim_x"], players[seat]["aim_y"]
            cost += 10 * hypot(dx - aim_x * distance, dy - aim_y * distance)
        if cost < least:
            start, least = _muzzle_of(cast, x, y), cost
    return start


@inlined
def _is_payload(corner: Record, events: Records, newest_known: int) -> bool:
    """Returns whether an older bullet stopped beside `corner`, and so probably cast the one that is there."""
    for other in events[:_MOST_TRIED]:
        is_near = hypot(other["x"] - corner["x"], other["y"] - corner["y"]) < _PAYLOAD_REACH
        if is_near and other["type"] != HIT and other["bullet"] <= newest_known:
            return True
    return False


@inlined
def _row_of(bullets: Records, id_: int) -> int:
    """Returns the row of the bullet with this id, or -1."""
    low, high = 0, len(bullets)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if bullets[middle]["id"] < id_ else (low, middle)
    return low if low < len(bullets) and bullets[low]["id"] == id_ else -1


@kernel
def _find_starts(now: Records, newest_known: int, sources: Records, was: Floats) -> None:
    for row in range(len(now) - 1, -1, -1):
        if now[row]["id"] <= newest_known:
            break
        was[0, row], was[1, row] = _start_of_flying(now[row], sources)


@kernel
def _find_legs(
    before: Records,
    now: Records,
    events: Records,
    casts: Records,
    players: Records,
    hostile_element: int,
    was: Floats,
    legs: Records,
) -> int:
    """Fills `legs` and returns their number. `events` are the hits, bounces and ends, sorted by bullet."""
    newest_known, count, stop = before[-1]["id"] if len(before) else -1, 0, 0
    while stop < len(events):
        first, id_, owner = stop, events[stop]["bullet"], NOBODY
        while stop < len(events) and events[stop]["bullet"] == id_:
            owner = max(owner, events[stop]["player"])
            stop += 1
        old_row, row = _row_of(before, id_), _row_of(now, id_)
        if row < 0 and events[stop - 1]["type"] != END:
            continue
        has_start = old_row >= 0
        x, y = (before[old_row]["x"], before[old_row]["y"]) if has_start else (0.0, 0.0)
        for corner in events[first:stop]:
            if corner["type"] == HIT:
                continue
            if not has_start:
                has_start, x, y = True, corner["x"], corner["y"]
                if len(casts) and id_ > newest_known and not _is_payload(corner, events, newest_known):
                    x, y = _start_of_turned(
                        corner, owner, corner["detail"] == hostile_element, casts, players
                    )
            if row < 0 or hypot(now[row]["x"] - corner["x"], now[row]["y"] - corner["y"]) > _SAME_PLACE:
                leg = legs[count]
                leg["x0"], leg["y0"], leg["x1"], leg["y1"] = x, y, corner["x"], corner["y"]
                leg["element"] = corner["detail"]
                x, y, count = corner["x"], corner["y"], count + 1
        if row >= 0 and has_start:
            was[0, row], was[1, row] = x, y
    return count


def trace_paths(before: Records, now: Snapshot, was: Floats) -> Records:
    """Returns the legs that bullets flew since `before`. Corrects `was` for new bullets and for bounces."""
    events, types, elements = now.events, now.events["type"], now.scenery.elements
    newest_known = int(before["id"][-1]) if len(before) else -1
    is_corner = (types == BOUNCE) | (types == END)
    if now.bullets_before is not None:  # A rollback reports the bounces of earlier ticks too.
        is_corner &= (types == END) | (events["bullet"] > newest_known)
    casts = events.take(np.flatnonzero((types == CAST) | (types == VOLLEY))[:_MOST_TRIED])
    corners = np.flatnonzero(is_corner)
    # Otherwise a script launched the new bullets, as in the lab, and their velocity tells where from.
    if len(before) or len(casts):
        # A payload starts where its carrier stopped. In a crowd that search costs more than it shows.
        carriers = corners if len(corners) <= _MOST_TRIED else corners[:0]
        sources = np.concatenate((casts, events.take(carriers)), dtype=events.dtype)
    else:
        sources, newest_known = casts, 2**62
    _find_starts(now.bullets, newest_known, sources, was)
    rows = np.flatnonzero(is_corner | (types == HIT)) if len(casts) else corners  # A hit names the caster.
    by_bullet = events.take(rows[np.argsort(events["bullet"][rows], kind="stable")])
    legs, hostile = np.empty(len(corners), LEG), elements.index("hostile") if "hostile" in elements else -1
    return legs[: _find_legs(before, now.bullets, by_bullet, casts, now.players, hostile, was, legs)]
