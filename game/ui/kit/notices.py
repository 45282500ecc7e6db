"""Short messages at the top of the window."""

from collections import deque

import pygame

from game.render import palette, shapes
from game.render.text import paragraph

_SECONDS, _READING_RATE = 1.5, 22  # Characters a second.


class Notices:
    def __init__(self) -> None:
        self.shown = deque[tuple[str, bool, float]](maxlen=3)
        self.standing = ""  # A fault that stays until it is mended.
        self._now = 0.0

    def say(self, words: str, trouble: bool = False) -> None:
        others = [notice for notice in self.shown if notice[0] != words]
        self.shown.clear()
        self.shown.extend((*others, (words, trouble, self._now + _SECONDS + len(words) / _READING_RATE)))

    def update(self, seconds: float) -> None:
        self._now += seconds
        while self.shown and self.shown[0][2] < self._now:
            self.shown.popleft()

    def draw(self, surface: pygame.Surface) -> None:
        y = 92
        for words, trouble, _ in (*([(self.standing, True, 0)] if self.standing else ()), *self.shown):
            image = paragraph(words[:700], 15, palette.TEXT, 620)
            box = image.get_rect(midtop=(surface.width // 2, y)).inflate(28, 14)
            shapes.plate(surface, box, palette.VOID, palette.WARNING if trouble else palette.GOLD, 0.94)
            surface.blit(image, image.get_rect(center=box.center))
            y = box.bottom + 14
