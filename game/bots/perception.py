"""The enemies and hazards that a bot sees. For a few dozen things, tuples are faster than NumPy rows."""

from collections.abc import Iterable, Iterator
from math import radians, sqrt
from typing import NamedTuple

import numpy as np

from game.bots.navigation import DIRECTIONS
from game.content.catalog import Content
from game.sim.actors.kinds import Kinds
from game.sim.core.columns import RETURNING
from game.sim.io.commands import Point
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot

_ENEMY_COLUMNS = ("x", "y", "vx", "vy", "kind", "hp", "max_hp", "home_x", "home_y", "leash", "tags", "camp")
_WATCHED = 20  # In a crowd, the bot notices only this many enemies.
_SPAWNS_WATCHED = 200.0  # It notices only the spawn warnings within this distance.
_WIDEST_FAN = 90.0  # In degrees. A wider volley is ignored, because the bot could not walk out of it.
_NEAR_FAN = 350.0  # From farther away, there is time to dodge the bolts themselves.
# The `Hazard.margin` and `Hazard.weight` of each kind of hazard. A weight of 1 equals the pull of the goal.
_BODY_MARGIN, _BODY_WEIGHT = 85.0, 3
_BOLT_MARGIN, _BOLT_WEIGHT = 26, 5
_FAN_MARGIN, _FAN_WEIGHT = 90, 4
_WARNING_MARGIN, _SLAM_WEIGHT, _SPAWN_WEIGHT, _LANE_WEIGHT, _LANE_RADIUS = 30, 8, 2, 2, 16
_USUAL_TOUCH, _LEAST_THREAT = 10.0, 0.4  # An enemy with no ability and a weaker touch weighs less.
_LOOK_AHEAD = (0.1, 0.22, 0.36, 0.5)  # Each direction is judged at these times from now, in seconds.
_DEEPEST = 1.3  # Inside a hazard the cost still rises a little, so that walking out is cheapest.


class Kind(NamedTuple):
    """What is the same for all enemies of a kind."""

    radius: float
    speed: float
    close_reach: float  # The distance from its centre within which its touch and its slams are dangerous.
    reach: float  # If it is leashed, it ignores hits from farther away than this.
    harmless: bool
    shielded: bool
    weight: float  # The weight of its body as a hazard.


class SeenEnemy(NamedTuple):
    """An enemy in a snapshot. An enemy with no leash is a hunter."""

    at: Point
    velocity: Point
    kind: Kind
    health: float  # The share of its health that is left.
    home: Point
    leash: float
    returning: bool
    in_a_camp: bool


class Hazard(NamedTuple):
    """A moving disc to keep away from. Its cost rises to `weight` over the last `margin` pixels."""

    x: float
    y: float
    vx: float
    vy: float
    radius: float
    margin: float
    weight: float


class Perception:
    """Reads snapshots, and adds what an experienced player knows about each kind of enemy."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._kinds: list[Kind] = []

    def enemies(self, snapshot: Snapshot, me: Point) -> list[SeenEnemy]:
        """Returns at most `_WATCHED` enemies. In a crowd, it keeps the camps and the nearest hunters."""
        kinds, enemies = self._kinds, snapshot.enemies
        kinds += (self._kind_of(look.id) for look in snapshot.scenery.looks[len(kinds) :])
        if len(enemies) > _WATCHED:
            dx, dy = enemies["x"] - me[0], enemies["y"] - me[1]
            remoteness = (dx * dx + dy * dy) * ((enemies["camp"] < 0) & (enemies["leash"] == 0))
            enemies = enemies.take(np.argsort(remoteness, kind="stable")[:_WATCHED])
        seen = []
        for row in zip(*(enemies[name].tolist() for name in _ENEMY_COLUMNS), strict=True):
            x, y, vx, vy, kind, hp, max_hp, home_x, home_y, leash, tags, camp = row
            health, home, returning = hp / max_hp, (home_x, home_y), tags & RETURNING != 0
            seen.append(SeenEnemy((x, y), (vx, vy), kinds[kind], health, home, leash, returning, camp >= 0))
        return seen

    def _kind_of(self, id_: str) -> Kind:
        known = Kinds(self._content, [id_])
        kind = known.entries[0]
        abilities = [self._content.abilities[each] for each in kind.abilities]
        slams = [each.radius for each in abilities if each.kind == "slam" and not each.at_target]
        threat = 1.0 if abilities else min(max(kind.touch_damage / _USUAL_TOUCH, _LEAST_THREAT), 1.0)
        return Kind(
            radius=kind.radius,
            speed=kind.speed,
            close_reach=max([kind.radius + _BODY_MARGIN, *slams]),
            reach=known.table["reach"].item(0),
            harmless=kind.passive,
            shielded=kind.shield > 0,
            weight=_BODY_WEIGHT * threat,
        )


def hazards_in(snapshot: Snapshot, enemies: list[SeenEnemy], me: Point) -> Iterator[Hazard]:
    for enemy in enemies:
        if not (enemy.returning or enemy.kind.harmless):
            yield Hazard(*enemy.at, *enemy.velocity, enemy.kind.radius, _BODY_MARGIN, enemy.kind.weight)
    bullets = snapshot.bullets
    if len(hostile := bullets["hostile"].nonzero()[0]):
        columns = (bullets[name][hostile].tolist() for name in ("x", "y", "vx", "vy", "radius"))
        for x, y, vx, vy, radius in zip(*columns, strict=True):
            yield Hazard(x, y, vx, vy, radius, _BOLT_MARGIN, _BOLT_WEIGHT)
    for shape, x, y, radius, dx, dy, spread, _ in snapshot.telegraphs.tolist():
        if shape == SPAWN_MARK and abs(x - me[0]) + abs(y - me[1]) > _SPAWNS_WATCHED + radius:
            continue
        if shape in (CIRCLE, SPAWN_MARK):
            weight = _SLAM_WEIGHT if shape == CIRCLE else _SPAWN_WEIGHT
            yield Hazard(x, y, 0, 0, radius / 2, radius / 2 + _WARNING_MARGIN, weight)
        elif shape == FAN and spread < _WIDEST_FAN:
            along = (me[0] - x) * dx + (me[1] - y) * dy  # Where the volley will pass the bot.
            if 0 < along < _NEAR_FAN:
                core = along * radians(spread) / 4  # The middle half of the fan's width, as a radius.
                yield Hazard(x + dx * along, y + dy * along, 0, 0, core, core + _FAN_MARGIN, _FAN_WEIGHT)
        elif shape == LANE:
            for along in (radius / 2, radius):
                yield Hazard(
                    x + dx * along, y + dy * along, 0, 0, _LANE_RADIUS, _WARNING_MARGIN, _LANE_WEIGHT
                )


def danger_costs(
    hazards: Iterable[Hazard], me: Point, radius: float, speed: float, late: float
) -> list[float]:
    """Returns a cost for each of `DIRECTIONS`. The hazards were seen `late` seconds ago, and have moved."""
    costs = [0.0] * len(DIRECTIONS)
    for x, y, vx, vy, size, margin, weight in hazards:
        reach = size + radius + margin
        gaps = []  # For each time: the offset from the hazard to the bot, and how far the bot could walk.
        for moment in _LOOK_AHEAD:
            dx, dy, walk = me[0] - x - vx * (late + moment), me[1] - y - vy * (late + moment), speed * moment
            if dx * dx + dy * dy < (reach + walk) * (reach + walk):
                gaps.append((dx, dy, walk))
        if not gaps:
            continue
        for index, (step_x, step_y) in enumerate(DIRECTIONS):
            least = reach * reach
            for dx, dy, walk in gaps:
                gap_x, gap_y = dx + step_x * walk, dy + step_y * walk
                if (squared := gap_x * gap_x + gap_y * gap_y) < least:
                    least = squared
            if (nearness := (reach - sqrt(least)) / margin) > 0:
                nearness = min(nearness, _DEEPEST)
                costs[index] += nearness * nearness * weight
    return costs
