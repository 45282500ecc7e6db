"""The keys and buttons that the player is holding down."""

from dataclasses import dataclass, field

from game.ui.kit.keys import CODES, FIRST_BUTTON


@dataclass
class Held:
    """Holds the codes from `keys`. A press that a control took is not included."""

    codes: set[int] = field(default_factory=set)

    def release_all(self) -> None:
        self.codes.clear()

    def release_mouse_buttons(self) -> None:
        self.codes = {code for code in self.codes if not FIRST_BUTTON <= code < CODES}
