"""Short messages at the top of the window."""

from collections import deque
from typing import NamedTuple

import pygame

from game.gfx import palette
from game.gfx.layout import centre, cut_top, pad
from game.gfx.painter import Painter
from game.i18n import _
from game.ui.kit.tips import shortened
from game.ui.kit.zones import Action

_BASE_SECONDS, _CHARACTERS_PER_SECOND = 1.5, 22  # These set how long a notice stays.
_TOP, _WIDTH, _MAX_LENGTH = 85, 620, 700
_PAD_X, _PAD_Y = 14, 7


class Notice(NamedTuple):
    """A message, and the time at which it disappears."""

    words: str
    trouble: bool
    until: float


class Notices:
    """The last few messages, each shown for as long as it takes to read."""

    def __init__(self, on_refusal: Action) -> None:
        self.shown = deque[Notice](maxlen=3)
        self.lasting_error = ""  # An error message that stays on screen until its cause is fixed.
        self._on_refusal = on_refusal
        self._now = 0.0

    def say(self, words: str, trouble: bool = False) -> None:
        others = [notice for notice in self.shown if notice.words != words]
        self.shown.clear()
        self.shown.extend(others)
        seconds = _BASE_SECONDS + len(words) / _CHARACTERS_PER_SECOND
        self.shown.append(Notice(words, trouble, self._now + seconds))

    def refuse(self, reason: str) -> None:
        self._on_refusal()
        self.say(_("Refused: {reason}").format(reason=reason), trouble=True)

    def update(self, seconds: float) -> None:
        self._now += seconds
        while self.shown and self.shown[0].until < self._now:
            self.shown.popleft()

    def draw(self, surface: pygame.Surface) -> None:
        paint = Painter(surface)
        paint.begin_layer()
        room = cut_top(paint.area, _TOP)[1]
        standing = [Notice(self.lasting_error, trouble=True, until=self._now)] if self.lasting_error else []
        for notice in (*standing, *self.shown):
            words = shortened(notice.words, _MAX_LENGTH)
            width, height = paint.extent(words, 15, _WIDTH)
            strip, room = cut_top(room, height + 2 * _PAD_Y, _PAD_Y)
            box = centre(strip, width + 2 * _PAD_X)
            paint.plate(box, palette.VOID, palette.WARNING if notice.trouble else palette.GOLD, 0.94)
            inside = pad(box, _PAD_X, _PAD_Y)
            paint.paragraph(words, pygame.Rect(inside.topleft, (_WIDTH, inside.height)), 15, palette.TEXT)
