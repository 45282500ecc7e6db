"""Who is at the table, and the badges that tell several players apart."""

from functools import lru_cache

import pygame

from game.render import palette, text
from game.sim.core.columns import ABSENT
from game.sim.core.pool import Record
from game.sim.snapshot import Snapshot


def present(snapshot: Snapshot, seat: int) -> list[Record]:
    """The players who have not left, in the order of drawing: the one in `seat` is last, so on top."""
    players = [player for player in snapshot.players if not player["tags"] & ABSENT]
    return sorted(players, key=lambda player: bool(player["id"] == seat))


@lru_cache(maxsize=256)
def badge(seat: int, own: bool, radius: int) -> pygame.Surface:
    """A seat's number, counted from 1. One's own is larger, filled and rimmed in white; others are hollow."""
    colour = palette.seat_colour(seat)
    if own:
        radius = round(1.3 * radius)
    rim, face, ink = (palette.WHITE, colour, palette.VOID) if own else (colour, palette.VOID, colour)
    image = pygame.Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    centre = image.get_rect().center
    pygame.draw.aacircle(image, rim, centre, radius)
    pygame.draw.aacircle(image, face, centre, radius * 5 / 6)
    number = str(seat + 1)
    size = round(radius * (1.5 if len(number) == 1 else 1.15))
    text.write(image, number, centre, size, ink, anchor="center", bold=True)
    return image
