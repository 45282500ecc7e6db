"""`Painter` measures and draws in design units, at the full resolution of its surface."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

import pygame
from pygame import Rect
from pygame.typing import Point

from game.gfx import draw_log, fonts, palette, rounded_rects, sprites, text
from game.gfx.layout import Align, pad
from game.gfx.line_breaks import fit_line
from game.gfx.palette import Colour

_DESIGN_HEIGHT = 720
_LEAST_SCALE = 0.8  # Smaller text would be illegible, so a small window gets fewer units instead.
_ANCHORS = {"left": "midleft", "center": "center", "right": "midright"}


def scale_of(height: int) -> float:
    """Returns the screen pixels per design unit, for a picture of that height."""
    return max(height / _DESIGN_HEIGHT, _LEAST_SCALE)


class Painter:
    """All positions, sizes and widths are in design units, unless a method says that they are pixels.

    Text that is too long for its box ends in an ellipsis. A painter is cheap to make.
    """

    def __init__(self, surface: pygame.Surface, scale: float | None = None) -> None:
        self.surface = surface
        self.scale = scale or scale_of(surface.height)

    @property
    def area(self) -> Rect:
        """The whole surface. For the game's window, this is from 1000 × 562 to 1280 × 720 units."""
        width, height = (floor(side / self.scale + 1e-6) for side in self.surface.size)
        return Rect(0, 0, width, height)

    # Between units and pixels

    def px(self, length: float) -> int:
        return floor(length * self.scale + 0.5)

    def pixels(self, rect: Rect) -> Rect:
        """Converts to pixels. It rounds the edges, not the size, so that adjacent rectangles still touch."""
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def to_pixels(self, point: Point) -> tuple[int, int]:
        return self.px(point[0]), self.px(point[1])

    def to_units(self, pixel: Point) -> tuple[int, int]:
        return floor((pixel[0] + 0.5) / self.scale), floor((pixel[1] + 0.5) / self.scale)

    # Measuring

    def width(self, words: str, size: int = 15, bold: bool = False) -> int:
        """Returns the least width in which `text` draws these words without cutting them."""
        return ceil(self._pixel_width(words, size, bold) / self.scale) if words else 0

    def height(self, words: str, size: int, width: int) -> int:
        """Returns the least height in which `paragraph` draws these words in full, at that width."""
        return self.extent(words, size, width)[1]

    def extent(self, words: str, size: int, width: int) -> tuple[int, int]:
        """The width and height that a paragraph takes when it is wrapped at `width`."""
        if not words:
            return 0, 0
        across, down = text.paragraph_size(words, self.px(size), self._wrap_width(width))
        return min(ceil(across / self.scale), width), ceil(down / self.scale)

    def size_to_fit(self, words: str, width: int, size: int, least: int, bold: bool = False) -> int:
        """The largest size, from `size` down to `least`, at which one line fits in `width`."""
        return next((n for n in range(size, least, -1) if self.width(words, n, bold) <= width), least)

    # Text

    def text(
        self,
        words: str,
        box: Rect,
        size: int = 15,
        colour: Colour = palette.TEXT,
        align: Align = "left",
        *,
        bold: bool = False,
        outline: bool = False,
    ) -> Rect:
        """Draws one line, centred vertically in `box`. Returns the part of `box` that it used."""
        if not words:
            return Rect(box.topleft, (0, box.height))
        room, anchor = self.pixels(box), _ANCHORS[align]
        drawn = self._write(words, getattr(room, anchor), size, colour, anchor, bold, outline, room)
        taken = self._units(drawn)
        return Rect(taken.left, box.top, taken.width, box.height)

    def text_at(
        self,
        words: str,
        at: Point,
        size: int = 15,
        colour: Colour = palette.TEXT,
        anchor: str = "center",
        *,
        bold: bool = False,
        outline: bool = False,
    ) -> Rect:
        """Draws one line without a box. `anchor` names the `Rect` attribute that is placed at `at`."""
        return self._units(self._write(words, self.to_pixels(at), size, colour, anchor, bold, outline, None))

    def paragraph(
        self, words: str, box: Rect, size: int = 14, colour: Colour = palette.DIM, centred: bool = False
    ) -> Rect:
        """Draws wrapped text from the top of `box`. Returns the part of `box` that it used."""
        if not words:
            return Rect(box.topleft, (box.width, 0))
        room, size = self.pixels(box), self.px(size)
        width, height = self._wrap_width(box.width), max(room.height, 1)
        image = text.paragraph(words, size, colour, width, centred, height)
        left = room.left + (width // 2 - image.width // 2 if centred else 0)
        self.surface.blit(image, (left, room.top))
        if draw_log.is_capturing():
            ink = image.get_bounding_rect(64).move(left, room.top)
            cut = text.fit_box(words, size, width, height).cut or image.height > height
            draw_log.note(draw_log.Drawn(self.surface, ink, words, room, cut))
        return Rect(box.topleft, (box.width, ceil(image.height / self.scale)))

    # Shapes and pictures

    def fill(self, rect: Rect, colour: Colour, opacity: float = 1.0) -> None:
        rounded_rects.fill(self.surface, self.pixels(rect), colour, opacity)

    def plate(
        self,
        rect: Rect,
        colour: Colour | None = palette.PANEL,
        edge: Colour | None = palette.EDGE,
        opacity: float = 1.0,
        corner: int = 8,
        border: float = 1,
    ) -> None:
        """Draws a rounded panel, or only its outline if `colour` is None."""
        place, stroke = self.pixels(rect), self._stroke(border)
        rounded_rects.draw_plate(self.surface, place, colour, edge, opacity, self.px(corner), stroke)
        if colour and draw_log.is_capturing():
            draw_log.note(draw_log.Drawn(self.surface, place))

    def meter(self, rect: Rect, share: float, colour: Colour) -> None:
        self.plate(rect, palette.VOID, corner=4)
        filled = self.pixels(pad(rect, 2))
        filled.width = round(filled.width * min(max(share, 0.0), 1.0))
        rounded_rects.draw_plate(self.surface, filled, colour, None, 1.0, self.px(2), 0)

    def lines(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        """Joins the points with lines. Horizontal and vertical lines are sharp, and others are smooth."""
        stroke = self._stroke(width)
        for start, end in pairwise(map(self.to_pixels, points)):
            if start[0] == end[0] or start[1] == end[1]:
                ends = [Rect(x - stroke // 2, y - stroke // 2, stroke, stroke) for x, y in (start, end)]
                rounded_rects.fill(self.surface, ends[0].union(ends[1]), colour)
            else:
                pygame.draw.aaline(self.surface, colour, start, end, stroke)

    def circle(self, at: Point, radius: float, colour: Colour, width: float = 0) -> None:
        """Draws a disc, or a ring if `width` is given."""
        stroke = self._stroke(width) if width else 0
        pygame.draw.aacircle(self.surface, colour, self.to_pixels(at), self.px(radius), stroke)

    def picture(self, name: str, box: Rect, kind: str = "sprites") -> None:
        """Draws a picture from a folder of `assets` in the middle of `box`, as large as fits."""
        self._blit_centred(sprites.picture(name, self.px(min(box.size)), kind), box)

    def icon(self, name: str, box: Rect, colour: Colour, share: float = 1.0) -> None:
        """Draws an icon from `assets/icons`, whose size is that share of `box`."""
        self._blit_centred(sprites.icon(name, self.px(min(box.size) * share), colour), box)

    @contextmanager
    def inset(self, rect: Rect) -> Iterator[pygame.Surface]:
        """Yields a surface with the pixel size of `rect` for a renderer to fill, and then draws it there."""
        place = self.pixels(rect)
        picture = _scratch((max(place.width, 1), max(place.height, 1)))
        yield picture
        self.surface.blit(picture, place)

    def begin_layer(self) -> None:
        """Tells the draw log that what follows is meant to cover the rest, as a menu or a tooltip does."""
        draw_log.begin_layer()

    def _write(
        self,
        words: str,
        at: Point,
        size: int,
        colour: Colour,
        anchor: str,
        bold: bool,
        outline: bool,
        room: Rect | None,
    ) -> Rect:
        """`at`, `room` and the result are in pixels. `size` is in units."""
        width = max(room.width, 1) if room is not None else 0
        drawn = text.write(
            self.surface, words, at, self.px(size), colour, anchor, bold=bold, width=width, outline=outline
        )
        if draw_log.is_capturing():
            image = text.line(words, self.px(size), colour, bold=bold, width=width)
            ink = image.get_bounding_rect(64).move(image.get_rect(center=drawn.center).topleft)
            cut = room is not None and fit_line(words, self.px(size), width, bold).cut
            draw_log.note(draw_log.Drawn(self.surface, ink, words, room, cut))
        return drawn

    def _pixel_width(self, words: str, size: int, bold: bool) -> int:
        (whole,) = fit_line(words, self.px(size), bold=bold).lines
        return fonts.width_of(whole, self.px(size), bold)

    def _wrap_width(self, width: int) -> int:
        """Returns a pixel width that ignores the box's position, so that text wraps as it was measured."""
        return max(floor(width * self.scale), 1)

    def _stroke(self, width: float) -> int:
        """Returns a line width in whole pixels. Halves round down, so a thin line is 1 px at 1920 × 1080."""
        return max(ceil(width * self.scale - 0.5), 1)

    def _units(self, pixels: Rect) -> Rect:
        left, top = floor(pixels.left / self.scale), floor(pixels.top / self.scale)
        return Rect(left, top, ceil(pixels.right / self.scale) - left, ceil(pixels.bottom / self.scale) - top)

    def _blit_centred(self, image: pygame.Surface, box: Rect) -> None:
        place = self.pixels(box)
        sprites.blit_centred(self.surface, image, place.x + place.width / 2, place.y + place.height / 2)


@lru_cache(maxsize=4)
def _scratch(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
