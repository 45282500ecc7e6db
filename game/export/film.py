"""Draws a film as pictures. A film is a sequence of frames that can be played more than once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import NamedTuple, Protocol

import numpy as np
import pygame

from game.gfx import palette
from game.gfx.painter import scale_of
from game.recording.framing import framing
from game.recording.scene_film import LONGEST_LEAD
from game.recording.track import Frame
from game.render.effects.boss_death import DEATH_TICKS
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.sim.core.columns import NOBODY
from game.sim.core.events import KILL
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Records
from game.sim.io.snapshot import Snapshot
from game.view import ASPECT, Camera, View

_FADING_LEAD = 60  # Frames to play first, so that arcs are there after a seek.


class Film(Protocol):
    count: int

    def frames(self, first: int = 0) -> Iterator[Frame]: ...


def _draw_whole(renderer: Renderer, surface: pygame.Surface, view: View, share: float) -> None:
    """A camera frames a 16:9 area. A surface of another shape shows all of that area, and more around it."""
    stage_height = min(surface.height, surface.width / ASPECT)
    camera = view.camera._replace(span=view.camera.span * surface.width / (stage_height * ASPECT))
    renderer.draw(surface, view._replace(camera=camera), share, scale=scale_of(round(stage_height)))


class SideBySide(NamedTuple):
    """Two films of one length, each in half of the picture."""

    left: Film
    right: Film


class Tiles(NamedTuple):
    """Films of one length, in rows. Together they fill the largest 16:9 area that fits in the picture."""

    films: tuple[Film, ...]
    columns: int

    def tile_size(self, size: tuple[int, int]) -> tuple[int, int]:
        width = min(size[0], size[1] * ASPECT)
        return int(width / self.columns), int(width / ASPECT / self._rows)

    def join(self, tiles: Sequence[pygame.Surface], surface: pygame.Surface) -> pygame.Surface:
        width, height = tiles[0].size
        left, top = (surface.width - self.columns * width) // 2, (surface.height - self._rows * height) // 2
        surface.fill(palette.VOID)
        for number, tile in enumerate(tiles):
            row, column = divmod(number, self.columns)
            place = surface.blit(tile, (left + column * width, top + row * height))
            pygame.draw.rect(surface, palette.EDGE, place, max(surface.height // 540, 1))
        return surface

    @property
    def _rows(self) -> int:
        return ceil(len(self.films) / self.columns)


Footage = Film | SideBySide | Tiles


def _halved(size: tuple[int, int]) -> tuple[int, int]:
    return size[0] // 2, size[1]


def _joined(left: pygame.Surface, right: pygame.Surface, surface: pygame.Surface) -> pygame.Surface:
    surface.blits(((left, (0, 0)), (right, (surface.width - right.width, 0))))
    seam = max(surface.height // 360, 1)
    surface.fill(palette.EDGE, (surface.width // 2 - seam, 0, 2 * seam, surface.height))
    return surface


def _lead_for(frame: Frame) -> int:
    """Returns how many frames to play before this one, so that all that is under way in it has begun."""
    if frame.view.notes.whole_paths:
        return LONGEST_LEAD
    battle = frame.snapshot.battle
    has_boss_fallen = battle and battle.is_over and any(kind == "boss" for kind, _left in battle.goals)
    return DEATH_TICKS + _FADING_LEAD if has_boss_fallen else _FADING_LEAD


class FilmPlayer:
    """Plays a film forward from any frame."""

    view: View
    renderer: Renderer

    def __init__(self, film: Film, index: int) -> None:
        self.index = max(index - _lead_for(next(film.frames(index))), 0)
        self._frames = film.frames(self.index)
        self._begin(next(self._frames))
        self.advance_to(index)

    def advance_to(self, index: int) -> None:
        for frame in islice(self._frames, max(index - self.index, 0)):
            self.index += 1
            if frame.fresh:
                self._begin(frame)
            else:
                self._camera_before, self.view = self.view.camera, frame.view
                self.renderer.feed(frame.snapshot)

    def draw(self, surface: pygame.Surface, share: float, layers: frozenset[str] | None = None) -> None:
        camera = Camera(
            *(a + (b - a) * share for a, b in zip(self._camera_before, self.view.camera, strict=True))
        )
        view = self.view._replace(camera=camera, layers=self.view.layers if layers is None else layers)
        _draw_whole(self.renderer, surface, view, share)

    def _begin(self, frame: Frame) -> None:
        self.view, self._camera_before = frame.view, frame.view.camera
        self.renderer = Renderer(frame.snapshot, frame.view.notes.whole_paths)


def picture_count(span: range, rate: float) -> int:
    return ceil(len(span) * rate / TICK_RATE - 1e-9)


def pictures(film: Footage, span: range, rate: float, size: tuple[int, int]) -> Iterator[pygame.Surface]:
    """Picture n shows the moment n / rate seconds after the span's first frame. The surface is reused."""
    surface = new_surface(size)
    if isinstance(film, SideBySide):
        for left, right in zip(*(pictures(side, span, rate, _halved(size)) for side in film), strict=True):
            yield _joined(left, right, surface)
        return
    if isinstance(film, Tiles):
        tile_size = film.tile_size(size)
        for tiles in zip(*(pictures(each, span, rate, tile_size) for each in film.films), strict=True):
            yield film.join(tiles, surface)
        return
    projector = FilmPlayer(film, span.start)
    for number in range(picture_count(span, rate)):
        moment = min(span.start + number * TICK_RATE / rate, span.stop - 1)
        projector.advance_to(ceil(moment - 1e-9))
        projector.draw(surface, 1 - (projector.index - moment))
        yield surface


def _killed_between(before: Snapshot, now: Snapshot) -> Records:
    """Returns the rows of the enemies that were killed, with no health, tags or effects."""
    killed = before.enemies[np.isin(before.enemies["id"], now.events["enemy"][now.events["type"] == KILL])]
    for column in ("hp", "max_hp", "tags", "marks", "face_x", "face_y"):
        killed[column] = 0
    killed["camp"] = NOBODY
    return killed


def whole_paths(film: Footage, span: range, size: tuple[int, int], captioned: bool = False) -> pygame.Surface:
    """Draws the span's last frame, with the whole paths and the killed enemies of the span's last world."""
    if isinstance(film, SideBySide):  # The captions of a comparison are its counters.
        left, right = (whole_paths(side, span, _halved(size), captioned=True) for side in film)
        return _joined(left, right, new_surface(size))
    if isinstance(film, Tiles):
        tiles = [whole_paths(each, span, film.tile_size(size)) for each in film.films]
        return film.join(tiles, new_surface(size))
    for index, frame in enumerate(islice(film.frames(span.start), len(span)), span.start):
        if frame.fresh or index == span.start:
            renderer, first, killed = Renderer(frame.snapshot, whole_paths=True), index, list[Records]()
            continue
        snapshot = frame.snapshot
        if KILL in snapshot.events["type"]:
            killed.append(_killed_between(renderer.snapshot, snapshot))
        if index == span[-1]:
            enemies = np.concatenate((snapshot.enemies, *killed))
            snapshot = replace(snapshot, enemies=enemies[np.argsort(enemies["id"])])
        renderer.feed(snapshot)
    notes = frame.view.notes
    view = frame.view._replace(notes=replace(notes, caption=notes.caption if captioned else "", hud=False))
    if frame.view.notes.hud:  # The camera followed a player.
        view = view._replace(
            camera=framing(each.snapshot for each in islice(film.frames(first), span.stop - first))
        )
    surface = new_surface(size)
    _draw_whole(renderer, surface, view, 1.0)
    return surface
