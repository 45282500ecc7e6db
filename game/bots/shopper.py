"""How the bots shop: one best purchase after another, by the share that it adds for each gold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from game.bots.appraisal import Appraiser, Mana
from game.bots.relic_worth import relic_worth
from game.campaign.run import Run
from game.campaign.shop import Arrange, Buy, BuyRelics, Reroll, Sell, Shop, TakeRelic, Upgrade
from game.campaign.state import Seat
from game.errors import BadInputError
from game.spells.editing import CardPlace
from game.spells.rows import Row, Rows

_CARD_MONEY = 24  # A reroll must leave enough to buy what it shows.
_SPARES = 2  # Cards kept in the bag.
_GOOD_DEAL, _FAIR_DEAL = 0.003, 0.0005  # Share of worth gained for each gold.
_BETTER = 1.001
_RELIC = 1.3  # What it expects of the best of a choice.
_TOUGHNESS = 0.7  # The worth of a share more health, against a share more damage.


class _Deal(NamedTuple):
    """A purchase, and the wand's worth after it."""

    worth: float
    price: int
    command: Buy | Upgrade | BuyRelics


class Shopper:
    """Spends one seat's gold, at each visit of a run."""

    def __init__(self, run: Run, seat: int, appraiser: Appraiser, rerolls: int) -> None:
        """`rerolls` is the most at one visit."""
        self._run, self._seat, self._rerolls = run, seat, rerolls
        self._appraiser, self._rows = appraiser, Rows(run.content)

    @property
    def _owned(self) -> Seat:
        return self._run.state.seats[self._seat]

    @property
    def _shop(self) -> Shop:
        return self._run.shop(self._seat)

    @property
    def _mana(self) -> Mana:
        player, rules = self._run.player(self._seat), self._run.content.rules.player
        return Mana(rules.mana + player.extra_mana, rules.mana_regen + player.extra_regen)

    def visit(self) -> None:
        self._tidy()
        while command := self._next_purchase():
            try:
                self._run.apply(self._seat, command)
            except BadInputError:
                return
            if not isinstance(command, Reroll):
                self._tidy()

    def _next_purchase(self) -> Buy | Upgrade | BuyRelics | Reroll | None:
        owned = self._owned
        now = max(self._appraiser.worth(tuple(owned.wand), self._mana), 1e-9)
        rated = (((deal.worth / now - 1) / max(deal.price, 1), deal.command) for deal in self._deals())
        rate, command = max(rated, key=lambda pair: pair[0], default=(0.0, None))
        can_reroll = owned.rerolls < self._rerolls and owned.gold >= self._shop.reroll_price + _CARD_MONEY
        if rate < _GOOD_DEAL and can_reroll:
            return Reroll()
        is_last = self._run.wave_number == len(self._run.wave_ids)  # Gold is then of no further use.
        return command if rate > (0 if is_last else _FAIR_DEAL) else None

    def _deals(self) -> Iterator[_Deal]:
        """All that it can afford."""
        owned, shop, mana, rules = self._owned, self._shop, self._mana, self._run.content.rules.shop
        wand, worth = tuple(owned.wand), self._appraiser.worth
        full = len(wand) == shop.room("wand")

        def best(rows: Iterable[Row]) -> float:
            return self._appraiser.best(rows, mana).worth

        slot_price = shop.upgrade_price("slot")
        for offer, card in enumerate(owned.offers):
            if card and self._appraiser.likes(card) and (price := shop.price(card)) <= owned.gold:
                buy = Buy(offer, CardPlace("bag", len(owned.bag)))
                yield _Deal(best(self._with(wand, card, not full)), price, buy)
                if full and slot_price is not None and price + slot_price <= owned.gold:
                    yield _Deal(best(self._rows.adding(wand, card)), price + slot_price, Upgrade("slot"))
        if (cost := shop.relic_price) is not None and cost <= owned.gold:
            yield _Deal(_RELIC * worth(wand, mana), cost, BuyRelics())
        player = self._run.player(self._seat)
        for kind in shop.upgrades:
            if (cost := shop.upgrade_price(kind)) is None or cost > owned.gold:
                continue
            if kind == "slot":
                after = best(row for card in owned.bag if full for row in self._rows.adding(wand, card))
            elif kind == "mana":
                after = worth(wand, Mana(mana.pool + rules.mana_gain, mana.regen))
            elif kind == "regen":
                after = worth(wand, Mana(mana.pool, mana.regen + rules.regen_gain))
            elif kind == "health":
                share = rules.health_gain / (self._run.content.rules.player.hp + player.extra_health)
                after = worth(wand, mana) * (1 + _TOUGHNESS * share)
            else:
                after = worth(wand, mana) * (1 + rules.power_gain / (1 + player.extra_power))
            yield _Deal(after, cost, Upgrade(kind))

    def _with(self, wand: Row, card: str, has_room: bool) -> Iterator[Row]:
        yield from self._rows.replacing(wand, card)
        if has_room:
            yield from self._rows.adding(wand, card)

    def _best_owned(self) -> Row:
        """Climbs by single changes: add a card anywhere, replace one, bring one to the front, or drop one."""
        mana, slots = self._mana, self._shop.room("wand")
        wand, owned = tuple(self._owned.wand), Counter(self._owned.wand + self._owned.bag)
        while True:
            options = list(self._rows.dropping(wand))
            options += (self._rows.tidy((card, *wand[:n], *wand[n + 1 :])) for n, card in enumerate(wand))
            for card in owned - Counter(wand):
                options += self._with(wand, card, len(wand) < slots)
            found = self._appraiser.best(options, mana)
            if found.worth <= _BETTER * self._appraiser.worth(wand, mana):
                return wand
            wand = found.cards

    def _take_a_relic(self) -> None:
        content, held, wand = self._run.content, self._run.relics(self._seat), tuple(self._owned.wand)

        def worth(offer: int) -> float:
            relic = self._owned.relic_offers[offer]
            self._appraiser.hold((*held, relic))
            return self._appraiser.worth(wand, self._mana) * (1 + relic_worth(content.relics[relic], content))

        self._run.apply(self._seat, TakeRelic(max(range(len(self._owned.relic_offers)), key=worth)))

    def _tidy(self) -> None:
        with suppress(BadInputError):
            if self._owned.relic_offers:
                self._take_a_relic()
        self._appraiser.hold(self._run.relics(self._seat))
        with suppress(BadInputError):
            self._run.apply(self._seat, Arrange(self._best_owned()))
            while len(self._owned.bag) > _SPARES:
                self._run.apply(self._seat, Sell(CardPlace("bag", 0)))
