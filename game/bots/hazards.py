"""What a bot keeps away from, and how dangerous that makes each direction."""

from math import pi, sqrt
from typing import Any, NamedTuple

import numpy as np

from game.bots.navigation import STEPS
from game.bots.perception import BODY_MARGIN, Perception
from game.jit.decorators import inlined, tick_kernel
from game.sim.core.columns import RETURNING
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io.commands import Point
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot

_SPAWNS_WATCHED = 200.0  # The bot notices only the spawn warnings within this distance.
_WIDEST_FAN = 90.0  # In degrees. A wider volley is ignored, because the bot could not walk out of it.
_NEAR_FAN = 350.0  # From farther away, there is time to dodge the bolts themselves.
_LEAST_BODY_MARGIN = 15.0  # For a bot that must come near.
# The `Hazard.margin` and `Hazard.weight` of each kind of hazard. A weight of 1 equals the pull of the goal.
BOLT_MARGIN, BOLT_WEIGHT = 26.0, 5.0
_FAN_MARGIN, _FAN_WEIGHT = 90.0, 4.0
_WARNING_MARGIN, _SLAM_WEIGHT, _SPAWN_WEIGHT, _LANE_WEIGHT, _LANE_RADIUS = 30.0, 8.0, 2.0, 2.0, 16.0
_DEEPEST = 1.3  # Inside a hazard the cost still rises a little, so that walking out is cheapest.


class Hazard(NamedTuple):
    """A moving disc to keep away from. Its cost rises to `weight` over the last `margin` pixels."""

    x: float
    y: float
    vx: float
    vy: float
    radius: float
    margin: float
    weight: float


_HAZARD = np.dtype([(name, "f8") for name in Hazard._fields])


class Danger:
    """Adds up a cost for each of `DIRECTIONS`. It keeps its arrays from one decision to the next."""

    def __init__(self, radius: float, speed: float) -> None:
        """Those are the bot's own."""
        self._body, self._me = (radius, speed), (0.0, 0.0)
        self._seen = np.zeros(64, _HAZARD)

    def look(self, seen: Snapshot, sight: Perception, me: Point, room: float) -> tuple[int, int, int]:
        """Lists the watched enemies' bodies, the enemies' bolts as if they flew straight, and the warnings.

        Returns where each of the three ends. A body's margin ends at most `room` from its centre, for a bot
        that must come so near.
        """
        watched, bullets, telegraphs, self._me = sight.watched, seen.bullets, seen.telegraphs, me
        if (most := len(watched) + len(bullets) + 2 * len(telegraphs)) > len(self._seen):
            self._seen = np.zeros(2 * most, _HAZARD)
        return _list(seen.enemies, watched, sight.table, bullets, telegraphs, me[0], me[1], room, self._seen)

    def add_seen(self, costs: Floats, first: int, end: int, late: float, moments: Floats) -> None:
        """Adds that part of the list, for a walk that is judged at `moments` from now.

        The hazards were seen `late` seconds ago, and have moved.
        """
        _add_danger(costs, self._seen, first, end, *self._me, *self._body, late, moments)

    def add(self, costs: Floats, hazards: list[Hazard], late: float, moments: Floats) -> None:
        if hazards:
            table = np.array(hazards, _HAZARD)
            _add_danger(costs, table, 0, len(table), *self._me, *self._body, late, moments)


@inlined
def _put(out: Records, count: int, hazard: tuple[float, ...]) -> int:
    row = out[count]
    row["x"], row["y"], row["vx"], row["vy"], row["radius"], row["margin"], row["weight"] = hazard
    return count + 1


@tick_kernel
def _list(
    enemies: Records,
    watched: Ints,
    kinds: Records,
    bullets: Records,
    telegraphs: Records,
    me_x: float,
    me_y: float,
    room: float,
    out: Records,
) -> tuple[int, int, int]:
    """Writes the bodies, the bolts and the warnings. Returns where each of the three ends."""
    count: Any = np.int64(0)  # With a plain 0, Numba would compile `_put` twice.
    for slot in watched:
        it = enemies[slot]
        kind = kinds[it["kind"]]
        if not (it["tags"] & RETURNING or kind["harmless"]):
            size, weight = kind["radius"], kind["weight"]
            margin = min(max(room - size, _LEAST_BODY_MARGIN), BODY_MARGIN)
            count = _put(out, count, (it["x"], it["y"], it["vx"], it["vy"], size, margin, weight))
    bodies = count
    for bolt in bullets:
        if bolt["hostile"]:
            disc = (bolt["x"], bolt["y"], bolt["vx"], bolt["vy"], bolt["radius"], BOLT_MARGIN, BOLT_WEIGHT)
            count = _put(out, count, disc)
    bolts = count
    for sign in telegraphs:
        shape, x, y, radius, dx, dy = (
            sign["shape"],
            sign["x"],
            sign["y"],
            sign["radius"],
            sign["dx"],
            sign["dy"],
        )
        is_near = abs(x - me_x) + abs(y - me_y) <= _SPAWNS_WATCHED + radius
        if shape == CIRCLE or (shape == SPAWN_MARK and is_near):
            weight = _SLAM_WEIGHT if shape == CIRCLE else _SPAWN_WEIGHT
            count = _put(out, count, (x, y, 0.0, 0.0, radius / 2, radius / 2 + _WARNING_MARGIN, weight))
        elif shape == FAN and sign["spread"] < _WIDEST_FAN:
            along = (me_x - x) * dx + (me_y - y) * dy  # Where the volley will pass the bot.
            if 0 < along < _NEAR_FAN:
                core = along * (sign["spread"] * (pi / 180)) / 4  # The middle half of its width, as a radius.
                disc = (x + dx * along, y + dy * along, 0.0, 0.0, core, core + _FAN_MARGIN, _FAN_WEIGHT)
                count = _put(out, count, disc)
        elif shape == LANE:
            for along in (radius / 2, radius):
                disc = (x + dx * along, y + dy * along, 0.0, 0.0, _LANE_RADIUS, _WARNING_MARGIN, _LANE_WEIGHT)
                count = _put(out, count, disc)
    return bodies, bolts, count


@tick_kernel
def _add_danger(
    costs: Floats,
    hazards: Records,
    first: int,
    end: int,
    x: float,
    y: float,
    radius: float,
    speed: float,
    late: float,
    moments: Floats,
) -> None:
    for hazard in hazards[first:end]:
        reach = hazard["radius"] + radius + hazard["margin"]
        for way in range(len(costs)):
            least, is_in_reach = reach * reach, False
            for moment in moments:
                dx = x - hazard["x"] - hazard["vx"] * (late + moment)
                dy = y - hazard["y"] - hazard["vy"] * (late + moment)
                walk = speed * moment
                if dx * dx + dy * dy < (reach + walk) * (reach + walk):
                    dx, dy = dx + STEPS[way, 0] * walk, dy + STEPS[way, 1] * walk
                    least, is_in_reach = min(least, dx * dx + dy * dy), True
            if not is_in_reach:  # That is so in every direction.
                break
            nearness = min((reach - sqrt(least)) / hazard["margin"], _DEEPEST)
            if nearness > 0:
                costs[way] += nearness * nearness * hazard["weight"]
