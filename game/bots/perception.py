"""The enemies that a bot sees. A kernel ranks them, and only those that it picks become objects."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from game.content.catalog import Content
from game.jit.decorators import inlined, tick_kernel
from game.sim.actors.kinds import Kinds
from game.sim.core.columns import NOBODY, RETURNING
from game.sim.core.packing import packer_of
from game.sim.core.pool import Floats, Ints, Records
from game.sim.io.commands import Point
from game.sim.io.snapshot import ENEMY, Snapshot

_ROW = packer_of(ENEMY, ("kind", "tags", "x", "y", "vx", "vy", "hp", "max_hp", "home_x", "home_y", "leash"))
_WATCHED = 20  # In a crowd, the bot notices only this many enemies.
_SIGHT_CHECKS = 4  # How many of the nearest hunters are checked for a line of sight.
_SHIELDS_LAST = 120.0  # In choosing a target, a shielded hunter counts as this much farther away.
BODY_MARGIN, _BODY_WEIGHT = 85.0, 3  # The `Hazard.margin` and `Hazard.weight` of an enemy's body.
_USUAL_TOUCH, _LEAST_THREAT = 10.0, 0.4  # An enemy with no ability and a weaker touch weighs less.


class Kind(NamedTuple):
    """What is the same for all enemies of a kind."""

    radius: float
    speed: float
    close_reach: float  # The distance from its centre within which its touch and its slams are dangerous.
    reach: float  # If it is leashed, it ignores hits from farther away than this.
    harmless: bool
    shielded: bool
    weight: float  # The weight of its body as a hazard.


_KIND = np.dtype([(name, "f8") for name in Kind._fields])


@dataclass(slots=True)
class SeenEnemy:
    """An enemy in a snapshot. An enemy with no leash is a hunter."""

    at: Point
    velocity: Point
    kind: Kind
    health: float  # The share of its health that is left.
    home: Point
    leash: float
    returning: bool

    def after(self, seconds: float) -> Point:
        """Returns where it will be if it holds its course."""
        return self.at[0] + self.velocity[0] * seconds, self.at[1] + self.velocity[1] * seconds


class Perception:
    """Reads snapshots, and adds what an experienced player knows about each kind of enemy."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._kinds: list[Kind] = []
        self.table = np.zeros(0, _KIND)  # The kinds again, for kernels.
        self._slots, self._hunters = np.zeros(_WATCHED, np.int64), np.zeros(_SIGHT_CHECKS, np.int64)
        self._ranks = np.zeros(_WATCHED)
        self.watched = self._slots[:0]  # The rows of the enemies that the last `look` noticed.

    def look(
        self, seen: Snapshot, me: Point, leader: Point, fights_camps: bool
    ) -> tuple[SeenEnemy | None, list[int]]:
        """Returns the camp to attack, and the rows of the nearest hunters.

        The camp is the one nearest to the party's leader, but one that is returning home comes first.
        """
        kinds, looks = self._kinds, seen.scenery.looks
        if len(kinds) < len(looks):
            kinds += [_kind_of(self._content, look.id) for look in looks[len(kinds) :]]
            self.table = np.array(kinds, _KIND)
        watched, camp, hunters = _rank(
            seen.enemies, self.table, *me, *leader, fights_camps, self._slots, self._hunters, self._ranks
        )
        self.watched = self._slots[:watched]
        return None if camp == NOBODY else self.enemy(seen, camp), self._hunters.tolist()[:hunters]

    def enemy(self, seen: Snapshot, row: int) -> SeenEnemy:
        table: Any = seen.enemies  # mypy does not know that an array is a buffer.
        kind, tags, x, y, vx, vy, hp, max_hp, home_x, home_y, leash = _ROW.unpack_from(table, row * _ROW.size)
        returning = tags & RETURNING != 0
        return SeenEnemy((x, y), (vx, vy), self._kinds[kind], hp / max_hp, (home_x, home_y), leash, returning)


@lru_cache(maxsize=256)
def _kind_of(content: Content, id_: str) -> Kind:
    known = Kinds(content, [id_])
    kind = known.entries[0]
    abilities = [content.abilities[each] for each in kind.abilities]
    slams = [each.radius for each in abilities if each.kind == "slam" and not each.at_target]
    threat = 1.0 if abilities else min(max(kind.touch_damage / _USUAL_TOUCH, _LEAST_THREAT), 1.0)
    return Kind(
        radius=kind.radius,
        speed=kind.speed,
        close_reach=max([kind.radius + BODY_MARGIN, *slams]),
        reach=known.table["reach"].item(0),
        harmless=kind.passive,
        shielded=kind.shield > 0,
        weight=_BODY_WEIGHT * threat,
    )


@inlined
def _insert(rows: Ints, ranks: Floats, count: int, row: int, rank: float) -> int:
    """Keeps the rows of the lowest ranks in order, the earlier one first in a tie. Returns their count."""
    place = count
    while place > 0 and ranks[place - 1] > rank:
        if place < len(rows):
            rows[place], ranks[place] = rows[place - 1], ranks[place - 1]
        place -= 1
    if place < len(rows):
        rows[place], ranks[place] = row, rank
    return min(count + 1, len(rows))


@tick_kernel
def _rank(
    enemies: Records,
    kinds: Records,
    x: float,
    y: float,
    leader_x: float,
    leader_y: float,
    fights_camps: bool,
    watched: Ints,
    hunters: Ints,
    ranks: Floats,
) -> tuple[int, int, int]:
    """Fills `watched` and `hunters`. Returns the count of the watched, the camp's row and the hunters' count.

    In a crowd, it watches the camps and the nearest hunters.
    """
    zero: Any = np.int64(0)  # With a plain 0, Numba would compile `_insert` twice.
    noticed = found = zero
    for row in range(len(enemies)):
        it = enemies[row]
        dx, dy = it["x"] - x, it["y"] - y
        may_be_missed = len(enemies) > len(watched) and it["camp"] < 0 and it["leash"] == 0
        noticed = _insert(watched, ranks, noticed, row, dx * dx + dy * dy if may_be_missed else 0.0)
    camp, best = NOBODY, (True, inf)
    for row in watched[:noticed]:
        it = enemies[row]
        dx, dy = it["x"] - leader_x, it["y"] - leader_y
        rank = (it["tags"] & RETURNING == 0, sqrt(dx * dx + dy * dy))
        if fights_camps and it["leash"] and (rank[1] < best[1] if rank[0] == best[0] else best[0]):
            camp, best = row, rank
    for row in watched[:noticed]:
        it = enemies[row]
        if not (it["leash"] or (it["camp"] >= 0 and camp != NOBODY)):
            dx, dy = it["x"] - x, it["y"] - y
            gap = sqrt(dx * dx + dy * dy) + _SHIELDS_LAST * kinds[it["kind"]]["shielded"]
            found = _insert(hunters, ranks, found, row, gap)
    return noticed, camp, found
