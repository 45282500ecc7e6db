"""The base class of all screens, and the stack of open screens."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

import pygame

from game.gfx import palette, rounded_rects
from game.ui.kit.held import Held
from game.ui.kit.input_guard import InputGuard
from game.ui.kit.keys import Pad
from game.ui.kit.widgets import Widgets
from game.ui.kit.zones import Action


class Screen:
    """A screen draws itself from its own state. Only the top screen of the stack gets input."""

    see_through = False  # If True, the screen below is drawn first.
    uses_arrow_keys = False  # If True, the screen uses the arrow keys itself, so they do not move the focus.
    is_a_fight = False  # If True, the screen takes input at once, even when it opens by itself.
    wants_raw_keys = False  # If True, keys reach `handle` without their bindings, as when rebinding a key.
    pad_shortcuts: ClassVar[Mapping[Pad, str]] = {}  # The id of the zone that a gamepad's button presses.

    def __init__(self, screens: "ScreenStack") -> None:
        self.screens = screens
        self.ui = screens.ui

    def handle(self, event: pygame.Event, action: str) -> None:
        """Receives each event that no control took. `action` is what the pressed key is bound to."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.escape()

    def overrides(self, action: str) -> bool:
        """Lets the screen handle a global action itself. Returns True if the screen did so."""
        return False

    def update(self, seconds: float) -> None:
        """Called every frame while this is the top screen."""

    def update_behind(self, seconds: float) -> None:
        """Called every frame while another screen is on top. An online game, for example, must go on."""

    def draw(self, surface: pygame.Surface) -> None:
        """Draws within `ui.area`, with `ui` and `ui.paint`. `surface` is the stage, for a renderer's use."""
        raise NotImplementedError

    def close(self) -> None:
        self.screens.close(self)

    def after_closing(self) -> None:
        """Called when the screen has left the stack, for any reason."""

    def escape(self) -> None:
        self.close()

    def lose_focus(self) -> None:
        """Called when the window loses the focus."""

    def leave(self, then: Action) -> None:
        """Called before the window closes. Call `then` to agree, after asking about any unsaved work."""
        then()


class ScreenStack:
    """The open screens, from the bottom up. A change ends any typing, drag or click that is under way."""

    def __init__(self, ui: Widgets, held: Held) -> None:
        self.ui = ui
        self.guard = InputGuard()
        self._held = held
        self._screens: list[Screen] = []

    def __len__(self) -> int:
        return len(self._screens)

    def __iter__(self) -> Iterator[Screen]:
        return iter(self._screens)

    @property
    def top(self) -> Screen | None:
        return self._screens[-1] if self._screens else None

    def open(self, screen: Screen) -> None:
        self._clear_input()
        self._screens.append(screen)

    def close(self, screen: Screen) -> None:
        """Closes `screen` and all screens above it. The window closes when no screen is left."""
        self._clear_input()
        if screen in self._screens:
            place = self._screens.index(screen)
            self._screens, closed = self._screens[:place], self._screens[place:]
            for each in reversed(closed):
                each.after_closing()

    def replace(self, old: Screen, new: Screen) -> None:
        self.close(old)
        self.open(new)

    def quit(self) -> None:
        """Closes the screens from the top down. Each one may first ask about unsaved work."""
        if top := self.top:

            def go_on() -> None:
                self.close(top)
                self.quit()

            top.leave(go_on)

    def update(self, seconds: float) -> None:
        """Advances every screen. If that brings another one to the top, the player did not ask for it."""
        self.guard.update(seconds)
        before = self.top
        for screen in self._screens[:-1]:
            if screen in self._screens:  # The update of a lower screen may have closed this screen.
                screen.update_behind(seconds)
        if top := self.top:
            top.update(seconds)
        if (top := self.top) and top is not before and not top.is_a_fight:
            self.guard.wait_for_quiet()

    def draw(self, mark: Callable[[Screen], object] | None = None) -> None:
        """`mark` is called with the top screen once that is drawn, and before its focus and its tip are."""
        first = max((n for n, screen in enumerate(self._screens) if not screen.see_through), default=0)
        for screen in self._screens[first:]:
            self.ui.zones.all, self.ui.aiming = [], False  # Only the top screen's controls work.
            self.ui.paint.begin_layer()
            screen.draw(self.ui.surface)
        if mark and self.top:
            mark(self.top)
        self.ui.finish()
        if strength := self.guard.strength:  # The screen is darker for as long as it ignores presses.
            dim(self.ui.surface, strength / 2)

    def _clear_input(self) -> None:
        self.ui.entry.end()
        self.ui.zones.reset()
        self.guard.screen_changed()
        self._held.release_mouse_buttons()


def dim(surface: pygame.Surface, opacity: float = 2 / 3) -> None:
    rounded_rects.fill(surface, surface.get_rect(), palette.VOID, opacity)
