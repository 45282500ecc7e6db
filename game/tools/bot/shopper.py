"""How the bots shop: by a rough estimate of a wand's worth, and one best purchase after another."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.campaign.run import Run
from game.campaign.shop import UPGRADES, Arrange, Buy, Reroll, Sell, Shop, Upgrade
from game.campaign.state import Seat
from game.content.schema.spell import Spell
from game.errors import BadInputError
from game.spells.editing import CardPlace
from game.spells.evaluator import WandRefusedError, evaluate
from game.spells.shot import Volley

Taste = Callable[[Spell], float]  # A factor on the worth of a wand that holds the card; 0 shuns it.
_REROLLS = 3
_GOOD_DEAL, _FAIR_DEAL = 0.003, 0.0005  # Share of worth gained for each gold.


class _Build(NamedTuple):
    """A wand that could be made, and its estimated worth."""

    worth: float
    cards: list[str]


def _damage(volley: Volley) -> float:
    total = 0.0
    for angle, shot in volley:
        if shot.homing:
            accuracy = min(0.62 + 0.09 * shot.homing * 350 / max(shot.speed, 100), 0.95) - abs(angle) / 900
        else:
            accuracy = min(0.5 + shot.speed / 2500 + shot.radius / 100, 0.9) * max(1 - abs(angle) / 45, 0.1)
            accuracy *= 0.15 if shot.curve else 1.0
        stalls = shot.acceleration < 0
        reach = shot.speed * shot.speed / (-2 * shot.acceleration) if stalls else shot.speed * shot.lifetime
        crowd = 1 + 0.3 * shot.bounce + 0.15 * shot.pierce + shot.blast / 150 + shot.knockback / 300
        total += (
            accuracy
            * min(reach / 450, 1.0)
            * (shot.damage * crowd + 2 * len(shot.effects) + _damage(shot.payload))
        )
    return total


class Shopper:
    """Spends one seat's gold at one visit to the shop."""

    def __init__(self, run: Run, seat: int, taste: Taste) -> None:
        self._run, self._seat, self._taste = run, seat, taste
        self._rated: dict[tuple[str, ...], tuple[float, float, float]] = {}

    @property
    def _owned(self) -> Seat:
        return self._run.state.seats[self._seat]

    @property
    def _shop(self) -> Shop:
        return self._run.shop(self._seat)

    def visit(self) -> None:
        run = self._run
        self._tidy()
        while True:
            deals = [
                (gain / max(price, 1), command)
                for gain, price, command in self._deals()
                if price <= self._owned.gold
            ]
            rate, command = max(deals, key=lambda deal: deal[0], default=(0.0, None))
            can_reroll = self._owned.rerolls < _REROLLS and self._owned.gold >= self._shop.reroll_price + 24
            try:
                if rate < _GOOD_DEAL and can_reroll:
                    run.apply(self._seat, Reroll())
                elif command and rate > _FAIR_DEAL:
                    run.apply(self._seat, command)
                else:
                    return
            except BadInputError:
                return
            self._tidy()

    def _rate(self, cards: tuple[str, ...]) -> tuple[float, float, float]:
        """A cast's worth, its mana and its wait."""
        content = self._run.content
        try:
            wand = evaluate(cards, content)
        except WandRefusedError:
            return 0.0, 0.0, 1.0
        worth = _damage(wand.volley)
        for liking in sorted({self._taste(content.spells[card]) for card in cards}):
            worth *= liking
        return worth, wand.mana_cost, max(wand.wait, 1 / 60)

    def _worth(self, cards: Sequence[str], mana: float = 0.0, regen: float = 0.0) -> float:
        if (key := tuple(cards)) not in self._rated:
            self._rated[key] = self._rate(key)
        worth, cost, wait = self._rated[key]
        player, rules = self._run.player(self._seat), self._run.content.rules.player
        mana, regen = mana + rules.mana + player.extra_mana, regen + rules.mana_regen + player.extra_regen
        return 0.0 if cost > mana else worth * min(1 / wait, (regen + mana / 12) / max(cost, 1e-9))

    def _best(self, wand: list[str], spare: list[str], slots: int) -> _Build:
        """Climbs by single changes: add a card anywhere, replace one, bring one to the front, or drop one."""
        best = _Build(self._worth(wand), wand)
        while True:
            wand, unused = best.cards, [*wand, *spare]
            for card in wand:
                unused.remove(card)
            spare = unused
            shorter = [(wand[:n] + wand[n + 1 :], wand[n]) for n in range(len(wand))]
            options = [rest for rest, _ in shorter]
            options += [[card, *rest] for rest, card in shorter]
            for card in dict.fromkeys(spare):
                options += [[*wand[:n], card, *wand[n + 1 :]] for n in range(len(wand))]
                options += [[*wand[:n], card, *wand[n:]] for n in range(len(wand) + 1) if len(wand) < slots]
            found = max(
                (_Build(self._worth(option), option) for option in options),
                key=lambda build: build.worth,
                default=best,
            )
            if found.worth <= best.worth * 1.001:
                return best
            best = found

    def _tidy(self) -> None:
        run = self._run
        with suppress(BadInputError):
            run.apply(
                self._seat,
                Arrange(tuple(self._best(self._owned.wand, self._owned.bag, self._shop.room("wand")).cards)),
            )
            while len(self._owned.bag) > 2:
                run.apply(self._seat, Sell(CardPlace("bag", 0)))

    def _deals(self) -> Iterator[tuple[float, int, Buy | Upgrade]]:
        """Each purchase, with the share by which it would raise the wand's worth, and its price."""
        run, rules = self._run, self._run.content.rules.shop
        wand, bag, slots = self._owned.wand, self._owned.bag, self._shop.room("wand")
        now = max(self._worth(wand), 1e-9)
        slot_price = self._shop.upgrade_price("slot")
        for offer, card in enumerate(self._owned.offers):
            if card and self._taste(run.content.spells[card]) and self._shop.price(card) <= self._owned.gold:
                yield (
                    self._best(wand, [card], slots).worth / now - 1,
                    self._shop.price(card),
                    Buy(offer, CardPlace("bag", len(bag))),
                )
                if len(wand) == slots and slot_price is not None:
                    yield (
                        self._best(wand, [card], slots + 1).worth / now - 1,
                        self._shop.price(card) + slot_price,
                        Upgrade("slot"),
                    )
        gains = {
            "slot": self._best(wand, bag, slots + 1).worth if len(wand) == slots else now,
            "mana": self._worth(wand, mana=rules.mana_gain),
            "regen": self._worth(wand, regen=rules.regen_gain),
        }
        for kind in UPGRADES:
            if (price := self._shop.upgrade_price(kind)) is not None:
                yield gains[kind] / now - 1, price, Upgrade(kind)
