"""The buttons beside the shop's offers (reroll, upgrades and relic), and the area for selling a card."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.campaign import shop
from game.campaign.run import Run
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_left, pad, rows
from game.gfx.text import figure
from game.i18n import N_, _
from game.ui.kit import prompts
from game.ui.kit.widgets import Widgets
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold, gold_width
from game.ui.screens.wand.inspector import Trial
from game.ui.screens.wand.wand_row import DraggedCard, dragged_card

_MOST_POWER = 1e6  # As in `Run.player`.
_ICONS = {"slot": "modifier", "mana": "drop", "regen": "haste", "health": "heart", "power": "sword"}
_ICON_COLOURS = {"drop": palette.MANA, "haste": palette.MANA, "heart": palette.HEALTH, "gem": palette.RELIC}
_TIPS = {
    "slot": N_("Your wand holds one more card."),
    "mana": N_("You hold more mana, so a costly wand fires for longer before it runs dry."),
    "regen": N_("Your mana refills faster, so a wand that runs dry casts more often."),
    "health": N_("You begin each wave with more health."),
    "power": N_("Your bolts hit harder. These upgrades add up, and do not multiply."),
}


class _Button(NamedTuple):
    """A button that buys something. A `price` of None means that it is sold out."""

    id: str
    label: str
    price: int | None
    action: Action
    icon: str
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
    buttons = [_Button("Reroll", _("Reroll"), prices.reroll_price, partial(do, shop.Reroll()), "curve")]
    for kind in prices.upgrades:
        price, upgrade = prices.upgrade_price(kind), partial(do, shop.Upgrade(kind))
        buttons.append(_Button(f"upgrade {kind}", labels[kind], price, upgrade, _ICONS[kind], _(_TIPS[kind])))
    if run.state.seats[seat].relic_offers:
        buttons.append(_Button("Relic", _("Choose a relic"), 0, choose_relic, "gem"))
    elif rules.relic_choices and rules.relics_sold:
        tip = _(
            "Choose a lasting power. The forge sells one while you have fewer than {count}. "
            "You earn one for free if you kill a guardian on its way home."
        )
        buy = partial(do, shop.BuyRelics())
        tip = tip.format(count=rules.relics_sold)
        buttons.append(_Button("Relic", _("A relic"), prices.relic_price, buy, "gem", tip))
    return buttons


def upgrade_trial(run: Run, seat: int, zone_id: str) -> Trial | None:
    """Returns the player with the upgrade of that button, if it is one that changes how the wand fires."""
    player, rules = run.player(seat), run.content.rules.shop
    match zone_id:
        case "upgrade mana":
            player = replace(player, extra_mana=player.extra_mana + rules.mana_gain)
        case "upgrade regen":
            player = replace(player, extra_regen=player.extra_regen + rules.regen_gain)
        case "upgrade power":
            player = replace(player, extra_power=min(player.extra_power + rules.power_gain, _MOST_POWER))
        case _:
            return None
    return Trial(player, _("With this upgrade"))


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
        if button.price != 0:
            icon, below = cut_left(centre(below, min(below.width, 84)), below.height)
            paint.icon(
                button.icon,
                icon,
                _ICON_COLOURS.get(button.icon, palette.GOLD) if affordable else palette.FAINT,
            )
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
        words = prompts.wording(_("Drop a card here to sell it"), _("{X} on a card sells it"))
        edge, ink = palette.RAISED, palette.DIM
    paint.plate(sell_area, palette.VOID, edge)
    inside = centre(pad(sell_area, 4, 0), width=108)
    text_box = centre(inside, height=paint.height(words, 12, inside.width))
    paint.paragraph(words, text_box, 12, ink, centred=True)
    ui.zone(sell_area, "Sell", drop=sell)
