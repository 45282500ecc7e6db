"""`Renderer` paints the layers of a frame in order."""

from dataclasses import replace

import numpy as np
import pygame

from game.gfx import palette
from game.gfx.painter import Painter
from game.render.effects.by_event import react
from game.render.effects.particles import Particles
from game.render.hud import notes, panels
from game.render.hud.fading import things_to_see
from game.render.raster.pixels import canvas_of
from game.render.world import actors, arena, bullets, camps, flags, seats, telegraphs
from game.render.world.interpolation import Motion, drawing_order
from game.render.world.paths import trace_paths
from game.render.world.trails import Trails
from game.sim.core.pool import Record
from game.sim.io.snapshot import Snapshot
from game.view import Lens, View

_HURT_TICKS = 16  # How long the red frame shows after a player is hurt.


class Renderer:
    """Takes each tick's snapshot, and draws any moment between the last two as one player sees it."""

    def __init__(self, first: Snapshot, whole_paths: bool = False) -> None:
        self.shake = False
        self.flashes = True
        self._whole_paths = whole_paths
        self._trails = Trails()
        self._particles = Particles()
        self.snapshot = self._before = first
        if first.tick == 1:  # A film begins after its first tick, before which there were no bullets.
            self._before = replace(first, bullets=first.bullets[:0])
        self._prepare(first, has_moved=first.tick == 1)
        react(self._particles, first)

    def feed(self, snapshot: Snapshot) -> None:
        self._before, self.snapshot = self.snapshot, snapshot
        if snapshot.bullets_before is not None:
            self._before = replace(self._before, bullets=snapshot.bullets_before)
        self._prepare(snapshot)
        react(self._particles, snapshot)

    def player_at(self, id_: int, share: float) -> tuple[float, float]:
        now = self.snapshot.players[id_]
        was = self._before.players[id_] if id_ < len(self._before.players) else now
        x = was["x"] + (now["x"] - was["x"]) * share
        y = was["y"] + (now["y"] - was["y"]) * share
        return float(x), float(y)

    def draw(
        self,
        surface: pygame.Surface,
        view: View,
        share: float = 1.0,
        aim: tuple[float, float] | None = None,
        scale: float | None = None,
    ) -> None:
        """`share` is 0 at the previous tick and 1 at the latest. `aim` is where the viewing player points.

        `scale` is screen pixels per design unit. By default it follows the height of the surface. If no
        player has the view's seat, the health panel is left out, as for a spectator.
        """
        snapshot, seat = self.snapshot, view.notes.seat
        now = snapshot.tick - 1 + share
        paint = Painter(surface, scale)
        lens = view.camera.lens(surface.size, paint.scale)
        if self.shake:
            across, down = self._particles.shake(now, seat, lens.scale)
            lens = lens._replace(shift_x=lens.shift_x + across, shift_y=lens.shift_y + down)
        arena.draw_floor(surface, snapshot.scenery, lens)
        if "grid" in view.layers:
            arena.draw_grid(surface, snapshot, lens)
        notes.draw_under(surface, view.notes, lens)
        players = seats.present(snapshot, seat)
        for player in players:
            actors.light_player(surface, lens.to_screen(*self.player_at(player["id"], share)), lens.zoom)
        camps.draw_camps(surface, snapshot, lens, "leash" in view.layers, self._particles.pending_growth(now))
        if "leash" in view.layers:
            flags.draw_lines(surface, snapshot.flags, lens)
        arena.draw_walls(surface, snapshot.scenery, lens)
        telegraphs.draw_fills(surface, snapshot, lens)
        for player in players if len(players) > 1 and snapshot.scenery.revive_reach else ():
            if player["hp"] <= 0:
                at = lens.to_screen(*self.player_at(player["id"], share))
                seats.mark_fallen(surface, player, at, snapshot.scenery.revive_reach, lens)
        self._draw_fight(surface, view, lens, share)
        for flag in snapshot.flags:
            carried = 0 <= flag["carrier"] < len(snapshot.players)
            at = self.player_at(flag["carrier"], share) if carried else flags.flying_at(flag, share)
            flags.draw_flag(paint, flag, at, lens)
        self._draw_players(surface, players, lens, share, seat=seat, aim=aim)
        if self.flashes and 0 <= (since := snapshot.tick - self._particles.hurt_at[seat]) < _HURT_TICKS:
            width = round(((_HURT_TICKS - since) // 2 + 1) * lens.scale)
            pygame.draw.rect(surface, palette.DANGER, surface.get_rect(), max(width, 1))
        if self.flashes:
            self._particles.draw_gold_frame(surface, now, lens.scale)
        notes.draw_over(paint, view.notes, lens)
        if view.notes.hud and any(player["id"] == seat for player in players):
            panels.draw_vitals(paint, snapshot.players[seat], things_to_see(snapshot, lens))

    def _draw_players(
        self,
        surface: pygame.Surface,
        players: list[Record],
        lens: Lens,
        share: float,
        *,
        seat: int,
        aim: tuple[float, float] | None,
    ) -> None:
        several = len(players) > 1
        for player in players:
            id_ = int(player["id"])
            own, (x, y) = id_ == seat, self.player_at(id_, share)
            at = lens.to_screen(x, y)
            facing = (aim[0] - x, aim[1] - y) if aim and own else (player["aim_x"], player["aim_y"])
            ring_colour = palette.seat_colour(id_) if several and not own else palette.WHITE
            actors.draw_player(surface, player, at, facing, lens, ring_colour)
            actors.draw_player_effects(surface, player, self.snapshot.scenery.marks, at, lens)
            if several:
                actors.mark_seat(surface, player, at, lens, own=own)

    def _prepare(self, snapshot: Snapshot, has_moved: bool = True) -> None:
        self._enemies = Motion.between(self._before.enemies, snapshot.enemies)
        self._colours = np.array(
            [palette.packed(palette.element_colour(e)) for e in snapshot.scenery.elements], np.int64
        )
        motion = Motion.between(self._before.bullets, snapshot.bullets)
        legs = trace_paths(self._before.bullets, snapshot, motion.was) if has_moved else None
        order = drawing_order(motion.now[1])
        self._bullet_rows, self._bullets = snapshot.bullets.take(order), motion.take(order)
        if legs is not None:
            self._trails.extend(
                snapshot.tick, self._bullet_rows, self._bullets.was, legs, self._colours, self._whole_paths
            )

    def _draw_fight(self, surface: pygame.Surface, view: View, lens: Lens, share: float) -> None:
        snapshot, layers = self.snapshot, view.layers
        now = snapshot.tick - 1 + share
        shift = ((lens.shift_x,), (lens.shift_y,))
        bullet_at = self._bullets.at(share) * lens.zoom + shift
        enemy_at = self._enemies.at(share) * lens.zoom + shift
        radius_by_kind = np.array([look.radius * lens.zoom for look in snapshot.scenery.looks], float)
        radii = radius_by_kind[snapshot.enemies["kind"]]
        ids, lock_colours = snapshot.enemies["id"].copy(), np.full(len(radii), -1, np.int64)
        if "leash" in layers:
            camps.draw_ways_home(surface, snapshot, enemy_at, lens)
        if "circles" in layers:
            bullets.draw_turning_circles(surface, snapshot.scenery, self._bullet_rows, bullet_at, lens)
        with canvas_of(surface) as canvas:
            if "arcs" in layers:
                self._trails.draw(canvas[0], lens, now, self._whole_paths)
            if "locks" in layers:
                bullets.draw_locks(
                    canvas[0], self._bullet_rows, bullet_at, self._colours, ids, enemy_at, lock_colours, lens
                )
        if len(radii):
            flashing = self._particles.flashing(ids, snapshot.tick) & self.flashes
            actors.draw_enemies(surface, snapshot, enemy_at, radii, flashing, lens)
            actors.draw_enemy_markers(surface, snapshot, enemy_at, radii, lens)
        with canvas_of(surface) as canvas:
            bullets.draw_lock_marks(canvas[0], enemy_at, radii, lock_colours, lens.scale)
            actors.draw_health_bars(canvas[0], snapshot.enemies, enemy_at, radii, lens.scale)
            bullets.draw_bolts(canvas[0], self._bullet_rows, bullet_at, self._colours, lens)
            self._particles.sparks.draw(canvas[0], lens, now)
        self._particles.draw_rings(surface, lens, now)
        self._particles.labels.draw(surface, lens, now, heals="leash" in layers)
        if "leash" in layers:
            camps.draw_hints(Painter(surface, lens.scale), snapshot, enemy_at, radii)
        if len(snapshot.players) > 1:
            seats.mark_targets(surface, snapshot, enemy_at, radii, lens, view.notes.seat)
        telegraphs.draw_outlines(surface, snapshot, lens)
        bullets.draw_hostile(surface, self._bullet_rows, bullet_at, lens)
