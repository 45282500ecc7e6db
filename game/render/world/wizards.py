"""Draws the players. Each seat has a wizard of its own shape, and only wizards have a white outline."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from math import atan2, cos, hypot, sin, tau

import pygame

from game.gfx import art, figures, palette, sprites
from game.gfx.figures import FEET, LEFT, RIGHT, Figure, Pose
from game.gfx.palette import Colour
from game.gfx.sprites import TURNS
from game.render.world.poses import BREATH_TICKS, BREATHE, POSES, SQUASH, SQUASH_TICKS, WALK
from game.sim.core import events
from game.sim.core.columns import INVULNERABLE
from game.sim.core.pool import Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot
from game.view import Lens

SHAPES = 4  # After this many seats the shapes repeat, in other colours of ring and badge.
# Lengths in radii of the player's body.
BUBBLE = 2.3  # The bubble around a player whom nothing can hurt.
TOP, BOTTOM = 2.4, 2.0  # How far a wizard reaches above and below its centre.
UPRIGHT_SIZE, _TURNED_SIZE, _WAND_SIZE = 1.4, 1.2, 1.9
_WAND_REACH, _WAND_KICK, _WAND_ASIDE, _WAND_BELOW = 0.3, 0.6, 0.9, 0.45
_WAND_TIP = 49 / 128  # Of the wand's frame, from its centre.

_STEP_LENGTH = 9.0  # World pixels walked in each frame of the walk.
_RECOIL = (Pose(1.1, 0.92, -9), Pose(1.06, 0.95, -4), Pose(1.02, 0.99, -4))
_RECOIL_TICKS = 2 * len(_RECOIL)
_DASHING = Pose(1.18, 0.88, 14, 0.05, 0)
_DASH_TICKS, _AFTER_IMAGE_TICKS, _AFTER_IMAGE_GAP = 10, 14, 2
_FALL_TICKS, _FALL_FRAMES = 12, 4
_LONG_AGO = -(10**6)


@dataclass
class _Wizard:
    """What one player has done lately."""

    at: Point | None = None
    step: Point = (0.0, 0.0)  # The move in the last tick.
    walked: float = 0.0
    last: dict[int, int] = field(default_factory=dict)  # The tick of the last event of each type.
    after_images: deque[tuple[int, Point]] = field(default_factory=lambda: deque(maxlen=8))

    def since(self, event_type: int, tick: int) -> int:
        last = self.last.get(event_type, _LONG_AGO)
        return tick - (last if last <= tick else _LONG_AGO)


def sprite_of(seat: int) -> str:
    return figures.alternative("player", f"_{seat % SHAPES + 1}") or "player"


class Wizards:
    """Animates each player from their motion and their events."""

    def __init__(self) -> None:
        self._wizards = defaultdict[int, _Wizard](_Wizard)
        self._tick = 0

    def feed(self, snapshot: Snapshot) -> None:
        self._tick = tick = snapshot.tick
        if not len(snapshot.players):
            return
        types = snapshot.events["type"]
        deeds = (types >= events.HURT) & (types <= events.DASH)  # Also DEATH, CAST and NO_MANA.
        for type_, seat in zip(types[deeds].tolist(), snapshot.events["player"][deeds].tolist(), strict=True):
            self._wizards[seat].last[type_] = tick
        for seat, x, y in snapshot.players[["id", "x", "y"]].tolist():
            wizard = self._wizards[seat]
            was = wizard.at or (x, y)
            wizard.at, wizard.step = (x, y), (x - was[0], y - was[1])
            wizard.walked += hypot(*wizard.step)
            dashing = wizard.since(events.DASH, tick)
            if dashing < _DASH_TICKS and dashing % _AFTER_IMAGE_GAP == 0:
                wizard.after_images.append((tick, was))

    def draw(
        self, surface: pygame.Surface, player: Record, at: Point, facing: Point, lens: Lens, flashes: bool
    ) -> None:
        """Draws a player and their wand, which points along `facing`."""
        seat, radius = int(player["id"]), float(player["radius"]) * lens.zoom
        wizard, name, colour = self._wizards[seat], sprite_of(seat), palette.seat_colour(seat)
        upright, angle = figures.build_of(name).upright, atan2(facing[1], facing[0])
        size = figures.frame_size(radius * (UPRIGHT_SIZE if upright else _TURNED_SIZE))
        turn = (LEFT if facing[0] < 0 else RIGHT) if upright else _turn(angle)
        if player["hp"] <= 0:
            fall = min(wizard.since(events.DEATH, self._tick) * _FALL_FRAMES // _FALL_TICKS + 1, _FALL_FRAMES)
            _fallen(name, size, fall).draw(surface, *at)
            return
        sprites.blit_centred(surface, _floor_ring(size, colour), at[0], at[1] + (FEET - 0.03) * size)
        for born, place in wizard.after_images:
            if 0 < (age := self._tick - born) < _AFTER_IMAGE_TICKS:
                image = _after_image(name, size, turn, colour)
                image.image.set_alpha(170 * (_AFTER_IMAGE_TICKS - age) // _AFTER_IMAGE_TICKS)
                image.draw(surface, *lens.to_screen(*place))
        if player["tags"] & INVULNERABLE:
            sprites.blit_centred(surface, _bubble(min(round(BUBBLE * radius), art.LARGEST // 2)), *at)
        is_hurt = flashes and wizard.since(events.HURT, self._tick) < 2 * SQUASH_TICKS
        pose = self._pose(wizard, forward=-1 if facing[0] < 0 else 1)
        _outlined(name, size, turn, pose, figures.FLASH if is_hurt else figures.PLAIN).draw(surface, *at)
        if upright:
            recoil = max(1 - wizard.since(events.CAST, self._tick) / _RECOIL_TICKS, 0.0)
            _draw_wand(surface, at, angle, radius, recoil, colour if flashes else None)

    def _pose(self, wizard: _Wizard, forward: int) -> Pose:
        """A wizard faces the aim, so it leans back when it walks away from the aim."""
        tick, backward = self._tick, wizard.step[0] * forward < 0
        if (frame := wizard.since(events.HURT, tick) // SQUASH_TICKS) < len(SQUASH):
            return POSES[SQUASH[frame]]
        casting = wizard.since(events.CAST, tick)
        if wizard.since(events.DASH, tick) < _DASH_TICKS:
            pose = _DASHING
        elif any(wizard.step):
            pose = POSES[WALK[int(wizard.walked / _STEP_LENGTH) % len(WALK)]]
        elif casting < _RECOIL_TICKS:
            return _RECOIL[casting * len(_RECOIL) // _RECOIL_TICKS]
        else:
            return POSES[BREATHE[tick // BREATH_TICKS % len(BREATHE)]]
        return pose._replace(lean=-pose.lean) if backward else pose


def _turn(angle: float) -> int:
    return round(angle * TURNS / tau) % TURNS


def _draw_wand(
    surface: pygame.Surface, at: Point, angle: float, radius: float, recoil: float, flash: Colour | None
) -> None:
    """A wand that points up or down is held to one side, where it does not hide the face."""
    dx, dy, size = cos(angle), sin(angle), figures.frame_size(radius * _WAND_SIZE)
    reach, aside = (_WAND_REACH - _WAND_KICK * recoil) * radius, _WAND_ASIDE * radius * dy * dy
    x = at[0] + dx * reach + (-aside if dx < 0 else aside)
    y = at[1] + dy * reach + _WAND_BELOW * radius
    _wand(size, _turn(angle)).draw(surface, x, y)
    if recoil and flash:
        light = sprites.glow(round(1.5 * radius), flash, round(recoil, 1))
        tip = _WAND_TIP * size
        sprites.blit_centred(surface, light, x + dx * tip, y + dy * tip, pygame.BLEND_RGB_ADD)


@art.cached(2 * TURNS)
def _wand(size: int, turn: int) -> Figure:
    return figures.body("wand", size, turn, Pose(), figures.PLAIN)


@art.cached(256)
def _outlined(name: str, size: int, turn: int, pose: Pose, variant: int) -> Figure:
    """Returns a wizard inside a white line, which stands out on any floor and in any crowd."""
    body, width = figures.body(name, size, turn, pose, variant), max(round(size / 32), 1)
    white = figures.silhouette(body.image, palette.WHITE)
    image = pygame.Surface((white.width + 2 * width, white.height + 2 * width), pygame.SRCALPHA)
    for eighth in range(8):
        image.blit(white, [width + round(width * way(tau * eighth / 8)) for way in (cos, sin)])
    image.blit(body.image, (width, width))
    return Figure(image, body.left - width, body.top - width)


@art.cached(16)
def _after_image(name: str, size: int, turn: int, colour: Colour) -> Figure:
    body = figures.body(name, size, turn, _DASHING, figures.PLAIN)
    return body._replace(image=figures.silhouette(body.image, colour))


@art.cached(32)
def _fallen(name: str, size: int, frame: int) -> Figure:
    """Returns a wizard who topples backward and turns pale. In the last frame it lies on the floor."""
    share = frame / _FALL_FRAMES
    body = _outlined(name, size, RIGHT, Pose(1 - 0.15 * share), figures.GHOST)
    image = pygame.transform.rotozoom(body.image, 90 * share, 1)
    return Figure(image, -image.width // 2, -image.height // 2 + round(0.12 * size * share))


@art.cached(8)
def _bubble(radius: int) -> pygame.Surface:
    image = pygame.Surface((4 * radius + 2, 4 * radius + 2), pygame.SRCALPHA)
    image.fill((*palette.WHITE, 0))
    for share, opacity in ((1.0, 235), (0.93, 70), (0.8, 28)):
        pygame.draw.circle(image, (*palette.WHITE, opacity), image.get_rect().center, 2 * radius * share)
    return pygame.transform.smoothscale_by(image, 0.5)


@art.cached(16)
def _floor_ring(size: int, colour: Colour) -> pygame.Surface:
    """Returns a wizard's shadow, with a rim in the seat's colour."""
    image = pygame.Surface((2 * size, size), pygame.SRCALPHA)
    oval = image.get_rect().scale_by(0.84, 0.66)
    pygame.draw.ellipse(image, (*palette.VOID, 150), oval.inflate(size // 8, size // 8))
    pygame.draw.ellipse(image, colour, oval, max(size // 14, 1))
    return pygame.transform.smoothscale(image, (size, size // 2))
