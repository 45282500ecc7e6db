"""Draws camps: the leash ring, its home and chest, a returning enemy's path home, and the words above it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import _
from game.render.raster import shapes
from game.sim.core.columns import INVADED, RETURNING, SHOVED
from game.sim.core.pool import Floats
from game.sim.io.snapshot import Snapshot
from game.view import Lens

CHEST_OFFSET = 62  # How far above its home a camp's chest stands.
_MOST_RINGS, _MOST_HINTS = 256, 64
_MOST_DETAILED = 8  # Only this many rings are tinted, or checked for a moving home. Both are slow.
_SAME_PLACE = 8.0  # World pixels.


@dataclass
class _Ring:
    """One leash ring, shared by all enemies with the same home and leash length."""

    members: list[tuple[float, float]]
    next_leash: float  # The leash's length after the enemy next returns home.
    has_loot: bool = False
    invaded: bool = False


def _rings(
    snapshot: Snapshot, pending_growth: Mapping[int, float]
) -> dict[tuple[float, float, float], _Ring]:
    leashed = snapshot.enemies[snapshot.enemies["leash"] > 0]
    columns = ["id", "kind", "tags", "camp", "x", "y", "home_x", "home_y", "leash"]
    found: dict[tuple[float, float, float], _Ring] = {}
    for id_, kind, tags, camp, x, y, home_x, home_y, leash in leashed[columns].tolist():
        look, drawn = snapshot.scenery.looks[kind], max(leash - pending_growth.get(id_, 0.0), 0.0)
        next_leash = min(drawn + look.growth, look.longest)
        ring = found.setdefault((home_x, home_y, drawn), _Ring([], next_leash))
        ring.members.append((x, y))
        ring.has_loot |= camp >= 0
        ring.invaded |= bool(tags & INVADED)
    return found


def draw_camps(
    surface: pygame.Surface, snapshot: Snapshot, lens: Lens, rings: bool, pending_growth: Mapping[int, float]
) -> None:
    """`pending_growth` gives, by enemy id, the part of a leash's growth that is not shown yet."""
    shown = 0
    for (x, y, leash), ring in _rings(snapshot, pending_growth).items():
        at, reach = lens.to_screen(x, y), max(leash, ring.next_leash) * lens.zoom
        if not (-reach < at[0] < surface.width + reach and -reach < at[1] < surface.height + reach):
            continue
        if (shown := shown + 1) > _MOST_RINGS:
            return
        detailed = shown <= _MOST_DETAILED
        if rings:
            _draw_ring(surface, at, leash, ring, lens, tinted=detailed)
            if detailed and _is_moving_home(snapshot, x, y):
                ropes = [(*at, *lens.to_screen(*member)) for member in ring.members]
                shapes.lines(surface, np.array(ropes), palette.LEASH, 1.5, 0.45, scale=lens.scale)
            else:
                sprites.blit_centred(surface, sprites.picture("home", round(84 * lens.zoom)), *at)
        if ring.has_loot:
            chest = sprites.picture("chest", round(46 * lens.zoom))
            sprites.blit_centred(surface, chest, at[0], at[1] - CHEST_OFFSET * lens.zoom)


def _draw_ring(
    surface: pygame.Surface, at: tuple[float, float], leash: float, ring: _Ring, lens: Lens, tinted: bool
) -> None:
    radius = leash * lens.zoom
    if ring.invaded:
        if tinted:
            shapes.disc(surface, at, radius, palette.DANGER, opacity=0.09)
        inside = max(radius - 5 * lens.scale, 0)
        shapes.ring(surface, at, inside, palette.DANGER, width=3.0, opacity=0.55, scale=lens.scale)
    if ring.next_leash > leash:
        beyond = ring.next_leash * lens.zoom
        shapes.ring(surface, at, beyond, palette.LEASH, width=1.2, opacity=0.35, scale=lens.scale)
        _draw_outward_arrows(surface, at, (radius + beyond) / 2, lens)
    shapes.ring(surface, at, radius, palette.LEASH, width=2.2, opacity=0.9, dashed=True, scale=lens.scale)


def _draw_outward_arrows(surface: pygame.Surface, at: tuple[float, float], radius: float, lens: Lens) -> None:
    strokes, size = [], 7 * lens.scale
    for angle in range(15, 360, 30):
        tip = pygame.Vector2(radius + size / 2, 0).rotate(angle) + at
        strokes += [(*tip, *(tip + pygame.Vector2(-size, side).rotate(angle))) for side in (-size, size)]
    shapes.lines(surface, np.array(strokes), palette.LEASH, 2.0, 0.5, scale=lens.scale)


def _is_moving_home(snapshot: Snapshot, x: float, y: float) -> bool:
    """Whether an enemy without a leash, such as a caravan, stands at this home, so that the home moves."""
    enemies = snapshot.enemies
    there = (abs(enemies["x"] - x) < _SAME_PLACE) & (abs(enemies["y"] - y) < _SAME_PLACE)
    return bool((there & (enemies["leash"] == 0)).any())


def _rows_with_tags(snapshot: Snapshot, tags: int) -> list[int]:
    slots: list[int] = np.flatnonzero(snapshot.enemies["tags"] & tags)[:_MOST_HINTS].tolist()
    return slots


def draw_ways_home(surface: pygame.Surface, snapshot: Snapshot, at: Floats, lens: Lens) -> None:
    for i in _rows_with_tags(snapshot, RETURNING):
        home = lens.to_screen(snapshot.enemies["home_x"][i], snapshot.enemies["home_y"][i])
        shapes.dashed_line(surface, home, (at[0, i], at[1, i]), palette.LEASH, scale=lens.scale)


def _hint(tags: int, stone_back: bool) -> tuple[str, Colour]:
    if not tags & RETURNING:
        return _("Home ground"), palette.DANGER
    if tags & SHOVED:
        return _("Shoved: no interception"), palette.LEASH
    return _("Returning: hit it head-on") if stone_back else _("Returning"), palette.LEASH


def draw_hints(paint: Painter, snapshot: Snapshot, at: Floats, radii: Floats) -> None:
    """Writes a hint above each returning or invaded enemy. A hint that would overlap another is skipped."""
    taken: list[pygame.Rect] = []
    for i in _rows_with_tags(snapshot, RETURNING | INVADED):
        x, y = paint.to_units((at[0, i], at[1, i] - 1.3 * radii[i]))
        enemy = snapshot.enemies[i]
        words, colour = _hint(enemy["tags"], snapshot.scenery.looks[enemy["kind"]].stone_back)
        if abs(x) + abs(y) > 1e5:
            continue
        box = pygame.Rect(0, 0, paint.width(words, 15, bold=True), 18).move_to(midbottom=(x, y - 12))
        if box.collidelist(taken) < 0:
            taken.append(box)
            paint.text_at(words, box.midbottom, 15, colour, "midbottom", bold=True, outline=True)
