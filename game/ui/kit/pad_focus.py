"""Lets a gamepad work any screen, by moving the focus between the zones that the screen declares.

In a menu there is always a focus. A screen that `uses_arrow_keys`, such as a fight, gets the sticks and the
buttons itself. There the D-pad brings up a focus, and playing on puts it away again.
"""

from weakref import WeakKeyDictionary

import pygame

from game.ui.kit import prompts
from game.ui.kit.keys import Pad
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.zones import Zone

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.4, 0.11  # Seconds, for a direction that is held.
_D_PAD = {Pad.LEFT: (-1, 0), Pad.RIGHT: (1, 0), Pad.UP: (0, -1), Pad.DOWN: (0, 1)}
_STICK = {Pad.MOVE_LEFT: (-1, 0), Pad.MOVE_RIGHT: (1, 0), Pad.MOVE_UP: (0, -1), Pad.MOVE_DOWN: (0, 1)}
_SCROLLS = {Pad.AIM_UP: -1, Pad.AIM_DOWN: 1}
_SHIFTS = {Pad.LB: -1, Pad.RB: 1}


class PadFocus:
    def __init__(self, screens: ScreenStack) -> None:
        self._screens, self._ui, self._zones = screens, screens.ui, screens.ui.zones
        self._last_focus = WeakKeyDictionary[Screen, tuple[int, int]]()
        self._repeating: tuple[Pad, Screen] | None = None
        self._until_repeat = 0.0

    def press(self, button: Pad, screen: Screen) -> bool:
        """Returns False if the press belongs to the screen, as a cast or a dash does."""
        zones = self._zones
        self._ui.entry.end()
        if shortcut := self._shortcuts(screen).get(button):
            zones.call(shortcut.click)
        elif button == (Pad.START if screen.uses_arrow_keys else Pad.B):
            _press_escape(screen)
        elif screen.uses_arrow_keys and not self._is_for_focus(button):
            zones.focus = None
            if button != Pad.B or screen.is_a_fight:
                return False
            _press_escape(screen)
        elif zone := zones.focused():
            self._use(button, zone, screen)
        else:  # The first press only shows where the focus is.
            self._place_focus(screen)
        return True

    def release(self, button: Pad) -> None:
        if self._repeating and self._repeating[0] == button:
            self._repeating = None

    def update(self, seconds: float) -> None:
        """Repeats a direction that is held."""
        self._until_repeat -= seconds
        if self._repeating and self._repeating[1] is not self._screens.top:
            self._repeating = None
        if self._repeating and self._until_repeat <= 0 and not self._zones.stale:
            self.press(*self._repeating)
            self._until_repeat = _REPEAT_INTERVAL

    def mark(self, screen: Screen) -> None:
        """Call this once `screen` has its zones. Keeps a focus in a menu, and marks the shortcuts."""
        if not prompts.is_for_pad():
            return
        if not self._zones.focus and not screen.uses_arrow_keys and not self._ui.entry.field_id:
            self._place_focus(screen)
        if self._zones.focus:
            self._last_focus[screen] = self._zones.focus
        self._ui.badges = {button: zone.rect for button, zone in self._shortcuts(screen).items()}

    def _is_for_focus(self, button: Pad) -> bool:
        zone = self._zones.focused()
        return button in _D_PAD or bool(
            zone and (button in (Pad.A, Pad.X) or (button in _SHIFTS and zone.shift))
        )

    def _shortcuts(self, screen: Screen) -> dict[Pad, Zone]:
        """Returns the zones that a button presses from anywhere. In a menu, Start presses the main one."""
        usable = [zone for zone in self._zones.all if zone.click]
        found = {b: zone for b, id_ in screen.pad_shortcuts.items() for zone in usable if zone.id == id_}
        main = next((zone for zone in usable if zone.main), None)
        return {Pad.START: main, **found} if main and not screen.uses_arrow_keys else found

    def _place_focus(self, screen: Screen) -> None:
        """Goes back to where the focus last was. At first it prefers a card, and then the main button."""
        if usable := self._zones.usable():
            first = max(usable, key=lambda zone: (zone.carries is not None, zone.main))
            self._zones.focus = self._last_focus.get(screen, first.rect.center)

    def _use(self, button: Pad, zone: Zone, screen: Screen) -> None:
        zones = self._zones
        if button == Pad.A:
            zones.call(zone.click)
        elif button == Pad.X:
            zones.call(zone.other)
        elif button in _SHIFTS:
            zones.call(zone.shift, _SHIFTS[button])
        elif button in _SCROLLS or button in _D_PAD or button in _STICK:
            self._repeating, self._until_repeat = (button, screen), _REPEAT_DELAY
            if button in _SCROLLS:
                self._scroll(zone, _SCROLLS[button])
            else:
                self._step(zone, *(_D_PAD | _STICK)[button])

    def _step(self, zone: Zone, dx: int, dy: int) -> None:
        """Moves the focus. At the edge of a list that goes on, the list moves instead."""
        zones = self._zones
        if dx and zone.nudge:
            zones.call(zone.nudge, dx)
            return
        zones.move_focus(zone, dx, dy)
        for listing in zones.all if dy else ():
            if listing.step and listing.rect.collidepoint(zone.rect.center):
                has_moved = zones.focus != zone.rect.center
                if not (has_moved and listing.rect.collidepoint(zones.focus or (0, 0))) and listing.step(dy):
                    zones.focus, zones.stale = zone.rect.center, True

    def _scroll(self, zone: Zone, way: int) -> None:
        """Scrolls the list that has the focus, or else the first list that is too long to show."""
        if lists := [each for each in self._zones.all if each.step]:
            self._zones.call(max(lists, key=lambda each: each.rect.collidepoint(zone.rect.center)).step, way)


def _press_escape(screen: Screen) -> None:
    """Goes through `handle`, since a screen may give Esc a meaning of its own."""
    screen.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, scancode=pygame.KSCAN_ESCAPE, mod=0), "")
