"""`Renderer`: is fed each tick's snapshot, and draws any moment between the last two."""

import numpy as np
import pygame

from game.recording.view import Lens, View
from game.render import actors, arena, bullets, hud, markings, notes, palette
from game.render.motion import Motion
from game.render.particles import Particles
from game.render.raster import canvas_of
from game.render.trails import Trails
from game.sim.snapshot import Snapshot

_HURT_TICKS = 16


class Renderer:
    def __init__(self, first: Snapshot, whole_paths: bool = False) -> None:
        self.shake = False
        self.flashes = True
        self._whole_paths = whole_paths
        self._trails = Trails()
        self._particles = Particles()
        self.snapshot = self._before = first
        self._study(first)
        self._particles.take(first)

    def feed(self, snapshot: Snapshot) -> None:
        self._before, self.snapshot = self.snapshot, snapshot
        self._study(snapshot)
        self._trails.extend(self._before, snapshot, self._bullets, self._colours, self._whole_paths)
        self._particles.take(snapshot)

    def player_at(self, id_: int, share: float) -> tuple[float, float]:
        now = self.snapshot.players[id_]
        was = self._before.players[id_] if id_ < len(self._before.players) else now
        return float(was["x"] + (now["x"] - was["x"]) * share), float(
            was["y"] + (now["y"] - was["y"]) * share
        )

    def draw(
        self, surface: pygame.Surface, view: View, share: float = 1.0, aim: tuple[float, float] | None = None
    ) -> None:
        """`share` runs from the tick before (0) to the last one (1). `aim` is where player 0 points."""
        snapshot, now = self.snapshot, self.snapshot.tick - 1 + share
        lens = view.camera.lens(surface.size)
        if self.shake:
            across, down = self._particles.shake(now)
            lens = Lens(lens.zoom, lens.shift_x + across, lens.shift_y + down)
        arena.draw_floor(surface, snapshot.stage, lens)
        if "grid" in view.layers:
            arena.draw_grid(surface, snapshot, lens)
        notes.draw_under(surface, view.notes, lens)
        places = [self.player_at(id_, share) for id_ in range(len(snapshot.players))]
        for place in places:
            actors.light_player(surface, lens.to_screen(*place), lens.zoom)
        markings.draw_camps(surface, snapshot, lens, "leash" in view.layers)
        arena.draw_walls(surface, snapshot.stage, lens)
        markings.draw_telegraphs(surface, snapshot, lens)
        self._draw_fight(surface, view.layers, lens, share)
        for player, (x, y) in zip(snapshot.players, places, strict=True):
            facing = (
                (aim[0] - x, aim[1] - y) if aim and player["id"] == 0 else (player["aim_x"], player["aim_y"])
            )
            actors.draw_player(surface, player, lens.to_screen(x, y), facing, lens.zoom)
        if self.flashes and 0 <= (since := snapshot.tick - self._particles.hurt_at) < _HURT_TICKS:
            pygame.draw.rect(surface, palette.DANGER, surface.get_rect(), (_HURT_TICKS - since) // 2 + 1)
        notes.draw_over(surface, view.notes, lens)
        if view.notes.hud and len(snapshot.players):
            hud.draw_vitals(surface, snapshot.players[0])

    def _study(self, snapshot: Snapshot) -> None:
        self._bullets = Motion.between(self._before.bullets, snapshot.bullets)
        self._enemies = Motion.between(self._before.enemies, snapshot.enemies)
        self._colours = np.array(
            [palette.packed(palette.element_colour(e)) for e in snapshot.stage.elements], np.int64
        )

    def _draw_fight(self, surface: pygame.Surface, layers: frozenset[str], lens: Lens, share: float) -> None:
        snapshot, now, shift = (
            self.snapshot,
            self.snapshot.tick - 1 + share,
            ((lens.shift_x,), (lens.shift_y,)),
        )
        bullet_at, enemy_at = (
            motion.at(share) * lens.zoom + shift for motion in (self._bullets, self._enemies)
        )
        radii = np.array([look.radius * lens.zoom for look in snapshot.stage.looks], float)[
            snapshot.enemies["kind"]
        ]
        ids, marks = snapshot.enemies["id"].copy(), np.full(len(radii), -1, np.int64)
        if "leash" in layers:
            markings.draw_ways_home(surface, snapshot, enemy_at, lens)
        if "circles" in layers:
            bullets.draw_turning_circles(surface, snapshot, bullet_at, lens)
        with canvas_of(surface) as canvas:
            if "arcs" in layers:
                self._trails.draw(canvas[0], lens, now, self._whole_paths)
            if "locks" in layers:
                bullets.draw_locks(
                    canvas[0], snapshot.bullets, bullet_at, self._colours, ids, enemy_at, marks, lens.zoom
                )
        if len(radii):
            flashing = self._particles.flashing(ids, snapshot.tick) & self.flashes
            actors.draw_enemies(surface, snapshot, enemy_at, radii, flashing, lens.zoom)
        with canvas_of(surface) as canvas:
            bullets.draw_lock_marks(canvas[0], enemy_at, radii, marks)
            actors.draw_health_bars(canvas[0], snapshot.enemies, enemy_at, radii)
            bullets.draw_bolts(canvas[0], snapshot.bullets, bullet_at, self._colours, lens.zoom)
            self._particles.draw_sparks(canvas[0], lens, now)
        self._particles.draw_over(surface, lens, now, heals="leash" in layers)
        if "leash" in layers:
            markings.draw_returning_tips(surface, snapshot, enemy_at, radii)
        bullets.draw_shards(surface, snapshot.bullets, bullet_at, lens.zoom)
