"""Draws enemies and players, with their health bars, status icons and shields."""

from math import atan2, sqrt, tau

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import art, palette, sprites
from game.jit.decorators import kernel
from game.render.raster import shapes
from game.render.raster.pixels import Canvas, box, canvas_of, first_prefetch_row, is_far, prefetch, stamp
from game.render.world import seats
from game.render.world.interpolation import drawing_order
from game.sim.core.columns import ELITE, GHOSTLY, INVADED, INVULNERABLE, RETURNING, STUNNED
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.io.looks import StatusIcon
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_ICON_SIZE, _SMALL_ICON, _MOST_ICONS = 14, 9, 5
_SMALL_BODY = 10
_BADGE_RADIUS = 9
_MOST_MARKED = 96
_RING_PER_RADIUS = 1.65  # The radius of the ring around a player, over the player's own.
_BAR_BACK, _BAR = palette.packed(palette.VOID), palette.packed(palette.ENEMY_HEALTH)


def _rotations(snapshot: Snapshot) -> Ints:
    """Returns each enemy's sprite rotation: along its shield, else its motion, else toward its target."""
    enemies, players = snapshot.enemies, snapshot.players
    dx, dy = enemies["vx"], enemies["vy"]
    if len(players):
        staring = (enemies["target"] >= 0) & (dx == 0) & (dy == 0)
        target = players[enemies["target"].clip(0, len(players) - 1)]
        dx = np.where(staring, target["x"] - enemies["x"], dx)
        dy = np.where(staring, target["y"] - enemies["y"], dy)
    if any(look.shield for look in snapshot.scenery.looks):
        raised = (enemies["face_x"] != 0) | (enemies["face_y"] != 0)
        dx, dy = np.where(raised, enemies["face_x"], dx), np.where(raised, enemies["face_y"], dy)
    turns: Ints = np.rint(np.arctan2(dy, dx) * (sprites.TURNS / tau)).astype(np.int64) % sprites.TURNS
    return turns


@kernel
def _stamp_all(
    canvas: Canvas, atlas: NDArray[np.uint32], starts: Ints, pose_of: Ints, x: Floats, y: Floats, lens: Lens
) -> None:
    next_row = first_prefetch_row(canvas, len(x), lens)
    for i, pose in enumerate(pose_of):
        next_row = prefetch(canvas, next_row, y[i] + 12)
        stamp(canvas, atlas[starts[pose] :], int(sqrt(starts[pose + 1] - starts[pose])), x[i], y[i])


def draw_enemies(
    surface: pygame.Surface,
    snapshot: Snapshot,
    at: Floats,
    radii: Floats,
    flashing: NDArray[np.bool_],
    lens: Lens,
) -> None:
    enemies, looks = snapshot.enemies, snapshot.scenery.looks
    (x, y), margin = at, 2 * radii
    seen = (x > -margin) & (x < surface.width + margin) & (y > -margin) & (y < surface.height + margin)
    order = drawing_order(snapshot.enemies["y"])
    rows = order[seen[order]]
    turning = np.array([look.sprite != "dummy" for look in looks], bool)[enemies["kind"]]
    turns = _rotations(snapshot) * turning if turning.any() else 0
    variants = np.where(enemies["tags"] & GHOSTLY, sprites.GHOST, flashing * sprites.FLASH)
    variants[enemies["max_hp"] == 0] = sprites.KILLED  # Only a still picture has such rows.
    # A pose is one number for a kind, a rotation and a variant, so that each image is fetched once.
    poses, pose_of = np.unique(
        ((enemies["kind"] * sprites.TURNS + turns) * sprites.VARIANTS + variants)[rows], return_inverse=True
    )
    if not len(poses):
        return
    images = []
    for pose in poses.tolist():
        kind_and_turn, variant = divmod(pose, sprites.VARIANTS)
        kind, turn = divmod(kind_and_turn, sprites.TURNS)
        look = looks[kind]
        images.append(sprites.creature_pixels(look.sprite, round(2 * look.radius * lens.zoom), turn, variant))
    starts = np.cumsum([0, *map(len, images)], dtype=np.int64)
    with canvas_of(surface) as canvas:
        _stamp_all(
            canvas[0], np.concatenate(images), starts, pose_of.astype(np.int64), x[rows], y[rows], lens
        )
    if not is_far(lens):
        rows = rows[enemies["marks"][rows] != 0]
        tops = at[1, rows] + radii[rows] + 3 * lens.scale
        # Small bodies come in crowds, where full-sized icons would hide them.
        sizes = np.where(radii[rows] < _SMALL_BODY * lens.zoom, _SMALL_ICON, _ICON_SIZE) * lens.scale
        strips = [
            _status_icons(snapshot.scenery.marks, held, round(size))
            for held, size in zip(enemies["marks"][rows].tolist(), sizes.tolist(), strict=True)
        ]
        places = zip(strips, at[0, rows].tolist(), tops.tolist(), strict=True)
        surface.fblits([(strip, (round(x - strip.width / 2), round(top))) for strip, x, top in places])


def draw_enemy_markers(
    surface: pygame.Surface, snapshot: Snapshot, at: Floats, radii: Floats, lens: Lens
) -> None:
    """Draws an elite's crown, the red ring of an enemy whose camp is invaded, stone backs and shields."""
    enemies, looks, scale = snapshot.enemies, snapshot.scenery.looks, lens.scale
    marked = enemies["tags"] & (ELITE | INVADED | RETURNING) != 0
    if any(look.shield for look in looks):
        marked |= np.array([look.shield > 0 for look in looks])[enemies["kind"]]
    rows = np.flatnonzero(marked)
    half = np.reshape(surface.size, (2, 1)) / 2
    in_view = (abs(at[:, rows] - half) < half + 2 * radii[rows]).all(axis=0)
    for i in rows[in_view][:_MOST_MARKED]:
        enemy, place, radius = enemies[i], (at[0, i], at[1, i]), radii[i]
        look, tags, rim = looks[enemy["kind"]], enemy["tags"], 1.3 * radius + 2 * scale
        if tags & ELITE:
            shapes.ring(surface, place, rim, palette.GOLD, 2.0, 0.9, scale=scale)
            crown = sprites.icon("crown", round(18 * scale), palette.GOLD)
            sprites.blit_centred(surface, crown, place[0], place[1] - 1.3 * radius - 21 * scale)
        if tags & INVADED:
            shapes.ring(surface, place, rim + 3 * scale, palette.DANGER, 3.0, 0.8, scale=scale)
        if tags & RETURNING and look.stone_back:
            dx, dy = enemy["home_x"] - enemy["x"], enemy["home_y"] - enemy["y"]
            shapes.arc(surface, place, rim, (-dx, -dy), 180, palette.STEEL, 5.0, scale=scale)
            shapes.arc(surface, place, rim, (dx, dy), 110, palette.GOLD, 2.0, scale=scale)
        facing = (enemy["face_x"], enemy["face_y"])
        if look.shield and any(facing) and not tags & (STUNNED | RETURNING):
            shapes.arc(surface, place, rim + 3 * scale, facing, look.shield, palette.STEEL, 4.0, scale=scale)


@art.cached(256)
def _status_icons(marks: tuple[StatusIcon, ...], bits: int, size: int) -> pygame.Surface:
    held = [mark for place, mark in enumerate(marks) if bits >> place & 1][:_MOST_ICONS]
    strip = pygame.Surface((size * len(held), size), pygame.SRCALPHA)
    for place, (glyph, colour) in enumerate(held):
        strip.blit(sprites.icon(glyph, size, palette.unpacked(colour)), (size * place, 0))
    return strip


@kernel
def draw_health_bars(canvas: Canvas, enemies: Records, at: Floats, radii: Floats, scale: float) -> None:
    rim = float(max(int(scale + 0.5), 1))
    for i, enemy in enumerate(enemies):
        if enemy["hp"] < 0.9999 * enemy["max_hp"] and radii[i] > 3 * scale:
            width, height = 2.4 * radii[i], min(max(radii[i] / 5, 2 * scale), 6 * scale)
            left, top = at[0, i] - width / 2, at[1, i] - 1.3 * radii[i] - height - 5 * scale
            box(canvas, left - rim, top - rim, width + 2 * rim, height + 2 * rim, _BAR_BACK)
            box(canvas, left, top, max(width * enemy["hp"] / enemy["max_hp"], rim), height, _BAR)


def light_player(surface: pygame.Surface, at: tuple[float, float], zoom: float) -> None:
    sprites.blit_centred(
        surface, sprites.glow(round(150 * zoom), palette.GOLD, 0.2), *at, pygame.BLEND_RGB_ADD
    )


def draw_player(
    surface: pygame.Surface,
    player: Record,
    at: tuple[float, float],
    facing: tuple[float, float],
    lens: Lens,
    ring_colour: palette.Colour,
) -> None:
    """The player has a ring and is drawn over everything else, so that it is easy to find in a crowd."""
    (x, y), radius, alive = at, player["radius"] * lens.zoom, player["hp"] > 0
    ring = _RING_PER_RADIUS * radius
    if alive:
        shapes.disc(surface, at, ring, palette.VOID, opacity=0.6)
        shielded = bool(player["tags"] & INVULNERABLE)
        width, opacity = (2.5, 0.9) if shielded else (1.3, 0.5)
        shapes.ring(
            surface, at, ring, ring_colour, width=width, opacity=opacity, dashed=shielded, scale=lens.scale
        )
    turn = round(atan2(facing[1], facing[0]) * sprites.TURNS / tau) % sprites.TURNS
    image = sprites.creature("player", round(2.4 * radius), turn, sprites.PLAIN if alive else sprites.GHOST)
    sprites.blit_centred(surface, image, x, y)
    if alive and player["hp"] < player["max_hp"]:
        bar = pygame.Rect(0, 0, round(40 * lens.scale), round(8 * lens.scale))
        bar.center = (round(x), round(y + ring + 10 * lens.scale))
        shapes.meter(surface, bar, player["hp"] / player["max_hp"], palette.HEALTH, lens.scale)


def draw_player_effects(
    surface: pygame.Surface,
    player: Record,
    marks: tuple[StatusIcon, ...],
    at: tuple[float, float],
    lens: Lens,
) -> None:
    if player["marks"] and player["hp"] > 0:
        strip = _status_icons(marks, int(player["marks"]), round(_ICON_SIZE * lens.scale))
        below = _RING_PER_RADIUS * player["radius"] * lens.zoom + 23 * lens.scale
        sprites.blit_centred(surface, strip, at[0], at[1] + below)


def mark_seat(
    surface: pygame.Surface, player: Record, at: tuple[float, float], lens: Lens, own: bool
) -> None:
    """Tells players apart: draws a badge above each, and a bold second ring around the viewer's own."""
    (x, y), seat, ring = at, int(player["id"]), _RING_PER_RADIUS * player["radius"] * lens.zoom
    if own and player["hp"] > 0:
        shapes.ring(
            surface, at, ring + 4 * lens.scale, palette.seat_colour(seat), width=3.0, scale=lens.scale
        )
    badge = seats.badge(seat, own, round(_BADGE_RADIUS * lens.scale))
    sprites.blit_centred(surface, badge, x, y - ring - 5 * lens.scale - badge.height / 2)
