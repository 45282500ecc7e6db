"""Draws camps: the leash ring, its home and chest, and a returning enemy's path home."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.jit.decorators import kernel
from game.render.raster import shapes
from game.render.raster.pixels import is_far
from game.sim.core.columns import INVADED, RETURNING
from game.sim.core.pool import Floats, Records
from game.sim.io.snapshot import Snapshot
from game.view import Lens

CHEST_OFFSET = 62  # How far above its home a camp's chest stands.
CHEST_SIZE = 46
_RING_WIDTH, _FAR_RING_WIDTH = 3.6, 2.2
_RING_BAND = palette.mix(palette.LEASH, palette.VOID, 0.8)
_MOST_RINGS, _MOST_WAYS_HOME = 256, 64
_MOST_DETAILED = 8  # Only this many rings are tinted, or checked for a moving home. Both are slow.
_SAME_PLACE, _SITE_SIZE, _CHEST_GLOW = 8.0, 184, 64  # World pixels.


@dataclass
class _Ring:
    """One leash ring, shared by all enemies with the same home and leash length."""

    members: list[tuple[float, float]]
    next_leash: float  # The leash's length after the enemy next returns home.
    has_loot: bool = False
    hides_chest: bool = False  # A boss stands at home, and would seem to wear the chest as a hat.
    invaded: bool = False


def _rings(
    snapshot: Snapshot, notable: Records, pending_growth: Mapping[int, float]
) -> dict[tuple[float, float, float], _Ring]:
    found: dict[tuple[float, float, float], _Ring] = {}
    leashed = notable.compress(notable["leash"] > 0)
    columns = [
        leashed[name].tolist()
        for name in ("id", "kind", "tags", "camp", "x", "y", "home_x", "home_y", "leash")
    ]
    for id_, kind, tags, camp, x, y, home_x, home_y, leash in zip(*columns, strict=True):
        look, drawn = snapshot.scenery.looks[kind], max(leash - pending_growth.get(id_, 0.0), 0.0)
        next_leash = min(drawn + look.growth, look.longest)
        ring = found.setdefault((home_x, home_y, drawn), _Ring([], next_leash))
        ring.members.append((x, y))
        ring.has_loot |= camp >= 0
        ring.hides_chest |= look.boss and hypot(x - home_x, y - home_y) < look.radius
        ring.invaded |= bool(tags & INVADED)
    return found


def draw_camps(
    surface: pygame.Surface,
    snapshot: Snapshot,
    notable: Records,
    lens: Lens,
    rings: bool,
    pending_growth: Mapping[int, float],
) -> None:
    """`notable` includes all enemies with a leash.

    `pending_growth` gives, by enemy id, the part of a leash's growth that is not shown yet.
    """
    shown = 0
    for (x, y, leash), ring in _rings(snapshot, notable, pending_growth).items():
        at, reach = lens.to_screen(x, y), max(leash, ring.next_leash) * lens.zoom
        if not (-reach < at[0] < surface.width + reach and -reach < at[1] < surface.height + reach):
            continue
        if (shown := shown + 1) > _MOST_RINGS:
            return
        detailed = shown <= _MOST_DETAILED
        is_moving = detailed and _is_moving_home(snapshot.enemies, x, y)
        if detailed and not is_moving and snapshot.scenery.decor:
            _draw_site(surface, at, lens, ring.has_loot)
        if rings:
            _draw_ring(surface, at, leash, ring, lens, tinted=detailed)
            if is_moving:
                ropes = [(*at, *lens.to_screen(*member)) for member in ring.members]
                shapes.lines(surface, np.array(ropes), palette.LEASH, 1.5, 0.45, scale=lens.scale)
            else:
                sprites.blit_centred(surface, sprites.zoomed("home", round(84 * lens.zoom)), *at)
        if ring.has_loot and not ring.hides_chest and not is_moving:  # A caravan carries its chest inside.
            chest = sprites.zoomed("chest", round(CHEST_SIZE * lens.zoom))
            sprites.blit_centred(surface, chest, at[0], at[1] - CHEST_OFFSET * lens.zoom)


def _draw_site(surface: pygame.Surface, at: tuple[float, float], lens: Lens, has_loot: bool) -> None:
    """Paves the ground under a home, and lights it under the chest, so that both sit on any floor."""
    sprites.blit_centred(surface, sprites.zoomed("camp_site", round(_SITE_SIZE * lens.zoom), "props"), *at)
    if has_loot:
        x, y = at[0], at[1] - CHEST_OFFSET * lens.zoom
        sprites.blit_centred(
            surface,
            sprites.glow(round(_CHEST_GLOW * lens.zoom), palette.GOLD, 0.3),
            x,
            y,
            pygame.BLEND_RGB_ADD,
        )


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
    width = _FAR_RING_WIDTH
    if tinted and not is_far(lens):  # A dark band joins the dashes, and parts them from whatever is below.
        width = _RING_WIDTH
        shapes.ring(surface, at, radius, _RING_BAND, width=width + 3, opacity=0.7, scale=lens.scale)
    shapes.ring(surface, at, radius, palette.LEASH, width=width, dashed=True, scale=lens.scale)


def _draw_outward_arrows(surface: pygame.Surface, at: tuple[float, float], radius: float, lens: Lens) -> None:
    strokes, size = [], 7 * lens.scale
    for angle in range(15, 360, 30):
        tip = pygame.Vector2(radius + size / 2, 0).rotate(angle) + at
        strokes += [(*tip, *(tip + pygame.Vector2(-size, side).rotate(angle))) for side in (-size, size)]
    shapes.lines(surface, np.array(strokes), palette.LEASH, 2.0, 0.5, scale=lens.scale)


@kernel
def _is_moving_home(enemies: Records, x: float, y: float) -> bool:
    """Whether an enemy without a leash, such as a caravan, stands at this home, so that the home moves."""
    for enemy in enemies:
        if abs(enemy["x"] - x) < _SAME_PLACE and abs(enemy["y"] - y) < _SAME_PLACE and enemy["leash"] == 0:
            return True
    return False


def warm_up_camps(snapshot: Snapshot) -> None:
    """Calls the kernel that a frame calls only when it shows a camp."""
    _is_moving_home(snapshot.enemies, 0.0, 0.0)


def draw_ways_home(surface: pygame.Surface, snapshot: Snapshot, at: Floats, lens: Lens) -> None:
    for i in np.flatnonzero(snapshot.enemies["tags"] & RETURNING)[:_MOST_WAYS_HOME].tolist():
        home = lens.to_screen(snapshot.enemies["home_x"][i], snapshot.enemies["home_y"][i])
        shapes.dashed_line(surface, home, (at[0, i], at[1, i]), palette.LEASH, scale=lens.scale)
