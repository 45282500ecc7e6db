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
    """An action's label, and its default key or mouse button."""

    label: str  # Translated when it is shown.
    code: int
    cap: str = ""  # The text printed on the key.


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
_FALLBACK_BINDINGS = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_RIGHT: "right",
    RIGHT_BUTTON: "dash",
}
_Key = tuple[Annotated[int, Field(ge=0, lt=CODES)], Annotated[str, Field(max_length=80)]]


class Settings(Saved):
    """The contents of settings.json."""

    version: int = 2
    language: str = ""  # If this is empty or unknown, the system's language is used.
    volume: float = Field(default=0.7, ge=0, le=1)
    fullscreen: bool = False
    most_height: int = Field(default=MOST_HEIGHT, ge=LEAST_HEIGHT, le=MOST_HEIGHT)  # In stage pixels.
    shake: bool = True
    flashes: bool = True
    auto_fire: bool = False
    start: str = ""  # The last start and difficulty chosen. An unknown id means the default.
    difficulty: str = ""
    name: str = Field(default="", max_length=200)  # The name that other players see online.
    keys: dict[str, _Key] = Field(default={})  # By action. Holds only the bindings that were changed.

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
        """Returns the code of the action's key or mouse button, and the text printed on the key."""
        default = ACTIONS[action]
        return self.keys.get(action, (default.code, default.cap))

    def key_name(self, action: str) -> str:
        """Returns the name of the action's key or mouse button, in the current language."""
        return name_of_key(*self.binding(action))

    def action_of(self, code: int) -> str:
        """Returns the action of a key, or "". The player's bindings win over defaults, then fallbacks."""
        actions = (action for action in (*self.keys, *ACTIONS) if action in ACTIONS)
        return next(
            (action for action in actions if self._is_bound_to(action, code)),
            _FALLBACK_BINDINGS.get(code, ""),
        )

    def keys_after_binding(self, action: str, code: int, cap: str) -> dict[str, tuple[int, str]]:
        """Returns a new value for `keys`. If another action had this key, the two actions swap keys."""
        holder = self.action_of(code)
        swapped = {holder: self.binding(action)} if holder and self._is_bound_to(holder, code) else {}
        return {**self.keys, **swapped, action: (code, cap)}

    def _is_bound_to(self, action: str, code: int) -> bool:
        bound, _cap = self.binding(action)
        return bound == code
