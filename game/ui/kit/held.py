"""What the player is holding down."""

from dataclasses import dataclass, field

from game.ui.kit.keys import FIRST_BUTTON


@dataclass
class Held:
    """Keys and mouse buttons, by their codes. Only presses that no control took count."""

    codes: set[int] = field(default_factory=set)

    def let_go(self) -> None:
        self.codes.clear()

    def let_go_of_mouse(self) -> None:
        self.codes = {code for code in self.codes if code < FIRST_BUTTON}
