"""Draws what only a party needs: the badges that tell players apart, whom an enemy hunts, and revival."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, degrees, pi, sin

import numpy as np
import pygame

from game.gfx import palette, sprites, text
from game.gfx.painter import Painter
from game.render.raster import shapes
from game.sim.core.columns import ABSENT, RETURNING
from game.sim.core.pool import Floats, Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_MOST_CROSSHAIRS = 16
_RESCUE_GAP = 3.6  # In radii, between the middles of a fallen wizard and a standing one.


def present(snapshot: Snapshot, seat: int) -> list[Record]:
    """Returns the players who have not left, in drawing order. The player in `seat` is last, so on top."""
    players = [player for player in snapshot.players if not player["tags"] & ABSENT]
    return sorted(players, key=lambda player: bool(player["id"] == seat))


@lru_cache(maxsize=256)
def badge(seat: int, own: bool, radius: int) -> pygame.Surface:
    """Returns a disc with the seat's number, counted from 1. The viewer's own is larger and filled."""
    colour = palette.seat_colour(seat)
    if own:
        radius = round(1.3 * radius)
    rim, face, ink = (palette.WHITE, colour, palette.VOID) if own else (colour, palette.VOID, colour)
    image = pygame.Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    centre = image.get_rect().center
    pygame.draw.aacircle(image, rim, centre, radius)
    pygame.draw.aacircle(image, face, centre, radius * 5 / 6)
    number = str(seat + 1)
    size = round(radius * (1.5 if len(number) == 1 else 1.15))
    text.write(image, number, centre, size, ink, anchor="center", bold=True)
    return image


def draw_badge(paint: Painter, seat: int, at: Point, radius: int, own: bool = False) -> None:
    """`at` and `radius` are in design units."""
    sprites.blit_centred(paint.surface, badge(seat, own, paint.px(radius)), *paint.to_pixels(at))


def mark_targets(
    surface: pygame.Surface, snapshot: Snapshot, at: Floats, radii: Floats, lens: Lens, seat: int
) -> None:
    """Beside each leashed enemy that hunts a player, draws that player's badge in a red crosshair."""
    enemies = snapshot.enemies
    hunting = (enemies["leash"] > 0) & (enemies["target"] >= 0) & (enemies["tags"] & RETURNING == 0)
    for i in np.flatnonzero(hunting)[:_MOST_CROSSHAIRS].tolist():
        target, radius = int(enemies["target"][i]), 15 * lens.scale
        x, y = at[0, i] + 1.3 * radii[i] + radius, at[1, i] - 0.5 * radii[i]
        if surface.get_rect().inflate(4 * radius, 4 * radius).collidepoint(min(x, 1e6), min(y, 1e6)):
            arm = 1.4 * radius
            cross = np.array([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])
            shapes.lines(surface, cross, palette.DANGER, width=2, scale=lens.scale)
            shapes.ring(surface, (x, y), radius, palette.DANGER, width=2, scale=lens.scale)
            sprites.blit_centred(surface, badge(target, target == seat, round(9 * lens.scale)), x, y)


def beside_rescuers(fallen: Point, radius: float, standing: Iterable[Point]) -> Point:
    """Returns where to draw a fallen player: pushed aside by anyone who would hide them."""
    place, gap = complex(*fallen), _RESCUE_GAP * radius
    for rescuer in (complex(*at) for at in standing):
        if (distance := abs(place - rescuer)) < gap:
            place = rescuer + gap * ((place - rescuer) / distance if distance else -1)
    return place.real, place.imag


def mark_fallen(surface: pygame.Surface, player: Record, at: Point, reach: float, lens: Lens) -> None:
    """Draws the ring that a teammate must stand in to revive this player. It fills as the revival goes on."""
    radius = reach * lens.zoom
    shapes.disc(surface, at, radius, palette.HEAL, opacity=0.1)
    shapes.ring(surface, at, radius, palette.HEAL, width=1.5, opacity=0.8, dashed=True, scale=lens.scale)
    if player["revival"]:
        half = pi * player["revival"]  # Clockwise from the top.
        shapes.arc(
            surface, at, radius, (sin(half), -cos(half)), degrees(2 * half), palette.HEAL, 6, scale=lens.scale
        )
