"""Predicts how buying each offer would change the wand's damage."""

from dataclasses import replace
from typing import NamedTuple

from game.campaign.run import Run
from game.campaign.state import Seat
from game.dps.firing import DamageTest
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.palette import Colour
from game.i18n import _, language
from game.sim.io.commands import AddPlayer
from game.ui.screens.wand.damage_meter import DamageMeter, damage_figure

_NOISE = 0.03  # A smaller change is only one bolt more or less during the measurement.


class Forecast(NamedTuple):
    """The text at the bottom of an offer. `details` goes in the offer's tooltip."""

    caption: str
    headline: str
    colour: Colour = palette.DIM
    change: str = ""
    details: str = ""


class Forecaster:
    """Tries each purchase on a copy of the seat, and has a `DamageMeter` measure the resulting wand."""

    def __init__(self, run: Run, seat: int, meter: DamageMeter) -> None:
        self._run, self._seat, self._meter = run, seat, meter
        self._cache_key: tuple[Seat, str] | None = None
        self._outcomes: dict[int, AddPlayer | BadInputError] = {}

    def players(self) -> list[AddPlayer]:
        """Returns the player as each possible purchase would leave them, for the meter to measure."""
        return [outcome for outcome in self._purchases().values() if isinstance(outcome, AddPlayer)]

    def of(self, offer: int) -> Forecast:
        outcome, now = self._purchases()[offer], self._run.player(self._seat)
        if isinstance(outcome, BadInputError):
            details = _("Refused: {reason}").format(reason=outcome)
            return Forecast(_("Take a card out first"), _("No room"), palette.WARNING, details=details)
        if outcome == now:
            details = _("Drag it onto a card of the wand to swap them, or buy a slot.")
            return Forecast(_("The wand is full"), _("Goes to the bag"), details=details)
        before, after = self._meter.result(now), self._meter.result(outcome)
        if before is None or after is None:
            return Forecast(_("Damage a second"), _("measuring…"), palette.FAINT)
        return _compare(before, after)

    def _purchases(self) -> dict[int, AddPlayer | BadInputError]:
        run, owned = self._run, self._run.state.seats[self._seat]
        if self._cache_key != (owned, language()):
            self._cache_key, self._outcomes = (owned.model_copy(deep=True), language()), {}
            for offer in (number for number, card in enumerate(owned.offers) if card):
                try:
                    wand = run.shop(self._seat).wand_with(offer)
                    self._outcomes[offer] = replace(run.player(self._seat), wand=tuple(wand))
                except BadInputError as refusal:
                    self._outcomes[offer] = refusal
        return self._outcomes


def _compare(before: DamageTest, after: DamageTest) -> Forecast:
    """Compares damage on one dummy, or on all three for a card like bounce that helps only in a crowd."""
    alone, crowd = (before.on_target, after.on_target), (before.on_all, after.on_all)
    details = _(
        "Damage a second on one dummy: {alone}\nOn all three: {crowd}\n"
        "Dummies stand still, so this leaves out what helps you to hit."
    ).format(alone=_arrow(*alone), crowd=_arrow(*crowd))
    if _is_gain(*crowd) and not _is_gain(*alone):
        caption, (old, new) = _("On all three dummies"), crowd
    else:
        caption, (old, new) = _("Damage a second"), alone
    colour = palette.HEAL if _is_gain(old, new) else palette.WARNING if _is_gain(new, old) else palette.DIM
    change = f"{new / old - 1:+.0%}" if old and colour != palette.DIM else ""
    return Forecast(caption, _arrow(old, new), colour, change, details)


def _is_gain(old: float, new: float) -> bool:
    return new > old * (1 + _NOISE)


def _arrow(old: float, new: float) -> str:
    return f"{damage_figure(old)} → {damage_figure(new)}"
