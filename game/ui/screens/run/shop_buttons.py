"""The buttons beside the shop's offers (reroll, upgrades and relic), and the area for selling a card."""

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
from game.ui.screens.wand.wand_row import DraggedCard, dragged_card


class _Button(NamedTuple):
    """A button that buys something. A `price` of None means that it is sold out."""

    id: str
    label: str
    price: int | None
    action: Action
    tip: str = ""


def _buttons(
    run: Run, seat: int, do: Callable[[shop.ShopCommand], None], choose_relic: Action
) -> list[_Button]:
    rules, prices = run.content.rules.shop, run.shop(seat)
    labels = {
        "slot": _("+1 wand slot"),
        "mana": _("+{amount} mana").format(amount=figure(rules.mana_gain)),
        "regen": _("+{amount} mana a second").format(amount=figure(rules.regen_gain)),
        "health": _("+{amount} health").format(amount=figure(rules.health_gain)),
        "power": _("+{share:.0%} damage").format(share=rules.power_gain),
    }
    buttons = [_Button("Reroll", _("Reroll"), prices.reroll_price, partial(do, shop.Reroll()))]
    buttons += (
        _Button(f"upgrade {kind}", labels[kind], prices.upgrade_price(kind), partial(do, shop.Upgrade(kind)))
        for kind in prices.upgrades
    )
    if run.state.seats[seat].relic_offers:
        buttons.append(_Button("Relic", _("Choose a relic"), 0, choose_relic))
    elif rules.relic_choices and rules.relics_sold:
        tip = _(
            "An interception earns one for nothing. The forge sells one only while you have under {count}."
        )
        buy = partial(do, shop.BuyRelics())
        tip = tip.format(count=rules.relics_sold)
        buttons.append(_Button("Relic", _("A relic"), prices.relic_price, buy, tip))
    return buttons


def draw_shop_buttons(
    ui: Widgets, area: Rect, run: Run, seat: int, do: Callable[[shop.ShopCommand], None], choose_relic: Action
) -> None:
    paint, buttons = ui.paint, _buttons(run, seat, do, choose_relic)
    places = [cell for row in rows(area, len(buttons) // 2 + 1, gap=5) for cell in columns(row, 2, gap=5)]
    sell_area = places[len(buttons)].union(places[-1])
    for button, rect in zip(buttons, places, strict=False):
        affordable = button.price is not None and button.price <= run.state.seats[seat].gold
        action = button.action if affordable else None
        ui.button(rect, button.id, "", action, on=action is choose_relic, tip=button.tip, stop=True)
        label, below = rows(centre(pad(rect, 4, 2), height=42), 2)
        if button.price is None:
            paint.text(_("Sold out"), below, 12, palette.FAINT, "center")
        elif button.price:
            price_box = centre(below, gold_width(paint, button.price, 14))
            draw_gold(paint, button.price, price_box, 14, dimmed=not affordable)
        else:
            label = label.union(below)
        size = paint.size_to_fit(button.label, label.width, 14, least=10)
        paint.text(button.label, label, size, palette.TEXT if affordable else palette.FAINT, "center")

    def sell(dropped: DraggedCard) -> None:
        if dropped.source.row != "offer":
            do(shop.Sell(dropped.source))

    carried = dragged_card(ui)
    if carried and carried.source.row != "offer":
        words = _("Sell for {gold} gold").format(gold=run.shop(seat).resale(carried.card))
        edge = ink = palette.GOLD
    else:
        words, edge, ink = _("Drop a card here to sell it"), palette.RAISED, palette.DIM
    paint.plate(sell_area, palette.VOID, edge)
    inside = pad(sell_area, 4, 0)
    text_box = centre(inside, height=paint.height(words, 12, inside.width))
    paint.paragraph(words, text_box, 12, ink, centred=True)
    ui.zone(sell_area, "Sell", drop=sell)
