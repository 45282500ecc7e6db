"""Markers at the screen's edge that point to important things which are out of view."""

import pygame
from pygame import Rect, Vector2

from game.gfx import palette
from game.gfx.layout import cut_bottom, pad
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.render.hud import panels
from game.render.world import seats
from game.sim.core.columns import NOBODY
from game.sim.io.snapshot import SPAWN_MARK, Snapshot
from game.view import Camera

_STRAGGLERS = 3  # When no more enemies than this remain, hunters get markers too.
_RADIUS, _TIP_LENGTH = 19, 34
_CLEARANCE = 48  # Leaves room for the status and camp bar above, and the advice and minimap below.


def draw_edge_markers(paint: Painter, snapshot: Snapshot, camera: Camera, room: Rect) -> None:
    """Points to each camp and flag, the last few hunters, and every place where hunters are about to spawn.

    `room` is the area below the top bar. A spawn warning behind the bottom panels also gets a marker.
    """
    lens, enemies = camera.lens(paint.area.size), snapshot.enemies
    clear_area, border = _clear_area(paint, room), _marker_border(paint, room)
    camps = set[int]()
    for enemy in enemies[(enemies["camp"] >= 0) | (len(enemies) <= _STRAGGLERS)]:
        at = Vector2(lens.to_screen(enemy["x"], enemy["y"]))
        look = snapshot.scenery.looks[enemy["kind"]]
        if enemy["camp"] >= 0 and enemy["camp"] in camps:
            continue
        camps.add(enemy["camp"])
        if not room.inflate(look.radius * lens.zoom, look.radius * lens.zoom).collidepoint(at):
            edge = _on_border(border, at)
            _draw_marker(paint, edge, at, palette.LEASH if enemy["camp"] >= 0 else palette.DANGER)
            paint.picture(look.sprite, Rect(edge, (0, 0)).inflate(26, 26))
    for flag in snapshot.flags:
        if not room.collidepoint(at := Vector2(lens.to_screen(flag["x"], flag["y"]))):
            edge = _on_border(border, at)
            _draw_marker(paint, edge, at, palette.FLAG)
            paint.icon("flag", Rect(edge, (0, 0)).inflate(22, 22), palette.FLAG)
    marked: list[Vector2] = []
    for warning in snapshot.telegraphs[snapshot.telegraphs["shape"] == SPAWN_MARK]:
        at = Vector2(lens.to_screen(warning["x"], warning["y"]))
        edge = _on_border(border, at)
        # The spawn warnings of a group lie close together, so they share one marker.
        if not clear_area.collidepoint(at) and all(
            edge.distance_to(other) > 2.5 * _RADIUS for other in marked
        ):
            marked.append(edge)
            _draw_marker(paint, edge, at, palette.DANGER)
            for arm in (Vector2(7, 7), Vector2(7, -7)):
                paint.lines((edge - arm, edge + arm), palette.DANGER, 3)


def draw_teammate_markers(paint: Painter, snapshot: Snapshot, camera: Camera, room: Rect) -> None:
    """Points to each teammate who is out of view. A fallen teammate's marker is red."""
    lens = camera.lens(paint.area.size)
    for player in seats.present(snapshot, NOBODY):
        if not room.collidepoint(at := Vector2(lens.to_screen(player["x"], player["y"]))):
            seat, edge = int(player["id"]), _on_border(pad(_marker_border(paint, room), 2 * _RADIUS), at)
            _draw_marker(paint, edge, at, palette.seat_colour(seat) if player["hp"] > 0 else palette.DANGER)
            seats.draw_badge(paint, seat, (edge.x, edge.y), 12)


def _clear_area(paint: Painter, room: Rect) -> Rect:
    return cut_bottom(room, room.bottom - panels.vitals_place(paint.area).top, panels.GAP)[1]


def _marker_border(paint: Painter, room: Rect) -> Rect:
    return pad(_clear_area(paint, room), _TIP_LENGTH + 6, _TIP_LENGTH + 2 + _CLEARANCE)


def _on_border(border: Rect, at: Vector2) -> Vector2:
    ends = border.clipline(border.center, at)
    return Vector2(ends[1] if ends else border.center)


def _draw_marker(paint: Painter, centre: Vector2, at: Vector2, colour: Colour) -> None:
    """Draws an empty round badge at `centre`, with a tip that points toward `at`."""
    angle = Vector2(1, 0).angle_to(at - centre)
    corners = [
        paint.to_pixels(centre + Vector2(out, 0).rotate(angle + turn))
        for out, turn in ((_TIP_LENGTH, 0), (_RADIUS, 34), (_RADIUS, -34))
    ]
    pygame.draw.aalines(paint.surface, colour, True, corners)
    pygame.draw.polygon(paint.surface, colour, corners)
    paint.circle(centre, _RADIUS, colour)
    paint.circle(centre, _RADIUS - 2, palette.VOID)
