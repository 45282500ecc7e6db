"""Panels over the arena fade while something that the player must see is under them."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from pygame import Rect

from game.gfx.painter import Painter
from game.sim.core.columns import ABSENT
from game.sim.core.pool import Floats
from game.sim.io.snapshot import FAN, LANE, Snapshot
from game.view import Lens

NOTHING: Floats = np.zeros((3, 0))
_MOST_FADED = 0.72
_APPROACH = 28  # Units. The fade depends on distance, not time, so a replay looks the same at any speed.


def things_to_see(snapshot: Snapshot, lens: Lens) -> Floats:
    """Returns rows of screen x, y and radius, with a column per player, enemy, hostile bullet and warning."""
    enemies, warnings = snapshot.enemies, snapshot.telegraphs
    radii = np.array([look.radius for look in snapshot.scenery.looks], float)
    pointed = (warnings["shape"] == FAN) | (warnings["shape"] == LANE)
    rays = warnings[pointed]
    round_ones = (
        snapshot.players[snapshot.players["tags"] & ABSENT == 0],
        snapshot.bullets[snapshot.bullets["hostile"] != 0],
        warnings[~pointed],
    )
    things = [(table["x"], table["y"], table["radius"]) for table in round_ones]
    things.append((enemies["x"], enemies["y"], radii[enemies["kind"]]))
    for share in (1 / 6, 1 / 2, 5 / 6) if len(rays) else ():
        reach = share * rays["radius"]
        things.append((rays["x"] + rays["dx"] * reach, rays["y"] + rays["dy"] * reach, rays["radius"] / 6))
    on_screen: Floats = np.hstack(things) * lens.zoom + ((lens.shift_x,), (lens.shift_y,), (0,))
    return on_screen


@contextmanager
def fading(paint: Painter, panel: Rect, things: Floats) -> Iterator[None]:
    """Makes what the `with` block draws in `panel` translucent: the nearer one of `things`, the more so."""
    place = paint.pixels(panel).clip(paint.surface.get_rect())
    x, y, radii = things
    gaps = np.hypot(x - x.clip(place.left, place.right), y - y.clip(place.top, place.bottom)) - radii
    nearness = min(1 - gaps.min(initial=np.inf) / paint.px(_APPROACH), 1.0)
    arena = paint.surface.subsurface(place).copy() if place and nearness > 0 else None
    yield
    if arena:
        arena.set_alpha(round(255 * _MOST_FADED * nearness))
        paint.surface.blit(arena, place)
