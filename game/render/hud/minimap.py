"""The minimap. It stands in the bottom bar, and the part that rises above the bar fades over the fight."""

import pygame
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import pad
from game.gfx.painter import Painter
from game.render.hud.bars import BRASS, dock_of, view_of
from game.render.hud.fading import NOTHING, fading
from game.render.world import seats
from game.sim.core.pool import Floats, Record
from game.sim.io.snapshot import Scenery, Snapshot, camps
from game.view import ASPECT, Camera

_LARGEST = (140, 92)
_FRAME = 2
_MINIMAP_ENEMIES = 400
_BADGE_RADIUS = 6


def _shrink(scenery: Scenery) -> float:
    return min(_LARGEST[0] / scenery.width, _LARGEST[1] / scenery.height)


def minimap_place(area: Rect, scenery: Scenery) -> Rect:
    sides = (scenery.width, scenery.height)
    width, height = (max(round(side * _shrink(scenery)), 1) + 2 * _FRAME for side in sides)
    return Rect(0, 0, width, height).move_to(bottomright=dock_of(area).bottomright)


def draw_minimap(
    paint: Painter, snapshot: Snapshot, camera: Camera, seat: int = 0, things: Floats = NOTHING
) -> None:
    frame, zoom = minimap_place(paint.area, snapshot.scenery), _shrink(snapshot.scenery) * paint.scale
    place = paint.pixels(pad(frame, _FRAME))
    chart = Painter(pygame.Surface(place.size, pygame.SRCALPHA), paint.scale)
    _draw_minimap_arena(chart, snapshot, camera, zoom)
    _draw_minimap_players(chart, seats.present(snapshot, seat), zoom, seat)
    with fading(paint, frame.clip(view_of(paint.area)), things):
        paint.surface.blit(chart.surface, place)
        paint.plate(frame, None, BRASS, corner=4, border=_FRAME)


def _draw_minimap_arena(paint: Painter, snapshot: Snapshot, camera: Camera, zoom: float) -> None:
    """`zoom` is the minimap's screen pixels per world pixel."""
    chart, scenery, stroke = paint.surface, snapshot.scenery, max(paint.px(1), 1)
    chart.fill(palette.VOID)
    for x, y, width, height in scenery.walls:
        wall = (x * zoom, y * zoom, max(width * zoom, stroke), max(height * zoom, stroke))
        pygame.draw.rect(chart, palette.WALL_TOP, wall)
    for x, y, leash in camps(snapshot):
        radius = min(leash * zoom, paint.px(400))
        pygame.draw.aacircle(chart, palette.LEASH, (x * zoom, y * zoom), radius, stroke)
    for x, y, home_x, home_y, leash in snapshot.flags[["x", "y", "home_x", "home_y", "leash"]].tolist():
        radius = min(leash * zoom, paint.px(400))
        pygame.draw.aacircle(chart, palette.FLAG, (home_x * zoom, home_y * zoom), radius, stroke)
        pygame.draw.aacircle(chart, palette.FLAG, (x * zoom, y * zoom), 3 * paint.scale)
    large, small = paint.px(5), paint.px(2.5)
    for x, y, kind, leash in snapshot.enemies[["x", "y", "kind", "leash"]][:_MINIMAP_ENEMIES].tolist():
        size = large if leash else small
        colour = palette.DIM if scenery.looks[kind].sprite == "dummy" else palette.DANGER
        pygame.draw.rect(chart, colour, (x * zoom - size / 2, y * zoom - size / 2, size, size))
    seen = pygame.FRect(0, 0, camera.span * zoom, camera.span * zoom / ASPECT)
    seen.center = (camera.x * zoom, camera.y * zoom)
    pygame.draw.rect(chart, palette.FAINT, seen, stroke)


def _draw_minimap_players(paint: Painter, players: list[Record], zoom: float, seat: int) -> None:
    chart = paint.surface
    for player in players:
        at = (player["x"] * zoom, player["y"] * zoom)
        if len(players) == 1:
            pygame.draw.aacircle(chart, palette.WHITE, at, 3 * paint.scale)
        else:
            badge = seats.badge(int(player["id"]), bool(player["id"] == seat), paint.px(_BADGE_RADIUS))
            # The badge is kept inside the minimap, so that its number can be read at the arena's edge.
            chart.blit(badge, badge.get_rect(center=at).clamp(chart.get_rect()))
