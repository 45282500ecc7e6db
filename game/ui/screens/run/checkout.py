"""Carries out what the player does in the shop, with its sound and its flourish, or says why it cannot."""

from game.campaign import shop
from game.campaign.run import Run
from game.campaign.state import Seat
from game.errors import BadInputError
from game.spells.editing import CardPlace
from game.ui.kit.zones import Action
from game.ui.screens.run.flourishes import Flourishes
from game.ui.screens.run.forecast import Forecast
from game.ui.screens.run.purchase_effects import PurchaseEffects
from game.ui.screens.run.relic_worth import RelicWorth
from game.ui.screens.run.relics import RelicChoice
from game.ui.screens.run.swaps import refusal_of
from game.ui.screens.wand.inspector import Inspector
from game.ui.services.services import Services


class Checkout:
    """Sends one seat's commands to the run. `save` is called after each command that is accepted."""

    def __init__(self, services: Services, run: Run, seat: int, inspector: Inspector, save: Action) -> None:
        self.run, self.seat, self.flourishes = run, seat, Flourishes()
        self._services, self._inspector, self._save = services, inspector, save

    @property
    def owned(self) -> Seat:
        return self.run.state.seats[self.seat]

    @property
    def seat_shop(self) -> shop.Shop:
        return self.run.shop(self.seat)

    def do(self, command: shop.ShopCommand) -> None:
        if effects := self._apply(command):
            effects.of_command(command)
            if isinstance(command, shop.BuyRelics):
                self.offer_relics()

    def take(self, source: CardPlace, forecast: Forecast) -> None:
        """Does what the forecast promised for an offer, or for a card in the bag."""
        if not forecast.is_made:
            self.do(*forecast.commands)
        elif effects := self._apply(*forecast.commands):
            effects.of_swap(source, forecast)

    def offer_relics(self) -> None:
        """Opens the relic dialog, if the player has a relic to choose."""
        if offers := self.owned.relic_offers:
            self._services.sound.play("relic")
            screens = self._services.screens
            worth = RelicWorth(self._inspector.meter, self.run.player(self.seat))
            screens.open(RelicChoice(screens, self.run.content, offers, self._take_relic, worth))

    def _take_relic(self, offer: int) -> None:
        self.do(shop.TakeRelic(offer))

    def _apply(self, *commands: shop.ShopCommand) -> PurchaseEffects | None:
        """Applies all of the commands. If one would be refused, it applies none, and returns None."""
        before, content = self.owned, self.run.content
        try:
            if refusal := refusal_of(content, before, commands):
                raise refusal
            for command in commands:
                self.run.apply(self.seat, command)
        except BadInputError as refusal:
            self._services.notices.refuse(str(refusal))
            return None
        self._services.sound.play("click" if before.gold == self.owned.gold else "buy")
        self._save()
        places = {zone.id: zone.rect for zone in self._services.screens.ui.zones.all}
        return PurchaseEffects(self.flourishes, content, places, before, self.owned)
