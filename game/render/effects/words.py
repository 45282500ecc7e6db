"""Lays out and draws all the words and numbers that float over the arena, so that no two overlap.

Each frame's words are placed in order of rank. A word whose place is taken slides up or down to the nearest
free place, and is left out if that is too far away. Words also fade near an enemy's bullet or a warning,
and the renderer draws those and the players over them. The layout keeps no state between frames.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from math import cos, inf, sin, sqrt, tau
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.gfx import draw_log, fonts, palette, text
from game.gfx.layout import rows
from game.gfx.palette import Colour
from game.jit.decorators import kernel
from game.sim.core.pool import Floats


class Rank(IntEnum):
    """A lower rank chooses its place first."""

    BANNER = 0
    HEADLINE = 1
    NEWS = 2
    HINT = 3
    REMARK = 4
    NUMBER = 5


class Word(NamedTuple):
    """`at` is the pixel where the middle of the picture's lower edge would best be."""

    rank: Rank
    lines: tuple[str, ...]
    image: pygame.Surface
    at: tuple[float, float]
    opacity: float = 1.0


# By rank: how far a word may slide, in design units, and how visible it stays beside a threat.
_FARTHEST_SLIDE = (720, 240, 160, 90, 60, 26)
_OPACITY_AT_A_THREAT = (1.0, 1.0, 0.5, 0.3, 0.0, 0.0)
_APPROACH = 14  # In design units. A word starts to fade when a threat is this near.
_OPACITY_STEPS, _TAG_OPACITY = 6, 225
_MOST_THREATS = 512


@lru_cache(maxsize=1024)
def lettering(words: str, size: int, colour: Colour) -> pygame.Surface:
    """Returns bold words in a thick dark outline, with no empty margin. `size` is in pixels."""
    face = text.line(words, size, colour, bold=True)
    ink, rim = face.get_bounding_rect(), max(round(size / 10), 1)
    shadow = fonts.render(words, size, palette.VOID, True)
    image = pygame.Surface((ink.width + 2 * rim, ink.height + 2 * rim + 1), pygame.SRCALPHA)
    around = [(round(rim * cos(n * tau / 8)), round(rim * sin(n * tau / 8))) for n in range(8)]
    image.fblits([(shadow, (rim - ink.left + x, rim - ink.top + y)) for x, y in (*around, (0, rim + 1))])
    image.blit(face, (rim - ink.left, rim - ink.top))
    return image


@lru_cache(maxsize=64)
def tag(words: str, size: int, colour: Colour) -> pygame.Surface:
    """Returns words on a small dark plate."""
    face = lettering(words, size, colour)
    image = pygame.Surface((face.width + size, face.height + size // 3), pygame.SRCALPHA)
    pygame.draw.rect(image, (*palette.VOID, _TAG_OPACITY), image.get_rect(), border_radius=size // 2)
    image.blit(face, face.get_rect(center=image.get_rect().center))
    return image


@lru_cache(maxsize=32)
def ribbon(title: str, size: int, colour: Colour, lines: tuple[str, ...] = ()) -> pygame.Surface:
    """Returns a title on a dark ribbon, which is legible over any effect. `lines` go below, at half size."""
    heading = lettering(title, size, colour)
    below = [text.line(line, max(size // 2, 1), palette.TEXT) for line in lines]
    margin, trim = round(0.3 * size), max(round(size / 14), 1)
    height = heading.height + sum(line.height for line in below) + 2 * margin + (margin // 2 if below else 0)
    notch = min(height // 3, size)
    width = max(image.width for image in (heading, *below)) + 2 * (notch + 2 * margin)
    image = pygame.Surface((width, height), pygame.SRCALPHA)
    for inset, ink in ((0, palette.VOID), (trim, colour), (2 * trim, palette.VOID)):
        left, right, top, bottom = 2 * inset, width - 1 - 2 * inset, inset, height - 1 - inset
        cut, middle = notch - inset // 2, height // 2
        outline = [(left, top), (right, top), (right - cut, middle), (right, bottom), (left, bottom)]
        pygame.draw.polygon(image, ink, [*outline, (left + cut, middle)])
        pygame.draw.aalines(image, ink, True, [*outline, (left + cut, middle)])
    image.blit(heading, ((width - heading.width) // 2, margin))
    y = margin + heading.height + margin // 2
    for line in below:
        image.blit(line, ((width - line.width) // 2, y))
        y += line.height
    return image


def lay_out(
    words: Iterable[Word], room: Rect, kept_clear: Sequence[Rect], scale: float
) -> list[tuple[Word, Rect]]:
    """Returns the words that found a place in `room`, each with its place. Rectangles are in pixels."""
    taken, placed = list(kept_clear), []
    for word in sorted(words, key=lambda word: word.rank):
        if abs(word.at[0]) + abs(word.at[1]) > 1e5:  # Too far away for a `Rect`.
            continue
        wanted, slide = word.image.get_rect(midbottom=word.at), round(_FARTHEST_SLIDE[word.rank] * scale)
        # A headline about something just out of view is brought in. Other words must be partly in view.
        reach = room.inflate(slide, slide) if word.rank <= Rank.HEADLINE else room
        if wanted.colliderect(reach) and (place := _free_place(wanted.clamp(room), room, taken, slide)):
            taken.append(place)
            placed.append((word, place))
    return placed


def _free_place(wanted: Rect, room: Rect, taken: list[Rect], slide: int) -> Rect | None:
    if wanted.collidelist(taken) < 0 and room.contains(wanted):
        return wanted
    in_the_way = wanted.inflate(0, 2 * slide).collideobjectsall(taken)
    tops = [top for other in in_the_way for top in (other.top - wanted.height, other.bottom)]
    for top in sorted((wanted.top, *tops), key=lambda top: abs(top - wanted.top)):
        place = wanted.move_to(top=top)
        if abs(top - wanted.top) <= slide and room.contains(place) and place.collidelist(in_the_way) < 0:
            return place
    return None


def draw_words(
    surface: pygame.Surface, placed: list[tuple[Word, Rect]], threats: Floats, scale: float
) -> None:
    """`threats` has rows of x, y and radius in pixels, with a column for each hostile bullet and warning."""
    for word, place in placed:
        clearance = min(_gap((*place.topleft, *place.size), threats) / (_APPROACH * scale), 1.0)
        opacity = word.opacity * max(clearance, _OPACITY_AT_A_THREAT[word.rank])
        if steps := round(opacity * _OPACITY_STEPS):
            surface.blit(word.image if steps == _OPACITY_STEPS else _faded(word.image, steps), place)
            if draw_log.is_capturing():
                for line, row in zip(word.lines, rows(place, len(word.lines)), strict=True):
                    draw_log.note(draw_log.Drawn(surface, row, line))


@kernel
def _gap(box: tuple[int, int, int, int], threats: Floats) -> float:
    """Returns the distance from a box (left, top, width, height) to the edge of the nearest threat."""
    (left, top, width, height), least = box, inf
    for i in range(min(threats.shape[1], _MOST_THREATS)):
        across = max(left - threats[0, i], threats[0, i] - left - width, 0.0)
        down = max(top - threats[1, i], threats[1, i] - top - height, 0.0)
        least = min(least, sqrt(across * across + down * down) - threats[2, i])
    return least


def warm_up_words() -> None:
    """Calls the kernel that a frame calls only when it shows a word."""
    _gap((0, 0, 0, 0), np.zeros((3, 0)))


@lru_cache(maxsize=256)
def _faded(image: pygame.Surface, steps: int) -> pygame.Surface:
    faded = image.copy()
    faded.fill((255, 255, 255, 255 * steps // _OPACITY_STEPS), special_flags=pygame.BLEND_RGBA_MULT)
    return faded
