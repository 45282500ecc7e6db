"""A modal menu, shown over any screen."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_top, pad, rows, span
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.kit.tips import shortened
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action

_MARGIN, _TITLE, _CHOICE, _GAP = 24, 44, 42, 8
_MAX_LENGTH = 900  # Characters of the message.


class Menu(Screen):
    """A title, a message and a column of choices. Enter takes the first. Any choice closes the menu."""

    see_through = True

    def __init__(
        self, screens: ScreenStack, title: str, words: str, choices: Sequence[Choice], escapable: bool = True
    ) -> None:
        super().__init__(screens)
        self.title, self.words = title, shortened(words, _MAX_LENGTH)
        self._choices, self._escapable = choices, escapable

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            self._choose(self._choices[0].action)
        else:
            super().handle(event, action)

    def escape(self) -> None:
        if self._escapable:
            super().escape()

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint = self.ui, self.ui.paint
        dim(surface)
        room = pad(ui.area, _MARGIN + _GAP)
        button_width, choices_height = self._choices_size()
        width = max(512 if self.words else 312, button_width, paint.width(self.title, 28, bold=True))
        width = min(width, room.width)
        words_height = paint.height(self.words, 16, width) + 2 * _GAP if self.words else 0
        inside = centre(room, width, _TITLE + _GAP + words_height + choices_height)
        ui.panel(inside.inflate(2 * _MARGIN, 2 * _MARGIN))
        self.draw_contents(inside)

    def draw_contents(self, inside: pygame.Rect) -> None:
        ui, paint = self.ui, self.ui.paint
        button_width, choices_height = self._choices_size()
        title, inside = cut_top(inside, _TITLE, _GAP)
        column, words = cut_bottom(inside, choices_height, 2 * _GAP)
        paint.text(self.title, title, 28, palette.GOLD, "center", bold=True)
        paint.paragraph(self.words, words, 16, palette.TEXT, centred=True)
        places = rows(centre(column, button_width), len(self._choices), _GAP)
        for number, (choice, place) in enumerate(zip(self._choices, places, strict=True)):
            choose = partial(self._choose, choice.action)
            ui.button(place, choice.id, choice.label, choose, main=number == 0, size=17)

    def _choices_size(self) -> tuple[int, int]:
        width = max([280, *(self.ui.button_width(choice.label, 17) for choice in self._choices)])
        return width, span([_CHOICE] * len(self._choices), _GAP)

    def _choose(self, action: Action | None) -> None:
        self.close()
        if action:
            action()
