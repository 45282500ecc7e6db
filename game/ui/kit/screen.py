"""What every screen is, and the stack that they lie in."""

from collections.abc import Iterator

import pygame

from game.gfx import palette, rounded_rects
from game.ui.kit.held import Held
from game.ui.kit.widgets import Widgets
from game.ui.kit.zones import Action


class Screen:
    """Draws itself from its own state. Only the top screen of the stack gets input."""

    see_through = False  # The screen below is drawn first, standing still.
    steers = False  # The arrows are the screen's own, and do not move between controls.
    wants_raw_keys = False  # No key has its usual meaning.

    def __init__(self, screens: "ScreenStack") -> None:
        self.screens = screens
        self.ui = screens.ui

    def handle(self, event: pygame.Event, action: str) -> None:
        """Gets what no control took. `action` is the binding of a pressed key."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.escape()

    def overrides(self, action: str) -> bool:
        """True if the screen has just dealt, in its own way, with a key that works everywhere."""
        return False

    def update(self, seconds: float) -> None:
        """Called on the top screen only."""

    def update_behind(self, seconds: float) -> None:
        """Called on each of the others. Most stand still, but what is shared with other players cannot."""

    def draw(self, surface: pygame.Surface) -> None:
        """Lays out `ui.area`, and draws by `ui` and `ui.paint`. `surface` is the stage, for a renderer."""
        raise NotImplementedError

    def close(self) -> None:
        self.screens.close(self)

    def after_closing(self) -> None:
        """It has left the stack, in whatever way."""

    def escape(self) -> None:
        self.close()

    def lose_focus(self) -> None:
        """The window is no longer in front."""

    def leave(self, then: Action) -> None:
        """Asked before the window closes. A screen with unsaved work asks the user first."""
        then()


class ScreenStack:
    """The open screens, from the bottom up. A change ends any typing, drag or click that is under way."""

    def __init__(self, ui: Widgets, held: Held) -> None:
        self.ui = ui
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
        """Closes it and all above it. The window closes with the last one."""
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
        """Lets each screen, from the top, ask about unsaved work."""
        if top := self.top:

            def go_on() -> None:
                self.close(top)
                self.quit()

            top.leave(go_on)

    def draw(self) -> None:
        first = max((n for n, screen in enumerate(self._screens) if not screen.see_through), default=0)
        for screen in self._screens[first:]:
            self.ui.zones.all, self.ui.aiming = [], False  # Only the top screen's controls work.
            self.ui.paint.begin_layer()
            screen.draw(self.ui.surface)
        self.ui.finish()

    def _clear_input(self) -> None:
        self.ui.entry.end()
        self.ui.zones.reset()
        self._held.let_go_of_mouse()


def dim(surface: pygame.Surface) -> None:
    rounded_rects.fill(surface, surface.get_rect(), palette.VOID, 2 / 3)
