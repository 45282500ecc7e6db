"""Chooses the flourishes for a shop command, from the places that the last frame drew."""

from pygame import Rect

from game.campaign import shop
from game.campaign.state import Seat
from game.content.catalog import Content
from game.gfx import palette
from game.spells.editing import CardPlace, natural_slot
from game.ui.screens.run.flourishes import FLIGHT_SECONDS, Flourishes
from game.ui.screens.run.forecast import Forecast
from game.ui.screens.run.swaps import card_at

PURSE = "Gold"  # The id of the zone that shows the gold.


class PurchaseEffects:
    """`places` has the rectangle of each zone by its id. `before` and `after` are the seat's two states."""

    def __init__(
        self, flourishes: Flourishes, content: Content, places: dict[str, Rect], before: Seat, after: Seat
    ) -> None:
        self._flourishes, self._content, self._places = flourishes, content, places
        self._before, self._after = before, after

    def of_command(self, command: shop.ShopCommand) -> None:
        match command:
            case shop.Buy(offer, to):
                self._carry(source := CardPlace("offer", offer), to or self._default_place(source))
                self._pay(_zone_id(source))
            case shop.MoveCard(source, None):
                self._carry(source, self._default_place(source))
            case shop.Sell(place):
                self._pay(_zone_id(place))
            case shop.Upgrade(kind):
                self._pay(f"upgrade {kind}")
                lit = f"wand {shop.Shop(self._content, self._before).room('wand') - 1}"
                self._flourishes.burst(self._at(lit if kind == "slot" else f"upgrade {kind}"), palette.GOLD)
            case shop.Reroll():
                self._pay("Reroll")
                fresh = (n for n in range(len(self._after.offers)) if n not in self._after.locked)
                self._flourishes.deal([self._at(f"offer {number}") for number in fresh])
            case shop.TakeRelic():
                self._flourishes.burst(self._at("Relics"), palette.RELIC)

    def of_swap(self, source: CardPlace, forecast: Forecast) -> None:
        if (swap := forecast.swap) is None:
            return
        self._carry(source, to := CardPlace("wand", swap.slot))
        self._pay(_zone_id(source))
        if swap.replaced is not None and not swap.sells:
            slot = source.slot if source.row == "bag" else len(self._before.bag)
            self._carry(CardPlace("wand", swap.replaced), CardPlace("bag", slot))
        if forecast.change:
            self._flourishes.say(forecast.change, self._at(_zone_id(to)), forecast.colour, FLIGHT_SECONDS)

    def _at(self, id_: str) -> Rect:
        """A slot that is not drawn, as in an overfull bag, has the place of the gold."""
        return self._places.get(id_) or self._places.get(PURSE) or Rect()

    def _card(self, place: CardPlace) -> str:
        return self._before.wand[place.slot] if place.row == "wand" else card_at(self._before, place)

    def _default_place(self, source: CardPlace) -> CardPlace:
        if len(self._after.wand) > len(self._before.wand):
            return CardPlace("wand", natural_slot(self._before.wand, self._card(source), self._content))
        return CardPlace("bag", len(self._before.bag))

    def _carry(self, source: CardPlace, to: CardPlace) -> None:
        last = len(self._after.wand if to.row == "wand" else self._after.bag) - 1
        end = self._at(_zone_id(to._replace(slot=min(to.slot, last))))
        self._flourishes.fly(self._content.spells[self._card(source)], self._at(_zone_id(source)), end)

    def _pay(self, id_: str) -> None:
        if change := self._after.gold - self._before.gold:
            ends = self._at(PURSE), self._at(id_)
            self._flourishes.coins(*(ends if change < 0 else ends[::-1]))


def _zone_id(place: CardPlace) -> str:
    return f"{place.row} {place.slot}"
