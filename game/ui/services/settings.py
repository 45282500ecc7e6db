"""The player's settings, and every binding of a key or a mouse button.

Keys are bound by scancode, the place on the keyboard, so that WASD is the same four keys on any layout.
"""

import sys
from typing import Annotated, NamedTuple

import pygame
from pydantic import Field, field_validator

from game.content.saved import Saved
from game.gfx.layout import LEAST_HEIGHT, MOST_HEIGHT
from game.i18n import N_
from game.ui.kit.keys import CODES, LEFT_BUTTON, RIGHT_BUTTON, name_of_key


class Binding(NamedTuple):
    """What an action is called, and the key or the button that it has by default."""

    label: str  # Goes through `_` when it is shown.
    code: int
    cap: str = ""


# macOS keeps F11 for showing the desktop.
_FULLSCREEN = (pygame.KSCAN_F8, "F8") if sys.platform == "darwin" else (pygame.KSCAN_F11, "F11")
ACTIONS = {
    "up": Binding(N_("Move up"), pygame.KSCAN_W, "W"),
    "left": Binding(N_("Move left"), pygame.KSCAN_A, "A"),
    "down": Binding(N_("Move down"), pygame.KSCAN_S, "S"),
    "right": Binding(N_("Move right"), pygame.KSCAN_D, "D"),
    "cast": Binding(N_("Cast"), LEFT_BUTTON),
    "dash": Binding(N_("Dash"), pygame.KSCAN_SPACE),
    "move_on": Binding(N_("Move on"), pygame.KSCAN_RETURN),
    "shop": Binding(N_("Debug shop"), pygame.KSCAN_TAB, "Tab"),
    "arcs": Binding(N_("Arcs"), pygame.KSCAN_1, "1"),
    "locks": Binding(N_("Lock lines"), pygame.KSCAN_2, "2"),
    "leash": Binding(N_("Leash"), pygame.KSCAN_3, "3"),
    "grid": Binding(N_("Grid"), pygame.KSCAN_4, "4"),
    "circles": Binding(N_("Turning circles"), pygame.KSCAN_5, "5"),
    "timings": Binding(N_("Timings"), pygame.KSCAN_F3, "F3"),
    "record": Binding(N_("Record"), pygame.KSCAN_F9, "F9"),
    "clip": Binding(N_("Clip the last 10 s"), pygame.KSCAN_F10, "F10"),
    "fullscreen": Binding(N_("Fullscreen"), *_FULLSCREEN),
    "screenshot": Binding(N_("Screenshot"), pygame.KSCAN_F12, "F12"),
}
_SPARES = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_RIGHT: "right",
    RIGHT_BUTTON: "dash",
}
_Key = tuple[Annotated[int, Field(ge=0, lt=CODES)], Annotated[str, Field(max_length=80)]]


class Settings(Saved):
    """What the settings screen changes, as it is saved."""

    version: int = 2
    language: str = ""  # One that the game does not speak, or none, means the system's.
    volume: float = Field(default=0.7, ge=0, le=1)
    fullscreen: bool = False
    most_height: int = Field(default=MOST_HEIGHT, ge=LEAST_HEIGHT, le=MOST_HEIGHT)  # Of the stage.
    shake: bool = True
    flashes: bool = True
    auto_fire: bool = False
    start: str = ""  # As last chosen, like the next. One that the data lacks means the default.
    difficulty: str = ""
    name: str = Field(default="", max_length=200)  # What other players see.
    keys: dict[str, _Key] = Field(default={})  # Only those that the player changed.

    @field_validator("version")
    @classmethod
    def _migrate(cls, version: int) -> int:
        """Format 1 is format 2 with no mouse buttons, start, difficulty or name."""
        return 2

    @field_validator("keys")
    @classmethod
    def _each_key_does_one_thing(cls, keys: dict[str, _Key]) -> dict[str, _Key]:
        codes = [code for action, (code, _cap) in keys.items() if action in ACTIONS]
        if len(set(codes)) < len(codes):
            raise ValueError("two actions have the same key")
        return keys

    def binding(self, action: str) -> tuple[int, str]:
        """The code of its key or button, and what is printed on the key."""
        default = ACTIONS[action]
        return self.keys.get(action, (default.code, default.cap))

    def key_name(self, action: str) -> str:
        """In the language in force."""
        return name_of_key(*self.binding(action))

    def action_of(self, code: int) -> str:
        """The player's own bindings come first, then the defaults, then the arrows and the right button."""
        actions = (action for action in (*self.keys, *ACTIONS) if action in ACTIONS)
        return next((action for action in actions if self._has(action, code)), _SPARES.get(code, ""))

    def rebound(self, action: str, code: int, cap: str) -> dict[str, tuple[int, str]]:
        """New `keys`. An action that had this key gets the other's, so that none is left without one."""
        holder = self.action_of(code)
        swapped = {holder: self.binding(action)} if holder and self._has(holder, code) else {}
        return {**self.keys, **swapped, action: (code, cap)}

    def _has(self, action: str, code: int) -> bool:
        own, _cap = self.binding(action)
        return own == code
