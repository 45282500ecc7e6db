"""Short messages at the top of the window. During a fight they keep to one line of its top bar."""

from collections import deque
from typing import NamedTuple

import pygame

from game.gfx import palette
from game.gfx.layout import centre, cut_right, cut_top, pad
from game.gfx.line_breaks import fit_paragraph
from game.gfx.painter import Painter
from game.i18n import _
from game.ui.kit.tips import shortened
from game.ui.kit.zones import Action

_BASE_SECONDS, _LETTERS_PER_SECOND = 1.5, 22  # These set how long a notice stays.
_TOP, _WIDTH, _MAX_LENGTH = 85, 620, 700
_PAD_X, _PAD_Y = 14, 7
_LINE_SIZE, _PAGE_NUMBER_WIDTH = 13, 40


class Notice(NamedTuple):
    """A message, and the time at which it appeared."""

    words: str
    trouble: bool
    since: float

    @property
    def seconds(self) -> float:
        """The time to read it. A Chinese character has three bytes, and takes as long as three letters."""
        letters = len(shortened(self.words, _MAX_LENGTH).encode(errors="replace"))
        return _BASE_SECONDS + letters / _LETTERS_PER_SECOND


class Notices:
    """The last few messages, each shown for as long as it takes to read."""

    def __init__(self, on_refusal: Action) -> None:
        self.shown = deque[Notice](maxlen=3)
        self.lasting_error = ""  # An error message that stays on screen until its cause is fixed.
        self.line: pygame.Rect | None = None  # A screen sets this in each frame, to keep notices in it.
        self._on_refusal = on_refusal
        self._now = 0.0
        self._lasting = Notice("", trouble=True, since=0.0)

    def say(self, words: str, trouble: bool = False) -> None:
        self._keep([notice for notice in self.shown if notice.words != words])
        self.shown.append(Notice(words, trouble, self._now))

    def refuse(self, reason: str) -> None:
        self._on_refusal()
        self.say(_("Refused: {reason}").format(reason=reason), trouble=True)

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._keep([notice for notice in self.shown if self._now <= notice.since + notice.seconds])

    def draw(self, surface: pygame.Surface, has_dialog: bool = False) -> None:
        """While a dialog, such as the pause menu, covers the screen, errors are shown in full."""
        paint = Painter(surface)
        paint.begin_layer()
        if self._lasting.words != self.lasting_error:
            self._lasting = Notice(self.lasting_error, trouble=True, since=self._now)
        line, self.line = self.line, None
        on_plates = [notice for notice in (self._lasting, *self.shown) if notice.words]
        if line:
            in_line = [notice for notice in on_plates if not (notice.trouble and has_dialog)]
            on_plates = [notice for notice in on_plates if notice not in in_line]
            if in_line:
                _draw_in_line(paint, in_line[-1], line, self._now)
        room = cut_top(paint.area, _TOP)[1]
        for notice in on_plates:
            words = shortened(notice.words, _MAX_LENGTH)
            width, height = paint.extent(words, 15, _WIDTH)
            strip, room = cut_top(room, height + 2 * _PAD_Y, _PAD_Y)
            box = centre(strip, width + 2 * _PAD_X)
            paint.plate(box, palette.VOID, palette.WARNING if notice.trouble else palette.GOLD, 0.94)
            inside = pad(box, _PAD_X, _PAD_Y)
            paint.paragraph(words, pygame.Rect(inside.topleft, (_WIDTH, inside.height)), 15, palette.TEXT)

    def _keep(self, notices: list[Notice]) -> None:
        self.shown.clear()
        self.shown.extend(notices)


def _fits(paint: Painter, words: str, line: pygame.Rect) -> bool:
    return "\n" not in words and paint.width(words, _LINE_SIZE) <= line.width - 2 * _PAD_Y


def _draw_in_line(paint: Painter, notice: Notice, line: pygame.Rect, now: float) -> None:
    """A long error must be read in full, so its lines take turns. Any other long notice is cut."""
    paint.plate(line, palette.VOID, palette.WARNING if notice.trouble else palette.GOLD, corner=5)
    if not notice.trouble or _fits(paint, notice.words, line):
        paint.text(_without_middle(paint, notice.words, line), line, _LINE_SIZE, align="center")
        return
    number, box = cut_right(pad(line, _PAD_Y, 0), _PAGE_NUMBER_WIDTH)
    words, width = shortened(notice.words, _MAX_LENGTH), paint.pixels(box).width
    pages = fit_paragraph(words, paint.px(_LINE_SIZE), width).lines
    page = int((now - notice.since) / notice.seconds * len(pages)) % len(pages)
    paint.text(pages[page], box, _LINE_SIZE)
    paint.text(f"{page + 1}/{len(pages)}", number, _LINE_SIZE, palette.WARNING, "right")


def _without_middle(paint: Painter, words: str, line: pygame.Rect) -> str:
    """Returns the first line of the words. A long one loses its middle, so a path keeps its file name."""
    words = whole = words.partition("\n")[0]
    kept = min(len(whole), _MAX_LENGTH) // 2
    while kept > 1 and not _fits(paint, words, line):
        kept = kept * 9 // 10
        words = f"{whole[:kept]}…{whole[-kept:]}"
    return words
