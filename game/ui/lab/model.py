"""What the lab is set to, and what comes of it."""

from dataclasses import replace
from typing import Any, NamedTuple

from game.content.catalog import Content
from game.render import palette
from game.tools.measure.turning import Outcome, Setup, card_rate, fly, plain_shot
from game.ui.lab.heat_map import HeatMap


class Scale(NamedTuple):
    """A slider: its id, its label and unit, and its lowest value, highest value and step."""

    id: str
    label: str
    unit: str
    low: float
    high: float
    step: float


RATE = Scale("Rate", "Rate", "rad/s", 0.1, 20.0, 0.1)
TARGET_SPEED = Scale("Its speed", "Its speed", "px/s", 20.0, 400.0, 10.0)
SHOT_SCALES = {
    "speed": Scale("Speed", "Speed", "px/s", 50.0, 900.0, 10.0),
    "lifetime": Scale("Lifetime", "Lifetime", "s", 0.5, 8.0, 0.1),
    "homing_range": Scale("Range", "Range", "px", 0.0, 1000.0, 10.0),
}
_FIRST_TARGET = (-190.0, 220.0)  # Behind, where the rates differ most.


def _defaults(content: Content) -> dict[str, Any]:
    shot, rate = plain_shot(content), card_rate(content)
    sliders = {name: min(getattr(shot, name), 2 * scale.high) for name, scale in SHOT_SCALES.items()}
    return sliders | {"radius": shot.radius, "damage": shot.damage, "rates": (2.0, rate, 2 * rate, 4 * rate)}


class LabModel:
    """The panel changes it, and the screen plays it. `outcomes` follows `setup` at each `update`."""

    def __init__(self, content: Content, heat_map: HeatMap) -> None:
        self._content, self._defaults = content, _defaults(content)
        self.setup = Setup(plain_shot(content), self._defaults["rates"], _FIRST_TARGET)
        self.chosen = 1  # The rate that the slider and the hit map are for.
        self._take(self._defaults)
        self.paused = self.slow = self.show_map = False
        self.map = heat_map
        self.outcomes: list[Outcome] = []
        self._flown: Setup | None = None

    @property
    def rate(self) -> float:
        return self.setup.rates[self.chosen]

    @property
    def can_add_rate(self) -> bool:
        return len(self.setup.rates) < len(palette.SERIES)

    def update(self) -> bool:
        """True if the setup had changed, and was flown again."""
        changed = self.setup != self._flown
        if changed:
            self._flown, self.outcomes = self.setup, fly(self._content, self.setup)
        if self.show_map:
            self.map.follow(self._content, self.setup, self.rate)
        return changed

    def adopt(self, content: Content) -> None:
        """Only what the edit changed moves a slider."""
        before, self._content, self._defaults = self._defaults, content, _defaults(content)
        self._take({name: value for name, value in self._defaults.items() if value != before[name]})
        self._flown = None

    def change(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)
        self.choose(self.chosen)

    def change_shot(self, name: str, value: Any) -> None:
        self.change(shot=replace(self.setup.shot, **{name: value}))

    def choose(self, number: int) -> None:
        self.chosen = min(number, len(self.setup.rates) - 1)

    def set_rate(self, rate: float) -> None:
        self.change(rates=tuple(rate if n == self.chosen else old for n, old in enumerate(self.setup.rates)))

    def add_rate(self) -> None:
        self.change(rates=(*self.setup.rates, min(self.setup.rates[-1] + 3, RATE.high)))

    def remove_rate(self) -> None:
        self.change(rates=tuple(rate for n, rate in enumerate(self.setup.rates) if n != self.chosen))

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def toggle_slow(self) -> None:
        self.slow = not self.slow

    def toggle_map(self) -> None:
        self.show_map = not self.show_map

    def _take(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if name == "rates":
                self.change(rates=value)
            else:
                self.change_shot(name, value)
