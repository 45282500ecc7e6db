"""The column beside the shop's shelf: the reroll, the upgrades, and the place to sell a card."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.campaign import shop
from game.campaign.run import Run
from game.i18n import _
from game.render import palette
from game.render.layout import pad, rows
from game.render.text import figure
from game.ui.gold import draw_gold
from game.ui.kit.widgets import Widgets
from game.ui.wand.wand_row import Carried, carried_card


class _Deal(NamedTuple):
    """A button with a price. With none, it is sold out."""

    id: str
    label: str
    price: int | None
    command: shop.ShopCommand


def _deals(run: Run, seat: int) -> list[_Deal]:
    rules, prices = run.content.rules.shop, run.shop(seat)
    labels = {
        "slot": _("+1 wand slot"),
        "mana": _("+{amount} mana").format(amount=figure(rules.mana_gain)),
        "regen": _("+{amount} mana a second").format(amount=figure(rules.regen_gain)),
    }
    upgrades = (
        _Deal(f"upgrade {kind}", labels[kind], prices.upgrade_price(kind), shop.Upgrade(kind))
        for kind in shop.UPGRADES
    )
    return [_Deal("Reroll", _("Reroll"), prices.reroll_price, shop.Reroll()), *upgrades]


def draw_deals(ui: Widgets, area: Rect, run: Run, seat: int, do: Callable[[shop.ShopCommand], None]) -> None:
    paint, deals = ui.paint, _deals(run, seat)
    *places, bin_ = rows(area, len(deals) + 1, gap=5)
    for deal, rect in zip(deals, places, strict=True):
        can = deal.price is not None and deal.price <= run.state.seats[seat].gold
        ui.button(rect, deal.id, "", partial(do, deal.command) if can else None, stop=True)
        room = pad(rect, 9, 0)
        if deal.price is not None:
            room = draw_gold(paint, deal.price, room, 15, dimmed=not can)
        size = paint.size_to_fit(deal.label, room.width, 15, least=11)
        paint.text(deal.label, room, size, palette.TEXT if can else palette.FAINT)

    def sell(dropped: Carried) -> None:
        if dropped.source.row != "offer":
            do(shop.Sell(dropped.source))

    carried = carried_card(ui)
    if carried and carried.source.row != "offer":
        words = _("Sell for {gold} gold").format(gold=run.shop(seat).resale(carried.card))
        edge = ink = palette.GOLD
    else:
        words, edge, ink = _("Drop a card here to sell it"), palette.RAISED, palette.DIM
    paint.plate(bin_, palette.VOID, edge)
    paint.text(words, bin_, 13, ink, "center")
    ui.zone(bin_, "Sell", drop=sell)
