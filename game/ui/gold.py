"""An amount of gold, as the shop and the battle both show it."""

import pygame

from game.render import palette, sprites
from game.render.text import write


def draw_gold(
    surface: pygame.Surface, gold: int, right: int, y: int, size: int = 18, dimmed: bool = False
) -> None:
    ink = palette.FAINT if dimmed else palette.GOLD
    words = write(surface, f"{gold:,}", (right, y), size, ink, "midright", bold=True)
    sprites.blit_centred(surface, sprites.picture("coin", size + 8), words.left - size * 0.75, y)
