"""What a bot takes from a snapshot: plain rows, which are quicker than NumPy's for a few dozen things."""

from collections.abc import Iterator
from math import radians
from typing import NamedTuple

import numpy as np

from game.content.catalog import Content
from game.sim.actors.kinds import Kinds
from game.sim.core.columns import RETURNING
from game.sim.io.commands import Point
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot

_FOE_COLUMNS = ("x", "y", "vx", "vy", "kind", "hp", "max_hp", "home_x", "home_y", "leash", "tags", "camp")
_BODY_MARGIN = 85.0
_WATCHED = 20  # Of a crowd it minds the nearest so many.
_MARKS_WATCHED = 200.0  # And the warnings this near.
_USUAL_TOUCH = 10.0
_WIDEST_FAN = 90.0  # Degrees. Nobody walks out of a wider one.
_NEAR_FAN = 350.0  # From farther, there is time to dodge the bolts themselves.


class Kind(NamedTuple):
    """What is the same for all enemies of a kind."""

    radius: float
    speed: float
    close_reach: float  # From its centre, how far its touch and its slams are a danger.
    reach: float  # On a leash, it shrugs off blows from farther.
    harmless: bool
    shielded: bool
    weight: float  # Of its body, as a hazard.


class Foe(NamedTuple):
    """An enemy. With no leash it is a hunter."""

    at: Point
    velocity: Point
    kind: Kind
    health: float  # The share that it has left.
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


class Eyes:
    """Reads snapshots with what a player has learnt of each kind of enemy."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._kinds: list[Kind] = []

    def foes(self, snapshot: Snapshot, me: Point) -> list[Foe]:
        """The camps, and the nearest of the rest."""
        kinds, enemies = self._kinds, snapshot.enemies
        kinds += (self._learn(look.id) for look in snapshot.scenery.looks[len(kinds) :])
        if len(enemies) > _WATCHED:
            dx, dy = enemies["x"] - me[0], enemies["y"] - me[1]
            remoteness = (dx * dx + dy * dy) * ((enemies["camp"] < 0) & (enemies["leash"] == 0))
            enemies = enemies.take(np.argsort(remoteness, kind="stable")[:_WATCHED])
        rows = zip(*(enemies[name].tolist() for name in _FOE_COLUMNS), strict=True)
        return [
            Foe(
                (x, y),
                (vx, vy),
                kinds[kind],
                hp / full,
                (home_x, home_y),
                leash,
                tags & RETURNING != 0,
                camp >= 0,
            )
            for x, y, vx, vy, kind, hp, full, home_x, home_y, leash, tags, camp in rows
        ]

    def _learn(self, id_: str) -> Kind:
        known = Kinds(self._content, [id_])
        kind = known.entries[0]
        abilities = [self._content.abilities[each] for each in kind.abilities]
        slams = [each.radius for each in abilities if each.kind == "slam" and not each.at_target]
        threat = 1.0 if abilities else min(max(kind.touch_damage / _USUAL_TOUCH, 0.4), 1.0)
        return Kind(
            radius=kind.radius,
            speed=kind.speed,
            close_reach=max([kind.radius + _BODY_MARGIN, *slams]),
            reach=known.table["reach"].item(0),
            harmless=kind.passive,
            shielded=kind.shield > 0,
            weight=3 * threat,
        )


def hazards_in(snapshot: Snapshot, foes: list[Foe], me: Point) -> Iterator[Hazard]:
    for foe in foes:
        if not (foe.returning or foe.kind.harmless):
            yield Hazard(*foe.at, *foe.velocity, foe.kind.radius, _BODY_MARGIN, foe.kind.weight)
    bullets = snapshot.bullets
    if len(hostile := bullets["hostile"].nonzero()[0]):
        columns = (bullets[name][hostile].tolist() for name in ("x", "y", "vx", "vy", "radius"))
        for x, y, vx, vy, radius in zip(*columns, strict=True):
            yield Hazard(x, y, vx, vy, radius, margin=26, weight=5)
    for shape, x, y, radius, dx, dy, spread, _ in snapshot.telegraphs.tolist():
        if shape == SPAWN_MARK and abs(x - me[0]) + abs(y - me[1]) > _MARKS_WATCHED + radius:
            continue
        if shape in (CIRCLE, SPAWN_MARK):
            yield Hazard(x, y, 0, 0, radius / 2, margin=radius / 2 + 30, weight=8 if shape == CIRCLE else 2)
        elif shape == FAN and spread < _WIDEST_FAN:
            along = (me[0] - x) * dx + (me[1] - y) * dy  # Where the volley will pass the bot.
            if 0 < along < _NEAR_FAN:
                core = along * radians(spread) / 4
                yield Hazard(x + dx * along, y + dy * along, 0, 0, core, margin=core + 90, weight=4)
        elif shape == LANE:
            for along in (radius / 2, radius):
                yield Hazard(x + dx * along, y + dy * along, 0, 0, radius=16, margin=30, weight=2)
