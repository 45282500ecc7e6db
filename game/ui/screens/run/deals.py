"""Beside the shop's shelf: the reroll, the upgrades, a relic, and the place to sell a card."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.campaign import shop
from game.campaign.run import Run
from game.gfx import palette
from game.gfx.layout import centre, columns, pad, rows
from game.gfx.text import figure
from game.i18n import _
from game.ui.kit.widgets import Widgets
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold, gold_width
from game.ui.screens.wand.wand_row import Carried, carried_card


class _Deal(NamedTuple):
    """A button with a price. With none, it is sold out."""

    id: str
    label: str
    price: int | None
    action: Action
    tip: str = ""


def _deals(run: Run, seat: int, do: Callable[[shop.ShopCommand], None], choose_relic: Action) -> list[_Deal]:
    rules, prices = run.content.rules.shop, run.shop(seat)
    labels = {
        "slot": _("+1 wand slot"),
        "mana": _("+{amount} mana").format(amount=figure(rules.mana_gain)),
        "regen": _("+{amount} mana a second").format(amount=figure(rules.regen_gain)),
        "health": _("+{amount} health").format(amount=figure(rules.health_gain)),
        "power": _("+{share:.0%} damage").format(share=rules.power_gain),
    }
    deals = [_Deal("Reroll", _("Reroll"), prices.reroll_price, partial(do, shop.Reroll()))]
    deals += (
        _Deal(f"upgrade {kind}", labels[kind], prices.upgrade_price(kind), partial(do, shop.Upgrade(kind)))
        for kind in prices.upgrades
    )
    if run.state.seats[seat].relic_offers:
        deals.append(_Deal("Relic", _("Choose a relic"), 0, choose_relic))
    elif rules.relic_choices and rules.relics_sold:
        tip = _(
            "An interception earns one for nothing. The forge sells one only while you have under {count}."
        )
        buy = partial(do, shop.BuyRelics())
        deals.append(
            _Deal("Relic", _("A relic"), prices.relic_price, buy, tip.format(count=rules.relics_sold))
        )
    return deals


def draw_deals(
    ui: Widgets, area: Rect, run: Run, seat: int, do: Callable[[shop.ShopCommand], None], choose_relic: Action
) -> None:
    paint, deals = ui.paint, _deals(run, seat, do, choose_relic)
    places = [cell for row in rows(area, len(deals) // 2 + 1, gap=5) for cell in columns(row, 2, gap=5)]
    bin_ = places[len(deals)].union(places[-1])
    for deal, rect in zip(deals, places, strict=False):
        can = deal.price is not None and deal.price <= run.state.seats[seat].gold
        action = deal.action if can else None
        ui.button(rect, deal.id, "", action, on=action is choose_relic, tip=deal.tip, stop=True)
        label, below = rows(centre(pad(rect, 4, 2), height=42), 2)
        if deal.price is None:
            paint.text(_("Sold out"), below, 12, palette.FAINT, "center")
        elif deal.price:
            draw_gold(paint, deal.price, centre(below, gold_width(paint, deal.price, 14)), 14, dimmed=not can)
        else:
            label = label.union(below)
        size = paint.size_to_fit(deal.label, label.width, 14, least=10)
        paint.text(deal.label, label, size, palette.TEXT if can else palette.FAINT, "center")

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
    inside = pad(bin_, 4, 0)
    paint.paragraph(
        words, centre(inside, height=paint.height(words, 12, inside.width)), 12, ink, centred=True
    )
    ui.zone(bin_, "Sell", drop=sell)
