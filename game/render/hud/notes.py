"""Draws a view's notes. The hit map and circles go on the floor; the title, legend and scale bar on top."""

from functools import lru_cache
from math import floor, log10

import numpy as np
import pygame
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_right, cut_top, pad, rows
from game.gfx.painter import Painter
from game.gfx.text import figure
from game.i18n import _, shipped_text
from game.render.raster import shapes
from game.view import Heat, Lens, Notes

_HEAT_OPACITY = 120
_PLATE_OPACITY = 0.85


def heat_colours() -> np.ndarray[tuple[int, int], np.dtype[np.uint8]]:
    """Returns the RGBA colour for each of the 256 values of a hit map's cell."""
    stops = np.linspace(1, 255, len(palette.HEAT))
    channels = [np.interp(np.arange(256), stops, channel) for channel in zip(*palette.HEAT, strict=True)]
    return np.column_stack((*channels, _HEAT_OPACITY * (np.arange(256) > 0))).astype(np.uint8)


@lru_cache(maxsize=2)
def _heat_image(heat: Heat, zoom: float) -> pygame.Surface:
    size = (heat.columns, len(heat.cells) // heat.columns)
    pixels = heat_colours()[np.frombuffer(heat.cells, np.uint8)][: size[0] * size[1]]
    image = pygame.image.frombytes(pixels.tobytes(), size, "RGBA").convert(
        pygame.Surface((1, 1), pygame.SRCALPHA)
    )
    return pygame.transform.scale(image, [min(round(side * heat.cell * zoom), 8192) for side in size])


def draw_under(surface: pygame.Surface, notes: Notes, lens: Lens) -> None:
    if notes.heat:
        surface.blit(_heat_image(notes.heat, lens.zoom), lens.to_screen(notes.heat.left, notes.heat.top))
    for circle in notes.circles:
        at, radius = lens.to_screen(circle.x, circle.y), circle.radius * lens.zoom
        if circle.filled:
            shapes.disc(surface, at, radius, circle.colour, opacity=0.1)
        shapes.ring(surface, at, radius, circle.colour, 1.3, 0.55, dashed=True, scale=lens.scale)


def draw_over(paint: Painter, notes: Notes, lens: Lens) -> None:
    """Shipped titles and captions are stored in English, and shown in the viewer's language."""
    _label_circles(paint, notes, lens)
    room = pad(paint.area, 20, 14)
    if notes.title:
        title, room = cut_top(room, 30, gap=6)
        if notes.heat:  # An outline is not enough on the hit map's bright colours.
            words = cut_left(title, paint.width(shipped_text(notes.title), 22, bold=True))[0]
            paint.plate(words.inflate(16, 2), palette.VOID, None, _PLATE_OPACITY)
        paint.text(shipped_text(notes.title), title, 22, bold=True, outline=True)
    if notes.heat and notes.heat.title:
        _draw_heat_key(paint, notes.heat, room)
    if notes.caption:
        caption = shipped_text(notes.caption)
        width, height = paint.extent(caption, 18, room.width - 40)
        strip, room = cut_bottom(room, min(height, room.height // 3) + 12, gap=14)
        paint.plate(centre(strip, width + 28), opacity=0.9)
        paint.paragraph(caption, pad(strip, 20, 6), 18, palette.TEXT, centred=True)
    bar, room = cut_bottom(room, 34, gap=8)
    if notes.scale_bar:
        _draw_scale_bar(paint, lens, pad(bar, 4), on_a_plate=notes.heat is not None)
    if notes.legend:
        _draw_legend(paint, notes, room)


def _label_circles(paint: Painter, notes: Notes, lens: Lens) -> None:
    taken: list[Rect] = []
    for circle in notes.circles:
        x, y = lens.to_screen(circle.x, circle.y + circle.radius)
        if circle.label and abs(x) + abs(y) < 1e5:
            plate = Rect(0, 0, paint.width(circle.label, 14, bold=True) + 12, 22)
            plate.center = paint.to_units((x, y))
            if plate.collidelist(taken) < 0 and paint.area.contains(plate):  # Otherwise see the legend.
                paint.plate(plate, palette.VOID, circle.colour)
                paint.text(circle.label, plate, 14, circle.colour, "center", bold=True)
                taken.append(plate)


def draw_heat_scale(paint: Painter, bar: Rect, slowest: float) -> None:
    """Draws the hit map's colours in `bar`, and their meaning in the 20 units below it."""
    colours = pygame.image.frombytes(heat_colours()[1:, :3].tobytes(), (255, 1), "RGB")
    place = paint.pixels(bar)
    paint.surface.blit(pygame.transform.scale(colours, place.size), place)
    soonest, latest = _("hit at once"), _("after {seconds} s").format(seconds=f"{slowest:.1f}")
    left, rest = cut_left(Rect(bar.left, bar.bottom + 2, bar.width, 18), paint.width(soonest, 13))
    right, rest = cut_right(rest, paint.width(latest, 13))
    paint.text(soonest, left, 13, palette.DIM)
    paint.text(_("bare floor: miss"), rest, 13, palette.DIM, "center")
    paint.text(latest, right, 13, palette.DIM, "right")


def _draw_heat_key(paint: Painter, heat: Heat, room: Rect) -> None:
    width = min(max(paint.width(heat.title) + 24, 310), room.width // 2)
    panel = cut_right(cut_bottom(room, 72)[0], width)[0]
    paint.plate(panel, opacity=0.92)
    title, rest = cut_top(pad(panel, 12, 6), 24, gap=4)
    paint.text(heat.title, title)
    draw_heat_scale(paint, cut_top(rest, 10)[0], heat.slowest)


def _draw_legend(paint: Painter, notes: Notes, room: Rect) -> None:
    count = len(notes.legend)
    step = min(24, max((room.height - 12) // count, 5))
    size = min(15, step - 3)
    width = max(paint.width(words, size) for _colour, words in notes.legend) + 58
    panel = cut_left(cut_top(room, step * count + 12)[0], width)[0]
    paint.plate(panel, opacity=0.85)
    for (colour, words), row in zip(notes.legend, rows(pad(panel, 11, 6), count), strict=True):
        swatch, beside = cut_left(row, 24, gap=10)
        stroke = pad(swatch, 2, 0)
        paint.lines((stroke.midleft, stroke.midright), colour, 4)
        paint.text(words, beside, size)


def _draw_scale_bar(paint: Painter, lens: Lens, room: Rect, on_a_plate: bool) -> None:
    zoom = lens.zoom / paint.scale
    most = 170 / zoom  # The bar is at most 170 units long, and shows a round length.
    length = max(size for step in (1, 2, 5) if (size := step * 10.0 ** floor(log10(most))) <= most)
    left, right, y = room.left, room.left + length * zoom, room.bottom
    if on_a_plate:
        paint.plate(
            cut_left(room, round(right - left))[0].inflate(16, 10), palette.VOID, None, _PLATE_OPACITY
        )
    paint.lines(((left, y - 6), (left, y), (right, y), (right, y - 6)), palette.TEXT, 2)
    words = _("{length} px").format(length=figure(length))
    paint.text_at(words, ((left + right) / 2, y - 3), 14, anchor="midbottom", outline=True)
