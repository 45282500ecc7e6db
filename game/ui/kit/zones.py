"""Sends pointer and keyboard input to the zones that the last frame declared."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist, inf
from typing import Any

import pygame

from game.gfx.painter import Painter
from game.ui.kit import prompts
from game.ui.kit.tips import Tip

Action = Callable[[], object]
_DRAG_DISTANCE = 6  # Units that the pointer must move before a press becomes a drag.
_ASIDE_COST = 2.5  # The focus prefers a zone straight ahead: distance to the side counts this many times.
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


@dataclass
class Zone:
    """A rectangle that takes input. A zone with no callbacks only blocks clicks on what lies beneath it."""

    rect: pygame.Rect
    id: str = ""  # Never shown, so it stays the same in every language.
    click: Action | None = None
    other: Action | None = None  # Called on a right click, Delete or Backspace.
    slide: Callable[[tuple[int, int]], object] | None = None  # Follows the pointer while the button is held.
    nudge: Callable[[int], object] | None = None  # Called with -1 or 1 by the left and right arrow keys.
    shift: Callable[[int], object] | None = None  # Like `nudge`, but with Shift held.
    scroll: Callable[[int], object] | None = None
    step: Callable[[int], bool] | None = None  # Scrolls a list by one row. Returns False at its end.
    carries: Any = None  # If set, the zone can be dragged, and another zone's `drop` receives this value.
    drop: Callable[[Any], object] | None = None
    tip: Tip | None = None
    stop: bool = False  # The keyboard focus stops here even with no callback, so it stays in its row.
    skip: bool = False  # The keyboard focus skips this zone, because the zone has its own key.
    main: bool = False  # The screen's default choice.

    @property
    def takes_focus(self) -> bool:
        """A gamepad has no pointer, so its focus also visits a zone that only has a tip."""
        has_tip_to_read = self.tip and prompts.is_for_pad()
        return bool(self.click or self.nudge or self.stop or has_tip_to_read) and not self.skip


class Zones:
    """The zones of the last frame, the pointer's position and the keyboard focus.

    Events give the pointer in the stage's real pixels. Zones and their callbacks use design units.
    """

    def __init__(self, paint: Painter) -> None:
        self.paint = paint
        self.all: list[Zone] = []
        self.pixel = paint.surface.get_rect().center  # The pointer in real pixels, for aiming.
        self.focus: tuple[int, int] | None = None  # The centre of the zone that has the keyboard focus.
        self.pressed: Zone | None = None
        self.dragging = False
        self.stale = True  # True if a callback ran since the zones were declared, so they may be wrong.
        self._pressed_at = (0, 0)

    @property
    def pointer(self) -> tuple[int, int]:
        return self.paint.to_units(self.pixel)

    def reset(self) -> None:
        self.focus, self.pressed, self.dragging, self.stale = None, None, False, True

    def at_pointer(self) -> Zone | None:
        return next((zone for zone in reversed(self.all) if self._is_under_pointer(zone.rect)), None)

    def usable(self) -> list[Zone]:
        return [zone for zone in self.all if zone.takes_focus]

    def focused(self) -> Zone | None:
        usable, focus = self.usable(), self.focus
        return min(usable, key=lambda zone: dist(zone.rect.center, focus)) if usable and focus else None

    def is_hot(self, rect: pygame.Rect) -> bool:
        return rect.center == self.focus if self.focus else self._is_under_pointer(rect)

    def _is_under_pointer(self, rect: pygame.Rect) -> bool:
        """The pointer is hidden while a gamepad is in use."""
        return not prompts.is_for_pad() and rect.collidepoint(self.pointer)

    def handle_pointer(self, event: pygame.Event) -> bool:
        """Returns True if a zone took the event."""
        if event.type == pygame.MOUSEWHEEL:
            under = [zone for zone in reversed(self.all) if zone.rect.collidepoint(self.pointer)]
            self.call(next((zone.scroll for zone in under if zone.scroll), None), -event.y)
            return bool(under)
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return False
        self.pixel, self.focus = event.pos, None
        if event.type == pygame.MOUSEMOTION:
            if self.pressed and self.pressed.slide:
                self.pressed.slide(self.pointer)
            elif self.pressed and self.pressed.carries is not None:
                self.dragging |= dist(self.pointer, self._pressed_at) > _DRAG_DISTANCE
            return False
        zone = self.at_pointer()
        if event.type == pygame.MOUSEBUTTONUP:
            if event.button == pygame.BUTTON_LEFT:
                self._release(zone)
            return False
        if zone and event.button == pygame.BUTTON_LEFT:
            self.pressed, self._pressed_at, self.dragging = zone, self.pointer, False
            self.call(zone.slide, self.pointer)
        elif zone and event.button == pygame.BUTTON_RIGHT:
            self.call(zone.other)
        return zone is not None

    def handle_key(self, event: pygame.Event) -> bool:
        """Arrows move the focus, and Enter clicks the focused zone. Returns True if the key was used."""
        zone = self.focused()
        if event.key in _ARROWS:
            dx, dy = _ARROWS[event.key]
            sideways = zone and dx and (zone.shift if event.mod & pygame.KMOD_SHIFT else zone.nudge)
            if sideways:
                self.call(sideways, dx)
            else:
                self.move_focus(zone, dx, dy)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and zone:
            self.call(zone.click)
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and zone:
            self.call(zone.other)
        else:
            return False
        return True

    def call(self, action: Callable[..., object] | None, *arguments: Any) -> None:
        if action:
            self.stale = True
            action(*arguments)

    def _release(self, zone: Zone | None) -> None:
        pressed, dragged = self.pressed, self.dragging
        self.pressed, self.dragging = None, False
        if pressed and zone and dragged:
            self.call(zone.drop, pressed.carries)
        elif pressed and zone and zone.rect == pressed.rect:
            self.call(zone.click)

    def move_focus(self, start: Zone | None, dx: int, dy: int) -> None:
        """Moves the focus to the nearest zone in that direction. Left and right prefer the same row."""
        usable = [zone.rect for zone in self.usable()]
        if start is None:
            self.focus = usable[0].center if usable else None
            return
        x, y = start.rect.center

        def cost(rect: pygame.Rect) -> float:
            along = (rect.centerx - x) * dx + (rect.centery - y) * dy
            aside = max(rect.top - y, y - rect.bottom, 0) if dx else max(rect.left - x, x - rect.right, 0)
            return along + _ASIDE_COST * aside if along > 4 else inf

        ahead = [rect for rect in usable if cost(rect) < inf]
        same_row = [r for r in ahead if dx and r.top < start.rect.bottom and start.rect.top < r.bottom]
        self.focus = min(same_row or ahead or [start.rect], key=cost).center
