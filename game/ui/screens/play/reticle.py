"""Aiming with a gamepad's stick, and the reticle that shows where it points."""

from pygame import Rect, Vector2

from game.gfx import palette
from game.gfx.painter import Painter
from game.sim.io.commands import Point
from game.ui.kit.gamepad import Tilt

_REACH = 210.0  # From the player to the reticle, in world pixels.
_SPRING_BACK = 0.6  # A tilt below this share of the last one is a stick that was let go.
_DOTS = (0.35, 0.55, 0.75)  # Shares of the way to the reticle.
_RADIUS, _ARM = 9, 15


class StickAim:
    """Keeps the last direction while the stick rests."""

    def __init__(self) -> None:
        self._direction, self._length = Vector2(1, 0), 0.0

    def follow(self, tilt: Tilt | None) -> None:
        """Call this once a frame. A stick that springs back passes through directions that nobody meant."""
        wanted = Vector2(tilt or (0, 0))
        if wanted.length() > _SPRING_BACK * self._length:
            self._direction = wanted.normalize()
        self._length = wanted.length()

    def point(self, player: Point) -> Point:
        x, y = player + self._direction * _REACH
        return x, y


def draw_reticle(paint: Painter, player: Vector2, aim: Vector2, view: Rect) -> None:
    """Draws a dotted line and a ring, in units. Near the edge of `view` the ring comes closer."""
    if not (seen := view.inflate(-2 * _ARM, -2 * _ARM).clipline(player, aim)):
        return
    end = aim if aim.distance_to(seen[1]) < 2 else Vector2(seen[1])
    for colour, extra in ((palette.VOID, 2.5), (palette.WHITE, 0.0)):
        for share in _DOTS:
            if view.collidepoint(dot := player.lerp(end, share)):
                paint.circle(dot, 1.5 + extra / 2, colour)
        paint.circle(end, _RADIUS + extra / 2, colour, 2 + extra)
        for angle in range(0, 360, 90):
            way = Vector2(1, 0).rotate(angle)
            paint.lines((end + way * (_RADIUS - 3), end + way * _ARM), colour, 2 + extra)
