"""What a bot takes from a snapshot: plain rows, which are quicker than NumPy's for a few dozen things."""

from collections.abc import Iterator
from math import radians
from typing import NamedTuple

from game.content.catalog import Content
from game.sim.actors.kinds import Kinds
from game.sim.commands import Point
from game.sim.core.columns import RETURNING
from game.sim.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, Snapshot

_FOE_COLUMNS = ("x", "y", "vx", "vy", "kind", "hp", "max_hp", "home_x", "home_y", "leash", "tags")
_BODY_MARGIN = 85.0
_WIDEST_FAN = 90.0  # Degrees. Nobody walks out of a wider one.
_NEAR_FAN = 350.0  # From farther, there is time to dodge the bolts themselves.


class Kind(NamedTuple):
    """What is the same for all enemies of a kind."""

    radius: float
    close_reach: float  # From its centre, how far its touch and its slams are a danger.
    reach: float  # On a leash, it shrugs off blows from farther.


class Foe(NamedTuple):
    """An enemy. With no leash it is a hunter."""

    at: Point
    velocity: Point
    kind: Kind
    health: float  # The share that it has left.
    home: Point
    leash: float
    returning: bool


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

    def foes(self, snapshot: Snapshot) -> list[Foe]:
        kinds = self._kinds
        kinds += (self._learn(look.id) for look in snapshot.stage.looks[len(kinds) :])
        rows = zip(*(snapshot.enemies[name].tolist() for name in _FOE_COLUMNS), strict=True)
        return [
            Foe((x, y), (vx, vy), kinds[kind], hp / max_hp, (home_x, home_y), leash, tags & RETURNING != 0)
            for x, y, vx, vy, kind, hp, max_hp, home_x, home_y, leash, tags in rows
        ]

    def _learn(self, id_: str) -> Kind:
        known = Kinds(self._content, [id_])
        radius = known.entries[0].radius
        abilities = [self._content.abilities[each] for each in known.entries[0].abilities]
        slams = [each.radius for each in abilities if each.kind == "slam" and not each.at_target]
        return Kind(
            radius, close_reach=max([radius + _BODY_MARGIN, *slams]), reach=known.table["reach"].item(0)
        )


def hazards_in(snapshot: Snapshot, foes: list[Foe], me: Point) -> Iterator[Hazard]:
    for foe in foes:
        if not foe.returning:
            yield Hazard(*foe.at, *foe.velocity, foe.kind.radius, margin=_BODY_MARGIN, weight=3)
    bullets = snapshot.bullets
    if len(hostile := bullets["hostile"].nonzero()[0]):
        columns = (bullets[name][hostile].tolist() for name in ("x", "y", "vx", "vy", "radius"))
        for x, y, vx, vy, radius in zip(*columns, strict=True):
            yield Hazard(x, y, vx, vy, radius, margin=26, weight=5)
    for shape, x, y, radius, dx, dy, spread, _ in snapshot.telegraphs.tolist():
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
