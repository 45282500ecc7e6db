"""What every screen is, and the menu that can be laid over any of them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.render import palette
from game.render.text import paragraph, write, write_wrapped
from game.ui.kit.zones import Action
from game.ui.window import HEIGHT, WIDTH

if TYPE_CHECKING:
    from game.ui.app import App


class Screen:
    see_through = False  # The screen below is drawn first, standing still.
    steers = False  # The arrows move a player, not between controls.
    wants_raw_keys = False  # No key has its usual meaning.

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = app.ui

    def handle(self, event: pygame.Event, action: str) -> None:
        """Gets what no control took. `action` is the binding of a pressed key."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.escape()

    def update(self, seconds: float) -> None:
        """Called on the top screen only."""

    def draw(self, surface: pygame.Surface) -> None:
        raise NotImplementedError

    def escape(self) -> None:
        self.app.close(self)

    def clip(self) -> None:
        self.app.capture.clip()

    def toggle_recording(self) -> None:
        self.app.capture.toggle_recording()

    def lose_focus(self) -> None:
        """The window is no longer in front."""

    def adopt_content(self) -> None:
        """The data files changed, and `app.content` is new."""

    def leave(self, then: Action) -> None:
        """Asked before the window closes. A screen with unsaved work asks the user first."""
        then()


def dim(surface: pygame.Surface) -> None:
    veil = pygame.Surface(surface.size, 0, surface)
    veil.fill(palette.VOID)
    veil.set_alpha(170)
    surface.blit(veil, (0, 0))


class Menu(Screen):
    """A title, some words and a column of choices. Enter takes the first; a choice closes the menu."""

    see_through = True

    def __init__(
        self,
        app: "App",
        title: str,
        words: str,
        choices: Sequence[tuple[str, Action | None]],
        escapable: bool = True,
    ) -> None:
        super().__init__(app)
        self.title, self.words, self._choices, self._escapable = title, words[:900], choices, escapable

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self._choose(self._choices[0][1])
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
        panel.center = (WIDTH // 2, HEIGHT // 2)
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
        for number, (label, action) in enumerate(self._choices):
            rect = Rect(panel.centerx - 140, panel.top + 80 + text_height + 50 * number, 280, 42)
            self.ui.button(rect, label, partial(self._choose, action), main=number == 0, size=17)

    def _choose(self, action: Action | None) -> None:
        self.app.close(self)
        if action:
            action()
