"""How a bot shops: it repeats the purchase that adds the largest share of worth per gold."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import comb, fsum, sqrt
from typing import NamedTuple

from game.bots.appraisal import Appraiser, Mana
from game.campaign.run import Run
from game.campaign.shop import Arrange, Buy, BuyRelics, Reroll, Sell, Shop, TakeRelic, Upgrade
from game.campaign.state import Seat
from game.errors import BadInputError
from game.sim.core.maths import Generator
from game.sim.io.commands import AddPlayer
from game.spells.editing import CardPlace
from game.spells.rows import Row, Rows

_CARD_GOLD = 24  # A reroll must leave this much gold, to buy a card that it shows.
_MOST_PURCHASES = 100  # In one visit. With free upgrades or a full refund, gold would never run out.
_MOST_CHANGES = 50  # To the wand, after one purchase.
_SPARES = 2  # The number of unused cards kept in the bag.
_REROLL_BELOW, _BUY_ABOVE = 0.003, 0.0005  # Limits on the share of worth that a purchase adds per gold.
_LEAST_GAIN = 1.001  # A wand is rearranged only if that multiplies its worth by more than this.
_UNIFORM_LIMIT = sqrt(3)  # A uniform draw within this of 0 has a standard deviation of 1.
TOUGHNESS = 0.7  # 1% more health is worth as much as 0.7% more damage.


class _Purchase(NamedTuple):
    """A purchase, and the wand's worth after it."""

    worth: float
    price: int
    command: Buy | Upgrade | BuyRelics


class Shopper:
    """Spends one seat's gold at each visit to the shop, with at most `rerolls` rerolls a visit."""

    def __init__(self, run: Run, seat: int, appraiser: Appraiser, rerolls: int) -> None:
        self._run, self._seat, self._rerolls = run, seat, rerolls
        self._appraiser, self._rows = appraiser, Rows(run.content)
        self._changed: dict[tuple[Row, str, bool], list[Row]] = {}

    @property
    def _owned(self) -> Seat:
        return self._run.state.seats[self._seat]

    @property
    def _shop(self) -> Shop:
        return self._run.shop(self._seat)

    def _mana(self, player: AddPlayer) -> Mana:
        rules = self._run.content.rules.player
        return Mana(rules.mana + player.extra_mana, rules.mana_regen + player.extra_regen)

    def visit(self) -> None:
        self._changed.clear()
        self._arrange()
        for _ in range(_MOST_PURCHASES):
            if (command := self._next_purchase()) is None:
                return
            try:
                self._run.apply(self._seat, command)
            except BadInputError:
                return
            if not isinstance(command, Reroll):
                self._arrange()

    def _next_purchase(self) -> Buy | Upgrade | BuyRelics | Reroll | None:
        owned, player = self._owned, self._run.player(self._seat)
        now = max(self._appraiser.worth(tuple(owned.wand), self._mana(player)), 1e-9)
        purchases = self._purchases(player)
        rated = (((each.worth / now - 1) / max(each.price, 1), each.command) for each in purchases)
        rate, command = max(rated, key=lambda pair: pair[0], default=(0.0, None))
        can_reroll = owned.rerolls < self._rerolls and owned.gold >= self._shop.reroll_price + _CARD_GOLD
        if rate < _REROLL_BELOW and can_reroll:
            return Reroll()
        is_last = self._run.wave_number == len(self._run.wave_ids)  # After this shop, gold has no use.
        return command if rate > (0 if is_last else _BUY_ABOVE) else None

    def _purchases(self, player: AddPlayer) -> Iterator[_Purchase]:
        """Yields every purchase that the bot can afford."""
        owned, shop, mana, rules = self._owned, self._shop, self._mana(player), self._run.content.rules.shop
        wand, worth = tuple(owned.wand), self._appraiser.worth
        full = len(wand) == shop.room("wand")

        def best(rows: Iterable[Row]) -> float:
            return self._appraiser.best(rows, mana).worth

        slot_price = shop.upgrade_price("slot")
        for offer, card in enumerate(owned.offers):
            if card and self._appraiser.likes(card) and (price := shop.price(card)) <= owned.gold:
                buy = Buy(offer, CardPlace("bag", len(owned.bag)))
                yield _Purchase(best(self._wands_with(wand, card, not full)), price, buy)
                if full and slot_price is not None and price + slot_price <= owned.gold:
                    yield _Purchase(best(self._rows.adding(wand, card)), price + slot_price, Upgrade("slot"))
        if (cost := shop.relic_price) is not None and cost <= owned.gold:
            yield _Purchase(self._gain_from_a_relic() * worth(wand, mana), cost, BuyRelics())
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
                after = worth(wand, mana) * (1 + TOUGHNESS * share)
            else:
                after = worth(wand, mana) * (1 + rules.power_gain / (1 + player.extra_power))
            yield _Purchase(after, cost, Upgrade(kind))

    def _gain_from_a_relic(self) -> float:
        """Returns the factor on the build's worth that the bot expects from the best relic of a choice."""
        factors = sorted(self._appraiser.measured.relics.get(id_, 1.0) for id_ in self._shop.relic_pool())
        others = min(self._run.content.rules.shop.relic_choices, len(factors)) - 1
        # A relic is the best of every choice whose other relics are among those below it.
        choices = comb(len(factors), others + 1)
        return fsum(comb(below, others) / choices * factor for below, factor in enumerate(factors))

    def _wands_with(self, wand: Row, card: str, has_room: bool) -> list[Row]:
        """The bot asks again after each purchase, so the answers are kept."""
        if (key := (wand, card, has_room)) not in self._changed:
            self._changed[key] = [
                *self._rows.replacing(wand, card),
                *(self._rows.adding(wand, card) if has_room else ()),
            ]
        return self._changed[key]

    def _best_owned(self) -> Row:
        """Improves the wand one change at a time: it adds, replaces or drops a card, or moves one first."""
        mana, slots = self._mana(self._run.player(self._seat)), self._shop.room("wand")
        wand, owned = tuple(self._owned.wand), Counter(self._owned.wand + self._owned.bag)
        for _ in range(_MOST_CHANGES):
            options = list(self._rows.dropping(wand))
            options += (self._rows.tidy((card, *wand[:n], *wand[n + 1 :])) for n, card in enumerate(wand))
            for card in owned - Counter(wand):
                options += self._wands_with(wand, card, len(wand) < slots)
            found = self._appraiser.best(options, mana)
            if found.worth <= _LEAST_GAIN * self._appraiser.worth(wand, mana):
                break
            wand = found.cards
        return wand

    def _take_a_relic(self) -> None:
        """Among relics that the measurement cannot tell apart, each is taken as often as it may be best."""
        held, wand = self._run.relics(self._seat), tuple(self._owned.wand)
        mana = self._mana(self._run.player(self._seat))
        measured, random = self._appraiser.measured, Generator(~self._owned.streams.relics)

        def worth(offer: int) -> float:
            relic = self._owned.relic_offers[offer]
            self._appraiser.set_relics((*held, relic))
            doubt = random.between(-_UNIFORM_LIMIT, _UNIFORM_LIMIT) * measured.relic_errors.get(relic, 0.0)
            return self._appraiser.worth(wand, mana) * (measured.relics.get(relic, 1.0) + doubt)

        self._run.apply(self._seat, TakeRelic(max(range(len(self._owned.relic_offers)), key=worth)))

    def _arrange(self) -> None:
        with suppress(BadInputError):
            if self._owned.relic_offers:
                self._take_a_relic()
        self._appraiser.set_relics(self._run.relics(self._seat))
        with suppress(BadInputError):
            self._run.apply(self._seat, Arrange(self._best_owned()))
            while len(self._owned.bag) > _SPARES:
                self._run.apply(self._seat, Sell(CardPlace("bag", 0)))
