"""Works out each bullet's path between two snapshots, which hold only where the live bullets are.

A bullet may be cast, bounce, ricochet and end between two snapshots, most often for a watcher, whose
snapshots are three ticks apart. The events give the corners of its path. No event says where a bullet began,
so a new bullet is matched to the cast that fits it best. This needs nothing that an old recording lacks.
"""

from collections.abc import Callable
from functools import partial
from math import hypot, inf
from typing import NamedTuple

import numpy as np

from game.jit.cores import start_beside
from game.jit.decorators import inlined, parallel_kernel
from game.render.world.interpolation import Moves, seek
from game.sim.core.columns import NOBODY
from game.sim.core.events import CAST, END, HIT, RICOCHET, VOLLEY
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record, Records
from game.sim.io.beam_paths import BeamPaths, is_corner
from game.sim.io.snapshot import Snapshot

Point = tuple[float, float]

# A straight part of a path. A live bullet's last part is not listed: it is the bullet's move.
LEG = np.dtype([*((name, "f8") for name in ("x0", "y0", "x1", "y1")), ("element", "i8")])

_MUZZLE = 12.0  # How far from its caster's centre an arc starts, in px.
_LONGEST_FLIGHT = 3 / TICK_RATE  # The most seconds that a bullet flies before it is in a snapshot.
_WIDEST_CASTER = 100.0  # px.
_WIDEST_MISS = 0.6  # How far a bullet may have left its first course, as a share of the way that it has come.
_SAME_PLACE = 0.25  # px. A recording rounds a position to an eighth of a pixel.
_PAYLOAD_REACH = 24.0  # px.
_MOST_TRIED = 128  # How many events are tried as the start of one bullet. This bounds the cost in a crowd.


class Clues(NamedTuple):
    """The events that tell of the paths of bullets other than beams."""

    casts: Records
    sources: Records  # Where a new bullet may have begun.
    newest_known: int  # Bullets with a higher id are new.
    by_bullet: Records  # The corners, and any hits that name a caster, sorted by bullet.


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
        is_near = distance <= speed * _LONGEST_FLIGHT + _WIDEST_CASTER + bullet["weave"]
        if is_near and miss <= _WIDEST_MISS * distance + bullet["weave"] + _SAME_PLACE and miss < least:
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
        if is_near and other["type"] not in (HIT, RICOCHET) and other["bullet"] <= newest_known:
            return True
    return False


@inlined
def _ends_at(move: Record, corner: Record) -> bool:
    dx, dy = move["x1"] - corner["x"], move["y1"] - corner["y"]
    return float(dx * dx + dy * dy) <= _SAME_PLACE * _SAME_PLACE


@inlined
def _find_starts(now: Records, newest_known: int, sources: Records, moves: Records) -> None:
    for row in range(len(now) - 1, -1, -1):
        if now[row]["id"] <= newest_known:
            break
        moves[row]["x0"], moves[row]["y0"] = _start_of_flying(now[row], sources)


@parallel_kernel
def _trace(
    clues: Clues,
    before: Moves,
    bullets: Records,
    now: Moves,
    players: Records,
    hostile_element: int,
    legs: Records,
) -> int:
    """Fills `legs` and returns their number."""
    _find_starts(bullets, clues.newest_known, clues.sources, now.rows)
    events, casts = clues.by_bullet, clues.casts
    newest_known, count, stop = before.ids[-1] if len(before.ids) else -1, 0, 0
    old_start = start = 0
    while stop < len(events):
        first, id_, owner = stop, events[stop]["bullet"], NOBODY
        while stop < len(events) and events[stop]["bullet"] == id_:
            owner = max(owner, events[stop]["player"])
            stop += 1
        old_row, old_start = seek(before.ids, old_start, id_)
        row, start = seek(now.ids, start, id_)
        if row < 0 and events[stop - 1]["type"] != END:
            continue
        has_start = old_row >= 0
        x, y = 0.0, 0.0
        if has_start:
            x, y = before.rows[old_row]["x1"], before.rows[old_row]["y1"]
        for corner in events[first:stop]:
            if corner["type"] == HIT:
                continue
            if not has_start:
                has_start, x, y = True, corner["x"], corner["y"]
                if len(casts) and id_ > newest_known and not _is_payload(corner, events, newest_known):
                    x, y = _start_of_turned(
                        corner, owner, corner["detail"] == hostile_element, casts, players
                    )
            if row < 0 or not _ends_at(now.rows[row], corner):
                leg = legs[count]
                leg["x0"], leg["y0"], leg["x1"], leg["y1"] = x, y, corner["x"], corner["y"]
                leg["element"] = corner["detail"]
                x, y, count = corner["x"], corner["y"], count + 1
        if row >= 0 and has_start:
            now.rows[row]["x0"], now.rows[row]["y0"] = x, y
    return count


def beam_legs(events: Records, beams: BeamPaths) -> Records:
    """Returns the legs that beams flew."""
    ends = np.flatnonzero(beams.rows != beams.starts)
    legs = np.empty(len(ends), LEG)
    for axis in "xy":
        legs[f"{axis}0"], legs[f"{axis}1"] = (
            events[axis][beams.rows[ends - 1]],
            events[axis][beams.rows[ends]],
        )
    legs["element"] = events["detail"][beams.starts[ends]]
    return legs


def clues_in(now: Snapshot, before: Moves, beams: BeamPaths) -> Clues:
    events, types = now.events, now.events["type"].copy()
    newest_known = int(before.ids[-1]) if len(before.ids) else -1
    is_on_path = is_corner(types)
    is_on_path[: now.late_events] = False
    casts = events.take(np.flatnonzero((types == CAST) | (types == VOLLEY))[:_MOST_TRIED])
    carriers = np.flatnonzero(is_on_path & (types != RICOCHET))
    is_on_path[beams.rows] = False
    corners = np.flatnonzero(is_on_path)
    # Otherwise a script launched the new bullets, as in the lab, and their velocity tells where from.
    if len(before.ids) or len(casts):
        # A payload starts where its carrier stopped. In a crowd that search costs more than it shows.
        carriers = carriers if len(carriers) <= _MOST_TRIED else carriers[:0]
        sources = np.concatenate((casts, events.take(carriers)), dtype=events.dtype)
    else:
        sources, newest_known = casts, 2**62
    rows = np.flatnonzero(is_on_path | (types == HIT)) if len(casts) else corners  # A hit names the caster.
    by_bullet = events.take(rows[np.argsort(events["bullet"][rows], kind="stable")])
    return Clues(casts, sources, newest_known, by_bullet)


def start_tracing(clues: Clues, before: Moves, now: Snapshot, moves: Moves) -> Callable[[], Records]:
    """The returned function returns the legs that were flown since `before`.

    By then the start of a move is corrected for each new bullet, and for each that turned a corner.
    """
    elements, legs = now.scenery.elements, np.empty(len(clues.by_bullet), LEG)
    hostile = elements.index("hostile") if "hostile" in elements else -1
    finish = start_beside(
        len(now.bullets), partial(_trace, clues, before, now.bullets, moves, now.players, hostile, legs)
    )
    return lambda: legs[: finish()]
