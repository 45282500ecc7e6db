"""Asks for an id."""

from collections.abc import Callable

import pygame
from pygame import Rect

from game.errors import BadInputError
from game.render import palette
from game.render.text import write
from game.ui.kit.screen import Screen, ScreenStack, dim

_FIELD = Rect(430, 326, 420, 32)


class Prompt(Screen):
    """`accept` may raise `BadInputError`, whose reason is shown."""

    see_through = True

    def __init__(self, screens: ScreenStack, title: str, text: str, accept: Callable[[str], object]) -> None:
        super().__init__(screens)
        self._title, self._text, self._accept = title, text, accept
        self._fault = ""
        self._wants_focus = True

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._submit()
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        if self._wants_focus:
            self._wants_focus = False
            self.ui.entry.begin("Id", _FIELD, self._text, self._set_text, None, passes_keys=True)

    def draw(self, surface: pygame.Surface) -> None:
        dim(surface)
        self.ui.panel(Rect(400, 236, 480, 224))
        write(surface, self._title, (430, 274), 22, palette.GOLD, bold=True, width=420)
        write(surface, "Its id, which wands, waves and scenarios use:", (430, 310), 14, palette.DIM)
        self.ui.field(_FIELD, "Id", self._text, on_change=self._set_text)
        write(surface, self._fault, (430, 374), 14, palette.WARNING, width=420)
        self.ui.button(Rect(430, 400, 205, 40), "OK", "OK", self._submit, main=True)
        self.ui.button(Rect(645, 400, 205, 40), "Cancel", "Cancel", self.escape)

    def _set_text(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        self.close()
        try:
            self._accept(self._text.strip())
        except BadInputError as refusal:
            self._fault, self._wants_focus = str(refusal), True
            self.screens.open(self)
