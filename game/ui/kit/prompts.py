"""Whether prompts speak of the keyboard or of a gamepad, and what that pad's buttons are called.

Like the language, this holds for the whole process, so any text can ask for it.
"""

import re

from pygame import Rect

from game.gfx import palette
from game.gfx.painter import Painter
from game.ui.kit.keys import Pad

_NAMED = (Pad.A, Pad.B, Pad.X, Pad.Y, Pad.LB, Pad.RB, Pad.LT, Pad.RT, Pad.BACK, Pad.START)
# The markings on a pad, by a pattern for SDL's name of it. The first match counts.
_MARKINGS = {
    r"\bPS[345]\b|PlayStation|DualS": ("×", "○", "□", "△", "L1", "R1", "L2", "R2", "Share", "Options"),
    r"Nintendo|Joy-Con": ("A", "B", "X", "Y", "L", "R", "ZL", "ZR", "−", "+"),
    r"": ("A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start"),
}
_BADGE_HEIGHT, _BADGE_MARGIN = 18, 5

_pad_name: str | None = None


def use_pad(name: str) -> None:
    global _pad_name
    _pad_name = name


def use_keyboard() -> None:
    global _pad_name
    _pad_name = None


def is_for_pad() -> bool:
    """Returns True if a gamepad was used after the keyboard and the mouse."""
    return _pad_name is not None


def name(button: Pad) -> str:
    markings = next(names for pattern, names in _MARKINGS.items() if re.search(pattern, _pad_name or ""))
    return markings[_NAMED.index(button)]


def wording(for_mouse: str, for_pad: str) -> str:
    """Returns the text for the device in use. In `for_pad`, {A} and the like become the buttons' names."""
    if not is_for_pad():
        return for_mouse
    for button in _NAMED:
        for_pad = for_pad.replace(f"{{{button.name}}}", name(button))
    return for_pad


def draw_badge(paint: Painter, control: Rect, button: Pad) -> None:
    """Marks the corner of a control with the button that presses it."""
    width = max(paint.width(name(button), 11, bold=True) + 2 * _BADGE_MARGIN, _BADGE_HEIGHT)
    badge = Rect(0, 0, width, _BADGE_HEIGHT).move_to(midright=(control.right + 4, control.top + 1))
    badge.clamp_ip(paint.area)
    paint.begin_layer()
    paint.plate(badge, palette.VOID, palette.TEXT, corner=_BADGE_HEIGHT // 2)
    paint.text(name(button), badge, 11, align="center", bold=True)
