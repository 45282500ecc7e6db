"""Follows the bullets of a preview, and frames their paths."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

import numpy as np

from game.sim.core.events import BEAM, BOUNCE, END, RICOCHET
from game.sim.core.pool import Floats
from game.sim.io.commands import Point
from game.sim.world import World
from game.spells.shot import Shot
from game.ui.screens.designer.previews.entries import PICTURE_SHAPE
from game.view import Camera

_FARTHEST_FRAMED = 600.0  # px from the caster, unless the ring of an orbit is larger.
_MARGIN, _LEAST_SPAN = 70.0, 420.0  # px.


def has_own_scene(shot: Shot) -> bool:
    """Whether a plain shot at a dummy straight ahead would fail to show how it flies."""
    return bool(shot.ricochet or shot.needs_caster or shot.weave or shot.beam or shot.homing_delay)


class Trails:
    """The points that each bullet has flown through. No snapshot holds a beam, so events give its corners."""

    def __init__(self) -> None:
        self.points = defaultdict[int, list[Point]](list)  # By the bullet's id.
        self.ricochets = 0
        self._beams = set[int]()

    def follow(self, world: World) -> None:
        """Call this after each step."""
        for type_, id_, x, y in world.events[["type", "bullet", "x", "y"]].tolist():
            if type_ == BEAM:
                self._beams.add(id_)
            if type_ in (BEAM, RICOCHET) or (type_ in (BOUNCE, END) and id_ in self._beams):
                self.points[id_].append((x, y))
            self.ricochets += type_ == RICOCHET
        for id_, x, y in world.snapshot().bullets[["id", "x", "y"]].tolist():
            self.points[id_].append((x, y))

    def paths(self) -> list[Floats]:
        return [np.array(path) for path in self.points.values()]


def length_of(path: Sequence[Point]) -> float:
    return sum(dist(start, end) for start, end in pairwise(path))


def point_along(path: Sequence[Point], length: float) -> Point:
    """The point that a bullet reaches after flying this far along the path, or the path's end."""
    for start, end in pairwise(path):
        if length < (leg := dist(start, end)):
            share = length / leg
            return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        length -= leg
    return path[-1]


def framing(shot: Shot, caster: Point, paths: Iterable[Floats], bodies: Iterable[Point]) -> Camera:
    """A camera that shows the caster, the bodies, an orbit's ring, and the nearer part of each path."""
    ring = np.add(caster, ((-shot.orbit, -shot.orbit), (shot.orbit, shot.orbit)))
    near = (path[np.abs(path - caster).max(axis=1) <= _FARTHEST_FRAMED] for path in paths)
    points = np.vstack([ring, *near, *bodies])
    low, high = points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN
    camera = Camera.framing(low.item(0), low.item(1), high.item(0), high.item(1), PICTURE_SHAPE)
    return camera._replace(span=max(camera.span, _LEAST_SPAN))
