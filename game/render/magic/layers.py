"""`Magic` keeps the spell effects that are running, and draws their layers."""

from collections import deque
from math import atan2, cos, exp, hypot

import pygame

from game.gfx import palette
from game.render.magic import floor
from game.render.magic.elements import element
from game.render.magic.motes import Allowance, Bursts
from game.render.raster.pixels import CROWD, Canvas, canvas_of, is_far
from game.render.raster.pools import draw_pool
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_TRAIL_GAP = 4  # Ticks between two motes of one bolt's trail. In a crowd the gap is longer.
_TRAIL_MOTES = 4  # For all bolts together, in one tick.
_TRAIL_COLUMNS = ["x", "y", "vx", "vy", "radius", "element", "orbit"]
_TRAIL_SIZES = (5.0, 12.0)  # The least and the most, in world pixels.
_SLOWEST_TRAIL = 40.0  # In world pixels per second. A bolt that lies still leaves nothing.
_PUNCH, _PUNCH_TICKS = 14.0, 16  # In design units.


class Magic:
    def __init__(self) -> None:
        self.before: Snapshot | None = None  # The last tick, which still has what this tick's events ended.
        self.debris = Bursts(32)
        self.trails = Bursts(192)
        self.impacts = Bursts(96)
        self.highlights = Bursts(192)  # Kept apart, so that many hits never push out an interception.
        self.blasts = deque[floor.Blast](maxlen=16)
        self.celebrations = deque[floor.Celebration](maxlen=3)
        self.hit_allowance = Allowance(per_tick=0.6, most=8)
        self.blast_allowance = Allowance(per_tick=0.2, most=5)
        self.reaction_allowance = Allowance(per_tick=0.15, most=4)
        self.head_on_allowance = Allowance(per_tick=0.12, most=2)
        self.fizzle_allowance = Allowance(per_tick=0.4, most=4)
        self._punch = (0j, -_PUNCH_TICKS)

    def punch(self, way: complex, tick: int) -> None:
        """Knocks the picture along a unit vector. It swings back."""
        self._punch = (way, tick)

    def punch_at(self, now: float) -> complex:
        """Returns how far the picture is knocked aside, in design units."""
        way, since = self._punch
        age = now - since + 1
        return way * _PUNCH * exp(-age / 5) * cos(0.6 * age) if 0 <= age < _PUNCH_TICKS else 0j

    def leave_trails(self, snapshot: Snapshot) -> None:
        """Each bolt drops a mote every few ticks. The more bolts there are, the longer each one waits."""
        bullets, names = snapshot.bullets, snapshot.scenery.elements
        if not 0 < len(bullets) < CROWD:
            return
        gap = max(_TRAIL_GAP, len(bullets) // _TRAIL_MOTES + 1)
        due = bullets.compress(bullets["id"] % gap == snapshot.tick % gap)[: 2 * _TRAIL_MOTES]
        for x, y, vx, vy, radius, number, orbit in due[_TRAIL_COLUMNS].tolist():
            # A circling bolt moves with its caster, so its motes would lie about in loops.
            if (trail := element(names[number]).trail) and hypot(vx, vy) > _SLOWEST_TRAIL and not orbit:
                colour = palette.packed(palette.element_colour(names[number]))
                size = min(max(radius, _TRAIL_SIZES[0]), _TRAIL_SIZES[1])
                self.trails.add(trail, (x, y), colour, snapshot.tick + 1, size, atan2(vy, vx))

    def draw_floor(self, surface: pygame.Surface, lens: Lens, now: float, flashes: bool) -> None:
        canvas = canvas_of(surface)
        floor.draw_blasts(canvas, reversed(self.blasts), lens, now, flashes)
        self.debris.draw(canvas, lens, now, flashes)
        for celebration in self.celebrations:
            floor.draw_celebration(surface, celebration, lens, now, flashes)

    def draw_gold_frame(self, surface: pygame.Surface, now: float, scale: float) -> None:
        """Draws a gold frame around the whole picture while an interception is celebrated."""
        if (
            self.celebrations
            and (left := 1 - (now - self.celebrations[-1].born) / floor.CELEBRATION_TICKS) > 0
        ):
            pygame.draw.rect(surface, palette.GOLD, surface.get_rect(), max(round(9 * left * scale), 1))

    def draw_trails(self, canvas: Canvas, lens: Lens, now: float) -> None:
        if not is_far(lens):
            self.trails.draw(canvas, lens, now, flashes=True)

    def draw_impacts(self, canvas: Canvas, lens: Lens, now: float, flashes: bool) -> None:
        self.impacts.draw(canvas, lens, now, flashes)
        self.highlights.draw(canvas, lens, now, flashes)


def warm_up_magic(surface: pygame.Surface) -> None:
    """Calls the kernel that a frame calls only during a blast."""
    draw_pool(canvas_of(surface), (0.0, 0.0, 1.0), 0.0, 0, 0.0, 0.0)
