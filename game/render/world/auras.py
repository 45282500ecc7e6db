"""The flames round an enemy that has begun a phase. Each phase has its own colour, and taller flames."""

import numpy as np
import pygame

from game.gfx import palette, sprites
from game.gfx.palette import Colour
from game.sim.core.columns import GHOSTLY
from game.sim.core.pool import Floats
from game.sim.io.looks import NO_AURA, Look
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_MOST_AURAS, _LAST_GROWING_PHASE = 8, 3
_TONGUES, _POINTS_A_TONGUE, _EMBERS = 11, 8, 9
_AROUND = np.arange(_TONGUES * _POINTS_A_TONGUE) / _POINTS_A_TONGUE  # In tongues.
_WAYS = np.exp(2j * np.pi * _AROUND / _TONGUES)
_PEAKS = (2 * abs(_AROUND % 1 - 0.5)) ** 0.9
_OFFSETS = np.random.default_rng(0).random(_TONGUES + 1) * 2 * np.pi


def aura_colour(look: Look, phase: int) -> Colour | None:
    """`phase` counts the phases begun. A phase that names no aura keeps that of the phase before."""
    named = [aura for aura in look.auras[:phase] if aura != NO_AURA]
    return palette.unpacked(named[-1]) if named else None


def draw_auras(surface: pygame.Surface, snapshot: Snapshot, at: Floats, lens: Lens, now: float) -> None:
    """`at` holds each enemy's place in pixels. Call this before the bodies are drawn."""
    if not any(look.auras for look in snapshot.scenery.looks):
        return
    for row in np.flatnonzero(snapshot.enemies["phase"])[:_MOST_AURAS]:
        enemy, centre = snapshot.enemies[row], complex(*at[:, row])
        look = snapshot.scenery.looks[enemy["kind"]]
        radius = min(look.radius * lens.zoom, surface.height)
        is_in_view = abs(centre - complex(*surface.size) / 2) < surface.width + 3 * radius
        if is_in_view and (colour := aura_colour(look, enemy["phase"])):
            height = 0.5 + 0.45 * min(enemy["phase"], _LAST_GROWING_PHASE)
            _draw_flames(surface, centre, radius, colour, height / (3 if enemy["tags"] & GHOSTLY else 1), now)


def _draw_flames(
    surface: pygame.Surface, centre: complex, radius: float, colour: Colour, height: float, now: float
) -> None:
    """`height` is in radii."""
    glow = sprites.glow(16 * round(radius / 4 + 1), colour, 0.45)  # Few sizes, since the camera zooms.
    sprites.blit_centred(surface, glow, centre.real, centre.imag, pygame.BLEND_RGB_ADD)
    offsets = _OFFSETS[np.rint(_AROUND).astype(int) % _TONGUES]
    tongues = _PEAKS * height * (0.75 + 0.25 * np.sin(0.23 * now + 3 * offsets)) * (0.62 - 0.38 * _WAYS.imag)
    licking = 0.6 * _WAYS - 0.9j + 0.25 * np.sin(0.13 * now + offsets)  # Outwards, upwards, and swaying.
    for size, tone in ((1.0, palette.mix(colour, (150, 50, 10), 0.55)), (0.65, colour)):
        outline = centre + radius * ((1.2 + 0.3 * size) * _WAYS + size * tongues * licking)
        corners = np.column_stack((outline.real, outline.imag)).tolist()
        pygame.draw.polygon(surface, tone, corners)
        pygame.draw.aalines(surface, tone, True, corners)
    for number, offset in enumerate(_OFFSETS[:_EMBERS].tolist()):
        risen = (now / 70 + offset) % 1
        ember = centre + radius * complex(2.2 * number / (_EMBERS - 1) - 1.1, -1 - (1 + height) * risen)
        pygame.draw.aacircle(surface, colour, (ember.real, ember.imag), 0.07 * radius * (1 - risen))
