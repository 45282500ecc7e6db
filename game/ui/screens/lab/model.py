"""The lab's settings and their results. A "rate" is a homing turn rate, and each has its own bolt."""

from dataclasses import replace
from math import nan
from typing import Any, NamedTuple
from unicodedata import normalize

from game import limits
from game.content.catalog import Content
from game.errors import BadInputError
from game.gfx import palette
from game.i18n import N_, _
from game.lab.turning import Outcome, Setup, default_turn_rate, fly, plain_shot
from game.ui.screens.lab.hit_map import HitMap
from game.ui.screens.lab.hit_rates import HitRates


class Slider(NamedTuple):
    """A slider that runs from `low` to `high`. A typed value may be as large as `most`."""

    id: str
    label: str
    unit: str
    low: float
    high: float
    step: float
    most: float
    is_whole: bool = False

    def parse(self, text: str) -> float:
        """Returns the typed number. Raises `BadInputError` if it is not a number in the allowed range."""
        try:
            value = float(normalize("NFKC", text))
        except ValueError:
            value = nan
        if not self.low <= value <= self.most:
            words = _("{name} should be a number from {low:g} to {high:g}")
            raise BadInputError(words.format(name=_(self.label), low=self.low, high=self.most))
        return round(value) if self.is_whole else value


TURN_RATE = Slider("Rate", N_("Rate"), "rad/s", 0.1, 20.0, 0.1, most=1000.0)
TARGET_SPEED = Slider("Target speed", N_("Its speed"), "px/s", 20.0, 400.0, 10.0, most=1000.0)
SHOT_SLIDERS = {
    "speed": Slider("Speed", N_("Speed"), "px/s", 50.0, 900.0, 10.0, most=1800.0),
    "lifetime": Slider("Lifetime", N_("Lifetime"), "s", 0.5, 8.0, 0.1, most=16.0),
    "homing_range": Slider("Range", N_("Range"), "px", 0.0, 1000.0, 10.0, most=2000.0),
}
FLIGHT_SLIDERS = {
    "ricochet": Slider("Ricochet", N_("Ricochet"), "×", 0, 10, 1, most=1000, is_whole=True),
    "turn_back": Slider("Turn back", N_("Turn back"), "s", 0.0, 3.0, 0.05, most=16.0),
    "orbit": Slider("Orbit", N_("Orbit"), "px", 0.0, 350.0, 5.0, most=limits.ORBIT),
    "weave": Slider("Weave", N_("Weave"), "px", 0.0, 120.0, 2.0, most=limits.WEAVE),
    "weave_period": Slider("Weave period", N_("Its period"), "s", 0.1, 2.0, 0.05, most=16.0),
    "homing_delay": Slider("Late lock", N_("Late lock"), "s", 0.0, 2.0, 0.05, most=16.0),
    "beam": Slider("Beam", N_("Beam"), "px", 0.0, 2000.0, 20.0, most=limits.BEAM_LENGTH),
}
_FIRST_TARGET = (-190.0, 220.0)  # Behind the player, where the rates differ most.


def _defaults(content: Content) -> dict[str, Any]:
    shot, rate = plain_shot(content), default_turn_rate(content)
    sliders = {name: min(getattr(shot, name), slider.most) for name, slider in SHOT_SLIDERS.items()}
    return sliders | {"radius": shot.radius, "damage": shot.damage, "rates": (2.0, rate, 2 * rate, 4 * rate)}


class LabModel:
    """The panel edits `setup`, `update` computes `outcomes` from it, and the screen shows them."""

    def __init__(self, content: Content, hit_map: HitMap) -> None:
        self._content, self._defaults = content, _defaults(content)
        self.setup = Setup(plain_shot(content), self._defaults["rates"], _FIRST_TARGET)
        self.chosen = 1  # The index of the rate that the slider and the hit map show.
        self._set_sliders(self._defaults)
        self.paused = self.slow = self.show_map = False
        self.shows_flights = False  # If True, the panel has the ways of flying in place of the usual sliders.
        self.leads = False  # If True, an extra bolt flies at the chosen rate and aims ahead of the target.
        self.map, self.hit_rates = hit_map, HitRates()
        self.outcomes: list[Outcome] = []
        self._simulated_setup: Setup | None = None  # The setup that `outcomes` was computed from.

    @property
    def rate(self) -> float:
        return self.setup.rates[self.chosen]

    @property
    def map_is_shown(self) -> bool:
        """The map needs a dummy target: thousands of real enemies would all chase the one player."""
        return self.show_map and not self.setup.kind

    @property
    def flights_in_use(self) -> dict[str, float]:
        """The value of each way of flying that is on, by its key."""
        shot = self.setup.shot
        values = {name: getattr(shot, name) for name in FLIGHT_SLIDERS}
        values["weave_period"] = shot.weave_period if shot.weave else 0.0
        return {name: value for name, value in values.items() if value}

    @property
    def can_add_rate(self) -> bool:
        return len(self.setup.rates) + self.leads < len(palette.SERIES)

    def update(self) -> bool:
        """Runs the experiment again if the setup has changed, and returns True if so."""
        self.change(leading=self.rate if self.leads else 0.0)
        changed = self.setup != self._simulated_setup
        if changed:
            self._simulated_setup, self.outcomes = self.setup, fly(self._content, self.setup)
        if self.map_is_shown:
            self.map.update(self._content, self.setup, self.rate)
        # Only one slow job runs in a frame, and hit rates wait while a slider is moving.
        is_busy = changed or (self.map_is_shown and self.map.busy)
        self.hit_rates.update(self._content, self.setup, work=not is_busy)
        return changed

    def adopt(self, content: Content) -> None:
        """Switches to reloaded data. A slider moves only if its default value has changed."""
        before, self._content, self._defaults = self._defaults, content, _defaults(content)
        self._set_sliders({name: value for name, value in self._defaults.items() if value != before[name]})
        if self.setup.kind not in content.enemies:
            self.change(kind="")
        self._simulated_setup = None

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
        self.change(rates=(*self.setup.rates, min(self.setup.rates[-1] + 3, TURN_RATE.high)))

    def remove_rate(self) -> None:
        self.change(rates=tuple(rate for n, rate in enumerate(self.setup.rates) if n != self.chosen))

    def toggle_lead(self) -> None:
        """Also makes a still target move, because against a still target leading changes nothing."""
        self.leads = not self.leads
        if self.leads and self.setup.motion == "still":
            self.change(motion="circle", target=(320.0, -120.0), target_speed=280.0)

    def show_flights(self, shown: bool) -> None:
        self.shows_flights = shown

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def toggle_slow(self) -> None:
        self.slow = not self.slow

    def toggle_map(self) -> None:
        self.show_map = not self.show_map

    def _set_sliders(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if name == "rates":
                self.change(rates=value)
            else:
                self.change_shot(name, value)
