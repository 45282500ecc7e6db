"""What buying each offer would do to the wand's damage."""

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

_NOISE = 0.03  # A smaller share is only a bolt more or less in the time counted.


class Forecast(NamedTuple):
    """The words at the foot of an offer, and in its tip."""

    caption: str
    headline: str
    colour: Colour = palette.DIM
    change: str = ""
    details: str = ""


class Forecaster:
    """Tries each purchase on a copy of the seat, and reads the wand that results off a meter."""

    def __init__(self, run: Run, seat: int, meter: DamageMeter) -> None:
        self._run, self._seat, self._meter = run, seat, meter
        self._tried_for: tuple[Seat, str] | None = None
        self._outcomes: dict[int, AddPlayer | BadInputError] = {}

    def players(self) -> list[AddPlayer]:
        """Those that the meter has to measure."""
        return [outcome for outcome in self._tried().values() if isinstance(outcome, AddPlayer)]

    def of(self, offer: int) -> Forecast:
        outcome, now = self._tried()[offer], self._run.player(self._seat)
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

    def _tried(self) -> dict[int, AddPlayer | BadInputError]:
        run, owned = self._run, self._run.state.seats[self._seat]
        if self._tried_for != (owned, language()):
            self._tried_for, self._outcomes = (owned.model_copy(deep=True), language()), {}
            for offer in (number for number, card in enumerate(owned.offers) if card):
                try:
                    wand = run.shop(self._seat).wand_with(offer)
                    self._outcomes[offer] = replace(run.player(self._seat), wand=tuple(wand))
                except BadInputError as refusal:
                    self._outcomes[offer] = refusal
        return self._outcomes


def _compare(before: DamageTest, after: DamageTest) -> Forecast:
    """A card that helps only against a crowd, as a bounce does, is shown by what it does there."""
    alone, crowd = (before.on_target, after.on_target), (before.on_all, after.on_all)
    details = _(
        "Damage a second on one dummy: {alone}\nOn all three: {crowd}\n"
        "Dummies stand still, so this leaves out what helps you to hit."
    ).format(alone=_arrow(*alone), crowd=_arrow(*crowd))
    if _gains(*crowd) and not _gains(*alone):
        caption, (old, new) = _("On all three dummies"), crowd
    else:
        caption, (old, new) = _("Damage a second"), alone
    colour = palette.HEAL if _gains(old, new) else palette.WARNING if _gains(new, old) else palette.DIM
    change = f"{new / old - 1:+.0%}" if old and colour != palette.DIM else ""
    return Forecast(caption, _arrow(old, new), colour, change, details)


def _gains(old: float, new: float) -> bool:
    return new > old * (1 + _NOISE)


def _arrow(old: float, new: float) -> str:
    return f"{damage_figure(old)} → {damage_figure(new)}"
