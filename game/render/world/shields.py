"""What sets one enemy apart from its kind, or stands between it and a bolt: shields, shells and crowns."""

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.render.raster import shapes
from game.sim.core.columns import ELITE, INVADED, RETURNING, STUNNED
from game.sim.core.pool import Floats
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_MOST_SHOWN = 96


def draw_guards(surface: pygame.Surface, snapshot: Snapshot, at: Floats, radii: Floats, lens: Lens) -> None:
    enemies, looks, scale = snapshot.enemies, snapshot.scenery.looks, lens.scale
    marked = enemies["tags"] & (ELITE | INVADED | RETURNING) != 0
    if any(look.shield for look in looks):
        marked |= np.array([look.shield > 0 for look in looks])[enemies["kind"]]
    rows = np.flatnonzero(marked)
    half = np.reshape(surface.size, (2, 1)) / 2
    in_view = (abs(at[:, rows] - half) < half + 2 * radii[rows]).all(axis=0)
    for i in rows[in_view][:_MOST_SHOWN]:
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
