"""What the player is holding down."""

from dataclasses import dataclass, field


@dataclass
class Held:
    """Only presses that no control took count."""

    keys: set[int] = field(default_factory=set)  # Scancodes.
    button: bool = False  # The left one.

    def let_go(self) -> None:
        self.keys.clear()
        self.button = False
