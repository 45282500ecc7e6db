"""The player's settings, and every key binding.

Keys are bound by scancode, the place on the keyboard, so that WASD is the same four keys on any layout.
"""

import pygame
from pydantic import Field

from game.content.saved import Saved

# Action → what it does, its default scancode, and that key's name.
ACTIONS = {
    "up": ("Move up", pygame.KSCAN_W, "W"),
    "left": ("Move left", pygame.KSCAN_A, "A"),
    "down": ("Move down", pygame.KSCAN_S, "S"),
    "right": ("Move right", pygame.KSCAN_D, "D"),
    "dash": ("Dash", pygame.KSCAN_SPACE, "Space"),
    "shop": ("Debug shop", pygame.KSCAN_TAB, "Tab"),
    "arcs": ("Arcs", pygame.KSCAN_1, "1"),
    "locks": ("Lock lines", pygame.KSCAN_2, "2"),
    "leash": ("Leash", pygame.KSCAN_3, "3"),
    "grid": ("Grid", pygame.KSCAN_4, "4"),
    "circles": ("Turning circles", pygame.KSCAN_5, "5"),
    "timings": ("Timings", pygame.KSCAN_F3, "F3"),
    "record": ("Record", pygame.KSCAN_F9, "F9"),
    "clip": ("Clip the last 10 s", pygame.KSCAN_F10, "F10"),
    "fullscreen": ("Fullscreen", pygame.KSCAN_F11, "F11"),
    "screenshot": ("Screenshot", pygame.KSCAN_F12, "F12"),
}
_ARROWS = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_RIGHT: "right",
}


class Settings(Saved):
    volume: float = Field(default=0.7, ge=0, le=1)
    fullscreen: bool = False
    shake: bool = True
    flashes: bool = True
    auto_fire: bool = False
    keys: dict[str, tuple[int, str]] = Field(default={})  # Only those that the player changed.

    def binding(self, action: str) -> tuple[int, str]:
        return self.keys.get(action, ACTIONS[action][1:])

    def key_name(self, action: str) -> str:
        return self.binding(action)[1]

    def action_of(self, scancode: int) -> str:
        """The arrows also move, unless they are bound to something else."""
        return next((a for a in ACTIONS if self.binding(a)[0] == scancode), _ARROWS.get(scancode, ""))

    def rebound(self, action: str, scancode: int, name: str) -> dict[str, tuple[int, str]]:
        """New `keys`. An action that had this key gets the other's, so that none is left without one."""
        swapped = {other: self.binding(action) for other in ACTIONS if self.binding(other)[0] == scancode}
        return {**self.keys, **swapped, action: (scancode, name)}
