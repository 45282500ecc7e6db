"""What a bot takes from a snapshot: plain rows, which are quicker than NumPy's for a few dozen things."""

from collections.abc import Iterator
from typing import NamedTuple

from game.sim.commands import Point
from game.sim.core.columns import RETURNING
from game.sim.snapshot import CIRCLE, LANE, SPAWN_MARK, Snapshot


class Foe(NamedTuple):
    """An enemy. With no leash it is a hunter."""

    at: Point
    velocity: Point
    radius: float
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


def foes_in(snapshot: Snapshot) -> list[Foe]:
    names, looks = (
        ("x", "y", "vx", "vy", "kind", "hp", "max_hp", "home_x", "home_y", "leash", "tags"),
        snapshot.stage.looks,
    )
    rows = zip(*(snapshot.enemies[name].tolist() for name in names), strict=True)
    return [
        Foe((x, y), (vx, vy), looks[kind].radius, hp / max_hp, (home_x, home_y), leash, tags & RETURNING != 0)
        for x, y, vx, vy, kind, hp, max_hp, home_x, home_y, leash, tags in rows
    ]


def hazards_in(snapshot: Snapshot, foes: list[Foe]) -> Iterator[Hazard]:
    for foe in foes:
        if not foe.returning:
            yield Hazard(*foe.at, *foe.velocity, foe.radius, margin=85, weight=3)
    bullets = snapshot.bullets
    if len(hostile := bullets["hostile"].nonzero()[0]):
        columns = (bullets[name][hostile].tolist() for name in ("x", "y", "vx", "vy", "radius"))
        for x, y, vx, vy, radius in zip(*columns, strict=True):
            yield Hazard(x, y, vx, vy, radius, margin=26, weight=5)
    for shape, x, y, radius, dx, dy, *_ in snapshot.telegraphs.tolist():
        if shape in (CIRCLE, SPAWN_MARK):
            yield Hazard(x, y, 0, 0, radius / 2, margin=radius / 2 + 30, weight=8 if shape == CIRCLE else 2)
        elif shape == LANE:
            for along in (radius / 2, radius):
                yield Hazard(x + dx * along, y + dy * along, 0, 0, radius=16, margin=30, weight=2)
