"""Copies the chunks in view to the screen, and makes the lamps flicker."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from math import ceil, floor, hypot, isqrt, log2, sin
from typing import NamedTuple
from weakref import WeakSet

import numpy as np
import pygame
from numpy.typing import NDArray

from game.gfx import art, figures, palette, sprites
from game.render.ground import props
from game.render.ground.chunk import Site, forget_floors, paint_chunk
from game.render.ground.copying import copy_chunks
from game.render.ground.region import Box, Region
from game.render.raster.pixels import pixels_of
from game.sim.io.decor import Decor
from game.sim.io.snapshot import Scenery
from game.view import ASPECT, Lens

_ACROSS = 8  # Chunks across the view, at the zoom that they were painted for.
_SIDE = 160.0  # The side of a chunk in a fight, whose view is 1280 world pixels wide.
_LEVELS = range(-2, 9)  # The side may be halved or doubled so often. At other zooms the plain floor is drawn.
_MOST_SHRUNK = 0.6  # When chunks would be drawn smaller than this, larger ones are painted.
_MOST_ENLARGED = 1.75  # A fight's own chunks serve a boss's close-up too, so none is painted for it.
_BEYOND = 2  # So many chunks are prepared past each edge of an arena.
_MOST_CHUNKS = 272  # The largest arena of the run has 266, with those past its edges.
_MOST_CHANGES = 32  # When more walls and lamps change at once, no chunk is kept.
_TALLEST_SMOOTHED = 720  # Screen pixels. Above this, smoothing a scaled chunk costs more than it shows.
_ROUNDING = 1e-6  # Keeps a whole number of pixels whole, in spite of floating-point error.
_FLICKER_RADIUS, _FLICKER_STEPS, _MOST_FLICKERING = 44, 5, 24


class _Window(NamedTuple):
    """The chunks that a view shows."""

    columns: range
    rows: range
    side: float
    pixels: int

    def regions(self, cells: Iterable[tuple[int, int]] | None = None) -> list[Region]:
        cells = product(self.columns, self.rows) if cells is None else cells
        return [Region(column * self.side, row * self.side, self.side, self.pixels) for column, row in cells]

    def neighbours(self) -> list[Region]:
        beside = product((self.columns.start - 1, self.columns.stop), self.rows)
        wider = range(self.columns.start - 1, self.columns.stop + 1)
        return self.regions((*beside, *product(wider, (self.rows.start - 1, self.rows.stop))))


def _scaled(image: pygame.Surface, size: int, is_smooth: bool) -> pygame.Surface:
    scale = pygame.transform.smoothscale if is_smooth else pygame.transform.scale
    return image if image.width == size else scale(image, (size, size))


class _Ground:
    """The painted chunks of one arena. The least recently used are dropped."""

    def __init__(self, decor: Decor, width: float, height: float) -> None:
        self.site = Site.of(decor, width, height, ())
        self._walls: tuple[Box, ...] = ()
        self._chunks = OrderedDict[Region, pygame.Surface]()
        self._size = 0  # Of a chunk on the screen, in the last frame.
        self._shown: dict[Region, NDArray[np.uint32]] = {}  # The pixels of the chunks in view, at that size.
        self._window: _Window | None = None  # The window that `_shown` holds.
        self._surrounded: _Window | None = None  # The last window whose neighbours were all painted.
        _grounds.add(self)

    def use_walls(self, walls: tuple[Box, ...]) -> None:
        """Drops only the chunks that look different with these walls, so that dragging a wall is quick."""
        if walls == self._walls:
            return
        site = Site.of(self.site.decor, self.site.arena[2], self.site.arena[3], walls)
        changes = self.site.changes_to(site)
        stay = {*walls} & {*self._walls}  # Their order decides which of two is drawn on top.
        is_reordered = [*filter(stay.__contains__, walls)] != [*filter(stay.__contains__, self._walls)]
        for region in {*self._chunks, *self._shown}:
            if is_reordered or len(changes) > _MOST_CHANGES or any(region.touches(*at) for at in changes):
                self._chunks.pop(region, None)
                self._shown.pop(region, None)
        self.site, self._walls, self._window, self._surrounded = site, walls, None, None

    def draw(self, surface: pygame.Surface, window: _Window, xs: list[int], ys: list[int], size: int) -> None:
        """`xs` and `ys` have the places on the screen of the window's columns and rows."""
        is_smooth = surface.height <= _TALLEST_SMOOTHED
        if size != self._size:
            self._size, self._shown, self._window = size, {}, None
        if window != self._window:
            self._window, before = window, self._shown
            self._shown = {
                region: before[region]
                if region in before
                else pixels_of(_scaled(self._chunk(region), size, is_smooth))
                for region in window.regions()
            }
        copy_chunks(surface, list(self._shown.values()), xs, ys, size)

    def paint_ahead(self, window: _Window) -> None:
        """Paints one chunk just out of view, so that no later frame has to paint a whole row at once."""
        if window == self._surrounded or (len(window.columns) + 2) * (len(window.rows) + 2) > _MOST_CHUNKS:
            return
        if missing := [region for region in window.neighbours() if region not in self._chunks]:
            self._chunk(missing[0])
        else:
            self._surrounded = window

    def paint(self, region: Region) -> bool:
        """Makes sure that the chunk is kept. Returns whether it had to be painted."""
        is_new = region not in self._chunks
        self._chunk(region)
        return is_new

    def _chunk(self, region: Region) -> pygame.Surface:
        if region not in self._chunks:
            self._make_room()
            self._chunks[region] = paint_chunk(self.site, region)
        self._chunks.move_to_end(region)
        return self._chunks[region]

    def _make_room(self) -> None:
        """All arenas share one limit. Another arena gives up a chunk before this one does."""
        if sum(len(each._chunks) for each in _grounds) >= _MOST_CHUNKS:
            giver = next((each for each in _grounds if each is not self and each._chunks), self)
            giver._chunks.popitem(last=False)
            if giver is not self:
                giver._shown, giver._window, giver._surrounded = {}, None, None


_grounds = WeakSet[_Ground]()
_ground = art.cached(2)(_Ground)


def _chunk_pixels(size: tuple[int, int]) -> int:
    return ceil(max(size[0], size[1] * ASPECT) / _ACROSS)


def prepare_ground(
    decor: Decor, width: float, height: float, walls: tuple[Box, ...], size: tuple[int, int]
) -> Iterator[None]:
    """Paints a chunk in each step, from the middle outward, for a fight on a surface of that size."""
    most = isqrt(_MOST_CHUNKS)  # Of a huge arena, only the middle is prepared.
    columns, rows = (
        range(max(-_BEYOND, count // 2 - most), min(count + _BEYOND, count // 2 + most))
        for count in (ceil(width / _SIDE), ceil(height / _SIDE))
    )
    regions = _Window(columns, rows, _SIDE, _chunk_pixels(size)).regions()
    x, y = (width - _SIDE) / 2, (height - _SIDE) / 2
    regions.sort(key=lambda region: hypot(region.left - x, (region.top - y) * ASPECT))
    yield from art.in_background(partial(props.prepare, regions[0], decor))
    for region in regions[:_MOST_CHUNKS]:
        ground = _ground(decor, width, height)
        ground.use_walls(walls)
        if ground.paint(region):
            forget_floors()
            yield


def draw_ground(surface: pygame.Surface, scenery: Scenery, lens: Lens, flicker_time: float) -> bool:
    """Covers the surface. Returns False, and draws nothing, if there is no look or the zoom is extreme.

    A mod's own floor sprite takes the place of every look.
    """
    if scenery.decor is None or figures.is_from_mod("floor"):
        return False
    pixels = _chunk_pixels(surface.size)
    enlarged = _SIDE * lens.zoom / pixels
    level = 0 if 1 <= enlarged <= _MOST_ENLARGED else ceil(log2(_MOST_SHRUNK / enlarged))
    if level not in _LEVELS:
        return False
    ground, side = _ground(scenery.decor, scenery.width, scenery.height), _SIDE * 2**level
    ground.use_walls(scenery.walls)
    step = side * lens.zoom
    columns, rows = (
        range(floor(-shift / step), ceil((length - shift) / step))
        for shift, length in ((lens.shift_x, surface.width), (lens.shift_y, surface.height))
    )
    xs = [floor(column * step + lens.shift_x + _ROUNDING) for column in columns]
    ys = [floor(row * step + lens.shift_y + _ROUNDING) for row in rows]
    window = _Window(columns, rows, side, pixels)
    # The size is rounded up, so that chunks overlap by a pixel and never leave a gap.
    ground.draw(surface, window, xs, ys, ceil(step - _ROUNDING / 1000))
    ground.paint_ahead(window)
    _draw_flicker(surface, ground.site, lens, flicker_time)
    return True


def _draw_flicker(surface: pygame.Surface, site: Site, lens: Lens, ticks: float) -> None:
    radius, colour = round(_FLICKER_RADIUS * lens.zoom), palette.unpacked(site.decor.light)
    view = surface.get_rect().inflate(2 * radius, 2 * radius)
    seen = [(x, y) for x, y in site.lamps if view.collidepoint(lens.to_screen(x, y))]
    for x, y in seen if len(seen) <= _MOST_FLICKERING else ():
        wave = 0.5 + 0.3 * sin(0.11 * ticks + x) + 0.2 * sin(0.29 * ticks + y)
        glow = sprites.glow(radius, colour, 0.2 + 0.03 * round(wave * _FLICKER_STEPS))
        sprites.blit_centred(surface, glow, *lens.to_screen(x, y - 10), pygame.BLEND_RGB_ADD)
