"""Shows from where a player was hurt. The event does not say, so the cause is found in the snapshots."""

from functools import lru_cache
from math import atan2, cos, sin, tau

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.gfx.palette import Colour
from game.sim.core import events
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot
from game.view import Lens

WOUND_TICKS = 36
_SLACK = 8.0  # In world pixels. A body may have moved this far in the tick of the blow.
_RADIUS, _LARGEST = 68, 3  # Of the pointer's picture, in design units, and how many times that it may grow.
_GLOW_RADIUS, _GLOW_STEPS = 0.42, 4  # The light at the screen's edge, as a share of the screen's height.


def direction_of_blow(before: Snapshot, snapshot: Snapshot, player: Record) -> float | None:
    """Returns the angle from a player to what hurt them in this tick, or None if it has no place, as fire."""
    x, y, reach = float(player["x"]), float(player["y"]), player["radius"] + _SLACK
    happened, enemies = snapshot.events, snapshot.enemies
    # A bullet that was close enough to arrive in this tick. The blow came from behind it.
    bullets = before.bullets[before.bullets["hostile"] != 0]
    gaps = np.hypot(bullets["x"] - x, bullets["y"] - y) - bullets["radius"]
    gaps -= np.hypot(bullets["vx"], bullets["vy"]) / TICK_RATE
    if len(gaps) and gaps.min() < reach:
        bullet = bullets[gaps.argmin()]
        return atan2(-bullet["vy"], -bullet["vx"])
    for slam in happened[(happened["type"] == events.SLAM) & (happened["player"] < 0)]:
        if 0 < np.hypot(slam["x"] - x, slam["y"] - y) < slam["amount"] + reach:
            return atan2(slam["y"] - y, slam["x"] - x)
    for beam in happened[happened["type"] == events.BEAM]:
        if snapshot.scenery.elements[beam["detail"]] == "hostile":
            return atan2(beam["y"] - y, beam["x"] - x)
    radii = np.array([look.radius for look in snapshot.scenery.looks])[enemies["kind"]]
    gaps = np.hypot(enemies["x"] - x, enemies["y"] - y) - radii
    if len(gaps) and gaps.min() < reach:
        enemy = enemies[gaps.argmin()]
        return atan2(enemy["y"] - y, enemy["x"] - x)
    return None


class Wounds:
    """The last blow that each player took."""

    def __init__(self) -> None:
        self._blows: dict[int, tuple[int, float]] = {}  # By seat: the tick and the angle.

    def feed(self, before: Snapshot, snapshot: Snapshot) -> None:
        if not len(snapshot.players):
            return
        hurt = snapshot.events["player"][snapshot.events["type"] == events.HURT]
        for player in snapshot.players[np.isin(snapshot.players["id"], hurt)] if len(hurt) else ():
            if (angle := direction_of_blow(before, snapshot, player)) is not None:
                self._blows[int(player["id"])] = (snapshot.tick, angle)

    def draw(
        self, surface: pygame.Surface, seat: int, at: Point, lens: Lens, now: float, flashes: bool
    ) -> None:
        """Draws a pointer beside the player, and lights the screen's edge on the side of the blow."""
        tick, angle = self._blows.get(seat, (-WOUND_TICKS, 0.0))
        left = 1 - (now + 1 - tick) / WOUND_TICKS
        if not 0 < left <= 1:
            return
        dx, dy = cos(angle), sin(angle)
        if flashes and (step := int(_GLOW_STEPS * (2 * left - 1) + 1)) > 0:
            middle_x, middle_y = surface.get_rect().center
            to_edge = 1 / max(abs(dx) / max(middle_x, 1), abs(dy) / max(middle_y, 1))
            light = _edge_light(round(_GLOW_RADIUS * surface.height), palette.DANGER, step)
            edge = (middle_x + dx * to_edge, middle_y + dy * to_edge)
            sprites.blit_centred(surface, light, *edge, pygame.BLEND_RGB_ADD)
        turn = round(angle * sprites.TURNS / tau) % sprites.TURNS
        unit = min(max(lens.zoom, lens.scale), _LARGEST * lens.scale)  # A close view must not hide it.
        pointer, kick = _pointer(round(_RADIUS * unit), turn, palette.DANGER), 12 * unit * left**6
        pointer.set_alpha(round(230 * min(3 * left, 1.0)))
        sprites.blit_centred(surface, pointer, at[0] + dx * kick, at[1] + dy * kick)


@lru_cache(maxsize=_GLOW_STEPS + 1)
def _edge_light(radius: int, colour: Colour, step: int) -> pygame.Surface:
    light = sprites.glow(48, colour, 0.8 * min(step / _GLOW_STEPS, 1.0))
    return pygame.transform.smoothscale(light, (2 * radius, 2 * radius))


@lru_cache(maxsize=8)
def _pointer(radius: int, turn: int, colour: Colour) -> pygame.Surface:
    """Returns a crescent around the picture's centre, with a spike that points `turn` steps from right."""
    along = np.linspace(-1, 1, 25)
    outer = 0.62 + 0.11 * (1 - along**2) + 0.2 * np.clip(1 - 6 * abs(along), 0, 1)
    ways = np.exp(1j * (0.85 * along + tau * turn / sprites.TURNS))
    corners = (np.concatenate((outer * ways, 0.62 * ways[::-1])) + 1 + 1j) * 2 * radius
    points = np.column_stack((corners.real, corners.imag)).tolist()
    image = pygame.Surface((4 * radius, 4 * radius), pygame.SRCALPHA)
    pygame.draw.polygon(image, palette.VOID, points, max(radius // 8, 1))
    pygame.draw.polygon(image, colour, points)
    return pygame.transform.smoothscale(image, (2 * radius, 2 * radius))
