"""A killed enemy swells and bursts into pieces of its colour, and leaves a mark that fades from the floor."""

from collections import deque
from functools import lru_cache
from math import cos, sin, tau
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from game.gfx import art, figures, palette, sprites
from game.gfx.figures import Figure, Pose
from game.gfx.palette import Colour
from game.render.raster.pixels import is_far
from game.sim.core import events
from game.sim.io.snapshot import Snapshot
from game.view import Lens

MARK_TICKS, BURST_TICKS = 480, 30
_MOST_MARKS, _MOST_BURSTS, _MOST_A_TICK = 32, 16, 6
_MARK_OPACITY, _MARK_FADES, _MARK_SHAPES = 120, 8, 4
_MARK_RADIUS, _MARK_FLATNESS, _LARGEST_MARK = 1.7, 0.62, 256  # In radii, height over width, and in pixels.
_SWELLING = (Pose(1.3, 0.85), Pose(1.15, 1.3), Pose(1.45, 1.45))
_SWELL_TICKS = 2 * len(_SWELLING)
_PIECES_DELAY = 3  # Ticks, so that the swelling body is seen first.
_FEWEST_PIECES, _MOST_PIECES = 5, 16
_PIECE_RADIUS, _LARGEST_PIECE = 0.4, 11.0  # In radii, and in world pixels.
_CHIP, _PIECE_TURNS = np.array((1, 0.2 + 0.85j, -0.8 + 0.55j, -0.75 - 0.5j, 0.3 - 0.8j)), 6


class _Piece(NamedTuple):
    """Where a piece lands, how high it flies, and its radius, all in world pixels."""

    dx: float
    dy: float
    height: float
    radius: float
    colour: Colour


class _Death(NamedTuple):
    tick: int
    x: float
    y: float
    radius: float
    sprite: str
    turn: int
    shape: int
    pieces: list[_Piece]


@art.cached(256)
def colour_of(sprite: str) -> Colour:
    """Returns the colour that a creature bursts in. For a mod's picture it is the mean of its pixels."""
    if sprite in palette.CREATURES and not figures.is_from_mod(sprite):
        return palette.CREATURES[sprite]
    image = sprites.picture(sprite, 32)
    red, green, blue = pygame.transform.average_color(image, image.get_rect(), consider_alpha=True)[:3]
    return red, green, blue


def _pieces(id_: int, radius: float, colour: Colour) -> list[_Piece]:
    random, count = Random(id_), min(_FEWEST_PIECES + int(radius / 4), _MOST_PIECES)
    pieces = []
    for number in range(count):
        angle, reach = tau * (number + random.random()) / count, (radius + 14) * random.uniform(1.0, 2.0)
        size = min(_PIECE_RADIUS * radius + 1, _LARGEST_PIECE) * random.uniform(0.6, 1.1)
        tone = colour if number % 3 else palette.mix(colour, palette.WHITE, 0.45)
        dy = sin(angle) * reach * _MARK_FLATNESS + 0.6 * radius
        pieces.append(_Piece(cos(angle) * reach, dy, random.uniform(10, 26) + radius / 2, size, tone))
    return pieces


class Deaths:
    """The latest deaths. Their number is bounded, and a view that is zoomed far out shows none."""

    def __init__(self) -> None:
        self._marks = deque[_Death](maxlen=_MOST_MARKS)
        self._bursts = deque[_Death](maxlen=_MOST_BURSTS)

    def feed(self, snapshot: Snapshot) -> None:
        tick, players = snapshot.tick, snapshot.players
        for deaths, life in ((self._marks, MARK_TICKS), (self._bursts, BURST_TICKS)):
            while deaths and not 0 <= tick - deaths[0].tick < life:
                deaths.popleft()
        for row in np.flatnonzero(snapshot.events["type"] == events.KILL)[:_MOST_A_TICK].tolist():
            event = snapshot.events[row]
            look, id_ = snapshot.scenery.looks[event["detail"]], int(event["enemy"])
            x, y = float(event["x"]), float(event["y"])
            turn = figures.LEFT if len(players) and players["x"][0] < x else figures.RIGHT
            pieces = _pieces(id_, look.radius, colour_of(look.sprite))
            death = _Death(tick, x, y, look.radius, look.sprite, turn, id_ % _MARK_SHAPES, pieces)
            self._marks.append(death)
            if not look.boss:  # A boss has a death of its own.
                self._bursts.append(death)

    def draw_marks(self, surface: pygame.Surface, lens: Lens, now: float) -> None:
        """A mark spreads in the first ticks, and fades through the second half of its life."""
        # The oldest marks of a full floor fade early, so that none vanishes at once.
        (zoom, shift_x, shift_y, _scale), blits, room = lens, [], _MOST_MARKS - len(self._marks)
        for tick, x, y, size, sprite, _turn, shape, _pieces in () if is_far(lens) else self._marks:
            age, room = now + 1 - tick, room + 1
            fade = min(int(2 * _MARK_FADES * (1 - age / MARK_TICKS)) + 1, room, _MARK_FADES)
            spread = 1 if age > _SWELL_TICKS else 0.6
            radius = min(2 * round(_MARK_RADIUS * spread * size * zoom / 2) + 2, _LARGEST_MARK)
            left, middle = x * zoom + shift_x - radius, (y + 0.6 * size) * zoom + shift_y
            if -2 * radius < left < surface.width and -radius < middle < surface.height + radius:
                image = _mark(radius, colour_of(sprite), shape, max(fade, 0))
                blits.append((image, (round(left), round(middle - image.height / 2))))
        surface.fblits(blits)

    def draw_bursts(self, surface: pygame.Surface, lens: Lens, now: float, flashes: bool) -> None:
        zoom, near = lens.zoom, surface.get_rect().scale_by(1.5)
        for death in () if is_far(lens) else self._bursts:
            (x, y), age = lens.to_screen(death.x, death.y), max(now + 1 - death.tick, 0.0)
            if not (near.left < x < near.right and near.top < y < near.bottom):
                continue
            if age < _SWELL_TICKS:
                size = figures.frame_size(death.radius * zoom)
                frame = int(age * len(_SWELLING) / _SWELL_TICKS)
                _swollen(death.sprite, size, death.turn, frame, flashes).draw(surface, x, y)
            if not 0 < (share := (age - _PIECES_DELAY) / (BURST_TICKS - _PIECES_DELAY)) < 1:
                continue
            out, shrink = zoom * (1 - (1 - share) ** 3), zoom * min(3 * (1 - share), 1.0)
            up = zoom * abs(sin(tau * share)) * (1 - share) ** 1.5  # Two arcs: the flight, and a low bounce.
            blits, spin = [], int(_PIECE_TURNS * (1 - (1 - share) ** 2))
            for number, (dx, dy, height, radius, colour) in enumerate(death.pieces):
                if (pixels := min(round(radius * shrink), 64)) > 0:
                    at = (round(x + dx * out) - pixels, round(y + dy * out - height * up) - pixels)
                    blits.append((_piece(pixels, colour, (spin + number) % _PIECE_TURNS), at))
            surface.fblits(blits)


@art.cached(128)
def _swollen(sprite: str, size: int, turn: int, frame: int, flashes: bool) -> Figure:
    """Returns a frame of a body that swells. The last frame is only a pale shape of the body."""
    body = figures.body(sprite, size, turn, _SWELLING[frame], figures.FLASH if flashes else figures.PLAIN)
    if frame < len(_SWELLING) - 1:
        return body
    return body._replace(image=figures.silhouette(body.image, colour_of(sprite), opacity=130))


@lru_cache(maxsize=1024)
def _piece(radius: int, colour: Colour, turn: int) -> pygame.Surface:
    """Returns a chip with corners, which cannot be taken for a coin or a round bolt."""
    image = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    corners = _CHIP * np.exp(1j * tau * turn / _PIECE_TURNS)
    for tone, size, shift in (
        (palette.VOID, 1.0, 0),
        (palette.mix(colour, palette.VOID, 0.3), 0.74, 0),
        (colour, 0.56, -0.12 - 0.12j),
    ):
        points = (corners * size + shift + 1 + 1j) * 4 * radius
        pygame.draw.polygon(image, tone, np.column_stack((points.real, points.imag)).tolist())
    return pygame.transform.smoothscale(image, (2 * radius, 2 * radius))


@lru_cache(maxsize=256)
def _mark(radius: int, colour: Colour, shape: int, fade: int) -> pygame.Surface:
    """Returns a splash: a pool with lobes, and drops around it."""
    random, fine, tone = Random(shape), 2 * radius, palette.mix(colour, palette.VOID, 0.35)
    image = pygame.Surface((2 * fine, 2 * fine), pygame.SRCALPHA)
    image.fill((*tone, 0))
    for count, nearest, farthest, size in ((1, 0, 0, 0.5), (7, 0.3, 0.5, 0.24), (7, 0.7, 0.9, 0.09)):
        for number in range(count):
            angle, reach = tau * (number + random.random()) / count, random.uniform(nearest, farthest)
            centre = (fine * (1 + reach * cos(angle)), fine * (1 + reach * sin(angle)))
            ink = (*tone, _MARK_OPACITY * fade // _MARK_FADES)
            pygame.draw.circle(image, ink, centre, fine * size * random.uniform(0.6, 1))
    return pygame.transform.smoothscale(image, (2 * radius, round(2 * radius * _MARK_FLATNESS)))
