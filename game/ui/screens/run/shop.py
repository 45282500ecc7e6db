"""The shop between waves."""

from collections import Counter
from functools import partial

import pygame
from pygame import Rect

from game.campaign import shop
from game.campaign.run import Run
from game.campaign.state import Seat
from game.content.catalog import name_of
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import columns, cut_bottom, cut_left, cut_right, cut_top, pad, rows
from game.i18n import _, pgettext, shipped_text
from game.spells.editing import CardPlace, Flaw, flaws_of
from game.ui.kit.widgets import Choice, Widgets
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold
from game.ui.screens.run.forecast import Forecaster
from game.ui.screens.run.offer import draw_lock, draw_offer, draw_sold
from game.ui.screens.run.relics import RelicChoice, draw_relic_row
from game.ui.screens.run.shop_buttons import draw_shop_buttons
from game.ui.screens.wand.clipboard import clipboard_choices
from game.ui.screens.wand.inspector import Inspector
from game.ui.screens.wand.wand_row import (
    FIRST_RULE_OF_WANDS,
    CardRow,
    DraggedCard,
    card_tip,
    draw_dragged_card,
)
from game.ui.services.services import GameScreen, Services

_LEAST_OFFER_COLUMNS = 5


class ShopScreen(GameScreen):
    """Shows one seat's offers, wand and bag, and the next wave."""

    def __init__(self, services: Services, run: Run, seat: int, fight: Action) -> None:
        super().__init__(services)
        self.run, self._seat, self._fight = run, seat, fight
        self.inspector = Inspector(self.ui, services.outputs, run.content, run.player(self._seat))
        self.forecaster = Forecaster(run, seat, self.inspector.meter)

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
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_l:
            self._lock_selected_offer()
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        player = self.run.player(self._seat)
        self.inspector.update(seconds, self.run.content, player, self.forecaster.players())

    def draw(self, surface: pygame.Surface) -> None:
        ui, area = self.ui, self.ui.area
        gap = area.height // 90
        surface.fill(palette.VOID)
        header, body = cut_top(pad(area, area.height // 60), 32, gap)
        footer, body = cut_bottom(body, 54, gap)
        for_sale, body = cut_top(body, area.height * 32 // 100, gap)
        owned, body = cut_top(body, max(area.height * 13 // 100, 80), gap)
        buttons, offers = cut_right(for_sale, area.width * 23 // 100, gap)
        self._draw_header(header)
        self._draw_offers(offers, gap)
        draw_shop_buttons(ui, buttons, self.run, self._seat, self._do, self.offer_relics)
        wand, bag = columns(owned, (5, 4), gap)
        self._draw_wand(wand)
        self._draw_row("bag", self.owned.bag, ui.panel(bag, _("Bag")), {})
        self.inspector.draw(body, gap)
        self._draw_footer(footer, gap)
        draw_dragged_card(ui, self.run.content)

    def offer_relics(self) -> None:
        """Opens the relic dialog, if the player has a relic to choose."""
        if offers := self.owned.relic_offers:
            self.services.sound.play("relic")
            self.screens.open(RelicChoice(self.screens, self.run.content, offers, self._take_relic))

    def _take_relic(self, offer: int) -> None:
        self._do(shop.TakeRelic(offer))

    def _lock_selected_offer(self) -> None:
        zone = self.ui.zones.focused() or self.ui.zones.at_pointer()
        if zone and isinstance(zone.carries, DraggedCard) and zone.carries.source.row == "offer":
            self._do(shop.Lock(zone.carries.source.slot))

    def _do(self, command: shop.ShopCommand) -> None:
        gold = self.owned.gold
        try:
            self.run.apply(self._seat, command)
        except BadInputError as refusal:
            self.services.notices.refuse(str(refusal))
        else:
            self.services.sound.play("click" if gold == self.owned.gold else "buy")
            self._after_command()
            if isinstance(command, shop.BuyRelics):
                self.offer_relics()

    def _after_command(self) -> None:
        """Called after each accepted command. The online shop overrides this, as it saves no run locally."""
        self.services.profile.saved_run.write(self.run.state)

    def _begin(self) -> None:
        """Starts the wave, unless a relic is still to be chosen or the wand cannot fire."""
        wand, extra_mana = self.run.wand(self._seat), self.run.player(self._seat).extra_mana
        if self.owned.relic_offers:  # While a choice is pending, an interception would earn no relic.
            self.offer_relics()
        elif wand.volley and wand.mana_cost <= self.run.content.rules.player.mana + extra_mana:
            self._fight()
        else:
            words = _("It needs an action card, and a cast must cost no more mana than you can hold.")
            mend = Choice("Mend it", _("Mend it"), None)
            fight = Choice("Fight anyway", _("Fight anyway"), self._fight)
            self.open_menu(_("This wand cannot fire"), words, [mend, fight])

    def _move(self, source: CardPlace, to: CardPlace) -> None:
        self._do(shop.Buy(source.slot, to) if source.row == "offer" else shop.MoveCard(source, to))

    def _draw_header(self, box: Rect) -> None:
        paint = self.ui.paint
        box = draw_gold(paint, self.owned.gold, box, 26)
        relics = self.run.relics(self._seat)
        relics_width = min(len(relics) * (box.height + 3), box.width // 3)
        held, box = cut_right(cut_right(box, 12)[1], relics_width, gap=8)
        draw_relic_row(self.ui, held, self.run.content, relics, "right")
        title = paint.text(_("The Forge"), box, 26, palette.GOLD, bold=True)
        self._draw_note(cut_left(box, title.width, gap=20)[1])

    def _loot_text(self) -> str:
        names = pgettext("list", ", ").join(name_of(self.run.content.spells, id_) for id_ in self.owned.loot)
        return names and _("Looted from the camps: {cards}").format(cards=names)

    def _draw_note(self, box: Rect) -> None:
        paint, loot = self.ui.paint, self._loot_text()
        words, ink = (loot, palette.GOLD) if loot else (_(FIRST_RULE_OF_WANDS), palette.DIM)
        paint.text(words, box, paint.size_to_fit(words, box.width, 15, least=11), ink)

    def _draw_offers(self, area: Rect, gap: int) -> None:
        ui, content, offers = self.ui, self.run.content, self.owned.offers
        places = columns(area, max(len(offers), _LEAST_OFFER_COLUMNS), gap)
        for number, (card, rect) in enumerate(zip(offers, places, strict=False)):
            if not card:
                draw_sold(ui.paint, rect)
                ui.zone(rect, f"offer {number}", stop=True)
                continue
            price, forecast = self._shop.price(card), self.forecaster.of(number)
            draw_offer(ui, rect, content, card, forecast, price=price, affordable=price <= self.owned.gold)
            ui.zone(
                rect,
                f"offer {number}",
                click=partial(self._do, shop.Buy(number)),
                carries=DraggedCard(CardPlace("offer", number), card),
                tip=card_tip(content, card, forecast.details),
            )
            locked = number in self.owned.locked
            draw_lock(ui, rect, f"lock {number}", locked, partial(self._do, shop.Lock(number)))

    def _draw_wand(self, panel: Rect) -> None:
        ui = self.ui
        inside = ui.panel(panel, _("Wand  ·  read left to right  ·  drag to reorder"))
        self._draw_row("wand", self.owned.wand, inside, flaws_of(self.run.wand(self._seat), self.run.content))
        choices = clipboard_choices(self.services.notices, self.owned.wand, self._arrange)
        ui.chips(ui.title_bar(panel), choices, align="right")

    def _draw_row(self, name: str, cards: list[str], area: Rect, flaws: dict[int, Flaw]) -> None:
        row = CardRow(
            name,
            cards,
            self._shop.room(name),
            move=self._move,
            click=lambda at: self._do(shop.MoveCard(at)),
            discard=lambda at: self._do(shop.Sell(at)),
            footer=partial(self._card_hint, name),
            flaws=flaws,
        )
        row.draw(self.ui, self.run.content, area)

    def _arrange(self, cards: list[str]) -> None:
        self._do(shop.Arrange(tuple(cards)))

    def _card_hint(self, row: str, card: str) -> str:
        if row == "wand":
            words = _("Click: to the bag. Right-click: sell for {gold} gold.")
        else:
            words = _("Click: to the wand. Right-click: sell for {gold} gold.")
        return words.format(gold=self._shop.resale(card))

    def _draw_footer(self, box: Rect, gap: int) -> None:
        fight, box = cut_right(box, self.ui.area.width * 15 // 100, gap)
        wave, hints = rows(box, (3, 2))
        _draw_next_wave(self.ui, wave, self.run)
        keys = [
            (pgettext("shop", "Arrows"), pgettext("shop", "choose")),
            (pgettext("keyboard", "Enter"), pgettext("shop", "buy or move")),
            ("Shift ← →", pgettext("shop", "reorder")),
            ("Delete", pgettext("shop", "sell")),
            ("L", pgettext("shop", "lock")),
            ("R", pgettext("shop", "reroll")),
            *self._exit_hints(),
        ]
        self.ui.key_hints(keys, hints)
        self._draw_fight_button(fight)

    def _exit_hints(self) -> list[tuple[str, str]]:
        return [("F", pgettext("shop", "fight")), ("Esc", pgettext("shop", "save and leave"))]

    def _draw_fight_button(self, place: Rect) -> None:
        self.ui.button(place, "Fight!", _("Fight!"), self._begin, main=True, size=22)


def _draw_next_wave(ui: Widgets, box: Rect, run: Run) -> None:
    """Draws the next wave's name, and as many kinds of its enemies as fit."""
    paint, wave = ui.paint, run.wave
    words = _("Next: wave {number} of {count}  ·  {name}").format(
        number=run.wave_number, count=len(run.wave_ids), name=shipped_text(wave.display_name)
    )
    title = paint.text(words, cut_left(box, box.width // 2)[0], 16, bold=True)
    box = cut_left(box, title.width, gap=16)[1]
    counts = Counter[str]()
    for camp in wave.camps:
        counts[camp.kind] += camp.count
        counts.update(camp.escorts)
    for group in wave.hunters:
        counts[group.kind] += group.count
    for kind, count in counts.items():
        enemy, times = run.content.enemies[kind], f"×{count}"
        width = box.height + 2 + paint.width(times, 14)
        if width > box.width:
            break
        place, box = cut_left(box, width, gap=7)
        face, number = cut_left(place, place.height, gap=2)
        paint.picture(enemy.sprite, face)
        paint.text(times, number, 14, palette.DIM)
        about = f"{name_of(run.content.enemies, kind)}\n{shipped_text(enemy.description)}"
        ui.zone(place, tip=ui.plain_tip(about.strip()))
