"""The player's settings, and every binding of a key or a mouse button.

Keys are bound by scancode, the place on the keyboard, so that WASD is the same four keys on any layout.
"""

import sys
from typing import Annotated, Literal, NamedTuple

import pygame
from pydantic import Field, field_validator, model_validator

from game.content.saved import Saved
from game.gfx.layout import LEAST_HEIGHT, MOST_HEIGHT
from game.i18n import N_
from game.ui.kit import prompts
from game.ui.kit.keys import CODES, LEFT_BUTTON, RIGHT_BUTTON, Pad, name_of_key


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
# Prompts name the first button of an action.
_PAD_BUTTONS = {
    Pad.RT: "cast",
    Pad.RB: "cast",
    Pad.LT: "dash",
    Pad.LB: "dash",
    Pad.A: "dash",
    Pad.Y: "move_on",
    Pad.BACK: "shop",
}
_PAD_BINDINGS: dict[int, str] = {
    Pad.MOVE_UP: "up",
    Pad.MOVE_LEFT: "left",
    Pad.MOVE_DOWN: "down",
    Pad.MOVE_RIGHT: "right",
    **{int(button): action for button, action in _PAD_BUTTONS.items()},
}
DEAD_ZONES = (0.05, 0.6, 0.05)  # The least, the most and the slider's step, as shares of a full tilt.
_DeadZone = Annotated[float, Field(ge=DEAD_ZONES[0], le=DEAD_ZONES[1])]
_Key = tuple[Annotated[int, Field(ge=0, lt=CODES)], Annotated[str, Field(max_length=80)]]


class Settings(Saved):
    """The contents of settings.json."""

    version: int = 3
    language: str = ""  # If this is empty or unknown, the system's language is used.
    volume: float = Field(default=0.7, ge=0, le=1)  # Of the effects.
    music_volume: float = Field(default=0.7, ge=0, le=1)
    fullscreen: bool = False
    most_height: int = Field(default=MOST_HEIGHT, ge=LEAST_HEIGHT, le=MOST_HEIGHT)  # In stage pixels.
    shake: bool = True
    flashes: bool = True
    auto_fire: bool = False
    danger_colour: Literal["red", "yellow"] = "red"
    move_dead_zone: _DeadZone = 0.25
    aim_dead_zone: _DeadZone = 0.3
    start: str = ""  # The last start and difficulty chosen. An unknown id means the default.
    difficulty: str = ""
    name: str = Field(default="", max_length=200)  # The name that other players see online.
    keys: dict[str, _Key] = Field(default={})  # By action. Holds only the bindings that were changed.

    @field_validator("version")
    @classmethod
    def _migrate(cls, version: int) -> int:
        """Each format only adds fields: 2 the start, difficulty and name, and 3 music, colour and gamepad."""
        return 3

    @model_validator(mode="before")
    @classmethod
    def _share_the_one_volume(cls, stored: object) -> object:
        """A file from a game without music has one volume. It holds for both, so a muted game stays muted."""
        if isinstance(stored, dict) and "volume" in stored:
            return {"music_volume": stored["volume"], **stored}
        return stored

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

    def prompt(self, action: str) -> str:
        """Like `key_name`, but names the action's button while a gamepad is in use, if it has one."""
        button = next((button for button, its in _PAD_BUTTONS.items() if its == action), None)
        return prompts.name(button) if button and prompts.is_for_pad() else self.key_name(action)

    def action_of(self, code: int) -> str:
        """Returns the action of a key, or "". The player's bindings win over defaults, then fallbacks."""
        actions = (action for action in (*self.keys, *ACTIONS) if action in ACTIONS)
        return next(
            (action for action in actions if self._is_bound_to(action, code)),
            _FALLBACK_BINDINGS.get(code) or _PAD_BINDINGS.get(code, ""),
        )

    def keys_after_binding(self, action: str, code: int, cap: str) -> dict[str, tuple[int, str]]:
        """Returns a new value for `keys`. If another action had this key, the two actions swap keys."""
        holder = self.action_of(code)
        swapped = {holder: self.binding(action)} if holder and self._is_bound_to(holder, code) else {}
        return {**self.keys, **swapped, action: (code, cap)}

    def _is_bound_to(self, action: str, code: int) -> bool:
        bound, _cap = self.binding(action)
        return bound == code
