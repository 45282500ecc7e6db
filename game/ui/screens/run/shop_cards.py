"""The shop's three rows of cards: the offers, the wand and the bag, and what a click or a drag does there."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.campaign import shop
from game.gfx.layout import columns
from game.i18n import _
from game.spells.editing import CardPlace
from game.ui.kit import prompts
from game.ui.screens.run.checkout import Checkout
from game.ui.screens.run.forecast import Forecast, flaws_in
from game.ui.screens.run.offer import (
    draw_gain_badge,
    draw_lock,
    draw_offer,
    draw_sold,
    draw_swap_mark,
    offer_tip,
)
from game.ui.screens.run.rarity import draw_rarity_word
from game.ui.screens.run.swaps import card_at, plain_move
from game.ui.screens.wand.clipboard import clipboard_choices
from game.ui.screens.wand.wand_row import CardRow, DraggedCard, draw_dragged_card
from game.ui.services.services import Services

_LEAST_OFFER_COLUMNS = 5


class ShopCards:
    """`forecast` says what a click on an offer, or on a card in the bag, would do."""

    def __init__(
        self, services: Services, checkout: Checkout, forecast: Callable[[CardPlace], Forecast]
    ) -> None:
        self._ui, self._notices = services.screens.ui, services.notices
        self._checkout, self._run, self._forecast = checkout, checkout.run, forecast
        self.chosen: CardPlace | None = None  # What `pointed_at` returned in the last `update`.
        self._wand_slots: list[Rect] = []

    def update(self) -> None:
        self.chosen = self.pointed_at()

    def pointed_at(self) -> CardPlace | None:
        """Returns the offer, or the card in the bag, that has the pointer or the focus."""
        zones = self._ui.zones
        zone = zones.focused() or zones.at_pointer()
        if zone and isinstance(zone.carries, DraggedCard) and not zones.dragging:
            source = zone.carries.source
            return source if source.row != "wand" and card_at(self._checkout.owned, source) else None
        return None

    def draw_offers(self, area: Rect, gap: int, tip_place: Rect) -> None:
        ui, checkout, content = self._ui, self._checkout, self._run.content
        owned = checkout.owned
        places = columns(area, max(len(owned.offers), _LEAST_OFFER_COLUMNS), gap)
        for number, (card, rect) in enumerate(zip(owned.offers, places, strict=False)):
            if not card:
                draw_sold(ui.paint, rect)
                ui.zone(rect, f"offer {number}", stop=True)
                continue
            source, lock = CardPlace("offer", number), partial(checkout.do, shop.Lock(number))
            price, forecast = checkout.seat_shop.price(card), self._forecast(source)
            affordable = price <= owned.gold + forecast.refund
            draw_offer(ui, rect, content, card, forecast, price=price, affordable=affordable)
            ui.zone(
                rect,
                f"offer {number}",
                click=partial(checkout.take, source, forecast),
                other=lock,
                carries=DraggedCard(source, card),
                tip=offer_tip(content, card, forecast.details, tip_place),
            )
            draw_lock(ui, rect, f"lock {number}", number in owned.locked, lock)
            draw_rarity_word(ui.paint, rect, content.spells[card])

    def draw_wand(self, panel: Rect) -> None:
        ui, cards = self._ui, self._checkout.owned.wand
        for_pad = _("Wand  ·  read left to right  ·  {LB} {RB} to reorder")
        title = prompts.wording(_("Wand  ·  read left to right  ·  drag to reorder"), for_pad)
        self._wand_slots = self._draw_row("wand", cards, ui.panel(panel, title))
        ui.chips(ui.title_bar(panel), clipboard_choices(self._notices, cards, self._arrange), align="right")

    def draw_bag(self, panel: Rect) -> None:
        cards = self._checkout.owned.bag
        places = self._draw_row("bag", cards, self._ui.panel(panel, _("Bag")))
        for slot, place in enumerate(places[: len(cards)]):
            draw_gain_badge(self._ui.paint, place, self._forecast(CardPlace("bag", slot)))

    def draw_moving_cards(self) -> None:
        """Draws what lies over the whole shop: the chosen card's swap, flying cards, and a dragged card."""
        paint, content, chosen = self._ui.paint, self._run.content, self.chosen
        if chosen and (card := card_at(self._checkout.owned, chosen)):
            draw_swap_mark(paint, self._wand_slots, content.spells[card], self._forecast(chosen))
        self._checkout.flourishes.draw(paint)
        draw_dragged_card(self._ui, content)

    def _draw_row(self, name: str, cards: list[str], area: Rect) -> list[Rect]:
        checkout, content = self._checkout, self._run.content
        row = CardRow(
            name,
            cards,
            checkout.seat_shop.room(name),
            move=lambda source, to: checkout.do(plain_move(source, to)),
            click=self._click,
            discard=lambda at: checkout.do(shop.Sell(at)),
            footer=partial(self._hint, name),
            flaws=flaws_in(tuple(cards), content, self._run.relics(checkout.seat)) if name == "wand" else {},
        )
        return row.draw(self._ui, content, area)

    def _click(self, place: CardPlace) -> None:
        if place.row == "bag":
            self._checkout.take(place, self._forecast(place))
        else:
            self._checkout.do(shop.MoveCard(place))

    def _arrange(self, cards: list[str]) -> None:
        self._checkout.do(shop.Arrange(tuple(cards)))

    def _hint(self, row: str, card: str) -> str:
        if row == "wand":
            words = _("Click: to the bag. Right-click: sell for {gold} gold.")
            for_pad = _("{A}: to the bag. {X}: sell for {gold} gold.")
        else:
            words = _("Click: to the wand. Right-click: sell for {gold} gold.")
            for_pad = _("{A}: to the wand. {X}: sell for {gold} gold.")
        words = prompts.wording(words, for_pad).format(gold=self._checkout.seat_shop.resale(card))
        if row == "bag" and self.chosen and card_at(self._checkout.owned, self.chosen) == card:
            forecast = self._forecast(self.chosen)
            if forecast.swap and forecast.swap.replaced is not None:
                return f"{forecast.caption}\n{words}"
        return words
