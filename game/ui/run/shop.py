"""The shop between waves."""

from collections import Counter
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.campaign import shop
from game.campaign.run import Run
from game.campaign.state import Seat
from game.content.catalog import name_of
from game.errors import BadInputError
from game.render import palette, shapes, sprites
from game.render.text import figure, write
from game.spells.editing import CardPlace
from game.ui.gold import draw_gold
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.run.offer import draw_offer, draw_sold
from game.ui.services import GameScreen, Services
from game.ui.wand.clipboard import clipboard_choices
from game.ui.wand.inspector import Inspector
from game.ui.wand.wand_row import FIRST_RULE_OF_WANDS, CardRow, Carried, carried_card, draw_carried


class _Deal(NamedTuple):
    """A button beside the shelf. With no price, it is sold out."""

    id: str
    label: str
    price: int | None
    command: shop.ShopCommand


class ShopScreen(GameScreen):
    """One seat's shelf, wand and bag, and the wave to come."""

    def __init__(self, services: Services, run: Run, seat: int, fight: Action) -> None:
        super().__init__(services)
        self.run, self._seat, self._fight = run, seat, fight
        self.inspector = Inspector(self.ui, services.outputs, run.content, run.player(self._seat))

    @property
    def owned(self) -> Seat:
        return self.run.state.seats[self._seat]

    @property
    def _shop(self) -> shop.Shop:
        return self.run.shop(self._seat)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_f:
            self._begin()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self._do(shop.Reroll())
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.inspector.update(seconds, self.run.content, self.run.player(self._seat))

    def draw(self, surface: pygame.Surface) -> None:
        run, ui = self.run, self.ui
        surface.fill(palette.VOID)
        title = write(surface, "The Forge", (16, 30), 26, palette.GOLD, bold=True)
        loot = ", ".join(name_of(run.content.spells, card) for card in self.owned.loot)
        write(
            surface,
            f"Looted from the camps: {loot}" if loot else FIRST_RULE_OF_WANDS,
            (title.right + 20, 32),
            15,
            palette.GOLD if loot else palette.DIM,
            width=900,
        )
        draw_gold(self.ui.paint, self.owned.gold, Rect(1062, 10, 200, 40), 26)
        self._draw_offers(Rect(16, 58, 930, 196))
        self._draw_upgrades(surface, Rect(954, 58, 310, 196))
        self._draw_rows(Rect(16, 262, 700, 96), Rect(724, 262, 540, 96))
        self.inspector.draw(surface, Rect(16, 366, 1248, 272))
        self._draw_next_wave(surface)
        keys = [
            ("Arrows", "choose"),
            ("Enter", "buy or move"),
            ("Shift ← →", "reorder"),
            ("Delete", "sell"),
            ("R", "reroll"),
            ("F", "fight"),
            ("Esc", "save and leave"),
        ]
        ui.key_hints(keys, Rect(16, 690, 940, 20))
        ui.button(Rect(1064, 650, 200, 56), "Fight!", "Fight!", self._begin, main=True, size=22)
        draw_carried(ui, run.content)

    def _do(self, command: shop.ShopCommand) -> None:
        gold = self.owned.gold
        try:
            self.run.apply(self._seat, command)
        except BadInputError as refusal:
            self.services.notices.refuse(str(refusal))
        else:
            self.services.sound.play("click" if gold == self.owned.gold else "buy")
            self.services.profile.saved_run.write(self.run.state)

    def _begin(self) -> None:
        wand = self.run.wand(self._seat)
        if (
            wand.volley
            and wand.mana_cost <= self.run.content.rules.player.mana + self.run.player(self._seat).extra_mana
        ):
            self._fight()
        else:
            words = "It needs an action card, and a cast must cost no more mana than you can hold."
            self.screens.open(
                Menu(
                    self.screens,
                    "This wand cannot fire",
                    words,
                    [Choice("Mend it", "Mend it", None), Choice("Fight anyway", "Fight anyway", self._fight)],
                )
            )

    def _move(self, source: CardPlace, to: CardPlace) -> None:
        self._do(shop.Buy(source.slot, to) if source.row == "offer" else shop.MoveCard(source, to))

    def _sell(self, place: CardPlace) -> None:
        if place.row != "offer":
            self._do(shop.Sell(place))

    def _draw_offers(self, area: Rect) -> None:
        offers = self.owned.offers
        step = (area.width + 8) // max(len(offers), 5)
        for number, card in enumerate(offers):
            rect = Rect(area.left + number * step, area.top, step - 8, area.height)
            if not card:
                draw_sold(self.ui.surface, rect)
                continue
            price = self._shop.price(card)
            draw_offer(
                self.ui, rect, self.run.content, card, price=price, affordable=price <= self.owned.gold
            )
            self.ui.zone(
                rect,
                f"offer {number}",
                click=partial(self._do, shop.Buy(number)),
                carries=Carried(CardPlace("offer", number), card),
            )

    def _draw_upgrades(self, surface: pygame.Surface, area: Rect) -> None:
        rules = self.run.content.rules.shop
        labels = {
            "slot": "+1 wand slot",
            "mana": f"+{figure(rules.mana_gain)} mana",
            "regen": f"+{figure(rules.regen_gain)} mana a second",
        }
        deals = [_Deal("Reroll", "Reroll", self._shop.reroll_price, shop.Reroll())]
        deals += [
            _Deal(f"upgrade {kind}", labels[kind], self._shop.upgrade_price(kind), shop.Upgrade(kind))
            for kind in shop.UPGRADES
        ]
        for number, (id_, label, price, command) in enumerate(deals):
            rect, can = (
                Rect(area.left, area.top + 39 * number, area.width, 34),
                price is not None and price <= self.owned.gold,
            )
            self.ui.button(rect, id_, label, partial(self._do, command) if can else None)
            if price is not None:
                draw_gold(self.ui.paint, price, rect.inflate(-24, 0), 15, dimmed=not can)
        bin_ = Rect(area.left, area.top + 156, area.width, 40)
        carried = carried_card(self.ui)
        selling = carried.card if carried and carried.source.row != "offer" else ""
        shapes.plate(surface, bin_, palette.VOID, palette.GOLD if selling else palette.RAISED)
        words = f"Sell for {self._shop.resale(selling)} gold" if selling else "Drop a card here to sell it"
        write(surface, words, bin_.center, 14, palette.GOLD if selling else palette.DIM, "center")
        self.ui.zone(bin_, "Sell", drop=lambda carried: self._sell(carried.source))

    def _draw_rows(self, wand_panel: Rect, bag_panel: Rect) -> None:
        run = self.run
        for name, cards, panel, title, other in (
            ("wand", self.owned.wand, wand_panel, "Wand  ·  read left to right  ·  drag to reorder", "bag"),
            ("bag", self.owned.bag, bag_panel, "Bag", "wand"),
        ):
            self.ui.panel(panel, title)
            footer = partial(self._footer, other)
            idle = run.wand(self._seat).idle if name == "wand" else ()
            row = CardRow(
                name,
                cards,
                self._shop.room(name),
                move=self._move,
                click=lambda at: self._do(shop.MoveCard(at)),
                discard=self._sell,
                footer=footer,
                idle=idle,
            )
            row.draw(self.ui, run.content, Rect(panel.left + 12, panel.top + 34, panel.width - 24, 54))
        buttons = Rect(wand_panel.right - 146, wand_panel.top + 6, 136, 24)
        choices = clipboard_choices(self.services.notices, self.owned.wand, self._arrange)
        self.ui.buttons(buttons, choices, size=13)

    def _arrange(self, cards: list[str]) -> None:
        self._do(shop.Arrange(tuple(cards)))

    def _footer(self, other_row: str, card: str) -> str:
        return f"Click: to the {other_row}. Right-click: sell for {self._shop.resale(card)} gold."

    def _draw_next_wave(self, surface: pygame.Surface) -> None:
        run, wave = self.run, self.run.wave
        words = f"Next: wave {run.wave_number} of {len(run.wave_ids)}  ·  {wave.display_name}"
        x = write(surface, words, (16, 663), 17, bold=True, width=420).right + 16
        counts = Counter[str]()
        for camp in wave.camps:
            counts[camp.kind] += camp.count
        for group in wave.hunters:
            counts[group.kind] += group.count
        for kind, count in list(counts.items())[:7]:
            enemy, box = run.content.enemies[kind], Rect(x, 645, 36, 36)
            surface.blit(sprites.picture(enemy.sprite, 36), box)
            x = write(surface, f"×{count}", (box.right + 2, 663), 14, palette.DIM).right + 12
            self.ui.zone(
                box, tip=self.ui.plain_tip(f"{name_of(run.content.enemies, kind)}: {enemy.description}")
            )
