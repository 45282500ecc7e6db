"""`Renderer` paints the layers of a frame in order."""

from dataclasses import replace

import numpy as np
import pygame

from game.gfx import art, palette
from game.gfx.painter import Painter
from game.render.effects import hints
from game.render.effects.beams import Beams
from game.render.effects.boss_scenes import BossScenes
from game.render.effects.by_event import react
from game.render.effects.coins import Coins
from game.render.effects.deaths import Deaths
from game.render.effects.particles import Particles
from game.render.effects.words import Word, draw_words, lay_out
from game.render.effects.wounds import Wounds
from game.render.ground.layer import draw_ground
from game.render.hud import notes, panels
from game.render.hud.fading import things_to_see, threats
from game.render.magic.elements import bolt_table
from game.render.magic.statuses import draw_statuses
from game.render.raster.bands import in_bands
from game.render.raster.decals import decals
from game.render.raster.pixels import canvas_of
from game.render.world import actors, arena, auras, bullets, camps, flags, locks, seats, telegraphs
from game.render.world.compact_bullets import start_packing
from game.render.world.compact_enemies import CompactEnemies
from game.render.world.interpolation import on_screen
from game.render.world.orbits import Orbits
from game.render.world.paths import beam_legs, clues_in, start_tracing
from game.render.world.poses import Poses
from game.render.world.trails import Trails
from game.render.world.wizards import Wizards
from game.sim.core.pool import Floats, Ints, Record
from game.sim.io.beam_paths import beam_paths
from game.sim.io.snapshot import Snapshot
from game.view import Lens, View

_HURT_TICKS = 16  # How long the red frame shows after a player is hurt.
_PLAYER_MARK = 1.5  # In radii. A lock's corners must clear the ring that is drawn around a player.


@art.cached(8)
def _packed_colours(elements: tuple[str, ...]) -> Ints:
    return np.array([palette.packed(palette.element_colour(name)) for name in elements], np.int64)


def _player_places(snapshot: Snapshot) -> list[tuple[float, float]]:
    return list(zip(snapshot.players["x"].tolist(), snapshot.players["y"].tolist(), strict=True))


class Renderer:
    """Takes each tick's snapshot, and draws any moment between the last two as one player sees it."""

    def __init__(self, first: Snapshot, whole_paths: bool = False) -> None:
        self.shake = False
        self.flashes = True
        self.vitals = True  # A screen that has its own place for health and mana turns this off.
        self.screen_words: list[Word] = []  # A screen's own floating words, laid out with the others.
        self.covered: list[pygame.Rect] = []  # The pixels that a screen draws over. No word goes there.
        self._whole_paths = whole_paths
        self._trails = Trails()
        self._beams = Beams()
        self._particles = Particles()
        self._magic = self._particles.magic
        self._poses, self._wizards, self._wounds = Poses(), Wizards(), Wounds()
        self._deaths, self._coins = Deaths(), Coins()
        self._bosses = BossScenes(self._particles)
        if not whole_paths:
            self._bosses.feed(first, first)
        self._wizards.feed(first)
        self._coins.feed(first)
        self.snapshot = before = first
        if first.tick == 1:  # A film begins after its first tick, before which there were no bullets.
            before = replace(first, bullets=first.bullets[:0])
        self._enemies, self._bullet_moves = CompactEnemies.of(first), start_packing(before.bullets)().moves
        self._take_bodies(before, first, has_moved=first.tick == 1)

    def feed(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if snapshot.bullets_before is not None:
            before = replace(before, bullets=snapshot.bullets_before)
            self._bullet_moves = start_packing(before.bullets)().moves
        self._poses.feed(snapshot)
        self._wizards.feed(snapshot)
        self._wounds.feed(before, snapshot)
        if not self._whole_paths:  # Nothing may hide the paths that are being studied.
            self._deaths.feed(snapshot)
            self._coins.feed(snapshot)
            self._bosses.feed(before, snapshot)
        self._magic.before = before
        self._take_bodies(before, snapshot)
        self._magic.before = None  # A crowd's snapshot is large.

    def player_at(self, id_: int, share: float) -> tuple[float, float]:
        x, y = self._player_places[id_]
        old_x, old_y = self._old_player_places[id_] if id_ < len(self._old_player_places) else (x, y)
        return old_x + (x - old_x) * share, old_y + (y - old_y) * share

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
        is_plain = not draw_ground(surface, snapshot.scenery, lens, now if self.flashes else 0.0)
        if is_plain:
            arena.draw_floor(surface, snapshot.scenery, lens, len(snapshot.bullets))
        if "grid" in view.layers:
            arena.draw_grid(surface, snapshot, lens)
        self._deaths.draw_marks(surface, lens, now)
        notes.draw_under(surface, view.notes, lens)
        players = seats.present(snapshot, seat)
        for player in players:
            actors.light_player(surface, lens.to_screen(*self.player_at(player["id"], share)), lens.zoom)
        self._magic.draw_floor(surface, lens, now, self.flashes)
        growth = self._particles.pending_growth(now)
        camps.draw_camps(surface, snapshot, self._notable.enemies, lens, "leash" in view.layers, growth)
        if "leash" in view.layers:
            flags.draw_lines(surface, snapshot.flags, lens)
        if is_plain:
            arena.draw_walls(surface, snapshot.scenery, lens)
        telegraphs.draw_fills(surface, snapshot, lens)
        for player in players if len(players) > 1 and snapshot.scenery.revive_reach else ():
            if player["hp"] <= 0:
                at = lens.to_screen(*self.player_at(player["id"], share))
                seats.mark_fallen(surface, player, at, snapshot.scenery.revive_reach, lens)
        self._draw_fight(surface, view, lens, float(share))
        for flag in snapshot.flags:
            carried = 0 <= flag["carrier"] < len(snapshot.players)
            at = self.player_at(flag["carrier"], share) if carried else flags.flying_at(flag, share)
            flags.draw_flag(paint, flag, at, lens)
        self._draw_players(surface, players, lens, share, seat=seat, aim=aim)
        if self.flashes and 0 <= (since := snapshot.tick - self._particles.hurt_at[seat]) < _HURT_TICKS:
            width = round(((_HURT_TICKS - since) // 2 + 1) * lens.scale)
            pygame.draw.rect(surface, palette.DANGER, surface.get_rect(), max(width, 1))
        if self.flashes:
            self._magic.draw_gold_frame(surface, now, lens.scale)
        notes.draw_over(paint, view.notes, lens)
        if view.notes.hud and self.vitals and any(player["id"] == seat for player in players):
            panels.draw_vitals_panel(paint, snapshot.players[seat], things_to_see(snapshot, lens))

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
        several, now = len(players) > 1, self.snapshot.tick - 1 + share
        for player in players:
            id_ = int(player["id"])
            own, (x, y) = id_ == seat, self.player_at(id_, share)
            if player["hp"] <= 0:
                standing = (self.player_at(other["id"], share) for other in players if other["hp"] > 0)
                x, y = seats.beside_rescuers((x, y), float(player["radius"]), standing)
            at = lens.to_screen(x, y)
            facing = (aim[0] - x, aim[1] - y) if aim and own else (player["aim_x"], player["aim_y"])
            if own:
                self._wounds.draw(surface, seat, at, lens, now, self.flashes)
            self._wizards.draw(surface, player, at, facing, lens, self.flashes)
            actors.draw_player_health(surface, player, at, lens)
            actors.draw_player_effects(surface, player, self.snapshot.scenery.marks, at, lens)
            if several:
                actors.mark_seat(surface, player, at, lens, own=own)

    def _take_bodies(self, before: Snapshot, snapshot: Snapshot, has_moved: bool = True) -> None:
        """In a crowd, another core packs the bullets and then traces their paths, beside the work here."""
        finish_packing = start_packing(snapshot.bullets, old_moves := self._bullet_moves)
        self._old_player_places, self._player_places = _player_places(before), _player_places(snapshot)
        react(self._particles, snapshot)
        self._colours, beams = _packed_colours(snapshot.scenery.elements), beam_paths(snapshot.events)
        self._beams.add(snapshot.tick, snapshot.events, beams, self._colours)
        clues, packed = clues_in(snapshot, old_moves, beams), finish_packing()
        finish_tracing = start_tracing(clues, old_moves, snapshot, packed.moves) if has_moved else None
        self._enemies = CompactEnemies.of(snapshot, self._enemies.moves)
        # What is drawn only for the notable enemies gets this snapshot, and so never reads a whole crowd.
        self._notable = replace(snapshot, enemies=snapshot.enemies.take(self._enemies.notable))
        legs = finish_tracing() if finish_tracing else None
        self._bullet_moves, self._bullets = packed.moves, (compact := packed.in_drawing_order())
        self._hostile = snapshot.bullets.take(compact.order[compact.hostile])
        self._orbits = Orbits(before, snapshot, compact, self._colours)
        if legs is None:
            return
        if not self._whole_paths:
            self._magic.leave_trails(snapshot)
        rows = compact.rows
        if self._whole_paths:  # Beams and circling bullets leave arcs only where arcs stay.
            legs = np.concatenate((legs, beam_legs(snapshot.events, beams)))
        elif (needs_arc := self._orbits.needing_arcs(len(rows))) is not None:
            rows = rows.compress(needs_arc)
        self._trails.extend(snapshot.tick, rows, legs, self._colours, self._whole_paths, compact.disorder)

    def _lockable_players(self, lens: Lens, share: float) -> locks.Lockable:
        count = len(players := self.snapshot.players)
        at = np.empty((2, count))
        for id_ in range(count):
            at[:, id_] = lens.to_screen(*self.player_at(id_, share))
        radii = _PLAYER_MARK * players["radius"] * lens.zoom
        return locks.Lockable(players["id"].copy(), at, radii, np.full(count, -1, np.int64))

    def _draw_words(
        self, surface: pygame.Surface, view: View, lens: Lens, share: float, notable: tuple[Floats, Floats]
    ) -> None:
        """Call this before drawing warnings, hostile bullets and players, so that no word can hide those.

        `notable` has the places and the radii of the notable enemies, in pixels.
        """
        snapshot, explains = self.snapshot, "leash" in view.layers
        words = [*hints.camp_hints(self._notable, *notable, lens.scale)] if explains else []
        words += [*hints.flag_hints(snapshot, lens, share), *self.screen_words]
        words += self._particles.labels.words(lens, snapshot.tick - 1 + share, heals=explains)
        words = self._bosses.with_banners(words, surface.size, snapshot, lens, snapshot.tick - 1 + share)
        if not words:
            return
        players = [(*self.player_at(p["id"], share), p["radius"]) for p in seats.present(snapshot, 0)]
        clear = [*hints.kept_clear(self._notable, players, lens), *self.covered]
        if placed := lay_out(words, surface.get_rect(), clear, lens.scale):
            draw_words(surface, placed, threats(snapshot.telegraphs, self._hostile, lens), lens.scale)

    def _draw_fight(self, surface: pygame.Surface, view: View, lens: Lens, share: float) -> None:
        snapshot, layers, rows, colours = self.snapshot, view.layers, self._bullets.rows, self._colours
        now = snapshot.tick - 1 + share
        enemy_at = on_screen(self._enemies.moves.rows, share, lens)
        ids, radii = self._enemies.moves.ids, self._enemies.radii * lens.zoom
        notable_at, notable_radii = enemy_at.take(self._enemies.notable, 1), radii.take(self._enemies.notable)
        flashing = self._particles.flashing(ids, snapshot.tick) & self.flashes
        enemies = locks.Lockable(ids, enemy_at, radii, np.full(len(ids), -1, np.int64))
        players = self._lockable_players(lens, share)
        if "leash" in layers:
            camps.draw_ways_home(surface, self._notable, notable_at, lens)
        self._orbits.move_to(share, rows)
        if "circles" in layers:
            bullets.draw_turning_circles(surface, snapshot.scenery, self._bullets, share, lens)
        canvas = canvas_of(surface)
        self._orbits.draw_rings(canvas, lens)
        if "arcs" in layers:
            self._magic.draw_trails(canvas, lens, now)
            self._orbits.draw_tails(canvas, lens)
            self._trails.draw(canvas, lens, now, self._whole_paths)
        if "locks" in layers:
            in_bands(len(rows), locks.draw_locks, canvas, rows, share, colours, enemies, players, lens)
        self._deaths.draw_bursts(surface, lens, now, self.flashes)
        if len(radii):
            auras.draw_auras(surface, self._notable, notable_at, lens, now)
            actors.draw_enemies(
                surface,
                snapshot,
                enemy_at,
                radii,
                lens,
                crowd_order=self._enemies.order,
                poses=self._poses,
                flashing=flashing,
                now=now,
            )
            actors.draw_enemy_markers(surface, self._notable, notable_at, notable_radii, lens)
        if shown := seats.present(snapshot, view.notes.seat):
            self._coins.draw(surface, lens, now, self.player_at(shown[-1]["id"], share))
        draw_statuses(canvas, snapshot, enemy_at, radii, lens, now)
        self._magic.draw_impacts(canvas, lens, now, self.flashes)
        locks.draw_lock_marks(canvas, enemies, lens.scale)
        locks.draw_lock_marks(canvas, players, lens.scale)
        actors.draw_health_bars(canvas, snapshot.enemies, enemy_at, radii, lens.scale)
        self._beams.draw(canvas, lens, now)
        looks = bolt_table(snapshot.scenery.elements)
        in_bands(
            len(rows),
            bullets.draw_bolts,
            canvas,
            self._bullets,
            share,
            colours,
            looks,
            decals(),
            lens,
            float(now),
        )
        self._particles.sparks.draw(canvas, lens, now)
        self._particles.draw_rings(surface, lens, now)
        self._bosses.draw(surface, snapshot, lens, now, self.flashes)
        if len(snapshot.players) > 1:
            seats.mark_targets(surface, snapshot, enemy_at, radii, lens, view.notes.seat)
        self._draw_words(surface, view, lens, share, (notable_at, notable_radii))
        telegraphs.draw_outlines(surface, snapshot, lens)
        bullets.draw_hostile(surface, self._hostile, self._bullets, share, lens)
