"""Markers at the screen's edge that point to important things which are out of view."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Vector2

from game.gfx import palette
from game.gfx.layout import pad
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.render.hud.fading import fading, things_to_see
from game.render.hud.minimap import minimap_place
from game.render.world import seats
from game.sim.core.columns import NOBODY
from game.sim.io.snapshot import SPAWN_MARK, Snapshot
from game.view import Camera

_STRAGGLERS = 3  # When no more enemies than this remain, hunters get markers too.
_RADIUS, _TIP_LENGTH = 17, 29
_MOST_NUDGES = 6


class Marker(NamedTuple):
    """A round badge at `centre`, with a tip that points toward `target`. `draw_face` fills the given box."""

    centre: Vector2
    target: Vector2
    colour: Colour
    draw_face: Callable[[Rect], object]

    @property
    def place(self) -> Rect:
        return Rect(self.centre, (0, 0)).inflate(2 * _TIP_LENGTH + 2, 2 * _TIP_LENGTH + 2)


def edge_markers(paint: Painter, snapshot: Snapshot, camera: Camera, room: Rect) -> list[Marker]:
    """Returns markers for what is outside `room`, the arena's view. None lies on another or on the minimap.

    They point to teammates, each camp and flag, the last few hunters, and where hunters are about to spawn.
    """
    lens, enemies = camera.lens(paint.area.size), snapshot.enemies
    border, minimap = pad(room, _TIP_LENGTH + 6), minimap_place(paint.area, snapshot.scenery)
    markers: list[Marker] = []

    def mark(at: Vector2, colour: Colour, draw_face: Callable[[Rect], object]) -> None:
        centre = _free_spot(border, at, minimap, [marker.centre for marker in markers])
        markers.append(Marker(centre, at, colour, draw_face))

    for player in seats.present(snapshot, NOBODY) if len(snapshot.players) > 1 else ():
        if not room.collidepoint(at := Vector2(lens.to_screen(player["x"], player["y"]))):
            seat = int(player["id"])
            colour = palette.seat_colour(seat) if player["hp"] > 0 else palette.WARNING
            mark(at, colour, partial(_draw_teammate, paint, seat, player["hp"] > 0))
    camps = set[int]()
    for enemy in enemies[(enemies["camp"] >= 0) | (len(enemies) <= _STRAGGLERS)]:
        at = Vector2(lens.to_screen(enemy["x"], enemy["y"]))
        look = snapshot.scenery.looks[enemy["kind"]]
        if enemy["camp"] >= 0 and enemy["camp"] in camps:
            continue
        camps.add(enemy["camp"])
        if not room.inflate(look.radius * lens.zoom, look.radius * lens.zoom).collidepoint(at):
            mark(
                at,
                palette.LEASH if enemy["camp"] >= 0 else palette.DANGER,
                partial(paint.picture, look.sprite),
            )
    for flag in snapshot.flags:
        if not room.collidepoint(at := Vector2(lens.to_screen(flag["x"], flag["y"]))):
            mark(at, palette.FLAG, partial(paint.icon, "flag", colour=palette.FLAG, share=0.85))
    marked: list[Vector2] = []
    for warning in snapshot.telegraphs[snapshot.telegraphs["shape"] == SPAWN_MARK]:
        at = Vector2(lens.to_screen(warning["x"], warning["y"]))
        edge = _on_border(border, at)
        # The spawn warnings of a group lie close together, so they share one marker.
        if not room.collidepoint(at) and all(edge.distance_to(other) > 2.5 * _RADIUS for other in marked):
            marked.append(edge)
            mark(at, palette.DANGER, partial(_draw_cross, paint))
    return markers


def draw_markers(paint: Painter, markers: list[Marker], snapshot: Snapshot, camera: Camera) -> None:
    """A marker fades while something that the player must see is under it."""
    if markers:
        things = things_to_see(snapshot, camera.lens(paint.surface.size))
        for marker in markers:
            with fading(paint, marker.place, things, approach=4):
                _draw_marker(paint, marker.centre, marker.target, marker.colour)
                marker.draw_face(Rect(marker.centre, (0, 0)).inflate(24, 24))


def draw_edge_markers(paint: Painter, snapshot: Snapshot, camera: Camera, room: Rect) -> None:
    draw_markers(paint, edge_markers(paint, snapshot, camera, room), snapshot, camera)


def _on_border(border: Rect, at: Vector2) -> Vector2:
    ends = border.clipline(border.center, at)
    return Vector2(ends[1] if ends else border.center)


def _free_spot(border: Rect, at: Vector2, minimap: Rect, others: Iterable[Vector2]) -> Vector2:
    """Returns the spot on the border toward `at`. If that is taken, the marker queues up further inside."""
    spot, blocked = _on_border(border, at), minimap.inflate(2 * _TIP_LENGTH, 2 * _TIP_LENGTH)
    if blocked.collidepoint(spot):
        spot.y = blocked.top
    for _nudge in range(_MOST_NUDGES):
        if all(spot.distance_to(other) >= _RADIUS + _TIP_LENGTH for other in others):
            break
        spot = spot.move_towards(border.center, _RADIUS)
    return spot


def _draw_teammate(paint: Painter, seat: int, stands: bool, box: Rect) -> None:
    if stands:
        seats.draw_badge(paint, seat, box.center, 12)
    else:
        paint.icon("skull", box, palette.seat_colour(seat), 0.9)


def _draw_cross(paint: Painter, box: Rect) -> None:
    for arm in (Vector2(6, 6), Vector2(6, -6)):
        paint.lines((box.center - arm, box.center + arm), palette.DANGER, 3)


def _draw_marker(paint: Painter, centre: Vector2, at: Vector2, colour: Colour) -> None:
    angle = Vector2(1, 0).angle_to(at - centre)
    corners = [
        paint.to_pixels(centre + Vector2(out, 0).rotate(angle + turn))
        for out, turn in ((_TIP_LENGTH, 0), (_RADIUS, 34), (_RADIUS, -34))
    ]
    pygame.draw.aalines(paint.surface, colour, True, corners)
    pygame.draw.polygon(paint.surface, colour, corners)
    paint.circle(centre, _RADIUS, colour)
    paint.circle(centre, _RADIUS - 2, palette.VOID)
