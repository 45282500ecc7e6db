"""Markers at the screen's edge, for what matters and cannot be seen."""

from math import atan2, cos, sin

import pygame
from pygame import Rect

from game.recording.view import Camera
from game.render import palette, sprites
from game.render.palette import Colour
from game.sim.snapshot import SPAWN_MARK, Snapshot

_STRAGGLERS = 3
_RADIUS = 19
_TOP_BAR, _BOTTOM_PANELS = 44, 100  # What lies under the HUD is not seen either.


def point_to_the_unseen(surface: pygame.Surface, snapshot: Snapshot, camera: Camera) -> None:
    """To each camp, the last few hunters, and every place where hunters are about to appear."""
    lens, enemies = camera.lens(surface.size), snapshot.enemies
    for enemy in enemies[(enemies["camp"] >= 0) | (len(enemies) <= _STRAGGLERS)]:
        at = lens.to_screen(enemy["x"], enemy["y"])
        if not surface.get_rect().collidepoint(at):
            centre = _marker(surface, at, palette.LEASH if enemy["camp"] >= 0 else palette.DANGER)
            sprites.blit_centred(
                surface, sprites.picture(snapshot.stage.looks[enemy["kind"]].sprite, 26), *centre
            )
    in_view = Rect(0, _TOP_BAR, surface.width, surface.height - _TOP_BAR - _BOTTOM_PANELS)
    marked: list[pygame.Vector2] = []
    for mark in snapshot.telegraphs[snapshot.telegraphs["shape"] == SPAWN_MARK]:
        at = lens.to_screen(mark["x"], mark["y"])
        edge = _on_the_edge(surface, at)
        # A group's marks lie close together, and share one marker.
        if not in_view.collidepoint(at) and all(edge.distance_to(other) > 2.5 * _RADIUS for other in marked):
            marked.append(edge)
            _marker(surface, at, palette.DANGER)
            for arm in (pygame.Vector2(7, 7), pygame.Vector2(7, -7)):
                pygame.draw.line(surface, palette.DANGER, edge - arm, edge + arm, 4)


def _on_the_edge(surface: pygame.Surface, at: tuple[float, float]) -> pygame.Vector2:
    area = Rect(40, 84, surface.width - 80, surface.height - 240)
    ends = area.clipline(area.center, at)
    return pygame.Vector2(ends[1] if ends else area.center)


def _marker(surface: pygame.Surface, at: tuple[float, float], colour: Colour) -> tuple[float, float]:
    """An empty badge with a tip toward that place. Returns its centre."""
    x, y = _on_the_edge(surface, at)
    angle = atan2(at[1] - y, at[0] - x)
    corners = ((34, 0), (_RADIUS, 0.6), (_RADIUS, -0.6))
    pygame.draw.polygon(
        surface, colour, [(x + out * cos(angle + turn), y + out * sin(angle + turn)) for out, turn in corners]
    )
    pygame.draw.aacircle(surface, colour, (x, y), _RADIUS)
    pygame.draw.aacircle(surface, palette.VOID, (x, y), _RADIUS - 2)
    return x, y
