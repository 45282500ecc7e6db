"""Short messages at the top of the window."""

from collections import deque
from typing import NamedTuple

import pygame

from game.render import palette, shapes
from game.render.text import paragraph
from game.ui.kit.zones import Action

_SECONDS, _READING_RATE = 1.5, 22  # Characters a second.


class Notice(NamedTuple):
    """A message, and the time at which it goes."""

    words: str
    trouble: bool
    until: float


class Notices:
    """The last few messages, each shown for as long as it takes to read."""

    def __init__(self, on_refusal: Action) -> None:
        self.shown = deque[Notice](maxlen=3)
        self.standing = ""  # A fault that stays until it is mended.
        self._on_refusal = on_refusal
        self._now = 0.0

    def say(self, words: str, trouble: bool = False) -> None:
        others = [notice for notice in self.shown if notice.words != words]
        self.shown.clear()
        self.shown.extend(others)
        self.shown.append(Notice(words, trouble, self._now + _SECONDS + len(words) / _READING_RATE))

    def refuse(self, reason: str) -> None:
        self._on_refusal()
        self.say(f"Refused: {reason}", trouble=True)

    def update(self, seconds: float) -> None:
        self._now += seconds
        while self.shown and self.shown[0].until < self._now:
            self.shown.popleft()

    def draw(self, surface: pygame.Surface) -> None:
        y = 92
        standing = [Notice(self.standing, trouble=True, until=self._now)] if self.standing else []
        for words, trouble, _ in (*standing, *self.shown):
            image = paragraph(words[:700], 15, palette.TEXT, 620)
            box = image.get_rect(midtop=(surface.width // 2, y)).inflate(28, 14)
            shapes.plate(surface, box, palette.VOID, palette.WARNING if trouble else palette.GOLD, 0.94)
            surface.blit(image, image.get_rect(center=box.center))
            y = box.bottom + 14
