"""Draws the rings that bullets circle on, and a tail along the ring behind each bullet.

A ring moves with its caster. An arc on the floor would be left behind in loops, so the tail replaces it.
Only a bullet that weaves keeps its arc, which shows the swing.
"""

from math import ceil, cos, sin, tau

import numpy as np
from numpy.typing import NDArray

from game.jit.decorators import kernel
from game.render.raster.overdraw import SCREENS
from game.render.raster.pixels import Canvas, line
from game.render.world.compact_bullets import CompactBullets
from game.sim.core.pool import Ints, Records
from game.sim.io.casters import along_ring, caster_places, is_on_ring, places_of
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_TAIL_SECONDS, _LONGEST_TAIL = 0.25, tau / 4  # The longest is in radians.
_PIECE, _MOST_PIECES = 10.0, 256  # An arc is drawn as straight pieces of this many units.
_PIECE_COST = 8  # Beginning a piece takes about as long as painting this many pixels.
# A part of a ring, from `head` backwards. Angles are in radians.
_ARC = np.dtype([*((name, "f8") for name in ("x", "y", "radius", "head", "angle")), ("colour", "i8")])


@kernel
def _draw_arcs(canvas: Canvas, arcs: Records, lens: Lens, width: float, opacity: float, fade: float) -> None:
    """An arc loses the share `fade` of its opacity towards its end. Past the budget, arcs are left out."""
    pixels_left = SCREENS * canvas.width * canvas.height / 2  # Rings and tails get one half each.
    for arc in arcs:
        x, y = arc["x"] * lens.zoom + lens.shift_x, arc["y"] * lens.zoom + lens.shift_y
        radius = arc["radius"] * lens.zoom
        if not (-radius < x < canvas.width + radius and -radius < y < canvas.height + radius):
            continue
        length = radius * arc["angle"]
        pieces = min(ceil(max(length / (_PIECE * lens.scale), 2 * arc["angle"])) + 1, _MOST_PIECES)
        pixels_left -= min(length, 2.0 * (canvas.width + canvas.height)) * (width + 1) + _PIECE_COST * pieces
        if pixels_left < 0:
            return
        across, down = radius * cos(arc["head"]), radius * sin(arc["head"])
        turn_cos, turn_sin = cos(arc["angle"] / pieces), -sin(arc["angle"] / pieces)
        for piece in range(pieces):
            start, strength = (x + across, y + down), 1 - fade * piece / pieces
            across, down = across * turn_cos - down * turn_sin, across * turn_sin + down * turn_cos
            thinned = max(width * (0.4 + 0.6 * strength), lens.scale)
            line(canvas, start, (x + across, y + down), thinned, arc["colour"], opacity * strength)


class Orbits:
    """The orbiting bullets of one tick. Rows are those of the compact bullets."""

    def __init__(self, before: Snapshot, now: Snapshot, bullets: CompactBullets, colours: Ints) -> None:
        self._rows = rows = bullets.orbiting
        self._rings = self._tails = np.zeros(0, _ARC)
        if not len(rows):
            return
        blades = bullets.whole.take(bullets.order[rows])
        centres = caster_places(blades, now.players, now.enemies)
        if not (has_caster := ~np.isnan(centres)).all():  # A watcher is not sent a caster that is far away.
            self._rows, blades, centres = rows[has_caster], blades[has_caster], centres[has_caster]
        old_centres = caster_places(blades, before.players, before.enemies)
        self._centres = (np.where(np.isnan(old_centres), centres, old_centres), centres)
        old_x, old_y = (bullets.rows[name][self._rows].astype(float) for name in ("x0", "y0"))
        self._offsets = (old_x + 1j * old_y - self._centres[0], places_of(blades) - centres)
        self._is_circling = is_on_ring(blades, self._offsets[0]) & is_on_ring(blades, self._offsets[1])
        self._rows_without_arc = self._rows[blades["weave"] == 0]
        self._has_tail = self._is_circling & (blades["weave"] == 0)
        # One key for each side, caster and radius. Players come first, so the budget never drops their rings.
        key = np.where(blades["hostile"], blades["caster"], -1 - blades["caster"]) + 1j * blades["orbit"]
        self._ring_owners = np.unique(key, return_index=True)[1]
        arcs = np.zeros(len(blades), _ARC)
        arcs["radius"], arcs["colour"] = blades["orbit"], colours[blades["element"]]
        flown = np.hypot(blades["vx"], blades["vy"]) * _TAIL_SECONDS
        arcs["angle"] = np.minimum(flown / blades["orbit"], _LONGEST_TAIL)
        self._rings, self._tails = arcs[self._ring_owners], arcs[self._has_tail]
        self._rings["angle"] = tau

    def needing_arcs(self, count: int) -> NDArray[np.bool_] | None:
        """Returns which of all `count` bullets need an arc on the floor, or None if they all do."""
        if not len(self._rows):
            return None
        needs_arc = np.ones(count, np.bool_)
        needs_arc[self._rows_without_arc] = False
        return needs_arc

    def move_to(self, share: float, bullets: Records) -> None:
        """Moves the rings and tails to this share of the tick, and puts the compact bullets on them."""
        if not len(self._rows):
            return
        centres = self._centres[0] + (self._centres[1] - self._centres[0]) * share
        offsets = along_ring(*self._offsets, share)
        places = (centres + offsets)[self._is_circling]
        circling = self._rows[self._is_circling]
        bullets["x0"][circling] = bullets["x1"][circling] = places.real
        bullets["y0"][circling] = bullets["y1"][circling] = places.imag
        for arcs, rows in ((self._rings, self._ring_owners), (self._tails, self._has_tail)):
            arcs["x"], arcs["y"] = centres[rows].real, centres[rows].imag
        self._tails["head"], self._tails["radius"] = (
            np.angle(offsets[self._has_tail]),
            abs(offsets[self._has_tail]),
        )

    def draw_rings(self, canvas: Canvas, lens: Lens) -> None:
        _draw_arcs(canvas, self._rings, lens, 1.5 * lens.scale, 0.35, 0.0)

    def draw_tails(self, canvas: Canvas, lens: Lens) -> None:
        _draw_arcs(canvas, self._tails, lens, min(4.5 * lens.zoom, 5 * lens.scale), 0.9, 1.0)
