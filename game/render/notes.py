"""Draws a view's notes: the hit map and circles on the floor; title, legend and scale bar on top."""

from functools import lru_cache
from math import floor, log10

import numpy as np
import pygame

from game.recording.view import Heat, Lens, Notes
from game.render import palette, shapes
from game.render.text import figure, line, write

BARE_FLOOR = "bare floor: miss"
_HEAT_OPACITY = 120


def heat_colours() -> np.ndarray[tuple[int, int], np.dtype[np.uint8]]:
    """RGBA for each value of a cell."""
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
        shapes.ring(
            surface, at, radius, circle.colour, width=1.3, opacity=0.55, dashed=True, scale=lens.scale
        )


def draw_over(surface: pygame.Surface, notes: Notes, lens: Lens) -> None:
    taken: list[pygame.Rect] = []
    for circle in notes.circles:
        x, y = lens.to_screen(circle.x, circle.y + circle.radius)
        if circle.label and abs(x) + abs(y) < 1e5:
            image = line(circle.label, 14, circle.colour, bold=True, outline=True)
            rect = image.get_rect(center=(round(x), round(y)))
            if rect.collidelist(taken) < 0:  # The legend names the rest.
                shapes.plate(surface, rect.inflate(10, 0), palette.VOID, circle.colour)
                taken.append(surface.blit(image, rect))
    top = 14
    if notes.title:
        room = surface.width - 40
        title = write(
            surface, notes.title, (20, 12), 22, anchor="topleft", bold=True, outline=True, width=room
        )
        top = title.bottom + 6
    if notes.legend:
        _draw_legend(surface, notes, top)
    if notes.heat and notes.heat.title:
        _draw_heat_key(surface, notes.heat)
    if notes.caption:
        image = line(notes.caption, 18, palette.TEXT, width=surface.width - 80)
        rect = image.get_rect(midbottom=(surface.width // 2, surface.height - 20))
        shapes.plate(surface, rect.inflate(28, 12), opacity=0.9)
        surface.blit(image, rect)
    if notes.scale_bar:
        _draw_scale_bar(surface, lens, surface.height - (74 if notes.caption else 22))


def draw_heat_scale(
    surface: pygame.Surface, bar: pygame.Rect, slowest: float, middle: str = BARE_FLOOR
) -> None:
    """The heat colours in `bar`, and under it what they stand for."""
    colours = pygame.image.frombytes(heat_colours()[1:, :3].tobytes(), (255, 1), "RGB")
    surface.blit(pygame.transform.scale(colours, bar.size), bar)
    y = bar.bottom + 12
    write(surface, "hit at once", (bar.left, y), 13, palette.DIM)
    write(surface, middle, (bar.centerx, y), 13, palette.DIM, "center")
    write(surface, f"after {slowest:.1f} s", (bar.right, y), 13, palette.DIM, "midright")


def _draw_heat_key(surface: pygame.Surface, heat: Heat) -> None:
    panel = pygame.Rect(0, 0, 310, 72)
    panel.bottomright = (surface.width - 16, surface.height - 16)
    shapes.plate(surface, panel, opacity=0.92)
    bar = pygame.Rect(panel.left + 12, panel.top + 34, panel.width - 24, 10)
    write(surface, heat.title, (bar.left, panel.top + 18), 15, width=bar.width)
    draw_heat_scale(surface, bar, heat.slowest)


def _draw_legend(surface: pygame.Surface, notes: Notes, top: int) -> None:
    step = min(24, (surface.height - top - 90) // len(notes.legend))
    rows = [(colour, line(words, min(15, step - 3), palette.TEXT)) for colour, words in notes.legend]
    panel = pygame.Rect(20, top, max(image.width for _, image in rows) + 58, step * len(rows) + 12)
    shapes.plate(surface, panel, opacity=0.85)
    for number, (colour, image) in enumerate(rows):
        y = panel.top + 6 + step * number + step // 2
        pygame.draw.rect(surface, colour, (panel.left + 12, y - 2, 24, 4), border_radius=2)
        surface.blit(image, image.get_rect(midleft=(panel.left + 46, y)))


def _draw_scale_bar(surface: pygame.Surface, lens: Lens, y: int) -> None:
    most = 170 / lens.zoom
    length = max(size for step in (1, 2, 5) if (size := step * 10.0 ** floor(log10(most))) <= most)
    left, right = 24, 24 + round(length * lens.zoom)
    pygame.draw.lines(surface, palette.TEXT, False, ((left, y - 6), (left, y), (right, y), (right, y - 6)), 2)
    write(surface, f"{figure(length)} px", ((left + right) / 2, y - 3), 14, anchor="midbottom", outline=True)
