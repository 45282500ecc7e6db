"""Numbers and names for keys and buttons, and shortcuts on layouts with no Latin letters."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import cache
from string import ascii_lowercase

import pygame

from game.i18n import pgettext

FIRST_BUTTON = 512  # SDL's scancodes end here, so a mouse button's code is this plus its number.
CODES = FIRST_BUTTON + 256
LEFT_BUTTON = FIRST_BUTTON + pygame.BUTTON_LEFT
RIGHT_BUTTON = FIRST_BUTTON + pygame.BUTTON_RIGHT
PAD_DOWN, PAD_UP = pygame.event.custom_type(), pygame.event.custom_type()  # Their `code` is a `Pad`.


class Pad(IntEnum):
    """The codes of a gamepad, with the names of an Xbox pad. They lie beyond the codes that can be bound."""

    A = CODES
    B = auto()
    X = auto()
    Y = auto()
    LB = auto()
    RB = auto()
    LT = auto()
    RT = auto()
    BACK = auto()
    START = auto()
    LEFT = auto()  # The D-pad.
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    MOVE_LEFT = auto()  # The left stick.
    MOVE_RIGHT = auto()
    MOVE_UP = auto()
    MOVE_DOWN = auto()
    AIM_LEFT = auto()  # The right stick.
    AIM_RIGHT = auto()
    AIM_UP = auto()
    AIM_DOWN = auto()


_WHEEL = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)  # pygame reports each notch as a click too.
_OTHER_SCRIPTS = range(0x370, 0x110000)  # Code points of non-Latin scripts: Greek and all that follow.
_ON_A_US_KEYBOARD = {
    **{pygame.KSCAN_A + number: ord(letter) for number, letter in enumerate(ascii_lowercase)},
    **{pygame.KSCAN_1 + number: ord(digit) for number, digit in enumerate("1234567890")},
    **{pygame.KSCAN_MINUS + number: ord(symbol) for number, symbol in enumerate("-=[]\\#;'`,./")},
}
_ARROWS = {pygame.KSCAN_UP: "↑", pygame.KSCAN_LEFT: "←", pygame.KSCAN_DOWN: "↓", pygame.KSCAN_RIGHT: "→"}


@cache
def latin_layout() -> dict[int, str]:
    """Returns the character on each key, by scancode. Clear the cache when the user changes the layout.

    For a layout with no Latin letters it returns the US one, which such keyboards print on their keys too.
    """
    # pygame offers SDL's lookup from a character to a scancode only as the indexing of this class.
    places = pygame.key.ScancodeWrapper(range(FIRST_BUTTON))  # type: ignore[arg-type]
    characters = map(chr, range(ord("!"), _OTHER_SCRIPTS.start))
    layout = {int(places[ord(each)]): each for each in characters if each.isprintable() and places[ord(each)]}
    return layout if "a" in layout.values() else {code: chr(key) for code, key in _ON_A_US_KEYBOARD.items()}


class LatinShortcuts:
    """For shortcuts, a key that types ы or λ acts as the key in the same place on a US keyboard.

    Such keyboards print the US letter on the key too. A Latin layout, such as AZERTY, keeps its own letters.
    AZERTY types its full stop with Shift and the semicolon, so that key counts as the full stop.
    """

    def __init__(self) -> None:
        self._in_shortcut = False

    def read(self, events: Iterable[pygame.Event]) -> Iterator[pygame.Event]:
        """Also drops the ф that X11 types for Ctrl+ф. Ctrl+Alt is AltGr on Windows, so its text is kept."""
        for event in events:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self._in_shortcut = False
                if event.key in _OTHER_SCRIPTS:
                    event.key = _ON_A_US_KEYBOARD.get(event.scancode, event.key)
                    has_ctrl = bool(event.mod & pygame.KMOD_CTRL) and not event.mod & pygame.KMOD_ALT
                    self._in_shortcut = has_ctrl and event.type == pygame.KEYDOWN
                elif event.key == pygame.K_SEMICOLON and "." not in latin_layout().values():
                    event.key = pygame.K_PERIOD
            if not (event.type == pygame.TEXTINPUT and self._in_shortcut):
                yield event


def is_enter(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)


def is_alt_enter(event: pygame.Event) -> bool:
    return is_enter(event) and bool(event.mod & pygame.KMOD_ALT)


def pressed(event: pygame.Event) -> int | None:
    """Returns the code of the key or button that went down, or None for any other event."""
    return _code(event) if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, PAD_DOWN) else None


def released(event: pygame.Event) -> int | None:
    return _code(event) if event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, PAD_UP) else None


def _code(event: pygame.Event) -> int | None:
    if event.type in (pygame.KEYDOWN, pygame.KEYUP):
        return int(event.scancode)
    if event.type in (PAD_DOWN, PAD_UP):
        return int(event.code)
    return None if event.button in _WHEEL else FIRST_BUTTON + int(event.button)


def key_label(event: pygame.Event) -> str:
    """Returns SDL's English name for the pressed key, or "" for a mouse button."""
    return pygame.key.name(event.key, use_compat=False) if event.type == pygame.KEYDOWN else ""


def name_of_key(code: int, cap: str) -> str:
    """Returns the name of a key or button in the current language and keyboard layout.

    `cap` is SDL's name for the key. It is used for the keys that type no character.
    """
    if character := latin_layout().get(code):
        return character.upper() if character.isascii() else character  # The capital of ß would be SS.
    if name := _ARROWS.get(code) or _translated_names().get(code):
        return name
    if code > FIRST_BUTTON:  # pygame gives two numbers to the wheel, so its button 6 is the usual 4.
        return pgettext("keyboard", "Mouse {number}").format(number=code - FIRST_BUTTON - len(_WHEEL))
    if cap.startswith("Keypad "):
        return pgettext("keyboard", "Keypad {key}").format(key=cap.removeprefix("Keypad "))
    if cap.startswith("Left "):
        return pgettext("keyboard", "Left {key}").format(key=cap.removeprefix("Left "))
    if cap.startswith("Right "):
        return pgettext("keyboard", "Right {key}").format(key=cap.removeprefix("Right "))
    return cap or pgettext("keyboard", "Key {number}").format(number=code)


def _translated_names() -> dict[int, str]:
    return {
        pygame.KSCAN_SPACE: pgettext("keyboard", "Space"),
        pygame.KSCAN_RETURN: pgettext("keyboard", "Enter"),
        pygame.KSCAN_BACKSPACE: pgettext("keyboard", "Backspace"),
        LEFT_BUTTON: pgettext("keyboard", "Left click"),
        FIRST_BUTTON + pygame.BUTTON_MIDDLE: pgettext("keyboard", "Middle click"),
        RIGHT_BUTTON: pgettext("keyboard", "Right click"),
    }
