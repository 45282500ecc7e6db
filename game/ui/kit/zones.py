"""Pointer and keyboard input for whatever was drawn last.

A screen draws itself from its state and, while drawing, declares zones: places that can be clicked, dragged
or scrolled. No widget holds state of its own, so none can go stale when the data changes under it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist, inf
from typing import Any

import pygame

from game.gfx.painter import Painter
from game.ui.kit.tips import Tip

Action = Callable[[], object]
_DRAG_DISTANCE = 6
_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


@dataclass
class Zone:
    """With nothing set, it only keeps clicks from reaching what lies beneath."""

    rect: pygame.Rect
    id: str = ""  # Never shown, so it stays the same in every language.
    click: Action | None = None
    other: Action | None = None  # A right click, or Delete.
    slide: Callable[[tuple[int, int]], object] | None = None  # Follows the pointer while the button is held.
    nudge: Callable[[int], object] | None = None  # Left and right arrows.
    shift: Callable[[int], object] | None = None  # The same with Shift.
    scroll: Callable[[int], object] | None = None
    carries: Any = None  # Can be dragged to a zone with `drop`.
    drop: Callable[[Any], object] | None = None
    tip: Tip | None = None
    stop: bool = False  # The keyboard stops here even with nothing to do, so that it keeps to its row.
    skip: bool = False  # The keyboard passes it by, having a key of its own for it.

    @property
    def takes_focus(self) -> bool:
        return bool(self.click or self.nudge or self.stop) and not self.skip


class Zones:
    """The zones of the last picture, and where the pointer and the keyboard are among them.

    Events bring the pointer in the stage's real pixels. Zones, and all that they are told, are in units.
    """

    def __init__(self, paint: Painter) -> None:
        self.paint = paint
        self.all: list[Zone] = []
        self.pixel = paint.surface.get_rect().center  # The pointer in real pixels, for aiming.
        self.focus: tuple[int, int] | None = None  # The centre of the zone that the keyboard is on.
        self.pressed: Zone | None = None
        self.dragging = False
        self.stale = True  # Something was done since the zones were declared.
        self._pressed_at = (0, 0)

    @property
    def pointer(self) -> tuple[int, int]:
        return self.paint.to_units(self.pixel)

    def reset(self) -> None:
        self.focus, self.pressed, self.dragging, self.stale = None, None, False, True

    def at_pointer(self) -> Zone | None:
        pointer = self.pointer
        return next((zone for zone in reversed(self.all) if zone.rect.collidepoint(pointer)), None)

    def focused(self) -> Zone | None:
        usable = [zone for zone in self.all if zone.takes_focus]
        focus = self.focus
        return min(usable, key=lambda zone: dist(zone.rect.center, focus)) if usable and focus else None

    def is_hot(self, rect: pygame.Rect) -> bool:
        return rect.center == self.focus if self.focus else rect.collidepoint(self.pointer)

    def handle_pointer(self, event: pygame.Event) -> bool:
        """True if a zone took the event."""
        if event.type == pygame.MOUSEWHEEL:
            under = [zone for zone in reversed(self.all) if zone.rect.collidepoint(self.pointer)]
            self._do(next((zone.scroll for zone in under if zone.scroll), None), -event.y)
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
            self._do(zone.slide, self.pointer)
        elif zone and event.button == pygame.BUTTON_RIGHT:
            self._do(zone.other)
        return zone is not None

    def handle_key(self, event: pygame.Event) -> bool:
        """Arrows move between zones, and Enter works the one that they are on."""
        zone = self.focused()
        if event.key in _ARROWS:
            dx, dy = _ARROWS[event.key]
            sideways = zone and dx and (zone.shift if event.mod & pygame.KMOD_SHIFT else zone.nudge)
            if sideways:
                self._do(sideways, dx)
            else:
                self._move_focus(zone, dx, dy)
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and zone:
            self._do(zone.click)
        elif event.key in (pygame.K_DELETE, pygame.K_BACKSPACE) and zone:
            self._do(zone.other)
        else:
            return False
        return True

    def _do(self, action: Callable[..., object] | None, *arguments: Any) -> None:
        if action:
            self.stale = True
            action(*arguments)

    def _release(self, zone: Zone | None) -> None:
        pressed, dragged = self.pressed, self.dragging
        self.pressed, self.dragging = None, False
        if pressed and zone and dragged:
            self._do(zone.drop, pressed.carries)
        elif pressed and zone and zone.rect == pressed.rect:
            self._do(zone.click)

    def _move_focus(self, start: Zone | None, dx: int, dy: int) -> None:
        """Left and right leave a row only at its end."""
        usable = [zone.rect for zone in self.all if zone.takes_focus]
        if start is None:
            self.focus = usable[0].center if usable else None
            return
        x, y = start.rect.center

        def cost(rect: pygame.Rect) -> float:
            along = (rect.centerx - x) * dx + (rect.centery - y) * dy
            aside = max(rect.top - y, y - rect.bottom, 0) if dx else max(rect.left - x, x - rect.right, 0)
            return along + 2.5 * aside if along > 4 else inf

        ahead = [rect for rect in usable if cost(rect) < inf]
        level = [
            rect for rect in ahead if dx and rect.top < start.rect.bottom and start.rect.top < rect.bottom
        ]
        self.focus = min(level or ahead or [start.rect], key=cost).center
