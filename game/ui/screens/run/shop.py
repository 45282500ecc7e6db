"""The shop between waves: its layout, its keys, and the measuring that fills its spare time.

`shop_cards.py` and `shop_buttons.py` draw what can be bought or moved, and `checkout.py` carries that out.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

import pygame
from pygame import Rect

from game.campaign import shop
from game.campaign.run import Run
from game.campaign.state import Seat
from game.content.catalog import name_of
from game.dps.pace import pace_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_right, cut_top, pad
from game.i18n import _, pgettext
from game.render.preparation import prepare_wave
from game.spells.editing import CardPlace
from game.ui.kit import prompts
from game.ui.kit.keys import Pad
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.common.gold import draw_gold
from game.ui.screens.run.advisor import Advisor
from game.ui.screens.run.checkout import Checkout
from game.ui.screens.run.forecast import Forecast, forecast_of
from game.ui.screens.run.next_wave import draw_next_wave
from game.ui.screens.run.purchase_effects import PURSE
from game.ui.screens.run.records import draw_record, record_width
from game.ui.screens.run.relics import draw_relic_row
from game.ui.screens.run.shop_buttons import draw_shop_buttons, upgrade_trial
from game.ui.screens.run.shop_cards import ShopCards
from game.ui.screens.wand.inspector import Inspector, Trial
from game.ui.screens.wand.wand_row import FIRST_RULE_OF_WANDS
from game.ui.services.services import GameScreen, Services


class ShopScreen(GameScreen):
    """Shows one seat's offers, wand and bag, and the next wave."""

    pad_shortcuts: ClassVar[Mapping[Pad, str]] = {Pad.Y: "Reroll", Pad.START: "Fight!"}

    def __init__(self, services: Services, run: Run, seat: int, fight: Action) -> None:
        super().__init__(services)
        self.run, self._seat, self._fight = run, seat, fight
        self.inspector = Inspector(self.ui, services.outputs, run.content, run.player(self._seat))
        self.advisor = Advisor(run, seat)
        self._checkout = Checkout(services, run, seat, self.inspector, self._after_command)
        self._cards = ShopCards(services, self._checkout, self.forecast)
        self._preparation: Iterator[None] = iter(())
        self._prepared_for: object = None  # Other data, or another size of window, needs other pictures.
        self._has_prepared = False  # In the last frame.

    @property
    def owned(self) -> Seat:
        return self._checkout.owned

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_f:
            self._begin()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self._checkout.do(shop.Reroll())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_l:
            self._lock_selected_offer()
        else:
            super().handle(event, action)

    def forecast(self, source: CardPlace) -> Forecast:
        """What a click on an offer, or on a card in the bag, would do."""
        return forecast_of(self.run, self._seat, source, self.advisor.advice(source), self.inspector.meter)

    def update(self, seconds: float) -> None:
        self._checkout.flourishes.update(seconds)
        self._cards.update()
        work = self.advisor.work(self.inspector.meter, seconds, self._cards.chosen)
        player, is_urgent = self.run.player(self._seat), self.advisor.is_urgent
        # One frame has no time for both jobs, so they take turns for as long as both have work.
        is_free = not is_urgent and (self.advisor.is_done or not self._has_prepared)
        self._has_prepared = bool(seconds) and is_free and self._prepare_wave()
        work = iter(()) if self._has_prepared else work
        self.inspector.update(seconds, self.run.content, player, self._trial(), work, is_urgent)

    def _prepare_wave(self) -> bool:
        """Draws a little of the next wave's pictures. Returns False if none was left."""
        run, paint = self.run, self.ui.paint
        if not run.state.outcome and self._prepared_for != (wanted := (run.content, paint.surface.size)):
            self._prepared_for = wanted
            self._preparation = prepare_wave(paint, run.content, run.wave, len(run.state.seats))
        return any(True for _step in self._preparation)

    def update_behind(self, seconds: float) -> None:
        """The offers are measured while the player chooses a relic."""
        self.update(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        ui, area, cards = self.ui, self.ui.area, self._cards
        gap = area.height // 90
        draw_forge(ui.paint, self._checkout.flourishes.age)
        header, body = cut_top(pad(area, area.height // 60), 32, gap)
        footer, body = cut_bottom(body, 62, gap)
        for_sale, body = cut_top(body, area.height * 34 // 100, gap)
        owned, body = cut_top(body, max(area.height * 13 // 100, 78), gap)
        buttons, offers = cut_right(for_sale, area.width * 23 // 100, gap)
        self._draw_header(header)
        cards.draw_offers(offers, gap, self.inspector.tree_panel)
        draw_shop_buttons(ui, buttons, self.run, self._seat, self._checkout.do, self._checkout.offer_relics)
        wand, bag = columns(owned, (5, 4), gap)
        cards.draw_wand(wand)
        cards.draw_bag(bag)
        self.inspector.draw(body, gap)
        self._draw_footer(footer, gap)
        cards.draw_moving_cards()

    def offer_relics(self) -> None:
        self._checkout.offer_relics()

    def _trial(self) -> Trial | None:
        """What the inspector shows in place of the wand: the card or the upgrade that is pointed at."""
        if self._cards.chosen and (swap := self.forecast(self._cards.chosen).swap):
            name = name_of(self.run.content.spells, swap.wand[swap.slot])
            return Trial(
                replace(self.run.player(self._seat), wand=swap.wand), _("With {card}").format(card=name)
            )
        zone = self.ui.zones.focused() or self.ui.zones.at_pointer()
        return upgrade_trial(self.run, self._seat, zone.id) if zone else None

    def _lock_selected_offer(self) -> None:
        if (source := self._cards.pointed_at()) and source.row == "offer":
            self._checkout.do(shop.Lock(source.slot))

    def _after_command(self) -> None:
        """Called after each accepted command. The online shop overrides this, as it saves no run locally."""
        self.services.profile.saved_run.write(self.run.state)

    def _begin(self) -> None:
        """Starts the wave, unless a relic is still to be chosen or the wand cannot fire."""
        pace = pace_of(self.run.content, self.run.player(self._seat), self.run.wand(self._seat))
        if self.owned.relic_offers:  # While a choice is pending, an interception would earn no relic.
            self.offer_relics()
        elif pace.rate and pace.cost <= pace.pool:
            self._fight()
        else:
            words = _("It needs an action card, and a cast must cost no more mana than you can hold.")
            mend = Choice("Mend it", _("Mend it"), None)
            fight = Choice("Fight anyway", _("Fight anyway"), self._fight)
            self.open_menu(_("This wand cannot fire"), words, [mend, fight])

    def _draw_header(self, box: Rect) -> None:
        paint = self.ui.paint
        purse, box = box, draw_gold(paint, self.owned.gold, box, 26)
        self.ui.zone(cut_right(purse, purse.right - box.right)[0], PURSE)
        relics = self.run.relics(self._seat)
        relics_width = min(len(relics) * (box.height + 3), box.width // 3)
        held, box = cut_right(cut_right(box, 12)[1], relics_width, gap=8)
        self.ui.zone(cut_right(held, held.height)[0], "Relics")
        draw_relic_row(self.ui, held, self.run.content, relics, "right")
        emblem, box = cut_left(box, box.height, gap=8)
        paint.picture("emblem", emblem)
        title = paint.text(_("The Forge"), box, 26, palette.GOLD, bold=True)
        note = cut_left(box, title.width, gap=20)[1]
        self._draw_note(note)
        if self.run.state.won_after:  # Each wave may bring news of a record, which must not hide the offers.
            self.services.notices.line = centre(note, height=min(note.height, 26))

    def _loot_text(self) -> str:
        names = pgettext("list", ", ").join(name_of(self.run.content.spells, id_) for id_ in self.owned.loot)
        return names and _("Looted from the camps: {cards}").format(cards=names)

    def _draw_note(self, box: Rect) -> None:
        paint, loot, state = self.ui.paint, self._loot_text(), self.run.state
        words, ink = loot, palette.GOLD
        if state.won_after:  # An endless run has no last wave to aim for, but it has the record.
            record = self.services.profile.records.record_for(state, self._seat)
            best, box = cut_left(box, record_width(paint, record), gap=16)
            draw_record(paint, best, record)
        elif not loot:
            words, ink = _(FIRST_RULE_OF_WANDS), palette.DIM
        paint.text(words, box, paint.size_to_fit(words, box.width, 15, least=11), ink)

    def _draw_footer(self, box: Rect, gap: int) -> None:
        fight, box = cut_right(box, self.ui.area.width * 15 // 100, gap)
        hints, wave = cut_bottom(box, 20, gap=3)
        draw_next_wave(self.ui, wave, self.run, self._checkout.flourishes.age)
        keys = [
            (pgettext("shop", "Arrows"), pgettext("shop", "choose")),
            (pgettext("keyboard", "Enter"), pgettext("shop", "buy or move")),
            ("Shift ← →", pgettext("shop", "reorder")),
            ("Delete", pgettext("shop", "sell")),
            ("L", pgettext("shop", "lock")),
            ("R", pgettext("shop", "reroll")),
            *self._exit_hints(),
        ]
        self.ui.key_hints(self._pad_hints() if prompts.is_for_pad() else keys, hints)
        self._draw_fight_button(fight)

    def _pad_hints(self) -> list[tuple[str, str]]:
        name = prompts.name
        fight, leave = (meaning for _key, meaning in self._exit_hints())
        return [
            (name(Pad.A), pgettext("shop", "buy or move")),
            (f"{name(Pad.LB)} {name(Pad.RB)}", pgettext("shop", "reorder")),
            (name(Pad.X), pgettext("shop", "sell or lock")),
            (name(Pad.Y), pgettext("shop", "reroll")),
            (name(Pad.START), fight),
            (name(Pad.B), leave),
        ]

    def _exit_hints(self) -> list[tuple[str, str]]:
        return [("F", pgettext("shop", "fight")), ("Esc", pgettext("shop", "save and leave"))]

    def _draw_fight_button(self, place: Rect) -> None:
        self.ui.button(place, "Fight!", _("Fight!"), self._begin, main=True, size=22)
