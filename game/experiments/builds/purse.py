"""Which builds are legal: what a run can own, within a sum of gold and a number of relics."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from game.bots.trial_fight import Build
from game.campaign.run import waves_in_order
from game.campaign.shop import UPGRADES
from game.campaign.state import MOST_RELICS
from game.content.catalog import Content
from game.content.schema.builds import Relic
from game.content.schema.campaign import Camp, Group
from game.experiments.search.deck import Deck
from game.sim.rules.wave_dealing import generate_wave
from game.spells.evaluator import Wand, usable_part

# A winning bot holds about 6 relics after the shipped data's 9 waves with a camp.
_RELICS_PER_WAVE = 2 / 3
_WANDS_KEPT = 1024


class Piece(NamedTuple):
    """A card or a relic. A mod may give a card and a relic the same id."""

    kind: Literal["card", "relic"]
    id: str


def pieces_of(build: Build) -> list[Piece]:
    cards = (Piece("card", id_) for id_ in dict.fromkeys(build.cards))
    return [*cards, *(Piece("relic", id_) for id_ in build.relics)]


def winning_gold(content: Content) -> int:
    """Returns the gold that a run has been given by its last shop, if it kills every enemy."""
    gold = content.rules.shop.gold
    for id_ in waves_in_order(content)[:-1]:
        wave = generate_wave(content, id_, 0)
        enemies: list[Group | Camp] = [*wave.hunters, *wave.camps]
        gold += wave.reward + int(wave.bounty * sum(content.enemies[e.kind].gold * e.count for e in enemies))
    return gold


def winning_relics(content: Content) -> int:
    """Returns about how many relics a winning run has earned by its last shop."""
    waves = sum(bool(content.waves[id_].camps) for id_ in waves_in_order(content)[:-1])
    return round(_RELICS_PER_WAVE * waves) if content.rules.shop.relic_choices else 0


class Purse:
    """Gold buys cards, slots and upgrades at the shop's prices. Relics are earned, so they are counted."""

    def __init__(self, content: Content, gold: int | None = None, relics: int | None = None) -> None:
        """By default it holds what a winning run earns. With less gold, it holds fewer relics too."""
        self._shop, earned = content.rules.shop, winning_gold(content)
        self.gold = earned if gold is None else gold
        if relics is None:
            relics = round(winning_relics(content) * min(self.gold / max(earned, 1), 1))
        self.deck = Deck(content, max(self._shop.slots, self._shop.most_slots), self.gold)
        offered = sorted(id_ for id_, relic in content.relics.items() if relic.offered)
        self.most_relics = min(relics, MOST_RELICS, len(offered))
        self.offered = offered if self.most_relics else []
        # Each start's relics. A build has those of one start, and they do not count.
        self.starts = sorted({tuple(sorted(start.relics)) for start in content.starts.values()}) or [()]
        self.relics = sorted({*self.offered, *(id_ for start in self.starts for id_ in start)})
        self._content, self._wands = content, lru_cache(_WANDS_KEPT)(usable_part)
        self._modifying = {id_ for id_ in self.relics if content.relics[id_].meta != Relic().meta}
        self.upgrades = [kind for kind in UPGRADES if getattr(self._shop, f"{kind}_gain", 0)]

    @property
    def pieces(self) -> list[Piece]:
        return [
            *(Piece("card", id_) for id_ in self.deck.cards),
            *(Piece("relic", id_) for id_ in self.relics),
        ]

    def wand(self, cards: tuple[str, ...], relics: tuple[str, ...]) -> Wand:
        """Returns the part of the wand that is within the game's limits."""
        return self._wands(cards, self._content, self.modifying(relics))

    def modifying(self, relics: tuple[str, ...]) -> tuple[str, ...]:
        """Returns the relics that change a wand's bolts."""
        return tuple(id_ for id_ in relics if id_ in self._modifying)

    def extra_slots(self, cards: tuple[str, ...]) -> int:
        return max(len(cards) - self._shop.slots, 0)

    def cost(self, cards: tuple[str, ...], upgrades: Iterable[tuple[str, int]] = ()) -> int:
        gold = self.deck.cost(cards)
        for kind, count in (("slot", self.extra_slots(cards)), *upgrades):
            gold += count * self.upgrade_price(kind, 0) + self._shop.upgrade_step * count * (count - 1) // 2
        return gold

    def upgrade_price(self, kind: str, owned: int) -> int:
        first: int = getattr(self._shop, f"{kind}_cost")
        return first + self._shop.upgrade_step * owned
