"""The shop between waves: its commands, prices and rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never, get_args

from game.campaign.rarity import draw_cards, tickets
from game.campaign.setup import relics_of
from game.campaign.state import MOST_RELICS, Seat
from game.content.catalog import Content, name_of
from game.content.schema.spell import ACTION, Rarity
from game.errors import BadInputError
from game.i18n import _, pgettext
from game.sim.core.maths import Generator
from game.spells.editing import CardPlace, natural_slot
from game.spells.evaluator import evaluate

UPGRADES = ("slot", "mana", "regen", "health", "power")


class RefusedError(BadInputError):
    """A command was refused, and the run is unchanged. The message gives the reason."""


@dataclass(frozen=True)
class Buy:
    """Buys one of the offered cards."""

    offer: int
    to: CardPlace | None = None  # By default into the wand if it has room, else the bag.


@dataclass(frozen=True)
class Sell:
    """Sells a card for a share of its price."""

    place: CardPlace


@dataclass(frozen=True)
class MoveCard:
    """Moves a card. If the target row is full, the card swaps with the one at the target."""

    source: CardPlace
    to: CardPlace | None = None  # By default to the other row.


@dataclass(frozen=True)
class Arrange:
    """Builds this wand from the cards owned; the rest go to the bag."""

    wand: tuple[str, ...]


@dataclass(frozen=True)
class Reroll:
    """Replaces the offers. Its price rises with each use until the next wave."""


@dataclass(frozen=True)
class Upgrade:
    """Buys one of `UPGRADES`."""

    kind: str


@dataclass(frozen=True)
class Lock:
    """Locks or unlocks an offer. A locked offer stays through rerolls and waves until it is bought."""

    offer: int


@dataclass(frozen=True)
class BuyRelics:
    """Buys a choice of relics, like the one that an interception earns."""


@dataclass(frozen=True)
class TakeRelic:
    """Takes one of the offered relics. The others return to the pool."""

    offer: int


ShopCommand = Buy | Sell | MoveCard | Arrange | Reroll | Upgrade | Lock | BuyRelics | TakeRelic


def _draw(random: Generator, pool: list[str], count: int) -> list[str]:
    return [pool.pop(random.below(len(pool))) for _turn in range(min(count, len(pool)))]


class Shop:
    """One seat's shop. It changes the seat in place, so `Run.apply` gives it a copy, in case it refuses."""

    def __init__(self, content: Content, seat: Seat, wave: int = 1) -> None:
        """`wave` is the number of the next wave. It sets the odds of rare cards."""
        self._content, self._seat, self._rules, self._wave = content, seat, content.rules.shop, wave

    def room(self, row: str) -> int:
        """Returns how many cards the row ("wand" or "bag") can hold."""
        if row == "bag":
            return max(self._rules.bag, len(self._seat.bag))
        return max(self._rules.slots + self._seat.upgrades.get("slot", 0), len(self._seat.wand))

    def price(self, card: str) -> int:
        return self._content.spells[card].meta.shop_cost

    def resale(self, card: str) -> int:
        return int(self.price(card) * self._rules.sell_share)

    @property
    def reroll_price(self) -> int:
        return self._rules.reroll_cost + self._rules.reroll_step * self._seat.rerolls

    @property
    def upgrades(self) -> list[str]:
        """The kinds of upgrade that the current data sells."""
        gains = {"health": self._rules.health_gain, "power": self._rules.power_gain}
        return [kind for kind in UPGRADES if gains.get(kind, 1)]

    @property
    def relic_price(self) -> int | None:
        """The price of a choice of relics, or None if it cannot be bought now."""
        rules, owned = self._rules, len(self._seat.relics)
        if self._seat.relic_offers or owned >= rules.relics_sold or not self.relic_pool():
            return None
        return rules.relic_cost + rules.relic_step * owned

    def upgrade_price(self, kind: str) -> int | None:
        """Returns the price of the next upgrade of this kind, or None if it is sold out."""
        if kind not in self.upgrades:
            raise RefusedError(_("the shop does not sell that"))
        if kind == "slot" and self.room("wand") >= self._rules.most_slots:
            return None
        first: int = getattr(self._rules, f"{kind}_cost")
        return first + self._rules.upgrade_step * self._seat.upgrades.get(kind, 0)

    def restock(self, promised: Sequence[str] = ()) -> None:
        """Draws new offers. They include the `promised` cards, and an action card if there is room."""
        seat, size, spells = self._seat, self._rules.offers, self._content.spells
        kept = {place: seat.offers[place] for place in seat.locked if place < size}
        pool = [card for card in self._pool() if card not in kept.values()]
        random, guaranteed = Generator(seat.streams.shop), [card for card in pool if card in promised]
        actions = [card for card in pool if spells[card].type == ACTION and card not in guaranteed]
        by_rarity = {rarity: tickets(self._rules, rarity, self._wave) for rarity in get_args(Rarity)}
        held = {card: by_rarity[spells[card].rarity] for card in pool}
        new = draw_cards(random, actions, 1 if len(guaranteed) < size else 0, held) + guaranteed
        others = [card for card in pool if card not in new]
        new += draw_cards(random, others, size - len(kept) - len(new), held)
        new.reverse()
        offers = [kept.get(place) or (new.pop() if new else "") for place in range(size)]
        while offers and not offers[-1]:
            offers.pop()
        seat.offers, seat.locked, seat.streams.shop = offers, sorted(kept), random.state

    def offer_relics(self) -> None:
        """Draws relics to choose from, unless an earlier choice is still open."""
        seat = self._seat
        if not seat.relic_offers:
            random = Generator(seat.streams.relics)
            seat.relic_offers = _draw(random, self.relic_pool(), self._rules.relic_choices)
            seat.streams.relics = random.state

    def give_loot(self, camps: int) -> None:
        """Gives a card from the more expensive half of the pool per camp, or its price if the bag is full."""
        seat, pool = self._seat, sorted(self._pool(), key=self.price)
        random = Generator(seat.streams.loot)
        seat.loot = _draw(random, pool[len(pool) // 2 :], camps)
        seat.streams.loot = random.state
        for card in seat.loot:
            if len(seat.bag) < self._rules.bag:
                seat.bag.append(card)
            else:
                seat.gold += self.price(card)

    def apply(self, command: ShopCommand) -> None:
        seat = self._seat
        match command:
            case Buy(offer, to):
                self._pay(self.price(card := self._offered(offer)))
                seat.offers[offer] = ""
                seat.locked = [place for place in seat.locked if place != offer]
                row = "wand" if len(seat.wand) < self.room("wand") else "bag"
                if displaced := self._put(card, to or row, self.room(to.row if to else row)):
                    self._put(displaced, "bag", self.room("bag"))
            case Sell(place):
                seat.gold += self.resale(card := self._take(place))
                owned = (self._content.spells[held].type for held in (*seat.wand, *seat.bag))
                if self._content.spells[card].type == ACTION and ACTION not in owned:
                    raise RefusedError(_("that is your only action card"))
            case MoveCard(source, to):
                row = to.row if to else "bag" if source.row == "wand" else "wand"
                room = self.room(row)
                if displaced := self._put(self._take(source), to or row, room):
                    self._row(source.row).insert(source.slot, displaced)
            case Arrange(wand):
                self._arrange(list(wand))
            case Reroll():
                if len(seat.locked) >= self._rules.offers:
                    raise RefusedError(_("every offer is locked"))
                self._pay(self.reroll_price)
                seat.rerolls += 1
                self.restock()
            case Upgrade(kind):
                if (price := self.upgrade_price(kind)) is None:
                    raise RefusedError(_("the wand has all the slots that it can take"))
                self._pay(price)
                seat.upgrades[kind] = seat.upgrades.get(kind, 0) + 1
            case Lock(offer):
                self._offered(offer)
                seat.locked = sorted(set(seat.locked) ^ {offer})
            case BuyRelics():
                if (price := self.relic_price) is None:
                    raise RefusedError(_("the shop does not sell that"))
                self._pay(price)
                self.offer_relics()
            case TakeRelic(offer):
                if not 0 <= offer < len(seat.relic_offers):
                    raise RefusedError(_("that relic is not on offer"))
                seat.relics, seat.relic_offers = [*seat.relics, seat.relic_offers[offer]], []
            case _:
                assert_never(command)
        evaluate(seat.wand, self._content, relics_of(self._content, seat))

    def relic_pool(self) -> list[str]:
        """Returns the relics that could still be offered to this seat."""
        if not self._rules.relic_choices or len(self._seat.relics) >= MOST_RELICS:
            return []
        owned = relics_of(self._content, self._seat)
        return [id_ for id_, relic in self._content.relics.items() if relic.offered and id_ not in owned]

    def _offered(self, offer: int) -> str:
        if not 0 <= offer < len(self._seat.offers) or not self._seat.offers[offer]:
            raise RefusedError(_("that card is sold"))
        return self._seat.offers[offer]

    def _pool(self) -> list[str]:
        return [id_ for id_, spell in self._content.spells.items() if spell.meta.shop_cost > 0]

    def _pay(self, price: int) -> None:
        if price > self._seat.gold:
            reason = _("that costs {price} gold, and you have {gold}")
            raise RefusedError(reason.format(price=price, gold=self._seat.gold))
        self._seat.gold -= price

    def _row(self, name: str) -> list[str]:
        return self._seat.wand if name == "wand" else self._seat.bag

    def _take(self, place: CardPlace) -> str:
        if not 0 <= place.slot < len(self._row(place.row)):
            raise RefusedError(_("there is no card there"))
        return self._row(place.row).pop(place.slot)

    def _put(self, card: str, to: CardPlace | str, room: int) -> str:
        """Puts a card in a row. Returns the card that it replaced, or ""."""
        name = to if isinstance(to, str) else to.row
        row = self._row(name)
        if len(row) < room:
            natural = natural_slot(row, card, self._content) if name == "wand" else len(row)
            row.insert(natural if isinstance(to, str) else to.slot, card)
            return ""
        if isinstance(to, str) or not 0 <= to.slot < len(row):
            if name == "bag":
                raise RefusedError(_("the bag is full; sell a card"))
            raise RefusedError(_("the wand is full; take a card out, or buy a slot"))
        displaced, row[to.slot] = row[to.slot], card
        return displaced

    def _arrange(self, wand: list[str]) -> None:
        evaluate(wand, self._content)
        owned = Counter(self._seat.wand + self._seat.bag)
        if missing := Counter(wand) - owned:
            names = pgettext("list", ", ").join(name_of(self._content.spells, card) for card in missing)
            raise RefusedError(_("you lack {cards}").format(cards=names))
        spare = list((owned - Counter(wand)).elements())
        for row, cards, reason in (
            ("wand", wand, _("that needs {count} places in the wand, which has {room}")),
            ("bag", spare, _("that needs {count} places in the bag, which has {room}")),
        ):
            if len(cards) > self.room(row):
                raise RefusedError(reason.format(count=len(cards), room=self.room(row)))
        self._seat.wand, self._seat.bag = wand, spare
