"""Panels over the arena fade while something that the player must see is under them."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from pygame import Rect

from game.gfx.painter import Painter
from game.sim.core.columns import ABSENT
from game.sim.core.pool import Floats, Records
from game.sim.io.snapshot import FAN, LANE, Snapshot
from game.view import Lens

NOTHING: Floats = np.zeros((3, 0))
_MOST_FADED = 0.72
_MOST_WARNINGS = 256  # No more are drawn.
_ALONG_A_RAY = (1 / 6, 1 / 2, 5 / 6)  # A warning that points counts as three discs.
_APPROACH = 28  # Units. The fade depends on distance, not time, so a replay looks the same at any speed.


def threats(warnings: Records, hostile_bullets: Records, lens: Lens) -> Floats:
    """Returns rows of screen x, y and radius, with a column for each warning and hostile bullet."""
    discs = []
    for shape, x, y, radius, dx, dy, _spread, _progress in warnings[:_MOST_WARNINGS].tolist():
        if shape in (FAN, LANE):
            discs += [
                (x + dx * share * radius, y + dy * share * radius, radius / 6) for share in _ALONG_A_RAY
            ]
        else:
            discs.append((x, y, radius))
    if not (discs or len(hostile_bullets)):
        return NOTHING
    things = np.empty((3, len(discs) + len(hostile_bullets)))
    if discs:
        things.T[: len(discs)] = discs
    for row, name in enumerate(("x", "y", "radius")):
        things[row, len(discs) :] = hostile_bullets[name]
    return _on_screen(things, lens)


def things_to_see(snapshot: Snapshot, lens: Lens) -> Floats:
    """Returns the `threats`, and a column for each player and enemy."""
    enemies, players = snapshot.enemies, snapshot.players[snapshot.players["tags"] & ABSENT == 0]
    radii = np.array([look.radius for look in snapshot.scenery.looks], float)[enemies["kind"]]
    bodies = np.hstack(((players["x"], players["y"], players["radius"]), (enemies["x"], enemies["y"], radii)))
    hostile = snapshot.bullets.take(snapshot.bullets["hostile"].nonzero()[0])
    return np.hstack((_on_screen(bodies, lens), threats(snapshot.telegraphs, hostile, lens)))


def _on_screen(things: Floats, lens: Lens) -> Floats:
    on_screen: Floats = things * lens.zoom + ((lens.shift_x,), (lens.shift_y,), (0,))
    return on_screen


@contextmanager
def fading(paint: Painter, panel: Rect, things: Floats, approach: int = _APPROACH) -> Iterator[None]:
    """Makes what the `with` block draws in `panel` translucent: the nearer one of `things`, the more so."""
    place = paint.pixels(panel).clip(paint.surface.get_rect())
    x, y, radii = things
    gaps = np.hypot(x - x.clip(place.left, place.right), y - y.clip(place.top, place.bottom)) - radii
    nearness = min(1 - gaps.min(initial=np.inf) / paint.px(approach), 1.0)
    arena = paint.surface.subsurface(place).copy() if place and nearness > 0 else None
    yield
    if arena:
        arena.set_alpha(round(255 * _MOST_FADED * nearness))
        paint.surface.blit(arena, place)
