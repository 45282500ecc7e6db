"""The player's settings, and every key binding.

Keys are bound by scancode, the place on the keyboard, so that WASD is the same four keys on any layout.
"""

from typing import Annotated, NamedTuple

import pygame
from pydantic import Field, field_validator

from game.content.saved import Saved


class Binding(NamedTuple):
    """What an action is called, and the key that it has by default."""

    label: str
    scancode: int
    key_name: str


ACTIONS = {
    "up": Binding("Move up", pygame.KSCAN_W, "W"),
    "left": Binding("Move left", pygame.KSCAN_A, "A"),
    "down": Binding("Move down", pygame.KSCAN_S, "S"),
    "right": Binding("Move right", pygame.KSCAN_D, "D"),
    "dash": Binding("Dash", pygame.KSCAN_SPACE, "Space"),
    "shop": Binding("Debug shop", pygame.KSCAN_TAB, "Tab"),
    "arcs": Binding("Arcs", pygame.KSCAN_1, "1"),
    "locks": Binding("Lock lines", pygame.KSCAN_2, "2"),
    "leash": Binding("Leash", pygame.KSCAN_3, "3"),
    "grid": Binding("Grid", pygame.KSCAN_4, "4"),
    "circles": Binding("Turning circles", pygame.KSCAN_5, "5"),
    "timings": Binding("Timings", pygame.KSCAN_F3, "F3"),
    "record": Binding("Record", pygame.KSCAN_F9, "F9"),
    "clip": Binding("Clip the last 10 s", pygame.KSCAN_F10, "F10"),
    "fullscreen": Binding("Fullscreen", pygame.KSCAN_F11, "F11"),
    "screenshot": Binding("Screenshot", pygame.KSCAN_F12, "F12"),
}
_ARROWS = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_RIGHT: "right",
}
_Key = tuple[Annotated[int, Field(ge=0, lt=512)], Annotated[str, Field(max_length=80)]]  # As in SDL.


class Settings(Saved):
    """What the settings screen changes, as it is saved."""

    volume: float = Field(default=0.7, ge=0, le=1)
    fullscreen: bool = False
    shake: bool = True
    flashes: bool = True
    auto_fire: bool = False
    keys: dict[str, _Key] = Field(default={})  # Only those that the player changed.

    @field_validator("keys")
    @classmethod
    def _each_key_does_one_thing(cls, keys: dict[str, _Key]) -> dict[str, _Key]:
        scancodes = [scancode for action, (scancode, _) in keys.items() if action in ACTIONS]
        if len(set(scancodes)) < len(scancodes):
            raise ValueError("two actions have the same key")
        return keys

    def binding(self, action: str) -> tuple[int, str]:
        """The key's scancode and its name."""
        default = ACTIONS[action]
        return self.keys.get(action, (default.scancode, default.key_name))

    def key_name(self, action: str) -> str:
        _, name = self.binding(action)
        return name

    def scancode(self, action: str) -> int:
        scancode, _ = self.binding(action)
        return scancode

    def action_of(self, scancode: int) -> str:
        """The arrows also move, unless they are bound to something else."""
        return next((a for a in ACTIONS if self.scancode(a) == scancode), _ARROWS.get(scancode, ""))

    def rebound(self, action: str, scancode: int, name: str) -> dict[str, tuple[int, str]]:
        """New `keys`. An action that had this key gets the other's, so that none is left without one."""
        swapped = {other: self.binding(action) for other in ACTIONS if self.scancode(other) == scancode}
        return {**self.keys, **swapped, action: (scancode, name)}
