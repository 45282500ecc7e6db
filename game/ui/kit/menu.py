"""The menu that can be laid over any screen."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.render import palette
from game.render.text import paragraph, write, write_wrapped
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action


class Menu(Screen):
    """A title, some words and a column of choices. Enter takes the first; a choice closes the menu."""

    see_through = True

    def __init__(
        self,
        screens: ScreenStack,
        title: str,
        words: str,
        choices: Sequence[Choice],
        escapable: bool = True,
    ) -> None:
        super().__init__(screens)
        self.title, self.words, self._choices, self._escapable = title, words[:900], choices, escapable

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._choose(self._choices[0].action)
        else:
            super().handle(event, action)

    def escape(self) -> None:
        if self._escapable:
            super().escape()

    def draw(self, surface: pygame.Surface) -> None:
        dim(surface)
        width = 560 if self.words else 360
        text_height = (
            min(paragraph(self.words, 16, palette.TEXT, width - 60, True).height, 330) + 16
            if self.words
            else 0
        )
        panel = Rect(0, 0, width, 96 + text_height + 50 * len(self._choices))
        panel.center = surface.get_rect().center
        self.ui.panel(panel)
        write(
            surface,
            self.title,
            (panel.centerx, panel.top + 42),
            28,
            palette.GOLD,
            "center",
            bold=True,
            width=width - 40,
        )
        if self.words:
            write_wrapped(
                surface,
                self.words,
                Rect(panel.left + 30, panel.top + 74, width - 60, text_height),
                16,
                palette.TEXT,
                True,
            )
        for number, choice in enumerate(self._choices):
            rect = Rect(panel.centerx - 140, panel.top + 80 + text_height + 50 * number, 280, 42)
            self.ui.button(
                rect, choice.id, choice.label, partial(self._choose, choice.action), main=number == 0, size=17
            )

    def _choose(self, action: Action | None) -> None:
        self.close()
        if action:
            action()
