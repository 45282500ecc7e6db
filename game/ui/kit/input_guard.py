"""Keeps a screen from acting on presses that were meant for the screen before it.

There are two cases. A screen may open by itself, as the shop does when a wave ends, while the player is still
tapping and clicking. It then ignores every press until the player has stopped. Or the player opens a screen,
and one more click follows, as in a double click. Only that click is ignored, so navigation never waits.
"""

from math import dist, inf
from typing import NamedTuple

import pygame

from game.ui.kit import keys

_QUIET_SECONDS = 0.5  # Longer than a player needs to notice a new screen, or leaves between taps in a fight.
_LONGEST_SECONDS = 3.0  # Whoever is still pressing after this long means the new screen.
_FADE_SECONDS = 0.15
_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_PIXELS = 0.3, 8
_LONGEST_FRAME = 0.1  # A slow frame counts as this long, since the player saw nothing new during it.


class _Click(NamedTuple):
    """The last click, and the screen that it was meant for."""

    time: float
    pixel: tuple[int, int]
    screen_number: int
    in_a_fight: bool


class InputGuard:
    def __init__(self) -> None:
        self._now = 0.0
        self._started = self._until = -inf
        self._screen_number = 0
        self._click = _Click(-inf, (0, 0), 0, False)

    @property
    def strength(self) -> float:
        """Is 1 while all presses are ignored, and falls to 0 just before they are accepted again."""
        return min(max((self._until - self._now) / _FADE_SECONDS, 0.0), 1.0)

    def update(self, seconds: float) -> None:
        self._now += min(seconds, _LONGEST_FRAME)

    def screen_changed(self) -> None:
        self._screen_number += 1
        self._until = -inf

    def wait_for_quiet(self) -> None:
        """Call this when what the player sees has changed by itself."""
        self._started, self._until = self._now, self._now + _QUIET_SECONDS

    def ignores(self, event: pygame.Event, in_a_fight: bool) -> bool:
        """Returns True for a press that was meant for an earlier screen. Call it once for each event."""
        if keys.pressed(event) is None:
            return False
        if self._now < self._until:
            self._until = min(self._now + _QUIET_SECONDS, self._started + _LONGEST_SECONDS)
            return True
        return event.type == pygame.MOUSEBUTTONDOWN and self._is_extra_click(event.pos, in_a_fight)

    def _is_extra_click(self, pixel: tuple[int, int], in_a_fight: bool) -> bool:
        last = self._click
        if last.screen_number != self._screen_number and self._now - last.time < _DOUBLE_CLICK_SECONDS:
            if last.in_a_fight:  # The player is still casting: the pointer moves, and more clicks may follow.
                self._click = last._replace(time=self._now)
                return True
            if dist(pixel, last.pixel) < _DOUBLE_CLICK_PIXELS:
                return True
        self._click = _Click(self._now, pixel, self._screen_number, in_a_fight)
        return False
