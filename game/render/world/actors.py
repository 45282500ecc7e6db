"""Draws enemies, and the health bars, status icons and shields of enemies and players."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import art, palette, sprites
from game.jit.decorators import kernel
from game.render.raster import shapes
from game.render.raster.pixels import (
    CROWD,
    Canvas,
    box,
    is_far,
)
from game.render.world import atlas, seats, wizards
from game.render.world.compact_enemies import MARKED_TAGS
from game.render.world.poses import Poses
from game.sim.core.columns import ELITE, INVADED, RETURNING, STUNNED
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.io.looks import StatusIcon
from game.sim.io.snapshot import Snapshot
from game.view import Lens

HEAD_TOP = 1.55  # In radii above a body's centre. It clears horns, and a body that swells.
_ICON_SIZE, _SMALL_ICON, _MOST_ICONS = 14, 9, 5
_SMALL_BODY = 10
_BADGE_RADIUS = 9
_MOST_MARKED = 96
_OPEN_RING = 250  # Degrees. The gap at the top leaves the head and the health bar free.
_BAR_BACK, _BAR = palette.packed(palette.VOID), palette.packed(palette.ENEMY_HEALTH)


def draw_enemies(
    surface: pygame.Surface,
    snapshot: Snapshot,
    at: Floats,
    radii: Floats,
    lens: Lens,
    *,
    crowd_order: Ints,
    poses: Poses,
    flashing: NDArray[np.bool_],
    now: float,
) -> None:
    """Lower enemies are drawn later, since they stand in front."""
    enemies = snapshot.enemies
    order = at[1].argsort(kind="stable") if len(enemies) < CROWD else crowd_order
    bodies = atlas.Bodies(order, at, radii, poses.image_numbers(snapshot, flashing, now))
    rows = atlas.draw_images(surface, bodies, snapshot.scenery.looks, lens)
    if is_far(lens):
        return
    rows, blits = rows.compress(enemies["marks"].take(rows)), []
    columns = (enemies["marks"].take(rows), *at.take(rows, axis=1), radii.take(rows))
    strips: dict[tuple[int, int], pygame.Surface] = {}  # This is quicker to ask than the lasting cache.
    for held, x, y, radius in zip(*(column.tolist() for column in columns), strict=True):
        # Small bodies come in crowds, where full-sized icons would hide them.
        size = round((_SMALL_ICON if radius < _SMALL_BODY * lens.zoom else _ICON_SIZE) * lens.scale)
        if not (strip := strips.get((held, size))):
            strip = strips[held, size] = _status_icons(snapshot.scenery.marks, held, size)
        blits.append((strip, (round(x - strip.width / 2), round(y + radius + 3 * lens.scale))))
    surface.fblits(blits)


def draw_enemy_markers(
    surface: pygame.Surface, snapshot: Snapshot, at: Floats, radii: Floats, lens: Lens
) -> None:
    """Draws an elite's crown, the red ring of an enemy whose camp is invaded, stone backs and shields."""
    enemies, looks, scale = snapshot.enemies, snapshot.scenery.looks, lens.scale
    (x, y), margin, has_shield = at, 2 * radii, np.array([look.shield > 0 for look in looks], bool)
    marked = (enemies["tags"] & MARKED_TAGS != 0) | has_shield.take(enemies["kind"])
    marked &= (abs(x - surface.width / 2) - margin < surface.width / 2) & (
        abs(y - surface.height / 2) - margin < surface.height / 2
    )
    for i in marked.nonzero()[0][:_MOST_MARKED].tolist():
        enemy, place, radius = enemies[i], (x.item(i), y.item(i)), radii.item(i)
        look, tags, rim = looks[enemy["kind"]], int(enemy["tags"]), 1.3 * radius + 2 * scale
        if tags & ELITE:
            shapes.ring(surface, place, rim, palette.GOLD, 2.0, 0.9, scale=scale)
            crown = sprites.icon("crown", round(18 * scale), palette.GOLD)
            sprites.blit_centred(surface, crown, place[0], place[1] - HEAD_TOP * radius - 21 * scale)
        if tags & INVADED:
            around = HEAD_TOP * radius + 3 * scale
            shapes.arc(surface, place, around, (0, 1), _OPEN_RING, palette.DANGER, 3.0, scale=scale)
        if tags & RETURNING and look.stone_back:
            dx, dy = enemy["home_x"] - enemy["x"], enemy["home_y"] - enemy["y"]
            shapes.arc(surface, place, rim, (-dx, -dy), 180, palette.STEEL, 5.0, scale=scale)
            shapes.arc(surface, place, rim, (dx, dy), 110, palette.GOLD, 2.0, scale=scale)
        facing = (enemy["face_x"], enemy["face_y"])
        if look.shield and any(facing) and not tags & (STUNNED | RETURNING):
            for colour, width in ((palette.VOID, 8.0), (palette.STEEL, 4.0)):
                shapes.arc(surface, place, rim + 3 * scale, facing, look.shield, colour, width, scale=scale)


@art.cached(256)
def _status_icons(marks: tuple[StatusIcon, ...], bits: int, size: int) -> pygame.Surface:
    held = [mark for place, mark in enumerate(marks) if bits >> place & 1][:_MOST_ICONS]
    strip = pygame.Surface((size * len(held), size), pygame.SRCALPHA)
    for place, (glyph, colour) in enumerate(held):
        strip.blit(sprites.icon(glyph, size, palette.as_shown(palette.unpacked(colour))), (size * place, 0))
    return strip


@kernel
def draw_health_bars(canvas: Canvas, enemies: Records, at: Floats, radii: Floats, scale: float) -> None:
    rim = float(max(int(scale + 0.5), 1))
    for i, enemy in enumerate(enemies):
        if radii[i] > 3 * scale and enemy["hp"] < 0.9999 * enemy["max_hp"]:
            width, height = 2.4 * radii[i], min(max(radii[i] / 5, 2 * scale), 6 * scale)
            left, top = at[0, i] - width / 2, at[1, i] - HEAD_TOP * radii[i] - height - 5 * scale
            box(canvas, left - rim, top - rim, width + 2 * rim, height + 2 * rim, _BAR_BACK)
            box(canvas, left, top, max(width * enemy["hp"] / enemy["max_hp"], rim), height, _BAR)


def light_player(surface: pygame.Surface, at: tuple[float, float], zoom: float) -> None:
    sprites.blit_centred(
        surface, sprites.glow(round(150 * zoom), palette.GOLD, 0.2), *at, pygame.BLEND_RGB_ADD
    )


def draw_player_health(surface: pygame.Surface, player: Record, at: tuple[float, float], lens: Lens) -> None:
    if 0 < player["hp"] < player["max_hp"]:
        bar = pygame.Rect(0, 0, round(40 * lens.scale), round(8 * lens.scale))
        below = wizards.BOTTOM * player["radius"] * lens.zoom + 8 * lens.scale
        bar.center = (round(at[0]), round(at[1] + below))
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
        below = wizards.BOTTOM * player["radius"] * lens.zoom + 21 * lens.scale
        sprites.blit_centred(surface, strip, at[0], at[1] + below)


def mark_seat(
    surface: pygame.Surface, player: Record, at: tuple[float, float], lens: Lens, own: bool
) -> None:
    """Draws a player's badge above their hat. The viewer's own is larger and filled."""
    badge = seats.badge(int(player["id"]), own, round(_BADGE_RADIUS * lens.scale))
    above = wizards.TOP * player["radius"] * lens.zoom + lens.scale + badge.height / 2
    sprites.blit_centred(surface, badge, at[0], at[1] - above)
